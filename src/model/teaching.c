/*
 * teaching.c
 *		Scoring by what a model was taught, and its stored form.
 *
 * The constants here are part of the format, so a stored model's answers depend
 * on them.
 */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/random.h"
#include "model/teaching.h"

/*
 * This much is spread evenly over a theta before its logarithm is taken.  So a
 * lesson can win a row for a topic that the landmarks gave no chance.
 */
#define FLOOR 0.003F

/* No part's weight is larger, which keeps every score finite. */
#define MAX_MIX 1000

size_t
wete_list_cues(const uint32_t *words, size_t n, uint32_t *keys)
{
	size_t listed = 0;

	for (size_t i = 0; i < n; i++)
	{
		if (words[i] == 0)
			continue;
		keys[listed++] = words[i];
		if (i > 0 && words[i - 1] != 0)
			keys[listed++] = WETE_MAX(wete_random(words[i - 1], words[i]), 1);
	}
	return listed;
}

/*
 * The strengths follow the number of words, and not the cues that were found.
 * So a retraining can add cues without changing what the others say.
 */
wete_sparse
wete_count_cues(const wete_teaching *self, const uint32_t *words, size_t n,
				wete_bag *bag)
{
	uint32_t keys[2 * WETE_CUE_WORDS];
	size_t listed = wete_list_cues(words, n, keys);
	float scale = 1 / sqrtf((float) n + 1);
	size_t found;

	for (size_t i = 0; i < listed; i++)
		__builtin_prefetch(&self->slots[keys[i] & (self->facts.n_slots - 1)]);
	for (size_t i = 0; i < listed; i++)
	{
		const wete_cue_slot *slot = wete_slot_of(self, keys[i]);

		if (slot->key != 0)
			wete_bag_add(bag, slot->cue);
	}
	found = wete_bag_take(bag);
	for (size_t i = 0; i < found; i++)
		bag->counts[i] = scale * sqrtf(bag->counts[i]);
	return (wete_sparse){found, bag->terms, bag->counts};
}

void
wete_log_chances(const wete_kernels *kernels, const float *theta,
				 size_t components, float *scratch, float *out)
{
	size_t width = wete_padded(components);

	for (size_t k = 0; k < width; k++)
		scratch[k] = (float) components / FLOOR;
	kernels->evidence(out, scratch, width, theta,
					  (wete_sparse){1, &(uint32_t){0}, &(float){1}});
}

/* It works a lane at a time, so that the compiler can use vectors. */
void
wete_softmax(const wete_kernels *kernels, float *scores, size_t components)
{
	size_t width = wete_padded(components);
	float lanes[WETE_LANES];
	float best = scores[0];
	float sum = 0;

	for (size_t k = components; k < width; k++)
		scores[k] = best;
	memcpy(lanes, scores, sizeof(lanes));
	for (size_t at = WETE_LANES; at < width; at += WETE_LANES)
		for (size_t j = 0; j < WETE_LANES; j++)
			lanes[j] = WETE_MAX(lanes[j], scores[at + j]);
	for (size_t j = 0; j < WETE_LANES; j++)
		best = WETE_MAX(best, lanes[j]);
	for (size_t k = 0; k < width; k++)
		scores[k] -= best;
	kernels->affinity(scores, 1, width, &(float){1}, NULL);
	memset(scores + components, 0, (width - components) * sizeof(float));

	memcpy(lanes, scores, sizeof(lanes));
	for (size_t at = WETE_LANES; at < width; at += WETE_LANES)
		for (size_t j = 0; j < WETE_LANES; j++)
			lanes[j] += scores[at + j];
	for (size_t j = 0; j < WETE_LANES; j++)
		sum += lanes[j];
	for (size_t k = 0; k < width; k++)
		scores[k] *= 1 / sum;
}

