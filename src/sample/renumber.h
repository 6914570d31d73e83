/*
 * renumber.h
 *		Numbering the forms of some tokens anew, in the order of their first
 *use.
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
	return (wete_renumbering){0, WETE_NEW(heap, uint32_t, n_forms + 1),
							  WETE_NEW0(heap, uint32_t, n_forms)};
}

static inline void
wete_end_renumbering(wete_heap *heap, const wete_renumbering *self)
{
	wete_free(heap, self->old);
	wete_free(heap, self->new);
}

/* Whether a form is new cannot be predicted, so this does not branch on it. */
static inline void
wete_renumber(wete_renumbering *self, uint32_t *to, const uint32_t *from,
			  size_t n)
{
	wete_renumbering held = *self;

	wete_check_interrupts();
	for (size_t i = 0; i < n; i++)
	{
		uint32_t form = WETE_FORM(from[i]);
		uint32_t number = held.new[form];

		held.old[held.count] = form;
		held.count += number == 0;
		number |= held.count & -(uint32_t) (number == 0);
		held.new[form] = number;
		to[i] = (from[i] & WETE_MARKS) | (number - 1);
	}
	self->count = held.count;
}

#endif
