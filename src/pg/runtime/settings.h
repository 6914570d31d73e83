/*
 * settings.h
 *		wete's settings, and the budgets that follow from them.
 */
#ifndef WETE_SETTINGS_H
#define WETE_SETTINGS_H

#include "kernels/kernels.h"

typedef enum wete_device_choice
{
	WETE_DEVICE_AUTO,
	WETE_DEVICE_CPU,
	WETE_DEVICE_CUDA
} wete_device_choice;

extern int wete_device;
extern double wete_gpu_above_work;

extern void wete_define_settings(void);

extern const wete_kernels *wete_session_kernels(void);

/* These are within the administrator's caps. */
extern int wete_thread_budget(void);
extern size_t wete_cache_budget(void);

/* A heap for training, which wete.memory_limit bounds. */
extern wete_heap wete_training_heap(MemoryContext context);

/* A heap for any other work, which only wete.max_memory bounds. */
extern wete_heap wete_capped_heap(MemoryContext context);

/* While it is waived, such a heap has no bound. */
extern void wete_waive_memory_cap(bool is_waived);

/* A capped heap for the length of a function's call. */
static inline wete_heap
wete_call_heap(void)
{
	return wete_capped_heap(CurrentMemoryContext);
}

#endif
