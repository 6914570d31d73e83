/*
 * test_sample.c
 *		A sample depends on its rows alone, however they arrive.
 */
#include <string.h>

#include "planted.h"

#define ROWS 1500

static wete_heap *heap;

/* Share the rows, shuffled, among parts that merge through their stored form.
 */
static wete_sample *
sample_in_parts(size_t n_parts, size_t most)
{
	uint32_t key = random_below(1000);
	wete_sample *whole = wete_sample_create(heap, 5, most, false);

	wete_strings_append(heap, &whole->options, (wete_string){"{}", 2});
	for (size_t part = 0; part < n_parts; part++)
	{
		wete_sample *sample = wete_sample_create(heap, 5, most, false);
		wete_sample read = {.heap = heap};
		wete_string stored;

		sample->threads = (int) n_parts;
		for (size_t i = part; i < ROWS; i += n_parts)
			wete_sample_add(sample,
							(wete_body[]){planted_body(
								wete_shuffle(key, (uint32_t) i, ROWS) % 1000)});
		wete_sample_settle(sample);
		sample->options = whole->options;
		stored = stored_form(heap, &wete_sample_format, sample);
		wete_archive_read(&wete_sample_format, &read, (char *) stored.data,
						  stored.length);
		wete_sample_merge(whole, &read);
	}
	wete_sample_settle(whole);
	return whole;
}

static bool
same_in_any_parts(size_t most)
{
	wete_string expected =
		stored_form(heap, &wete_sample_format, sample_in_parts(1, most));

	for (size_t parts = 1; parts <= 6; parts++)
	{
		wete_string found = stored_form(heap, &wete_sample_format,
										sample_in_parts(parts, most));

		if (found.length != expected.length ||
			memcmp(found.data, expected.data, found.length) != 0)
			return false;
	}
	return true;
}

/* Documents of long, distinct tokens, which together pass the bound in bytes.
 */
static uint64_t
digest_of_heavy_rows(bool backwards, size_t *kept)
{
	enum
	{
		DOCUMENTS = 360,
		TOKENS = 1000
	};
	static char letters[TOKENS][1000];
	wete_heap *own = heap_open();
	wete_sample *sample = wete_sample_create(own, 5, 1000, true);
	wete_string tokens[TOKENS];
	uint64_t digest;

	for (size_t d = 0; d < DOCUMENTS; d++)
	{
		for (size_t i = 0; i < TOKENS; i++)
		{
			size_t number = (backwards ? DOCUMENTS - 1 - d : d) * TOKENS + i;

			memcpy(letters[i], &number, sizeof(number));
			tokens[i] = (wete_string){letters[i], sizeof(letters[i])};
		}
		wete_sample_add(sample, &(wete_body){.ready_made = true,
											 .n_tokens = TOKENS,
											 .tokens = tokens});
	}
	wete_sample_settle(sample);
	digest = wete_sample_digest(sample);
	*kept = sample->n_documents;
	heap_close(own);
	return digest;
}

static void
merge_other_seed(void *arg)
{
	wete_sample_merge(arg, wete_sample_create(heap, 6, 0, false));
}

int
main(void)
{
	static const size_t bounds[] = {0, 1, 40, 700};
	size_t kept;

	heap = heap_open();
	for (size_t i = 0; i < WETE_LENGTH(bounds); i++)
		ok(same_in_any_parts(bounds[i]),
		   "any order and any parts, at most %zu documents", bounds[i]);
	ok(sample_in_parts(3, 40)->n_documents == 40, "the bound is met exactly");
	ok(digest_of_heavy_rows(false, &kept) == digest_of_heavy_rows(true, &kept),
	   "the bound in bytes is blind to order too");
	ok(kept == 255, "and keeps %zu documents of 1.05 MB", kept);
	ok(attempt(merge_other_seed, sample_in_parts(1, 0)) == WETE_BAD_ARGUMENT,
	   "seeds must match");
	heap_close(heap);
	return done();
}
