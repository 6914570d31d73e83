/*
 * device.cc
 *		The emulated card: its memory, its context and its injected failures.
 *
 * Each array is an allocation of its own, which AddressSanitizer guards.
 */
#include <stdio.h>
#include <stdlib.h>

#include <map>
#include <string>

#include "control.h"
#include "emulation.h"

constexpr size_t MEMORY = (size_t) 1 << 30;
constexpr size_t ALIGNMENT = 256;

bool spoiled;
bool capturing;

static std::map<std::string, int, std::less<>> knobs = {
	{"call", 0},	   {"allocation", 0}, {"launch", 0},  {"fault", 0},
	{"taken", 0},	   {"reverse", 0},	  {"wrong", 0},	  {"no_driver", 0},
	{"old_driver", 0}, {"no_card", 0},	  {"old_card", 0}};
static std::map<void *, std::shared_ptr<void>> objects;
static std::map<const char *, size_t> arrays;

void
misuse(const char *rule, const char *file, int line)
{
	(void) fprintf(stderr, "%s:%d: misuse of CUDA: %s\n", file, line, rule);
	abort();
}

static int &
find_knob(const char *name)
{
	auto found = knobs.find(name);

	REQUIRE(found != knobs.end());
	return found->second;
}

int
knob(const char *name)
{
	return find_knob(name);
}

bool
strikes(const char *name)
{
	int &left = find_knob(name);

	return left > 0 && --left == 0;
}

int
emulation_set(const char *name, int value)
{
	std::swap(find_knob(name), value);
	return value;
}

size_t
emulation_objects(void)
{
	return objects.size();
}

size_t
emulation_bytes(void)
{
	size_t bytes = 0;

	for (const auto &array : arrays)
		bytes += array.second;
	return bytes;
}

cudaError_t
enter()
{
	if (spoiled)
		return cudaErrorIllegalAddress;
	return strikes("call") ? cudaErrorUnknown : cudaSuccess;
}

bool
on_device(const void *pointer, size_t bytes)
{
	const char *start = (const char *) pointer;
	auto array = arrays.upper_bound(start);

	if (array == arrays.begin())
		return false;
	--array;
	return start + bytes <= array->first + array->second;
}

void
adopt(const std::shared_ptr<void> &object)
{
	objects[object.get()] = object;
}

cudaError_t
destroy(void *object)
{
	REQUIRE(objects.count(object) == 1);
	if (spoiled)
		return cudaErrorIllegalAddress;
	arrays.erase((const char *) object);
	objects.erase(object);
	return cudaSuccess;
}

const char *
cudaGetErrorString(cudaError_t error)
{
	static const char *const messages[] = {
		"no error",		  "out of memory", "the driver is too old",
		"no device",	  "not ready",	   "illegal address",
		"launch refused", "unknown error"};

	return messages[error];
}

cudaError_t
cudaDriverGetVersion(int *version)
{
	*version = knob("no_driver") ? 0 : 1;
	return cudaSuccess;
}

cudaError_t
cudaGetDeviceCount(int *count)
{
	if (knob("no_driver") || knob("old_driver"))
		return cudaErrorInsufficientDriver;
	*count = knob("no_card") ? 0 : 1;
	return *count == 0 ? cudaErrorNoDevice : enter();
}

cudaError_t
cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
	REQUIRE(device == 0);
	*properties = {"emulation", MEMORY, 7, knob("old_card") ? 0 : 5};
	return enter();
}

/* This frees the memory, but a fault lasts as long as the process. */
cudaError_t
cudaDeviceReset()
{
	arrays.clear();
	objects.clear();
	return cudaSuccess;
}

static size_t
free_memory()
{
	size_t used = emulation_bytes() + ((size_t) knob("taken") << 20);

	return used < MEMORY ? MEMORY - used : 0;
}

cudaError_t
cudaMemGetInfo(size_t *free_bytes, size_t *total)
{
	*free_bytes = free_memory();
	*total = MEMORY;
	return enter();
}

cudaError_t
cudaMalloc(void **array, size_t bytes)
{
	REQUIRE(!capturing);
	if (cudaError_t error = enter())
		return error;
	if (strikes("allocation") || bytes > free_memory() ||
		posix_memalign(array, ALIGNMENT, bytes) != 0)
		return cudaErrorMemoryAllocation;
	adopt(std::shared_ptr<void>(*array, free));
	arrays[(const char *) *array] = bytes;
	return cudaSuccess;
}

cudaError_t
cudaFree(void *array)
{
	REQUIRE(!capturing && arrays.count((const char *) array) == 1);
	return destroy(array);
}
