/*
 * regroup.c
 *		Giving a model far more topics, once its table can support them.
 *
 * Topics that came from a few rows have poor borders, and splitting them would
 * keep those.  So the points take the clusters of a fresh training instead, and
 * each old id goes to the cluster that has most of its rows.  What the user has
 * labelled, merged or asked to split stays as it is.
 */
#include <string.h>

#include "base/sort.h"
#include "inherit/inherit.h"

static bool *
find_fixed(wete_heap *heap, const wete_inheritance *old, size_t components)
{
	wete_matrix parts =
		wete_members(heap, old->topic_of, old->components, old->topics);
	bool *fixed = WETE_NEW0(heap, bool, components);

	for (size_t c = 0; c < old->components; c++)
	{
		uint32_t topic = old->topic_of[c];

		fixed[c] = old->labelled[topic] || old->parts[topic] > 0 ||
				   wete_row(&parts, topic).n > 1;
	}
	return fixed;
}

void
wete_regroup(const wete_starter *starter, const wete_inheritance *old,
			 wete_tagging fresh, size_t n_fresh, size_t first,
			 uint32_t *component_of, uint32_t *heir_of, bool *lasts)
{
	wete_heap heap = wete_begin_heap(starter->job->heap);
	const bool *fixed = find_fixed(&heap, old, first);
	wete_matrix members =
		wete_members(&heap, fresh.components, fresh.n, n_fresh);
	uint32_t *shared = WETE_NEW(&heap, uint32_t, first);
	wete_keyed *pairs = WETE_NEW(&heap, wete_keyed, fresh.n);
	bool *has_heir = WETE_NEW0(&heap, bool, old->components);
	uint32_t(*ends)[2] = wete_alloc(&heap, fresh.n, sizeof(*ends));
	size_t n_pairs = 0;

	for (uint32_t f = 0; f < n_fresh; f++)
	{
		wete_sparse own = wete_row(&members, f);
		uint32_t target = (uint32_t) first + f;

		wete_check_interrupts();
		memset(shared, 0, first * sizeof(uint32_t));
		for (size_t i = 0; i < own.n; i++)
			shared[component_of[own.index[i]]]++;

		/* A cluster that is mostly a fixed component joins that one. */
		for (uint32_t c = 0; c < first; c++)
			if (fixed[c] && 2 * (size_t) shared[c] > own.n)
				target = c;
		for (size_t i = 0; i < own.n; i++)
			if (!fixed[component_of[own.index[i]]])
				component_of[own.index[i]] = target;
		for (uint32_t c = 0; target >= first && c < old->components; c++)
			if (!fixed[c] && shared[c] > 0)
			{
				ends[n_pairs][0] = c;
				ends[n_pairs][1] = target;
				pairs[n_pairs] = (wete_keyed){~(uint64_t) shared[c], n_pairs};
				n_pairs++;
			}
	}

	wete_sort(&heap, pairs, n_pairs);
	for (size_t i = 0; i < n_pairs; i++)
	{
		const uint32_t *pair = ends[pairs[i].index];

		if (has_heir[pair[0]] || heir_of[pair[1]] != WETE_NONE)
			continue;
		has_heir[pair[0]] = true;
		heir_of[pair[1]] = old->topic_of[pair[0]];
	}
	for (size_t c = 0; c < old->components; c++)
		lasts[c] &= fixed[c];
	wete_end_heap(&heap);
}
