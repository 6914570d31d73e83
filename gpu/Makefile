# The CUDA back end by itself.  No target needs a PostgreSQL server.
#
#   make -C gpu            build wete_cuda.so
#   make -C gpu check      test it on a card, also under compute-sanitizer
#   make -C gpu bench      time it on a card, against the CPU and PyTorch
#   make -C gpu emulate    run the tests in the emulation, without a card
#   make -C gpu lint

NVCC ?= nvcc
SANITIZER ?= compute-sanitizer
PYTHON ?= python3
PG_CONFIG ?= pg_config
SHAPES ?= news large

TOP = $(MAKE) --no-print-directory -C ..
REAL = build/cuda/wete_cuda.so
EMULATED = build/emulation/wete_cuda.so

# CUDA cannot map its memory under AddressSanitizer, so a card has its own build.
FOR_CARD = $(TOP) -f gpu/programs.mk BUILD=build/card SANITIZE=

.PHONY: library card-programs check bench emulation emulate lint
library:
	+$(TOP) -f gpu/library.mk NVCC='$(NVCC)'

card-programs: library
	+$(FOR_CARD) build/card/gpu/test/check build/card/gpu/bench/bench

check: card-programs
	../build/card/gpu/test/check ../$(REAL)
	for tool in memcheck racecheck synccheck initcheck; do \
		$(SANITIZER) --tool $$tool --error-exitcode 1 \
			../build/card/gpu/test/check ../$(REAL) || exit; \
	done

bench: card-programs
	for shape in $(SHAPES); do \
		../build/card/gpu/bench/bench ../$(REAL) $$shape ../build/card/$$shape.counts && \
		$(PYTHON) bench/step.py ../build/card/$$shape.counts || exit; \
	done

emulation:
	+$(TOP) -f gpu/programs.mk $(EMULATED) build/unit/gpu/test/check build/unit/gpu/test/failures

emulate: emulation
	../build/unit/gpu/test/check ../$(EMULATED)
	../build/unit/gpu/test/failures ../$(EMULATED)

# clang-tidy reads the kernels as C++, through the emulation's headers.
TIDY = xargs -P $(shell nproc) -I {} clang-tidy --quiet {} -- -Isrc -D_GNU_SOURCE
C_FLAGS = -Itest/unit -isystem $(shell $(PG_CONFIG) --includedir-server)
LINTER = scripts/python scripts/lint-requirements.txt -m

lint:
	clang-format --dry-run --Werror *.cu *.cuh */*.[ch] */*.cc
	cd .. && ls gpu/*.cu gpu/*/*.cc | $(TIDY) -x c++ -std=c++17 -Igpu/emulation 2>/dev/null
	cd .. && ls gpu/*/*.c | $(TIDY) $(C_FLAGS) 2>/dev/null
	cd .. && $(CC) -fsyntax-only -Wall -Wextra -Werror -Isrc -D_GNU_SOURCE $(C_FLAGS) gpu/*/*.c
	cd .. && $(LINTER) ruff format -q --check --config bench/ruff.toml gpu
	cd .. && $(LINTER) mypy --strict --ignore-missing-imports gpu/bench
