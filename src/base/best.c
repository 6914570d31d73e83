/*
 * best.c
 *		Keeping the few highest-scoring of many items.
 */
#include "base/best.h"

static bool
worse(wete_scored a, wete_scored b)
{
	return a.score < b.score || (a.score == b.score && a.id > b.id);
}

/* Put an item in place of the worst of the first n. */
static void
replace_worst(wete_scored *items, size_t n, wete_scored item)
{
	size_t at = 0;

	for (size_t child = 1; child < n; child = 2 * at + 1)
	{
		if (child + 1 < n && worse(items[child + 1], items[child]))
			child++;
		if (!worse(items[child], item))
			break;
		items[at] = items[child];
		at = child;
	}
	items[at] = item;
}

wete_best
wete_best_create(wete_heap *heap, size_t room)
{
	return (wete_best){room, 0, WETE_NEW(heap, wete_scored, room)};
}

void
wete_best_insert(wete_best *best, wete_scored item)
{
	size_t at = best->n;

	if (best->n == best->room)
	{
		replace_worst(best->items, best->n, item);
		return;
	}
	for (; at > 0 && worse(item, best->items[(at - 1) / 2]); at = (at - 1) / 2)
		best->items[at] = best->items[(at - 1) / 2];
	best->items[at] = item;
	best->n++;
}

void
wete_best_sort(wete_best *best)
{
	for (size_t n = best->n; n > 1; n--)
	{
		wete_scored worst = best->items[0];

		wete_poll(n);
		replace_worst(best->items, n - 1, best->items[n - 1]);
		best->items[n - 1] = worst;
	}
}

wete_best
wete_best_copy(wete_heap *heap, const wete_best *best)
{
	wete_best copy = wete_best_create(heap, best->room);

	for (; copy.n < best->n; copy.n++)
		copy.items[copy.n] = best->items[copy.n];
	return copy;
}