void
wete_apply_teaching(const wete_kernels *kernels, const wete_teaching *self,
					wete_sparse cues, const float *meaning, size_t m,
					float *theta, size_t components, float *scratch)
{
	const float *mix = self->facts.mix[meaning != NULL];
	size_t width = wete_padded(components);
	float *part = scratch + width;

	wete_log_chances(kernels, theta, components, part, scratch);
	kernels->gather_half(part, NULL, self->cue_weights, width, components,
						 &cues);
	for (size_t k = 0; k < width; k++)
		theta[k] =
			mix[WETE_BY_THETA] * scratch[k] + mix[WETE_BY_CUES] * part[k];
	if (meaning != NULL)
	{
		float weight = mix[WETE_BY_MEANING] /
					   sqrtf(fmaxf(kernels->dot(meaning, meaning, m), 1e-20F));

		memset(part, 0, width * sizeof(float));
		kernels->combine_half(part, width, self->meaning_weights, width,
							  meaning, m);
		for (size_t k = 0; k < width; k++)
			theta[k] += weight * part[k];
	}
	wete_softmax(kernels, theta, components);
}

wete_category *
wete_find_category(const wete_teaching *self, wete_lesson lesson)
{
	for (size_t i = 0; i < self->facts.n_categories; i++)
		if (memcmp(self->categories[i].lesson, &lesson, sizeof(lesson)) == 0)
			return &self->categories[i];
	return NULL;
}

static void
check_teaching(const wete_archive *archive, const wete_teaching *self,
			   size_t components)
{
	size_t taken = 0;

	for (size_t i = 0; i < self->facts.n_categories; i++)
		wete_archive_require(archive, "CATS",
							 self->categories[i].component < components &&
								 self->categories[i].right <=
									 self->categories[i].tested);
	for (size_t i = 0; i < self->facts.n_slots; i++)
	{
		taken += self->slots[i].key != 0;
		if (self->slots[i].key != 0 && self->slots[i].cue >= self->facts.n_cues)
			wete_archive_require(archive, "CUES", false);
	}
	wete_archive_require(archive, "CUES", taken == self->facts.n_cues);
}

void
wete_transfer_teaching(wete_archive *archive, wete_teaching *self,
					   size_t components, size_t m)
{
	const wete_teaching_facts *facts = &self->facts;

	wete_archive_struct(archive, "TEAC", &self->facts, sizeof(self->facts));
	wete_archive_require(archive, "TEAC",
						 facts->n_cues < facts->n_slots &&
							 (facts->n_slots & (facts->n_slots - 1)) == 0 &&
							 facts->n_categories <= WETE_MAX_TOPICS);
	for (size_t i = 0; i < 2 * (size_t) WETE_N_PARTS; i++)
		wete_archive_require(archive, "TEAC",
							 facts->mix[i % 2][i / 2] > 0 &&
								 facts->mix[i % 2][i / 2] <= MAX_MIX);
	WETE_ARCHIVE_ARRAY(archive, "CATS", self->categories, facts->n_categories);
	wete_archive_text(archive, "CATN", &self->names, facts->n_categories);
	WETE_ARCHIVE_ARRAY(archive, "CUES", self->slots, facts->n_slots);
	wete_archive_word_rows(archive, "CUEW", &self->cue_weights,
						   facts->n_cues * components + WETE_LANES);
	wete_archive_halves(archive, "MEAW", &self->meaning_weights,
						m * wete_padded(components));
	if (archive->source == NULL)
		WETE_ARCHIVE_ARRAY(archive, "LRNT", self->learnt, facts->n_learnt);
	if (archive->reading)
		check_teaching(archive, self, components);
}

bool
wete_fetch_cues(wete_source *source, const wete_teaching *self,
				wete_sparse cues, size_t components)
{
	bool valid = true;

	for (size_t i = 0; source != NULL && i < cues.n; i++)
	{
		const wete_half *row = self->cue_weights + cues.index[i] * components;
		size_t width = wete_padded(components);

		source->fetch(source, (size_t) ((const char *) row - source->bytes),
					  width * sizeof(wete_half));
		valid &= wete_are_finite(row, width);
	}
	return valid;
}
