/*
 * select.h
 *		Keeping the best few of a row of scores.
 *
 * Part of template.h.  Whether a score is kept, and where, cannot be predicted.
 * So the list stays sorted in registers, and takes an item with no branch.
 */

/* Scores are compared with the bar so many at a time, a bit for each. */
#define STRETCH 64

/* Rising.  A free place scores -INFINITY, and one past the room INFINITY. */
typedef struct shortlist
{
	vec scores[PARTS];
	vec ids[PARTS]; /* only their bits */
} shortlist;

/* The items below the score move down, and the lowest falls off. */
INLINE void
enlist(shortlist *list, vec score, vec id)
{
#pragma GCC unroll 4
	for (size_t j = 0; j < PARTS; j++)
	{
		size_t next = (j + 1) % PARTS;
		vec above = vec_slide(list->scores[j], next > 0 ? list->scores[next]
														: vec_splat(INFINITY));

		list->ids[j] =
			vec_select(above < score, vec_slide(list->ids[j], list->ids[next]),
					   vec_select(list->scores[j] < score, id, list->ids[j]));
		list->scores[j] = vec_max(vec_min(score, above), list->scores[j]);
	}
}

INLINE bool
is_listed(const shortlist *list, vec id)
{
	ivec same = {0};

#pragma GCC unroll 4
	for (size_t j = 0; j < PARTS; j++)
		same |= (ivec) list->ids[j] == (ivec) id;
	return vec_above(vec_keep(same, vec_splat(1)), 0) != 0;
}

/*
 * Most scores would enter an empty list for a moment.  The least of the largest
 * in each of WETE_LANES lanes is a bar that so many are sure to reach.
 */
INLINE float
sure_bar(const float *scores, size_t n)
{
	vec least = vec_splat(INFINITY);

	for (size_t lane = 0; lane < WETE_LANES; lane += LANES)
	{
		vec highest = vec_splat(-INFINITY);

		for (size_t at = 0; at + WETE_LANES <= n; at += WETE_LANES)
			highest = vec_max(vec_load(scores + at + lane), highest);
		least = vec_min(least, highest);
	}
	return nextafterf(-vec_highest(-least), -INFINITY);
}

INLINE uint64_t
stretch_above(const float *scores, size_t n, float bar)
{
	uint64_t bits = 0;

	for (size_t at = 0; at < WETE_MIN(n, STRETCH); at += LANES)
		bits |= (uint64_t) vec_above(vec_load(scores + at), bar) << at;
	return n < STRETCH ? bits & ~(UINT64_MAX << n) : bits;
}

static void
keep_best(wete_best *best, const wete_sparse *offers, size_t skipped)
{
	size_t room = best->room;
	size_t empty = room - best->n;
	float bar = empty > 0 ? sure_bar(offers->value, offers->n) : -INFINITY;
	float scores[WETE_LANES];
	uint32_t ids[WETE_LANES];
	shortlist before;
	shortlist list;

	assert(room < WETE_LANES);
	for (size_t i = 0; i < WETE_LANES; i++)
	{
		scores[i] = i < room ? -INFINITY : INFINITY;
		ids[i] = UINT32_MAX;
	}
	for (size_t i = empty; i < room; i++)
	{
		scores[i] = best->items[i - empty].score;
		ids[i] = best->items[i - empty].id;
	}
	memcpy(before.scores, scores, sizeof(scores));
	memcpy(before.ids, ids, sizeof(ids));
	list = before;

	for (size_t at = 0; at < offers->n; at += STRETCH)
	{
		uint64_t bits = stretch_above(offers->value + at, offers->n - at,
									  WETE_MAX(bar, list.scores[0][0]));

		bits &= ~((uint64_t) (skipped - at < STRETCH) << skipped % STRETCH);
		for (; bits != 0; bits &= bits - 1)
		{
			size_t i = at + (size_t) __builtin_ctzll(bits);
			vec id = (vec) (offers->index[i] + (uvec){0});
			const float choice[] = {offers->value[i], -INFINITY};

			enlist(&list, vec_splat(choice[is_listed(&before, id)]), id);
		}
	}

	memcpy(scores, list.scores, sizeof(scores));
	memcpy(ids, list.ids, sizeof(ids));
	for (empty = 0; scores[empty] == -INFINITY;)
		empty++;
	best->n = room - empty;
	for (size_t i = empty; i < room; i++)
		best->items[i - empty] = (wete_scored){ids[i], scores[i]};
}
