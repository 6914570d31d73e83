/*
 * language.c
 *		What depends on the language: stop words, stems and the case of I.
 */
#include <string.h>

#include <libstemmer.h>

#include "text/korean.h"
#include "text/language.h"
#include "tokeniser/tokenise.h"

/*
 * What it takes to see a language in a corpus: this share of all its words
 * are stop words of that language, and so many different ones.  Prose has 20%
 * to 50%, so the main share allows for titles and notes.  A further language is
 * judged on the words not yet accounted for.  It needs more different ones,
 * since a few of any list are also names or words in other languages.
 */
#define MAIN_SHARE 0.08
#define MAIN_DISTINCT 3
#define FURTHER_SHARE 0.015
#define FURTHER_DISTINCT 12

/* Every language's stop words, loaded once for the life of the process. */
static struct
{
	wete_heap heap;
	wete_lexicon words;
	wete_language_set (*languages)[WETE_TOKENISER]; /* by word and edition */
	int loading;									/* the language in hand */
	uint32_t since; /* and the first edition that has its list */
	bool loaded;
} stop;

static struct sb_stemmer *stemmers[WETE_MAX_LANGUAGES];

int
wete_find_language(const char *name)
{
	for (int i = 0; i < wete_n_languages; i++)
		if (strcmp(wete_languages[i].name, name) == 0)
			return i;
	return -1;
}

bool
wete_has_dotless_i(int language)
{
	return strcmp(wete_languages[language].name, "turkish") == 0;
}

static void
add_stop_word(void *arg, wete_string word, uint32_t marks, size_t place)
{
	uint32_t known = stop.words.strings.count;
	uint32_t number;

	(void) arg;
	(void) marks;
	(void) place;
	WETE_GROW(&stop.heap, stop.languages, (size_t) known + 1);
	memset(stop.languages[known], 0, sizeof(stop.languages[known]));
	number = wete_lexicon_add(&stop.heap, &stop.words, word);
	for (uint32_t edition = stop.since; edition <= WETE_TOKENISER; edition++)
		stop.languages[number][edition - 1] |= WETE_LANGUAGE_BIT(stop.loading);
}

/* Lists go through the tokeniser, so that they match what it makes of text. */
static void
add_stop_list(const char *list)
{
	stop.since = 1;
	if (list != NULL)
		wete_tokenise(&stop.heap, &wete_first_tokeniser,
					  &(wete_body){.text = {list, strlen(list)}}, add_stop_word,
					  NULL);
}

static void
add_later_words(const char *list, uint32_t edition)
{
	stop.since = edition;
	while (list != NULL && *list != '\0')
	{
		size_t length = strcspn(list, " ");

		add_stop_word(NULL, (wete_string){list, length}, 0, 0);
		list += length + (list[length] == ' ');
	}
}

/* A cancelled load leaves its table half built, so each starts anew. */
static void
load_stop_lists(void)
{
	stop.heap.region = wete_host_lasting_region();
	wete_lexicon_free(&stop.heap, &stop.words);
	for (stop.loading = 0; stop.loading < wete_n_languages; stop.loading++)
	{
		add_stop_list(wete_host_stop_list(wete_languages[stop.loading].name));
		add_stop_list(wete_languages[stop.loading].function_words);
		add_later_words(wete_languages[stop.loading].later_words, 2);
	}
	stop.loading = WETE_LANGUAGE_ENGLISH;
	add_later_words(wete_interjections, 3);
	stop.loaded = true;
}

wete_language_set
wete_stop_word_in(uint32_t edition, wete_string word)
{
	uint32_t number;

	if (!stop.loaded)
		load_stop_lists();
	number = wete_lexicon_find(&stop.words, word);
	return number == WETE_NONE ? 0 : stop.languages[number][edition - 1];
}

/* Korean joins its function words to others, so few of them stand alone. */
wete_language_set
wete_sign_of(uint32_t edition, wete_string word)
{
	if (edition > 1 && wete_is_korean(word))
		return WETE_LANGUAGE_BIT(WETE_LANGUAGE_KOREAN);
	return wete_stop_word_in(edition, word);
}

/*
 * The language, if any, whose stop words are commonest among the forms that
 * are not stop words of those already present.
 */
static int
next_language(uint32_t edition, const wete_strings *forms,
			  const uint64_t *counts, wete_language_set present)
{
	uint64_t hits[WETE_MAX_LANGUAGES] = {0};
	size_t distinct[WETE_MAX_LANGUAGES] = {0};
	uint64_t total = 0;
	int best = WETE_LANGUAGE_NONE;

	for (size_t i = 0; i < forms->count; i++)
	{
		wete_word_buffer buffer;
		wete_language_set in;

		wete_poll(i);
		if (counts[i] == 0)
			continue;
		in = wete_sign_of(
			edition, wete_localise(wete_string_at(forms, i), false, buffer));
		total += counts[i];
		for (in = in & present ? 0 : in; in != 0; in &= in - 1)
		{
			hits[__builtin_ctzll(in)] += counts[i];
			distinct[__builtin_ctzll(in)]++;
		}
	}
	for (int i = 0; i < wete_n_languages; i++)
		if (hits[i] > hits[best] &&
			distinct[i] >= (present ? FURTHER_DISTINCT : MAIN_DISTINCT) &&
			(double) hits[i] >=
				(double) total * (present ? FURTHER_SHARE : MAIN_SHARE))
			best = i;
	return best;
}

int
wete_detect_language(uint32_t edition, const wete_strings *forms,
					 const uint64_t *counts, wete_language_set *present)
{
	int main = next_language(edition, forms, counts, 0);

	if (main == WETE_LANGUAGE_NONE)
		main = WETE_LANGUAGE_ENGLISH;
	*present = 0;
	for (int next = main; next != WETE_LANGUAGE_NONE;
		 next = next_language(edition, forms, counts, *present))
		*present |= WETE_LANGUAGE_BIT(next);
	return main;
}

wete_string
wete_stem(uint32_t edition, int language, wete_string word)
{
	const sb_symbol *stem = NULL;

	if (edition > 1 && language != WETE_LANGUAGE_NONE && wete_is_korean(word))
		return wete_without_particles(word);
	if (!wete_languages[language].has_stemmer)
		return word;
	if (stemmers[language] == NULL)
		stemmers[language] =
			sb_stemmer_new(wete_languages[language].name, "UTF_8");
	if (stemmers[language] != NULL)
		stem =
			sb_stemmer_stem(stemmers[language], (const sb_symbol *) word.data,
							(int) word.length);
	if (stem == NULL)
		wete_raise(WETE_SYSTEM,
				   WETE_FORMAT("could not stem a word in %s",
							   wete_languages[language].name),
				   "libstemmer lacks the language or ran out of memory.",
				   "Install libstemmer 2.2 or later on the server.");
	return (wete_string){(const char *) stem,
						 (size_t) sb_stemmer_length(stemmers[language])};
}
