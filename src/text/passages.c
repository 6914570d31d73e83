/*
 * passages.c
 *		Cutting a long row into passages.
 */
#include "text/sequence.h"

/*
 * The best place for a cut starts a paragraph; then a sentence, a line, a
 * clause.
 */
static int
strength_of(uint32_t token)
{
	if (token & WETE_BREAK)
		return 1 + (int) ((token & WETE_BREAK) / WETE_NEW_LINE);
	return !(token & (WETE_ADJACENT | WETE_PART));
}

/*
 * A passage has from half to one and a half times the size.  So a passage that
 * is scored by itself is not cut again.
 */
size_t
wete_passage_end(const wete_sequence *row, size_t begin, size_t size)
{
	size_t half = WETE_MAX(size / 2, 1);
	size_t target = begin + size;
	size_t best = begin + half;

	if (size == 0 || row->n - begin <= size + half)
		return row->n;
	for (size_t i = best + 1; i <= WETE_MIN(target + half, row->n - half); i++)
	{
		int gain = strength_of(row->tokens[i]) - strength_of(row->tokens[best]);

		if (gain > 0 ||
			(gain == 0 &&
			 (i <= target || i - target < target - WETE_MIN(best, target))))
			best = i;
	}
	return best;
}
