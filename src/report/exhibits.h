/*
 * exhibits.h
 *		Rows that are kept to be shown, and each topic's most typical ones.
 *
 * What is kept does not depend on the order of the rows, or on how they were
 * shared out.
 */
#ifndef WETE_EXHIBITS_H
#define WETE_EXHIBITS_H

#include "model/infer.h"

/*
 * A short paragraph, and a long heading.  The rows kept take under 20 MB unless
 * their ids are long.
 */
#define WETE_EXCERPT_BYTES 480
#define WETE_MAX_CLASS_BYTES 200

#define WETE_NO_TIME INT64_MIN

typedef struct wete_report_row
{
	wete_body body;
	wete_string id;	   /* empty for none */
	wete_string class; /* likewise */
	int64_t at; /* seconds from 1970 on the local clock, or WETE_NO_TIME */
} wete_report_row;

typedef struct wete_scored_row
{
	const wete_report_row *row;
	uint64_t hash;
	float *theta; /* NULL if it has no topic */
	float fit;
	uint32_t topics[2]; /* the largest two */
} wete_scored_row;

/* A row that is kept.  Its id, class and excerpt follow it. */
typedef struct wete_exhibit
{
	uint64_t hash;
	uint64_t gist; /* excerpts with the same terms have the same */
	int64_t at;
	uint32_t topics[2]; /* the one that it is kept for, and the next */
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

extern wete_scored_row wete_score_row(wete_heap *heap, wete_scorer *scorer,
									  const wete_report_row *row);

/* Is a topic the row's main one, or else a fair part of it? */
extern bool wete_row_covers(const wete_scored_row *scored, size_t topic);

/* Higher for a row that is mostly of a topic, fits it, and is not too short. */
extern float wete_typicality(const wete_scored_row *scored, size_t topic);

/* The row, with the passage that says most of a topic. */
extern wete_exhibit *wete_exhibit_of(wete_heap *heap, wete_scorer *scorer,
									 const wete_scored_row *scored,
									 uint32_t topic);

extern wete_exhibit *wete_copy_exhibit(wete_heap *heap,
									   const wete_exhibit *exhibit);

/*
 * Write a list of exhibits, in which some may be NULL; or read those that were
 * not, into a new list on the heap.
 */
extern void wete_archive_exhibits(wete_archive *archive, const char *tag,
								  wete_heap *heap, wete_exhibit ***list,
								  size_t *n);

/* gallery.c: the most typical rows of each topic */
typedef struct wete_gallery
{
	wete_heap *heap;
	uint32_t n_topics;
	uint32_t top;
	wete_exhibit **exhibits; /* for each topic, the best first and then NULL */
	size_t n_exhibits;
} wete_gallery;

extern wete_gallery wete_gallery_create(wete_heap *heap, size_t topics,
										size_t top);

/* The heap is for scratch. */
extern void wete_gallery_add(wete_heap *heap, wete_gallery *gallery,
							 wete_scorer *scorer,
							 const wete_scored_row *scored);
extern void wete_gallery_merge(wete_gallery *gallery,
							   const wete_gallery *other);

/*
 * This passes only between the processes of one query.  To be read, a gallery
 * needs a heap, and is then good only for merging into another.
 */
extern const wete_format_spec wete_gallery_format;

/* excerpt.c: what the writer of a row said, as plain text on the heap */
extern wete_string wete_text_to_show(wete_heap *heap, wete_scorer *scorer,
									 wete_string text);

/*
 * A few sentences of a text, from the passage that says most of a topic.  The
 * heap is for scratch.
 */
extern wete_string wete_best_excerpt(wete_heap *heap, wete_scorer *scorer,
									 wete_string text, size_t topic);

/* At most so many bytes, and no part of a character. */
extern wete_string wete_clipped(wete_string text, size_t bytes);

#endif
