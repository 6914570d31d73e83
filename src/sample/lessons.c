/*
 * lessons.c
 *		Telling categories apart, and listing those that a sample was shown.
 */
#include <stdlib.h>
#include <string.h>

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/sort.h"
#include "base/utf8.h"
#include "sample/lessons.h"

#define KEY_BYTES sizeof(wete_lesson)

/* Unicode promises never to change how a character's case is folded. */
wete_lesson
wete_category_lesson(wete_string name)
{
	uint64_t hash = 0;
	bool blank = true;

	for (int32_t at = 0, length = (int32_t) name.length; at < length;)
	{
		UChar32 character;

		wete_poll((size_t) at + 1);
		U8_NEXT_OR_FFFD(name.data, at, length, character);
		if (u_isUWhiteSpace(character))
			continue;
		character = u_foldCase(character, U_FOLD_CASE_DEFAULT);
		hash = XXH3_64bits_withSeed(&character, sizeof(character), hash);
		blank = false;
	}
	return blank ? 0 : hash | (uint64_t) 1 << 63;
}

wete_lesson
wete_lesson_at(const wete_strings *keys, size_t i)
{
	wete_lesson lesson;

	memcpy(&lesson, wete_string_at(keys, i).data, KEY_BYTES);
	return lesson;
}

static wete_string
spelling_at(const wete_strings *entries, size_t i)
{
	wete_string entry = wete_string_at(entries, i);

	return (wete_string){entry.data + KEY_BYTES, entry.length - KEY_BYTES};
}

void
wete_note_lesson(wete_heap *heap, wete_syllabus *self, wete_lesson lesson,
				 wete_string spelling, uint64_t rows)
{
	char entry[KEY_BYTES + WETE_MAX_LABEL_BYTES];

	if (spelling.length > WETE_MAX_LABEL_BYTES)
		wete_raise(WETE_PAST_LIMIT, "the name of a category is too long",
				   WETE_FORMAT("It has %zu bytes, and the limit is %d.",
							   spelling.length, WETE_MAX_LABEL_BYTES),
				   "Check that the class is the right column.");
	memcpy(entry, &lesson, KEY_BYTES);
	if (spelling.length > 0)
		memcpy(entry + KEY_BYTES, spelling.data, spelling.length);
	*WETE_RECORD(heap, &self->entries, self->rows,
				 ((wete_string){entry, KEY_BYTES + spelling.length})) += rows;
	if (wete_is_category(lesson) &&
		wete_lexicon_add(heap, &self->categories,
						 (wete_string){entry, KEY_BYTES}) >=
			WETE_MAX_CATEGORIES)
		wete_raise(WETE_PAST_LIMIT, "too many categories",
				   WETE_FORMAT("There are over %d distinct values, so they are "
							   "probably ids or free text.",
							   WETE_MAX_CATEGORIES),
				   "Give a column of categories as the class, or group its "
				   "values into fewer.");
}

static void
take_entry(wete_heap *heap, wete_syllabus *self, const wete_syllabus *other,
		   size_t i)
{
	wete_poll(i);
	wete_note_lesson(heap, self, wete_lesson_at(&other->entries.strings, i),
					 spelling_at(&other->entries.strings, i), other->rows[i]);
}

void
wete_merge_syllabus(wete_heap *heap, wete_syllabus *self,
					const wete_syllabus *other)
{
	for (size_t i = 0; i < other->entries.strings.count; i++)
		take_entry(heap, self, other, i);
}

void
wete_settle_syllabus(wete_heap *heap, wete_syllabus *self)
{
	size_t n = self->entries.strings.count;
	wete_keyed *order = WETE_NEW(heap, wete_keyed, n);
	wete_syllabus sorted = {0};

	for (size_t i = 0; i < n; i++)
	{
		wete_string entry = wete_string_at(&self->entries.strings, i);

		order[i] = (wete_keyed){XXH3_64bits(entry.data, entry.length), i};
	}
	wete_sort(heap, order, n);
	for (size_t i = 0; i < n; i++)
		take_entry(heap, &sorted, self, order[i].index);
	wete_free(heap, order);
	wete_free(heap, self->rows);
	wete_lexicon_free(heap, &self->entries);
	wete_lexicon_free(heap, &self->categories);
	*self = sorted;
}

uint64_t
wete_digest_syllabus(const wete_syllabus *self, uint64_t digest)
{
	for (size_t i = 0; i < self->entries.strings.count; i++)
	{
		wete_string entry = wete_string_at(&self->entries.strings, i);

		digest = XXH3_64bits_withSeed(entry.data, entry.length,
									  digest + self->rows[i]);
	}
	return digest;
}

void
wete_transfer_syllabus(wete_archive *archive, wete_heap *heap,
					   wete_syllabus *self)
{
	wete_strings *entries = &self->entries.strings;

	wete_archive_strings(archive, "SYLL", entries);
	WETE_ARCHIVE_WIDE(archive, "SYLR", heap, self->rows, entries->count);
	for (size_t i = 0; archive->reading && i < entries->count; i++)
		wete_archive_require(archive, "SYLL",
							 wete_string_at(entries, i).length >= KEY_BYTES &&
								 wete_is_text(spelling_at(entries, i)));
}

typedef struct spelt
{
	wete_lesson lesson;
	wete_string name;
	uint64_t rows;
} spelt;

static int
compare_names(const void *first, const void *second)
{
	const spelt *a = first;
	const spelt *b = second;
	int order = memcmp(a->name.data, b->name.data,
					   WETE_MIN(a->name.length, b->name.length));

	if (wete_is_category(a->lesson) != wete_is_category(b->lesson))
		return wete_is_category(a->lesson) ? -1 : 1;
	if (order != 0)
		return order;
	if (a->name.length != b->name.length)
		return a->name.length < b->name.length ? -1 : 1;
	return (a->lesson > b->lesson) - (a->lesson < b->lesson);
}

wete_lesson_list
wete_list_lessons(wete_heap *heap, const wete_syllabus *self)
{
	const wete_strings *entries = &self->entries.strings;
	spelt *best = WETE_NEW0(heap, spelt, entries->count);
	wete_lesson_list list = {self->categories.strings.count, .names = {0}};
	wete_lexicon seen = {0};

	for (size_t i = 0; i < entries->count; i++)
	{
		spelt offer = {wete_lesson_at(entries, i), spelling_at(entries, i),
					   self->rows[i]};
		spelt *held =
			&best[wete_lexicon_add(heap, &seen, WETE_KEY(offer.lesson))];

		wete_poll(i);
		if (held->name.data == NULL || offer.rows > held->rows ||
			(offer.rows == held->rows && compare_names(&offer, held) < 0))
			*held = offer;
	}
	qsort(best, seen.strings.count, sizeof(spelt), compare_names);
	for (size_t i = 0; i < seen.strings.count; i++)
	{
		wete_lexicon_add(heap, &list.keys, WETE_KEY(best[i].lesson));
		wete_strings_append(heap, &list.names, best[i].name);
	}
	wete_lexicon_free(heap, &seen);
	wete_free(heap, best);
	return list;
}
