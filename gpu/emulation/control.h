/*
 * control.h
 *		How a test steers the emulated device, and looks into it.
 */
#ifndef EMULATION_CONTROL_H
#define EMULATION_CONTROL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C"
{
#endif

	/*
	 * Set a knob, and return what it was.  Zero is normal.  These count down,
	 * and make the n-th such event from now fail:
	 *
	 *		call		any call that can fail by itself
	 *		allocation	cudaMalloc()
	 *		launch		the launch of a kernel, a product or a graph
	 *		fault		queued work, which spoils the context for good
	 *
	 * These hold until they are changed:
	 *
	 *		taken		megabytes that other processes use
	 *		reverse		run blocks, warps and lanes from the last to the first
	 *		wrong		products come out too large
	 *		no_driver, old_driver, no_card, old_card
	 */
	extern int emulation_set(const char *knob, int value);

	/* The arrays, streams, handles and graphs that exist. */
	extern size_t emulation_objects(void);
	extern size_t emulation_bytes(void);

#ifdef __cplusplus
}
#endif

#endif
