/*
 * guards.c
 *		Keeping a new theme from drawing away the rows of an old topic.
 *
 * A topic right beside a theme shares words with it.  So its rows now lean
 * along the theme's dimension, away from its own landmarks.  If many do, those
 * rows become further landmarks of their topic.
 */
#include "retrain/stages.h"

/* A row leans if it lies this far along, against the theme's own rows. */
#define LEANING 0.35F

/*
 * A topic is guarded if this share of its founders lean.  At a half, some
 * topics lost over half of their rows.  Guarding every topic would also keep
 * from a theme the rows of its own that the search missed.
 */
#define AT_RISK 0.3F

/*
 * It must also lie beside the new themes: the old model gave it this share of
 * their rows.  Guards in many topics at once would move rows between those.
 */
#define BESIDE 0.15F

static bool *
find_leaning(wete_heap *heap, const wete_starter *starter,
			 const wete_start *start, size_t first)
{
	const wete_tagging *all = &start->clusters;
	wete_word_table words = starter->words;
	wete_matrix weights = wete_weigh_rows(starter, all->rows, all->n);
	wete_points points =
		wete_sum_rows(starter, &weights, words.rows, words.width);
	wete_matrix members =
		wete_members(heap, all->components, all->n, start->components);
	bool *leans = WETE_NEW0(heap, bool, all->n);

	for (size_t c = 0, h = first; c < start->components; c++)
	{
		wete_sparse own = wete_row(&members, c);
		float mean = 0;

		if (start->origin[c] != WETE_NEW_THEME)
			continue;
		wete_check_interrupts();
		for (size_t i = 0; i < own.n; i++)
			mean += wete_point_at(points, own.index[i])[h] / (float) own.n;
		for (size_t i = 0; i < all->n; i++)
			leans[i] |= wete_point_at(points, i)[h] > LEANING * mean;
		h++;
	}
	wete_free_matrix(heap, &members);
	wete_free_matrix(heap, &weights);
	wete_free(heap, points.values);
	return leans;
}

bool *
wete_choose_guards(const wete_retraining *self, const wete_starter *starter,
				   const wete_start *start)
{
	wete_heap *heap = self->training.job->heap;
	const wete_inheritance *old = &self->inheritance;
	const wete_tagging *all = &start->clusters;
	bool *guards =
		find_leaning(heap, starter, start, self->old->shape.dimensions);
	float *founders = WETE_NEW0(heap, float, 3 * old->components);
	float *leaning = founders + old->components;
	float *hosted = leaning + old->components;
	float newcomers = 0;

	for (size_t i = 0; i < all->n; i++)
	{
		uint32_t c = old->component_of[all->rows[i]];

		if (c == WETE_NONE)
			continue;
		if (start->origin[all->components[i]] == WETE_NEW_THEME)
		{
			hosted[c]++;
			newcomers++;
		}
		founders[c] += old->stands_for[all->rows[i]];
		leaning[c] += guards[i] ? old->stands_for[all->rows[i]] : 0;
	}
	for (size_t i = 0; i < all->n; i++)
	{
		uint32_t c = start->origin[all->components[i]];

		guards[i] &= c < old->components &&
					 leaning[c] > AT_RISK * founders[c] &&
					 hosted[c] >= BESIDE * newcomers;
	}
	wete_free(heap, founders);
	return guards;
}
