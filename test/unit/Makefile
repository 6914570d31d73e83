# The core's own tests, which need no server.  Run from the top of the tree:
#
#   make -f test/unit/Makefile check

include src/core.mk

SANITIZE = address,undefined
BUILD = build/unit
RUNNER =
ONLY = *

CFLAGS = -O1 -g -Wall $(CORE_CFLAGS) \
	$(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
CPPFLAGS = $(CORE_CPPFLAGS) -Itest/unit -DTINY_ENCODERS='"$(CURDIR)/build/tiny"'

TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard $(ONLY:%=test/unit/test_%.c)))
SUPPORT = $(filter-out test/unit/test_%,$(wildcard test/unit/*.c))
LIBRARY = $(patsubst %.c,$(BUILD)/%.o,$(CORE_SOURCES) $(SUPPORT))

.PHONY: check
check: $(TESTS) | build/tiny
	prove -j 2 --exec '$(RUNNER)' $^

build/tiny: test/encoders/tiny.py
	$< $@ && touch $@

$(TESTS): %: %.o $(LIBRARY)
	$(CC) $(CFLAGS) -o $@ $^ $(CORE_LIBS)

$(BUILD)/seeds: $(BUILD)/test/fuzz/seeds.o $(LIBRARY) | build/tiny
	$(CC) $(CFLAGS) -o $@ $^ $(CORE_LIBS)

$(BUILD)/fuzz_%: test/fuzz/fuzz.c $(LIBRARY)
	$(CC) $(CPPFLAGS) $(CFLAGS) -fsanitize=fuzzer -DEXERCISE=exercise_$* -o $@ $^ $(CORE_LIBS)

$(BUILD)/%.o: %.c $(CORE_HEADERS) $(wildcard test/unit/*.h)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

%/avx2.o: CFLAGS += $(AVX2_FLAGS)
%/avx512.o: CFLAGS += $(AVX512_FLAGS)
