# How to build the core, which is everything in src/ but src/pg.  The extension
# and the unit tests both include this.

CORE_SOURCES := $(filter-out src/pg/%,$(wildcard src/*/*.c src/*/*/*.c))
ifeq ($(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
CORE_SOURCES := $(filter-out %/avx2.c %/avx512.c,$(CORE_SOURCES))
endif
CORE_HEADERS := $(filter-out src/pg/%,$(wildcard src/*/*.h src/*/*/*.h))
CORE_OBJS = $(CORE_SOURCES:.c=.o)

# A library that pkg-config does not know is sought where the compiler looks.
# libstemmer has no file for it.  OpenBLAS is not linked; src/base/openblas.c
# opens it.
PKG_CONFIG ?= pkg-config
package_flags = $(shell $(PKG_CONFIG) $(1) $(2) 2>/dev/null || echo $(3))
PACKAGE_CFLAGS := $(foreach package,openblas icu-uc libxxhash zlib,$(call package_flags,--cflags-only-I,$(package)))
PACKAGE_LIBS := $(call package_flags,--libs,icu-uc,-licuuc) $(call package_flags,--libs,zlib,-lz)

CORE_CPPFLAGS = -Isrc -D_GNU_SOURCE $(patsubst -I%,-isystem %,$(PACKAGE_CFLAGS))
# Left to itself, a compiler fuses different sums for each kind of CPU, and
# scoring must give the same bits on all.
CORE_CFLAGS = -ffp-contract=off -pthread -ftree-vectorize -fno-math-errno \
	-fno-trapping-math -fno-semantic-interposition
CORE_LIBS = -pthread $(PACKAGE_LIBS) -lstemmer -ldl -lm

AVX2_FLAGS = -mavx2 -mfma -mf16c
AVX512_FLAGS = $(AVX2_FLAGS) -mavx512f
