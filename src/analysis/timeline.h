/*
 * timeline.h
 *		Rows counted by period, class and topic.
 */
#ifndef WETE_TIMELINE_H
#define WETE_TIMELINE_H

#include <string.h>

#include "analysis/periods.h"
#include "base/archive.h"

typedef struct wete_cell
{
	int64_t period; /* its number */
	int32_t topic;
	uint32_t class; /* its number among the timeline's classes */
} wete_cell;

/* With a heap and a period, and zeros for the rest, it is empty. */
typedef struct wete_timeline
{
	wete_heap *heap;
	wete_period period;
	wete_lexicon classes; /* rows of no class have the empty one */
	wete_lexicon cells;	  /* the bytes of each wete_cell that has rows */
	uint64_t *rows;		  /* of each cell */
} wete_timeline;

static inline wete_cell
wete_cell_at(const wete_timeline *timeline, size_t i)
{
	wete_cell cell;

	memcpy(&cell, wete_string_at(&timeline->cells.strings, i).data,
		   sizeof(cell));
	return cell;
}

extern void wete_timeline_add(wete_timeline *timeline, int64_t second,
							  int32_t topic, wete_string class, uint64_t rows);

/*
 * Add the rows of another, each of whose periods lies within one of ours.  They
 * may leave their classes behind.
 */
extern void wete_timeline_merge(wete_timeline *timeline,
								const wete_timeline *other, bool with_classes);

extern void wete_timeline_free(wete_timeline *timeline);

/*
 * This passes only between the processes of one query.  To be read, a timeline
 * needs a heap, and is then good only for merging into another.
 */
extern const wete_format_spec wete_timeline_format;

#endif
