/*
 * fuzz.c
 *		libFuzzer's entry point, for the function that EXERCISE names.
 */
#include "base/host.h"

#ifndef EXERCISE
#define EXERCISE exercise_model
#endif

extern bool EXERCISE(wete_string bytes);
extern int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	EXERCISE((wete_string){(const char *) data, size});
	return 0;
}
