/*
 * lexicon.c
 *		A set of byte strings, as a hash table with linear probing.
 *
 * Every word of every document is looked up here.  A slot holds a short string
 * whole, so that most words are found by reading one cache line.
 */
#include <string.h>

#include "base/hash.h"
#include "base/lexicon.h"

typedef struct wete_lexicon_slot
{
	uint64_t digest;
	uint32_t tag;
	uint32_t number; /* plus one, so that 0 marks a free slot */
} slot;

/*
 * A string up to this long is all in its slot: its ends in the digest, and its
 * length and middle in the tag.  Only a word or two in a hundred are longer.
 */
#define SHORT_STRING 11

/* What is sought in the slots, and where the search starts. */
typedef struct sought
{
	uint64_t digest;
	uint32_t tag; /* 0 unless the string is short */
	uint32_t start;
} sought;

/* Both halves of a wide product, so that every bit of the two counts. */
static inline sought
with_start(uint64_t digest, uint32_t tag)
{
	unsigned __int128 product =
		(unsigned __int128) (digest ^ 0x2545f4914f6cdd1dU) *
		(0x9e3779b97f4a7c15U ^ (uint64_t) tag << 16);

	return (sought){digest, tag,
					(uint32_t) (product >> 64) ^ (uint32_t) (product >> 32)};
}

/*
 * The lengths of words are in no order, so a short string takes no branch on
 * its own.
 */
static inline sought
seek(wete_string string)
{
	static const unsigned char zeros[sizeof(uint32_t)];
	const unsigned char *bytes = (const unsigned char *) string.data;
	size_t n = string.length;
	const unsigned char *from[] = {zeros, bytes};
	bool is_tiny = n < sizeof(zeros);
	size_t last = WETE_MAX(n, sizeof(zeros)) - sizeof(zeros);
	uint32_t head;
	uint32_t middle;
	uint32_t tail;

	if (n - 1 >= SHORT_STRING)
		return with_start(XXH3_64bits(bytes, n), 0);
	memcpy(&head, from[!is_tiny], sizeof(head));
	memcpy(&middle, from[!is_tiny] + WETE_MIN(last, 3), sizeof(middle));
	memcpy(&tail, from[!is_tiny] + last, sizeof(tail));
	head |= (bytes[0] | bytes[n / 2] << 8 | bytes[n - 1] << 16) &
			-(uint32_t) is_tiny;

	/* The head has the middle's first byte, so the length replaces it. */
	return with_start((uint64_t) tail << 32 | head,
					  (middle & ~0xffU) | (uint32_t) n);
}

static bool
has_string(const wete_lexicon *lexicon, const slot *at, wete_string string)
{
	wete_string held = wete_string_at(&lexicon->strings, at->number - 1);

	return held.length == string.length &&
		   (held.length == 0 ||
			memcmp(held.data, string.data, held.length) == 0);
}

/* The slot that holds the string, or the free one where it belongs. */
static inline slot *
probe(const wete_lexicon *lexicon, wete_string string, sought key)
{
	for (size_t i = key.start;; i++)
	{
		slot *at = &lexicon->slots[i & (lexicon->n_slots - 1)];

		if (at->number == 0 ||
			(at->digest == key.digest && at->tag == key.tag &&
			 (key.tag != 0 || has_string(lexicon, at, string))))
			return at;
	}
}

/*
 * Start to fetch the slots of the next strings, and return where those end.  A
 * large table is not in the cache, and this way the fetches overlap.
 */
static inline size_t
look_ahead(const wete_lexicon *lexicon, const wete_strings *strings,
		   size_t first, sought keys[WETE_LOOKUPS])
{
	size_t end = WETE_MIN(first + WETE_LOOKUPS, strings->count);

	for (size_t i = first; i < end; i++)
	{
		sought key = keys[i - first] = seek(wete_string_at(strings, i));

		__builtin_prefetch(&lexicon->slots[key.start & (lexicon->n_slots - 1)]);
	}
	return end;
}

void
wete_strings_append(wete_heap *heap, wete_strings *strings, wete_string string)
{
	size_t start = strings->count ? strings->offsets[strings->count] : 0;

	if (start + string.length > INT32_MAX || strings->count == INT32_MAX)
		wete_raise(WETE_PAST_LIMIT, "too many distinct words",
				   "The words of one sample may take 2 GB at most.",
				   "Lower \"max_documents\".");
	WETE_GROW(heap, strings->bytes, start + string.length);
	WETE_GROW(heap, strings->offsets, (size_t) strings->count + 2);
	memcpy(strings->bytes + start, string.data, string.length);
	strings->offsets[strings->count] = (uint32_t) start;
	strings->offsets[++strings->count] = (uint32_t) (start + string.length);
}

