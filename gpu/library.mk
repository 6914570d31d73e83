# How to build wete_cuda.so.  Run from the top of the tree; gpu/Makefile does.

NVCC ?= nvcc
GPU_SOURCES = $(wildcard gpu/*.cu)
GPU_HEADERS = $(wildcard gpu/*.cuh) src/backend/cuda/table.h src/backend/problem.h \
	src/kernels/constants.h $(addprefix src/base/,heap.h host.h matrix.h random.h)

# One translation for compute capability 7.5, assembled for each family of
# cards that this toolkit knows.  The driver compiles the PTX for later ones.
GPU_CODES = $(filter sm_75 sm_80 sm_90 sm_100 sm_120,$(shell $(NVCC) --list-gpu-code))
NVCC_FLAGS = -O2 -std=c++17 -Isrc -Xcompiler -fPIC,-fvisibility=hidden,-Wall,-Wextra \
	$(foreach code,$(GPU_CODES) compute_75,-gencode arch=compute_75,code=$(code))

# The server will not have the builder's LD_LIBRARY_PATH.
CUDA_LIBDIR ?= $(abspath $(dir $(realpath $(shell command -v $(NVCC))))../lib64)
NVCC_LIBS = -lcublas -Xlinker -rpath,$(CUDA_LIBDIR),--exclude-libs,ALL,-z,defs

# As one unit, because most of nvcc's time goes on the toolkit's headers.
build/cuda/wete_cuda.so: $(GPU_SOURCES) $(GPU_HEADERS)
	@mkdir -p $(@D)
	printf '#include "%s"\n' $(GPU_SOURCES) >$(@D)/all.cu
	$(NVCC) $(NVCC_FLAGS) -I. -shared -o $@ $(@D)/all.cu $(NVCC_LIBS)

# Succeeds if the toolkit can build anything at all that uses cuBLAS.
.PHONY: toolkit
toolkit:
	@mkdir -p build/cuda
	echo 'int main() { cublasHandle_t h; return cublasCreate(&h); }' >build/cuda/probe.cu
	$(NVCC) $(NVCC_FLAGS) -include cublas_v2.h -o build/cuda/probe build/cuda/probe.cu $(NVCC_LIBS)
