/*
 * sort.c
 *		Radix sort, a byte at a time from the least significant.
 */
#include <string.h>

#include "base/sort.h"

void
wete_sort(wete_heap *heap, wete_keyed *items, size_t n)
{
	wete_keyed *spare = WETE_NEW(heap, wete_keyed, n);
	wete_keyed *from = items;
	wete_keyed *to = spare;

	/* An even number of passes leaves the result in items. */
	for (int shift = 0; shift < 64; shift += 8)
	{
		size_t start[257] = {0};
		wete_keyed *emptied = from;

		for (size_t i = 0; i < n; i++)
			start[((from[i].key >> shift) & 255) + 1]++;
		for (size_t digit = 1; digit < 256; digit++)
			start[digit] += start[digit - 1];
		for (size_t i = 0; i < n; i++)
		{
			wete_poll(i);
			to[start[(from[i].key >> shift) & 255]++] = from[i];
		}
		from = to;
		to = emptied;
	}
	wete_free(heap, spare);
}
