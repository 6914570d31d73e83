/*
 * census.h
 *		What a report keeps of a table's rows, in bounded memory.
 *
 * Every row is counted.  Of a few, a passage is kept: the most typical of each
 * topic, and for the map those with the lowest hashes.  None of it depends on
 * the order of the rows, or on how they were shared out.
 */
#ifndef WETE_CENSUS_H
#define WETE_CENSUS_H

#include "model/infer.h"

#define WETE_MAPPED_ROWS 20000
#define WETE_TYPICAL_ROWS 5
#define WETE_EXCERPT_BYTES 480

/* A row whose fit is under this fits no topic. */
#define WETE_POOR_FIT 0.02F

#define WETE_NO_TIME INT64_MIN

typedef struct wete_report_row
{
	wete_body body;
	wete_string id;	   /* empty for none */
	wete_string class; /* likewise */
	int64_t at; /* seconds from 1970 on the local clock, or WETE_NO_TIME */
} wete_report_row;

/* A row that is kept.  Its id, class and excerpt follow it. */
typedef struct wete_exhibit
{
	uint64_t hash;
	uint64_t copies;
	int64_t at;
	uint32_t topics[2]; /* the largest two */
	float weights[2];
	float typicality;
	uint32_t lengths[3];
	bool starts_late; /* the excerpt is not the start of the text, */
	bool ends_early;  /* or not its end */
	char bytes[];
} wete_exhibit;

typedef enum wete_exhibit_part
{
	WETE_EXHIBIT_ID,
	WETE_EXHIBIT_CLASS,
	WETE_EXHIBIT_TEXT
} wete_exhibit_part;

extern wete_string wete_part_of(const wete_exhibit *exhibit,
								wete_exhibit_part part);

/* For each key, the rows of each topic, and last those of none. */
typedef struct wete_breakdown
{
	wete_lexicon keys;
	uint64_t *counts;
} wete_breakdown;

/* Each period lies within one of the next.  After the year come its powers of
 * ten. */
typedef enum wete_period
{
	WETE_MINUTE,
	WETE_HOUR,
	WETE_DAY,
	WETE_MONTH,
	WETE_YEAR
} wete_period;

typedef struct wete_census_facts
{
	uint64_t poor_fits; /* among the rows that have a topic */
	uint64_t last_hash; /* rows with a larger one are not mapped */
	uint32_t n_topics;
	uint32_t period;
	uint32_t too_many_classes; /* so they are not counted */
	uint32_t n_mapped;
} wete_census_facts;

typedef struct wete_census
{
	wete_heap *heap;
	wete_census_facts facts;
	uint64_t *totals;	  /* as for one key of a breakdown */
	wete_breakdown times; /* by the first second of each period */
	wete_breakdown classes;
	wete_exhibit **mapped;
	wete_exhibit **typical; /* for each topic, the best first and then NULL */
	wete_string packed;		/* the exhibits of a census that was read from its
							   stored form */
	float *theta;			/* scratch space */
} wete_census;

extern wete_census *wete_census_create(wete_heap *heap, size_t topics);

/* The heap is for scratch. */
extern void wete_census_add(wete_heap *heap, wete_census *census,
							wete_scorer *scorer, const wete_report_row *row);

/* The other must have been read from its stored form. */
extern void wete_census_merge(wete_census *census, const wete_census *other);

/* Put the mapped rows in order, and cut them to their number. */
extern void wete_census_settle(wete_census *census);

/* This passes only between the processes of one query, so reading it checks
 * little. */
extern const wete_format_spec wete_census_format;

/* periods.c: the first second of the period that holds this one */
extern int64_t wete_round_time(int64_t second, uint32_t period);

/* excerpt.c: the text from the passage that says most of a topic to its end.
 * The heap is for scratch. */
extern wete_string wete_best_passage(wete_heap *heap, wete_scorer *scorer,
									 wete_string text, size_t topic);

/* At most so many bytes, and no part of a character. */
extern wete_string wete_clipped(wete_string text, size_t bytes);

#endif
