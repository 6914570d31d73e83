/*
 * trends.h
 *		Which topics spike, rise, fall or are new, period by period.
 *
 * Each period is judged only by earlier ones.  docs/trends.md has the method.
 */
#ifndef WETE_TRENDS_H
#define WETE_TRENDS_H

#include "analysis/timeline.h"

typedef enum wete_trend_kind
{
	WETE_STEADY,
	WETE_SPIKE,
	WETE_RISING,
	WETE_FALLING,
	WETE_NEW_TOPIC
} wete_trend_kind;

/* As users see them; NULL for WETE_STEADY. */
extern const char *const wete_trend_names[];

/* NAN stands for a figure that earlier periods cannot give. */
typedef struct wete_trend
{
	int32_t topic;
	int64_t period;
	uint64_t rows;
	double expected;
	double p;
	wete_trend_kind kind;
	wete_string class; /* with most of the change; empty for none */
} wete_trend;

typedef void (*wete_trend_reader)(void *arg, const wete_trend *trend);

/*
 * Call the reader for each period that has rows, in order, and in it for each
 * topic that has had a row by then, in order.  The heap is for scratch.
 */
extern void wete_find_trends(wete_heap *heap, const wete_timeline *timeline,
							 wete_trend_reader read, void *arg);

#endif
