/*
 * lexicon.h
 *		A set of byte strings, numbered from 0 in the order of their adding.
 */
#ifndef WETE_LEXICON_H
#define WETE_LEXICON_H

#include "base/heap.h"

#define WETE_NONE UINT32_MAX

/* The bytes of a variable, as a key. */
#define WETE_KEY(value) ((wete_string){(const char *) &(value), sizeof(value)})

/* Strings end to end: string i is bytes[offsets[i] .. offsets[i + 1] - 1]. */
typedef struct wete_strings
{
	uint32_t count;
	uint32_t *offsets;
	char *bytes;
} wete_strings;

/* All zeros is an empty lexicon. */
typedef struct wete_lexicon
{
	wete_strings strings;
	size_t n_slots; /* a power of two, at most half of them in use */
	struct wete_lexicon_slot *slots;
} wete_lexicon;

/* A lexicon with a value for each string.  All zeros is an empty one. */
typedef struct wete_map
{
	wete_lexicon keys;
	uint32_t *values;
} wete_map;

static inline wete_string
wete_string_at(const wete_strings *strings, size_t i)
{
	assert(i < strings->count);
	return (wete_string){strings->bytes + strings->offsets[i],
						 strings->offsets[i + 1] - strings->offsets[i]};
}

extern void wete_strings_append(wete_heap *heap, wete_strings *strings,
								wete_string string);

extern void wete_strings_free(wete_heap *heap, wete_strings *strings);

/* The string's number, or WETE_NONE. */
extern uint32_t wete_lexicon_find(const wete_lexicon *lexicon,
								  wete_string string);

/*
 * The same for up to so many strings, end to end.  It is quicker than one at a
 * time, as the memory fetches overlap.
 */
#define WETE_LOOKUPS 64
extern void wete_lexicon_find_all(const wete_lexicon *lexicon,
								  const wete_strings *strings,
								  uint32_t *numbers);

/* The string's number, which is the old count if the string is new. */
extern uint32_t wete_lexicon_add(wete_heap *heap, wete_lexicon *lexicon,
								 wete_string string);

/* The same for each of many strings, and quicker than one at a time. */
extern void wete_lexicon_add_all(wete_heap *heap, wete_lexicon *lexicon,
								 const wete_strings *strings,
								 uint32_t *numbers);

/*
 * A key's record, in an array that grows to have one for each string of the
 * lexicon.  A new key's record is zeros.  It is good until the next call.
 */
#define WETE_RECORD(heap, lexicon, records, key) \
	((__typeof__(records)) wete_record_of(heap, lexicon, &(records), \
										  sizeof(*(records)), key))

/* The same, given the address of the array's pointer and a record's size. */
extern void *wete_record_of(wete_heap *heap, wete_lexicon *lexicon,
							void *records, size_t size, wete_string key);

/* Make the strings findable, after they were filled in by other means. */
extern void wete_lexicon_index(wete_heap *heap, wete_lexicon *lexicon);

/* The same, with room for so many more, so that adding them moves nothing. */
extern void wete_lexicon_reserve(wete_heap *heap, wete_lexicon *lexicon,
								 size_t more);

extern void wete_lexicon_free(wete_heap *heap, wete_lexicon *lexicon);

extern void wete_map_set(wete_heap *heap, wete_map *map, wete_string key,
						 uint32_t value);

/* The key's value, or WETE_NONE. */
static inline uint32_t
wete_map_get(const wete_map *map, wete_string key)
{
	uint32_t number = wete_lexicon_find(&map->keys, key);

	assert(number == WETE_NONE || map->values != NULL);
	return number == WETE_NONE ? WETE_NONE : map->values[number];
}

#endif
