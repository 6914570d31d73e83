/*
 * lessons.h
 *		What people have said of rows: their categories, and their pins.
 *
 * A lesson is one number.  For a pin it is the id of a topic.  For a category
 * it is a hash of the name, with the top bit set, so samples that were drawn
 * apart agree on it.  Names that differ only in case or in white space are one
 * category.
 */
#ifndef WETE_LESSONS_H
#define WETE_LESSONS_H

#include "base/archive.h"

/* 0 for none. */
typedef uint64_t wete_lesson;

static inline bool
wete_is_category(wete_lesson lesson)
{
	return lesson >> 63;
}

/* None for a blank name.  Stored values depend on this. */
extern wete_lesson wete_category_lesson(wete_string name);

/*
 * Every lesson that a sample was shown, even if it holds none of its rows.  All
 * zeros is an empty one.
 */
typedef struct wete_syllabus
{
	wete_lexicon entries; /* each a lesson's 8 bytes, and then a spelling */
	uint64_t *rows;		  /* by entry */
	wete_lexicon categories;
} wete_syllabus;

/* Count rows.  Raises an error if there are then too many categories. */
extern void wete_note_lesson(wete_heap *heap, wete_syllabus *self,
							 wete_lesson lesson, wete_string spelling,
							 uint64_t rows);

extern void wete_merge_syllabus(wete_heap *heap, wete_syllabus *self,
								const wete_syllabus *other);

/* Put it in its one canonical form. */
extern void wete_settle_syllabus(wete_heap *heap, wete_syllabus *self);

/* Extend a digest to the contents of a settled one. */
extern uint64_t wete_digest_syllabus(const wete_syllabus *self,
									 uint64_t digest);

/* One that is read is good only for merging into another. */
extern void wete_transfer_syllabus(wete_archive *archive, wete_heap *heap,
								   wete_syllabus *self);

/* The distinct lessons: the categories by name, and then the pins. */
typedef struct wete_lesson_list
{
	size_t n_categories;
	wete_lexicon keys;
	wete_strings names; /* the commonest spelling of each; empty for a pin */
} wete_lesson_list;

extern wete_lesson_list wete_list_lessons(wete_heap *heap,
										  const wete_syllabus *self);

extern wete_lesson wete_lesson_at(const wete_strings *keys, size_t i);

/* Its place in the list, or WETE_NONE. */
static inline uint32_t
wete_find_lesson(const wete_lesson_list *list, wete_lesson lesson)
{
	return wete_lexicon_find(&list->keys, WETE_KEY(lesson));
}

#endif
