/*
 * glossary.c
 *		From a document's words to a model's terms.
 */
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
