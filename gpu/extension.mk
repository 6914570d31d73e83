# Builds and installs wete_cuda.so beside the extension, where nvcc can.  The
# top Makefile includes this.  "make NVCC=" leaves the library out.

NVCC ?= nvcc
CUDA_LIBRARY = build/cuda/wete_cuda.so

.PHONY: cuda install-cuda uninstall-cuda

# The extension works without the library, so a failure here is not fatal.
cuda:
ifneq ($(and $(NVCC),$(shell command -v $(NVCC))),)
	@$(MAKE) --no-print-directory -f gpu/library.mk NVCC='$(NVCC)' || { \
		rm -f $(CUDA_LIBRARY); \
		echo 'wete_cuda.so could not be built: wete will train on the CPU only' >&2; }
endif

# Whatever was built is installed, since sudo may not have nvcc on its path.
install-cuda: cuda installdirs
	if test -f $(CUDA_LIBRARY); then \
		$(INSTALL_SHLIB) $(CUDA_LIBRARY) '$(DESTDIR)$(pkglibdir)/wete_cuda.so'; fi

uninstall-cuda:
	rm -f '$(DESTDIR)$(pkglibdir)/wete_cuda.so'

ifneq ($(PGXS),)
all: cuda
install: install-cuda
uninstall: uninstall-cuda
endif
