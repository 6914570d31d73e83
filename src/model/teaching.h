/*
 * teaching.h
 *		What a model was taught, and how that corrects a document's theta.
 *
 * A "cue" is a word as it was written, or two in a row.  Stop words are cues
 * too, since "not working" and "working" are different complaints.  Each cue
 * has a weight for each component, and so has each dimension of a meaning.  A
 * taught model adds those to the logarithm of its plain theta, and the softmax
 * of the sum is its theta.  With no weights, that leaves theta as it was.
 *
 * F cues, K components, and M dimensions of meaning.
 */
#ifndef WETE_TEACHING_H
#define WETE_TEACHING_H

#include "corpus/bag.h"
#include "corpus/corpus.h"
#include "kernels/kernels.h"
#include "text/read.h"

/* What a theta is made from. */
typedef enum wete_part
{
	WETE_BY_THETA,
	WETE_BY_CUES,
	WETE_BY_MEANING,
	WETE_N_PARTS
} wete_part;

/* Stored as it stands.  All zeros in a model that was taught nothing. */
typedef struct wete_teaching_facts
{
	uint32_t n_slots; /* a power of two, above F */
	uint32_t n_cues;
	uint32_t n_categories;
	uint32_t n_learnt;

	/* The examples of categories when they were last learnt all together. */
	uint32_t first_examples;

	/* Each part's weight, without an embedding and with one. */
	float mix[2][WETE_N_PARTS];
} wete_teaching_facts;

WETE_DISK_LAYOUT(wete_teaching_facts, 44);

/* So is this. */
typedef struct wete_category
{
	char lesson[sizeof(wete_lesson)];
	uint32_t component;
	uint32_t examples;
	uint32_t tested; /* of those, while their category was hidden */
	uint32_t right;
} wete_category;

WETE_DISK_LAYOUT(wete_category, 24);

/* A cue is in the first slot from its key onward that no other has taken. */
typedef struct wete_cue_slot
{
	uint32_t key; /* 0 if it is free */
	uint32_t cue;
} wete_cue_slot;

typedef struct wete_teaching
{
	wete_teaching_facts facts;
	wete_category *categories;
	wete_strings names; /* of each */
	wete_cue_slot *slots;
	wete_half *cue_weights;		/* F x K, and WETE_LANES to spare */
	wete_half *meaning_weights; /* M x K' */
	uint32_t *learnt;			/* the digests of the taught rows, rising */
} wete_teaching;

static inline bool
wete_is_taught(const wete_teaching *self)
{
	return self->facts.n_slots > 0;
}

/* Write the keys of some words' cues, and return how many; at most 2 n. */
extern size_t wete_list_cues(const uint32_t *words, size_t n, uint32_t *keys);

/* The slot that holds a key, or the free one where it belongs. */
static inline wete_cue_slot *
wete_slot_of(const wete_teaching *self, uint32_t key)
{
	for (uint32_t i = key;; i++)
	{
		wete_cue_slot *slot = &self->slots[i & (self->facts.n_slots - 1)];

		if (slot->key == key || slot->key == 0)
			return slot;
	}
}

/* The cues among some words, and their strengths.  They lie in the bag. */
extern wete_sparse wete_count_cues(const wete_teaching *self,
								   const uint32_t *words, size_t n,
								   wete_bag *bag);

/* The logarithm of a theta, up to a constant, and with a floor under it. */
extern void wete_log_chances(const wete_kernels *kernels, const float *theta,
							 size_t components, float *scratch, float *out);

/* Turn K' scores into chances, with zeros in the padding. */
extern void wete_softmax(const wete_kernels *kernels, float *scores,
						 size_t components);

/* Correct a theta.  The meaning may be NULL.  The scratch space is 2 K'. */
extern void wete_apply_teaching(const wete_kernels *kernels,
								const wete_teaching *self, wete_sparse cues,
								const float *meaning, size_t m, float *theta,
								size_t components, float *scratch);

/* The category of a lesson, or NULL. */
extern wete_category *wete_find_category(const wete_teaching *self,
										 wete_lesson lesson);

extern void wete_transfer_teaching(wete_archive *archive, wete_teaching *self,
								   size_t components, size_t m);

/* If the model was read in part, fetch and check the weights of these cues. */
extern bool wete_fetch_cues(wete_source *source, const wete_teaching *self,
							wete_sparse cues, size_t components);

#endif
