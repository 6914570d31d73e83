/*
 * renumber.h
 *		Numbering the forms of some tokens anew, in the order of their first
 *		use.
 */
#ifndef WETE_SAMPLE_RENUMBER_H
#define WETE_SAMPLE_RENUMBER_H

#include "text/reading.h"

typedef struct wete_renumbering
{
	uint32_t count; /* of the forms met so far */
	uint32_t *old;	/* by new number */
	uint32_t *new;	/* by old number, and plus one; 0 until it is met */
} wete_renumbering;

static inline wete_renumbering
wete_begin_renumbering(wete_heap *heap, size_t n_forms)
{
	return (wete_renumbering){0, WETE_NEW(heap, uint32_t, n_forms),
							  WETE_NEW0(heap, uint32_t, n_forms)};
}

static inline void
wete_end_renumbering(wete_heap *heap, const wete_renumbering *self)
{
	wete_free(heap, self->old);
	wete_free(heap, self->new);
}

/* Give the next numbers to those of a document's forms that have none. */
static inline void
wete_meet_forms(wete_renumbering *self, const uint32_t *tokens, size_t n)
{
	wete_renumbering held = *self;

	wete_check_interrupts();
	for (size_t i = 0; i < n; i++)
		if (held.new[WETE_FORM(tokens[i])] == 0)
		{
			held.old[held.count++] = WETE_FORM(tokens[i]);
			held.new[WETE_FORM(tokens[i])] = held.count;
		}
	self->count = held.count;
}

static inline uint32_t
wete_renumbered(const wete_renumbering *self, uint32_t token)
{
	return (token & WETE_MARKS) | (self->new[WETE_FORM(token)] - 1);
}

#endif
