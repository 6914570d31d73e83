/*
 * lone.c
 *		The words of one document, with no model and no corpus.
 */
#include "text/lone.h"
#include "text/sequence.h"

/* The document's own forms stand in for a model's spellings. */
typedef struct document
{
	wete_heap *heap;
	wete_glossary glossary;
	uint64_t *counts; /* of each form */
	wete_sequence row;
} document;

wete_lone_reader
wete_lone_reader_create(wete_heap *heap, const wete_text_options *options)
{
	return (wete_lone_reader){.heap = heap,
							  .options = *options,
							  .reading = wete_reading_for(heap, options)};
}

static void
list_word(void *arg, wete_string word, uint32_t marks, size_t place)
{
	document *self = arg;
	uint32_t known = self->glossary.spellings.keys.strings.count;
	uint32_t form =
		wete_add_form(self->heap, &self->glossary.spellings.keys, word);

	(void) place;
	if (form == known)
		WETE_ITEM(self->heap, self->counts, form) = 0;
	self->counts[form]++;
	WETE_GROW(self->heap, self->row.tokens, self->row.n + 1);
	self->row.tokens[self->row.n++] = form | marks;
	self->row.marks |= marks;
}

/*
 * Of a list of languages, the one with the most function words here; or the
 * first.
 */
static int
likeliest(const wete_rules *rules, const wete_strings *forms,
		  const uint64_t *counts)
{
	uint64_t hits[WETE_MAX_LANGUAGES] = {0};
	int best = rules->language;

	for (size_t i = 0; i < forms->count; i++)
	{
		wete_word_buffer buffer;
		wete_language_set in = wete_sign_of(
			rules->edition,
			wete_spelling(rules, wete_string_at(forms, i), buffer));

		wete_poll(i + 1);
		for (in &= rules->stop_lists; in != 0; in &= in - 1)
			hits[__builtin_ctzll(in)] += counts[i];
	}
	for (int i = 0; i < wete_n_languages; i++)
		if (hits[i] > hits[best])
			best = i;
	return best;
}

static wete_rules
rules_for(wete_lone_reader *reader, const document *self, bool ready_made)
{
	const wete_strings *forms = &self->glossary.spellings.keys.strings;
	wete_rules rules =
		wete_language_rules(&reader->options, ready_made, forms, self->counts);
	wete_rules **made;

	if (reader->options.further_languages != 0)
	{
		rules.language = likeliest(&rules, forms, self->counts);
		rules.stop_lists = WETE_LANGUAGE_BIT(rules.language);
		rules.dotless = wete_has_dotless_i(rules.language);
	}
	made = &reader->stop_words[ready_made][rules.stem || rules.dotless
											   ? rules.language
											   : WETE_LANGUAGE_NONE];
	if (*made == NULL)
	{
		wete_rules *alone = WETE_NEW(reader->heap, wete_rules, 1);

		*alone = rules;
		alone->stop_lists = 0;
		wete_add_stop_words(reader->heap, alone, &reader->reading.tokeniser,
							&reader->options.stop_words);
		*made = alone;
	}
	rules.stop_keys = (*made)->stop_keys;
	rules.stop_phrases = (*made)->stop_phrases;
	rules.phrase_words = (*made)->phrase_words;
	return rules;
}

static void
take_steps(document *self, const wete_rules *rules, wete_layout layout)
{
	wete_glossary *glossary = &self->glossary;
	const wete_strings *forms = &glossary->spellings.keys.strings;

	glossary->reading.stop_phrases = rules->stop_phrases;
	glossary->traits = WETE_NEW(self->heap, wete_traits, forms->count);
	for (size_t i = 0; i < forms->count; i++)
	{
		wete_word_buffer buffer;
		wete_string spelling =
			wete_spelling(rules, wete_string_at(forms, i), buffer);
		wete_traits *traits = &glossary->traits[i];

		wete_poll(i + 1);
		*traits =
			wete_first_traits(rules, &glossary->reading.tokeniser, spelling);
		traits->stop =
			!(traits->flags & WETE_IS_KEPT) &&
			(wete_stop_word_in(rules->edition, spelling) & rules->stop_lists);
	}
	self->row.covered = WETE_NEW(self->heap, uint8_t, 2 * self->row.n);
	self->row.roles = wete_expand_layout(
		layout, self->row.covered + self->row.n, self->row.n);
	for (wete_step step = 0; step < WETE_N_STEPS; step++)
		wete_take_step(glossary, &self->row, step);
}

wete_strings
wete_keys_of(wete_heap *heap, wete_lone_reader *reader, const wete_body *body)
{
	document self = {.heap = heap, .glossary.reading = reader->reading};
	wete_layout layout = {0};
	wete_strings keys = {0};
	wete_rules rules;

	wete_tokenise_with_roles(heap, &reader->reading.tokeniser, body, list_word,
							 &self, &layout);
	rules = rules_for(reader, &self, body->ready_made);
	if (rules.edition > 1)
		take_steps(&self, &rules, layout);
	for (size_t i = 0; i < self.row.n; i++)
	{
		uint32_t form = WETE_FORM(self.row.tokens[i]);
		wete_word_buffer buffer;
		wete_string key;

		wete_poll(i);
		if (form == WETE_DROPPED)
			continue;
		key = wete_key(
			&rules, rules.language,
			wete_spelling(
				&rules,
				wete_string_at(&self.glossary.spellings.keys.strings, form),
				buffer));
		if (key.data != NULL)
			wete_strings_append(heap, &keys, key);
	}
	return keys;
}
