/*
 * census.h
 *		What a report keeps of a table's rows, in bounded memory.
 *
 * Every row is counted.  Of a few, an excerpt is kept: the most typical of each
 * topic, and for the map those with the lowest hashes.  None of it depends on
 * the order of the rows, or on how they were shared out.
 */
#ifndef WETE_CENSUS_H
#define WETE_CENSUS_H

#include "analysis/timeline.h"
#include "report/exhibits.h"

/* With more, the texts on the map would not have a line each of the page. */
#define WETE_MAPPED_ROWS 20000

/* As many quotes as a reader takes in beside the words of a topic. */
#define WETE_TYPICAL_ROWS 5

/*
 * A row whose fit is under this fits no topic.  One ordinary row in fifty is,
 * so a much larger share stands out.
 */
#define WETE_POOR_FIT 0.02F

/* Shares are summed as whole numbers of this part, so in any order alike. */
#define WETE_SHARE_UNIT 0x1p-20

/*
 * The rows by time.  Unless the user gave a period, it starts as a minute, and
 * is lengthened whenever there are too many.
 */
typedef struct wete_calendar
{
	bool is_given;
	bool is_classless; /* the classes were too many */
	uint32_t n_topics;
	wete_timeline tagged; /* its topics are positions, not ids */
	wete_timeline all;	  /* with one topic and no class, so a cell a period */
} wete_calendar;

/* calendar.c: a period of zeros is left to it, and a topic may be WETE_NONE */
extern wete_calendar wete_calendar_create(wete_heap *heap, size_t topics,
										  wete_period period);
extern void wete_calendar_add(wete_calendar *calendar, int64_t at,
							  uint32_t topic, wete_string class);
extern void wete_calendar_merge(wete_calendar *calendar,
								const wete_calendar *other);

/* Go over to the period that the page shows. */
extern void wete_calendar_settle(wete_calendar *calendar);

typedef struct wete_topic_census
{
	uint64_t rows;	  /* whose main topic it is */
	uint64_t covered; /* see wete_row_covers() */
	uint64_t share;	  /* its sum over all rows */
} wete_topic_census;

typedef struct wete_census_facts
{
	uint64_t untagged;
	uint64_t poor_fits; /* among the rows that have a topic */
	uint64_t last_hash; /* rows with a larger one are not mapped */
	uint32_t n_topics;
	uint32_t too_many_classes; /* so they are not counted */
} wete_census_facts;

typedef struct wete_census
{
	wete_heap *heap;
	wete_census_facts facts;
	wete_topic_census *topics;
	wete_calendar calendar;

	/* For each class, the rows of each topic, and last those of none. */
	wete_lexicon classes;
	uint64_t *class_counts;

	wete_exhibit **mapped;
	size_t n_mapped;
	wete_gallery typical;
} wete_census;

extern wete_census *wete_census_create(wete_heap *heap, size_t topics,
									   wete_period period);

/* The heap is for scratch. */
extern void wete_census_add(wete_heap *heap, wete_census *census,
							wete_scorer *scorer, const wete_report_row *row);

/* The other must have been read from its stored form. */
extern void wete_census_merge(wete_census *census, const wete_census *other);

/* After the last row: put the mapped ones in order, and choose the period. */
extern void wete_census_settle(wete_census *census);

/*
 * This passes only between the processes of one query, so reading it checks
 * little.  To be read, a census needs a heap.
 */
extern const wete_format_spec wete_census_format;

#endif
