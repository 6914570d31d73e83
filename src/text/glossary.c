/*
 * glossary.c
 *		From a document's words to a model's terms.
 */
#include <string.h>

#include "text/glossary.h"

typedef struct reader
{
	wete_term_stream stream;
	bool ready_made;
	bool dotless;
} reader;

uint32_t
wete_unit_of(const wete_glossary *glossary, wete_string spelling)
{
	uint32_t known = wete_lexicon_find(&glossary->spellings.keys, spelling);

	if (known != WETE_NONE)
		return glossary->spellings.values[known];
	if (glossary->stems.keys.strings.count == 0)
		return WETE_NONE;
	return wete_map_get(&glossary->stems,
						wete_stem(glossary->language, spelling));
}

static void
read_word(void *arg, wete_string word, bool adjacent)
{
	reader *self = arg;
	wete_word_buffer buffer;

	if (!self->ready_made)
		word = wete_localise(word, self->dotless, buffer);
	wete_push_unit(&self->stream, wete_unit_of(self->stream.glossary, word),
				   adjacent);
}

void
wete_read_terms(wete_heap *heap, const wete_glossary *glossary,
				const wete_body *body, wete_term_sink sink, void *arg)
{
	reader self = {{glossary, sink, arg, WETE_NONE},
				   body->ready_made,
				   wete_has_dotless_i(glossary->language)};

	wete_tokenise(heap, body, read_word, &self);
	wete_push_unit(&self.stream, WETE_NONE, false);
}

/* The units that are not terms follow the terms, wherever those end. */
static uint32_t
renumbered(uint32_t unit, const wete_glossary *old, uint32_t n_terms,
		   const uint32_t *new_term)
{
	if (unit < old->n_terms)
		return new_term != NULL ? new_term[unit] : unit;
	return unit == WETE_NONE ? unit : unit - old->n_terms + n_terms;
}

wete_glossary
wete_renumber_glossary(wete_heap *heap, const wete_glossary *old,
					   uint32_t n_terms, const uint32_t *new_term)
{
	wete_glossary copy = {.n_terms = n_terms, .language = old->language};
	const wete_map *from[] = {&old->spellings, &old->stems, &old->phrases};
	wete_map *to[] = {&copy.spellings, &copy.stems, &copy.phrases};

	for (size_t m = 0; m < WETE_LENGTH(from); m++)
		for (size_t i = 0; i < from[m]->keys.strings.count; i++)
		{
			wete_string key = wete_string_at(&from[m]->keys.strings, i);
			uint32_t unit =
				renumbered(from[m]->values[i], old, n_terms, new_term);
			bool gone = unit == WETE_NONE && from[m]->values[i] != WETE_NONE;
			uint32_t parts[2];

			wete_poll(i);
			if (from[m] == &old->phrases && key.length == sizeof(parts))
			{
				memcpy(parts, key.data, sizeof(parts));
				parts[0] = renumbered(parts[0], old, n_terms, new_term);
				parts[1] = renumbered(parts[1], old, n_terms, new_term);
				key.data = (const char *) parts;
				gone |= parts[0] == WETE_NONE || parts[1] == WETE_NONE;
			}
			if (!gone)
				wete_map_set(heap, to[m], key, unit);
		}
	return copy;
}
