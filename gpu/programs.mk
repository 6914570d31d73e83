# The programs that use the whole core, and the emulated library.  Run from the
# top of the tree; gpu/Makefile does.  The core and its host are the unit tests'.

include test/unit/Makefile

# Without sanitizers, optimise as the extension does: the benchmark times this.
CFLAGS += $(if $(SANITIZE),,-O2)

PROGRAMS = $(addprefix $(BUILD)/gpu/,test/check test/failures test/training bench/training)

$(PROGRAMS): %: %.o $(LIBRARY)
	$(CC) $(CFLAGS) -o $@ $^ $(CORE_LIBS)

$(BUILD)/gpu/bench/training: $(BUILD)/gpu/bench/shapes.o

PG_CONFIG ?= pg_config
EMULATED = build/emulation
EMULATED_SOURCES = $(wildcard gpu/*.cu gpu/emulation/*.cc gpu/emulation/*.c)
EMULATED_HEADERS = $(wildcard gpu/*.cuh gpu/emulation/*.h) $(CORE_HEADERS)
EMULATED_SANITIZE = -fsanitize=address,alignment -fno-sanitize-recover=all

# nvcc's pragmas are unknown here, and its vector loads alias floats.
EMULATED_FLAGS = -std=c++17 -O1 -g1 -fPIC -Wall -Wextra -Werror \
	-Wno-unknown-pragmas -fno-strict-aliasing -Igpu/emulation -Isrc

$(EMULATED)/wete_cuda.so: $(EMULATED_SOURCES:gpu/%=$(EMULATED)/%.o)
	$(CXX) -shared -Wl,-Bsymbolic $(EMULATED_SANITIZE) -o $@ $^

$(EMULATED)/%.c.o: gpu/%.c $(EMULATED_HEADERS)
	@mkdir -p $(@D)
	$(CC) -fPIC -Wall -Wextra -Werror -D_GNU_SOURCE \
		-isystem $(shell $(PG_CONFIG) --includedir-server) -c -o $@ $<

$(EMULATED)/%.o: gpu/% $(EMULATED_HEADERS)
	@mkdir -p $(@D)
	$(CXX) -x c++ $(EMULATED_FLAGS) $(EMULATED_SANITIZE) -c -o $@ $<

# Neither sanitizers nor a shadow stack can follow its jumps between stacks.
$(EMULATED)/emulation/threads.cc.o: private EMULATED_SANITIZE = -O2 -fcf-protection=none
