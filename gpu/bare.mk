# The check and the benchmark that need only a C compiler.  Run from the top of
# the tree; gpu/run does.
#
# They use the core's numerical parts alone.  The linker drops the functions that
# they never call, and with those any need of ICU, the stemmers, xxHash and zlib.
# With BLAS=plain they do without OpenBLAS too.

include src/core.mk

BUILD = build/bare
BLAS = plain
OPTIMISE = -O2

CFLAGS = $(OPTIMISE) -Wall $(CORE_CFLAGS) -ffunction-sections -fdata-sections
CPPFLAGS = $(CORE_CPPFLAGS) -Itest/unit -DNDEBUG

FOLDERS = base kernels options model backend wordvectors cluster inherit train
CANDIDATES = $(filter $(FOLDERS:%=src/%/%),$(CORE_SOURCES))
FOREIGN = '^.include (<unicode/|<libstemmer|<zlib|<cblas|"base/(hash|utf8)\.h)'
SOURCES := $(shell grep -LE $(FOREIGN) $(CANDIDATES)) \
	$(addprefix test/unit/,unit.c reference.c reference_algebra.c) gpu/bench/shapes.c

BLAS_plain = gpu/plain/blas.c
BLAS_openblas = src/base/blas.c
OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(SOURCES) $(BLAS_$(BLAS)))
LINK = $(CC) $(CFLAGS) -Wl,--gc-sections -o $@ $^ -ldl -lm

.PHONY: all
all: $(BUILD)/$(BLAS)/check $(BUILD)/$(BLAS)/stages

$(BUILD)/$(BLAS)/check: $(BUILD)/gpu/test/check.o $(OBJECTS)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/$(BLAS)/stages: $(BUILD)/gpu/bench/stages.o $(BUILD)/gpu/bench/untaught.o $(OBJECTS)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/%.o: %.c $(CORE_HEADERS) $(wildcard test/unit/*.h gpu/bench/*.h)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

%/avx2.o: CFLAGS += $(AVX2_FLAGS)
%/avx512.o: CFLAGS += $(AVX512_FLAGS)

# This stands in for tuned code, and never leaves the machine that built it.
%/plain/blas.o: CFLAGS += -O3 -march=native -ffp-contract=fast -fassociative-math -fno-signed-zeros
