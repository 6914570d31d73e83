/*
 * emulation.h
 *		What the files of the emulation share.
 */
#ifndef EMULATION_H
#define EMULATION_H

#include <memory>

#include "cuda_runtime.h"

typedef std::function<void()> work;

/* A use of CUDA that breaks its rules ends the test. */
#define REQUIRE(condition) \
	((condition) ? (void) 0 : misuse(#condition, __FILE__, __LINE__))

/* device.cc */
[[noreturn]] void misuse(const char *rule, const char *file, int line);

extern bool spoiled; /* by a fault: every call fails until a reset */
extern bool capturing;

int knob(const char *name);

/* Count an event, and tell whether it is the one to fail. */
bool strikes(const char *name);

/* The error with which a call ends at once, if any. */
cudaError_t enter();

bool on_device(const void *pointer, size_t bytes);

/* The context owns each object until it is destroyed, or until a reset. */
void adopt(const std::shared_ptr<void> &object);
cudaError_t destroy(void *object);

template <typename Object>
Object *
create()
{
	auto object = std::make_shared<Object>();

	adopt(object);
	return object.get();
}

/* streams.cc */
cudaError_t launch_work(cudaStream_t stream, const work &job);

/* threads.cc */
void run_grid(unsigned blocks, unsigned threads, bool reverse,
			  const work &thread);

#endif