void
wete_strings_free(wete_heap *heap, wete_strings *strings)
{
	wete_free(heap, strings->offsets);
	wete_free(heap, strings->bytes);
	*strings = (wete_strings){0};
}

void
wete_lexicon_reserve(wete_heap *heap, wete_lexicon *lexicon, size_t more)
{
	sought keys[WETE_LOOKUPS];

	wete_free(heap, lexicon->slots);
	lexicon->slots = NULL;
	lexicon->n_slots = 16;
	while (lexicon->n_slots < 2 * (lexicon->strings.count + more))
		lexicon->n_slots *= 2;
	lexicon->slots = WETE_NEW0(heap, slot, lexicon->n_slots);
	for (size_t first = 0, end; first < lexicon->strings.count; first = end)
	{
		wete_poll(first);
		end = look_ahead(lexicon, &lexicon->strings, first, keys);
		for (size_t i = first; i < end; i++)
		{
			sought key = keys[i - first];

			*probe(lexicon, wete_string_at(&lexicon->strings, i), key) =
				(slot){key.digest, key.tag, (uint32_t) i + 1};
		}
	}
}

void
wete_lexicon_index(wete_heap *heap, wete_lexicon *lexicon)
{
	wete_lexicon_reserve(heap, lexicon, 0);
}

uint32_t
wete_lexicon_find(const wete_lexicon *lexicon, wete_string string)
{
	if (lexicon->slots == NULL)
		return WETE_NONE;
	return probe(lexicon, string, seek(string))->number - 1;
}

void
wete_lexicon_find_all(const wete_lexicon *lexicon, const wete_strings *strings,
					  uint32_t *numbers)
{
	sought keys[WETE_LOOKUPS];

	assert(strings->count <= WETE_LOOKUPS);
	if (lexicon->slots == NULL)
	{
		memset(numbers, 0xff, strings->count * sizeof(uint32_t));
		return;
	}
	look_ahead(lexicon, strings, 0, keys);
	for (size_t i = 0; i < strings->count; i++)
		numbers[i] =
			probe(lexicon, wete_string_at(strings, i), keys[i])->number - 1;
}

static inline void
make_room(wete_heap *heap, wete_lexicon *lexicon, size_t more)
{
	if (2 * (lexicon->strings.count + more) > lexicon->n_slots)
		wete_lexicon_reserve(heap, lexicon, more);
}

static inline uint32_t
find_or_add(wete_heap *heap, wete_lexicon *lexicon, wete_string string,
			sought key)
{
	slot *at = probe(lexicon, string, key);

	if (at->number == 0)
	{
		wete_strings_append(heap, &lexicon->strings, string);
		*at = (slot){key.digest, key.tag, lexicon->strings.count};
	}
	return at->number - 1;
}

uint32_t
wete_lexicon_add(wete_heap *heap, wete_lexicon *lexicon, wete_string string)
{
	make_room(heap, lexicon, 1);
	return find_or_add(heap, lexicon, string, seek(string));
}

void
wete_lexicon_add_all(wete_heap *heap, wete_lexicon *lexicon,
					 const wete_strings *strings, uint32_t *numbers)
{
	sought keys[WETE_LOOKUPS];

	for (size_t first = 0, end; first < strings->count; first = end)
	{
		wete_poll(first);
		make_room(heap, lexicon,
				  WETE_MIN(WETE_LOOKUPS, strings->count - first));
		end = look_ahead(lexicon, strings, first, keys);
		for (size_t i = first; i < end; i++)
			numbers[i] = find_or_add(heap, lexicon, wete_string_at(strings, i),
									 keys[i - first]);
	}
}

void *
wete_record_of(wete_heap *heap, wete_lexicon *lexicon, void *records,
			   size_t size, wete_string key)
{
	size_t known = lexicon->strings.count;
	size_t number = wete_lexicon_add(heap, lexicon, key);
	char *array;

	memcpy((void *) &array, records, sizeof(array));
	if (number < known)
		return array + number * size;
	array = wete_grow(heap, array, number + 1, size);
	memcpy(records, (void *) &array, sizeof(array));
	return memset(array + number * size, 0, size);
}

void
wete_lexicon_free(wete_heap *heap, wete_lexicon *lexicon)
{
	wete_strings_free(heap, &lexicon->strings);
	wete_free(heap, lexicon->slots);
	*lexicon = (wete_lexicon){0};
}

void
wete_map_set(wete_heap *heap, wete_map *map, wete_string key, uint32_t value)
{
	*WETE_RECORD(heap, &map->keys, map->values, key) = value;
}
