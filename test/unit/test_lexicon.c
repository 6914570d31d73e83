/*
 * test_lexicon.c
 *		A slot holds a short string in pieces, and no byte may fall between
 *		them.
 */
#include "base/lexicon.h"
#include "unit.h"

#define LONGEST 20

int
main(void)
{
	wete_heap *heap = heap_open();
	wete_lexicon lexicon = {0};
	size_t wrong[2] = {0};

	/* Strings of zeros, and each with any one byte set to any value. */
	for (int finds = 0; finds < 2; finds++)
		for (size_t length = 0, number = 0; length <= LONGEST; length++)
			for (size_t i = 0; i <= 255 * length; i++, number++)
			{
				unsigned char bytes[LONGEST] = {0};
				wete_string string = {(const char *) bytes, length};

				if (i < 255 * length)
					bytes[i / 255] = (unsigned char) (i % 255 + 1);
				wrong[finds] +=
					number != (finds
								   ? wete_lexicon_find(&lexicon, string)
								   : wete_lexicon_add(heap, &lexicon, string));
			}
	ok(wrong[0] == 0, "strings that differ in one byte or in length are new");
	ok(wrong[1] == 0, "each is found again");
	heap_close(heap);
	return done();
}
