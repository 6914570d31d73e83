# The CUDA back end by itself.  No target needs a PostgreSQL server.
#
#   make -C gpu            build wete_cuda.so
#   make -C gpu check      test it on a card, also under compute-sanitizer
#   make -C gpu bench      time it on a card, against the CPU and PyTorch
#   make -C gpu report     both of those, within ten minutes
#   make -C gpu emulate    run the tests in the emulation, without a card
#   make -C gpu lint
#
# The script "run" does the three that need a card, and lists their variables.

NVCC ?= nvcc
PG_CONFIG ?= pg_config

TOP = $(MAKE) --no-print-directory -C ..
EMULATED = build/emulation/wete_cuda.so

.PHONY: library check bench report emulation emulate lint
library:
	+$(TOP) -f gpu/library.mk NVCC='$(NVCC)'

check bench report:
	@./run $@

emulation:
	+$(TOP) -f gpu/programs.mk $(EMULATED) $(addprefix build/unit/gpu/test/,check failures training)

emulate: emulation
	../build/unit/gpu/test/check ../$(EMULATED)
	../build/unit/gpu/test/failures ../$(EMULATED)
	../build/unit/gpu/test/training ../$(EMULATED)

# clang-tidy reads the kernels as C++, through the emulation's headers.
TIDY = xargs -P $(shell nproc) -I {} clang-tidy --quiet {} -- -Isrc -D_GNU_SOURCE
C_FLAGS = -Itest/unit -isystem $(shell $(PG_CONFIG) --includedir-server)
LINTER = scripts/python scripts/lint-requirements.txt -m

lint:
	shellcheck run
	clang-format --dry-run --Werror *.cu *.cuh */*.[ch] */*.cc
	cd .. && ls gpu/*.cu gpu/*/*.cc | $(TIDY) -x c++ -std=c++17 -Igpu/emulation 2>/dev/null
	cd .. && ls gpu/*/*.c | $(TIDY) $(C_FLAGS) 2>/dev/null
	cd .. && $(CC) -fsyntax-only -Wall -Wextra -Werror -Isrc -D_GNU_SOURCE $(C_FLAGS) gpu/*/*.c
	cd .. && $(LINTER) ruff format -q --check --config bench/ruff.toml gpu
	cd .. && $(LINTER) mypy --strict --ignore-missing-imports gpu/bench
