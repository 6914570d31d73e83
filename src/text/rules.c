/*
 * rules.c
 *		From a word to the key it is counted under, with no corpus involved.
 */
#include "base/hash.h"
#include "text/rules.h"
#include "text/sequence.h"

wete_rules
wete_language_rules(const wete_text_options *options, bool ready_made,
					const wete_strings *forms, const uint64_t *counts)
{
	wete_rules rules = {.edition = (uint32_t) WETE_MAX(options->tokeniser, 1),
						.language = options->language,
						.ready_made = ready_made,
						.stem = options->stem};

	if (rules.language != WETE_LANGUAGE_AUTO)
		rules.stop_lists =
			WETE_LANGUAGE_BIT(rules.language) | options->further_languages;
	else if (!ready_made || rules.stem)
		rules.language = wete_detect_language(rules.edition, forms, counts,
											  &rules.stop_lists);
	else
		rules.language = WETE_LANGUAGE_NONE;
	if (options->language == WETE_LANGUAGE_AUTO && ready_made)
		rules.stop_lists = 0;
	rules.dotless = wete_has_dotless_i(rules.language);
	return rules;
}

wete_string
wete_spelling(const wete_rules *rules, wete_string form,
			  wete_word_buffer buffer)
{
	return rules->ready_made ? form
							 : wete_localise(form, rules->dotless, buffer);
}

static wete_string
stemmed(const wete_rules *rules, int language, wete_string spelling)
{
	return rules->stem ? wete_stem(rules->edition, language, spelling)
					   : spelling;
}

wete_string
wete_key(const wete_rules *rules, int language, wete_string spelling)
{
	const wete_string stop_word = {NULL, 0};
	wete_string key;

	if (rules->edition == 1 && rules->stop_lists != 0 &&
		(wete_stop_word_in(1, spelling) & rules->stop_lists))
		return stop_word;
	key = stemmed(rules, language, spelling);
	return wete_lexicon_find(&rules->stop_keys, key) == WETE_NONE ? key
																  : stop_word;
}

static uint32_t
hash_of(wete_string spelling)
{
	return (uint32_t) XXH3_64bits(spelling.data, spelling.length);
}

wete_traits
wete_first_traits(const wete_rules *rules, const wete_tokeniser *tokeniser,
				  wete_string spelling)
{
	wete_traits traits = {.hash = hash_of(spelling)};

	if (wete_lexicon_find(&tokeniser->kept, spelling) != WETE_NONE)
		traits.flags |= WETE_IS_KEPT | WETE_IS_WHOLE;
	if (wete_lexicon_find(&rules->phrase_words, spelling) != WETE_NONE)
		traits.flags |= WETE_IS_IN_PHRASE;
	return traits;
}

/* One entry of the user's stop words. */
typedef struct entry
{
	wete_heap *heap;
	const wete_rules *rules;
	wete_strings words;
	uint32_t *marks;
} entry;

static void
note_word(void *arg, wete_string word, uint32_t marks, size_t place)
{
	entry *self = arg;
	wete_word_buffer buffer;

	(void) place;
	WETE_GROW(self->heap, self->marks, (size_t) self->words.count + 1);
	self->marks[self->words.count] = marks;
	wete_strings_append(self->heap, &self->words,
						wete_spelling(self->rules, word, buffer));
}

/* It is stemmed in each language that a row might be in. */
static void
add_stop_word(wete_heap *heap, wete_rules *rules, wete_string spelling)
{
	wete_language_set languages = WETE_LANGUAGE_BIT(rules->language) |
								  (rules->edition > 1 ? rules->stop_lists : 0);

	for (; languages != 0; languages &= languages - 1)
		wete_lexicon_add(heap, &rules->stop_keys,
						 stemmed(rules, __builtin_ctzll(languages), spelling));
}

/* Add the entry's words, with its compounds either whole or in their parts. */
static void
add_variant(wete_heap *heap, wete_rules *rules, const entry *self, bool whole)
{
	wete_string last = {NULL, 0};
	uint64_t hash = 0;
	size_t n = 0;

	for (size_t i = 0; i < self->words.count; i++)
	{
		uint32_t marks = self->marks[i];

		wete_poll(i + 1);
		if ((marks & WETE_COMPOUND) && !whole)
			continue;
		if (n++ > 0 &&
			wete_map_get(&rules->stop_phrases, WETE_KEY(hash)) == WETE_NONE)
			wete_map_set(heap, &rules->stop_phrases, WETE_KEY(hash), 0);
		if (n > 1)
			wete_lexicon_add(heap, &rules->phrase_words, last);
		last = wete_string_at(&self->words, i);
		hash = wete_extend_phrase(hash, hash_of(last), marks);
		while ((marks & WETE_COMPOUND) && i + 1 < self->words.count &&
			   (self->marks[i + 1] & WETE_PART))
			i++;
	}
	if (n == 1)
		add_stop_word(heap, rules, last);
	else if (n > 1)
	{
		wete_lexicon_add(heap, &rules->phrase_words, last);
		wete_map_set(heap, &rules->stop_phrases, WETE_KEY(hash), 1);
	}
}

/* Pieces of Chinese that touch may come to be joined into one word. */
static bool
is_unspaced(const entry *self)
{
	bool touching = self->words.count > 1;

	for (size_t i = 0; i < self->words.count; i++)
		touching &= (self->marks[i] & (WETE_PART | WETE_COMPOUND)) ==
					(i > 0 ? WETE_PART : 0);
	return touching;
}

void
wete_add_stop_words(wete_heap *heap, wete_rules *rules,
					const wete_tokeniser *tokeniser, const wete_strings *words)
{
	entry self = {.heap = heap, .rules = rules};

	for (size_t i = 0; i < words->count; i++)
	{
		wete_string word = wete_string_at(words, i);

		wete_poll(i);
		self.words.count = 0;
		wete_tokenise(heap, tokeniser,
					  &(wete_body){rules->ready_made, word, 1, .tokens = &word},
					  note_word, &self);
		if (rules->edition == 1)
		{
			for (size_t j = 0; j < self.words.count; j++)
				add_stop_word(heap, rules, wete_string_at(&self.words, j));
			continue;
		}
		add_variant(heap, rules, &self, true);

		/*
		 * Of "e-mail" or "HTTP/2" one part is left, and that is another word.
		 */
		if (self.words.count != 2 || !(self.marks[0] & WETE_COMPOUND))
			add_variant(heap, rules, &self, false);
		if (is_unspaced(&self))
			add_stop_word(heap, rules,
						  (wete_string){self.words.bytes,
										self.words.offsets[self.words.count]});
	}
	wete_free(heap, self.words.bytes);
	wete_free(heap, self.words.offsets);
	wete_free(heap, self.marks);
}
