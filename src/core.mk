# How to build the core, which is everything in src/ but src/pg.  The extension
# and the unit tests both include this.

CORE_SOURCES := $(filter-out src/pg/%,$(wildcard src/*/*.c src/*/*/*.c))
ifeq ($(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
CORE_SOURCES := $(filter-out %/avx2.c %/avx512.c,$(CORE_SOURCES))
endif
CORE_HEADERS := $(filter-out src/pg/%,$(wildcard src/*/*.h src/*/*/*.h))
CORE_OBJS = $(CORE_SOURCES:.c=.o)

CORE_CPPFLAGS = -Isrc -D_GNU_SOURCE
# Left to itself, a compiler fuses different sums for each kind of CPU, and
# scoring must give the same bits on all.
CORE_CFLAGS = -ffp-contract=off -pthread -ftree-vectorize -fno-math-errno \
	-fno-trapping-math -fno-semantic-interposition
CORE_LIBS = -pthread -licuuc -lstemmer -lz -ldl -lm

AVX2_FLAGS = -mavx2 -mfma -mf16c
AVX512_FLAGS = $(AVX2_FLAGS) -mavx512f
