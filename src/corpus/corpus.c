/*
 * corpus.c
 *		A sample made ready for training: a vocabulary and a matrix of counts.
 */
#include "base/hash.h"
#include "corpus/corpus.h"

static void
too_many_topics(const wete_corpus *corpus, size_t topics)
{
	size_t words = corpus->counts.n_columns;

	wete_raise(WETE_BAD_ARGUMENT,
			   WETE_FORMAT("the data cannot support %zu topics", topics),
			   WETE_FORMAT("Each topic needs a distinct document and a word. "
						   "Usable documents: %zu. Usable words: %zu.",
						   corpus->n_documents, words),
			   WETE_FORMAT("Ask for at most %zu, or train on more text.",
						   WETE_MIN(corpus->n_documents, words)));
}

/* Room for the entries, so that the matrix need not be moved as it grows. */
static void
reserve_entries(wete_heap *heap, wete_corpus *corpus,
				const wete_candidates *candidates)
{
	const wete_lexicon *terms = &corpus->vocabulary.terms;
	size_t entries = 0;

	for (size_t i = 0; i < candidates->names.count; i++)
	{
		wete_poll(i);
		if (candidates->usage[i].rows >= (uint64_t) corpus->cutoffs.min_df &&
			wete_lexicon_find(terms, wete_string_at(&candidates->names, i)) !=
				WETE_NONE)
			entries += candidates->usage[i].documents;
	}
	corpus->counts.column = WETE_NEW(heap, uint32_t, entries);
	corpus->counts.value = WETE_NEW(heap, float, entries);
}

/* How many tokens make one slice of a loop over them. */
#define TOKEN_GRAIN 65536

typedef struct breaker
{
	uint32_t *tokens;
	bool (*is_unwanted)[2]; /* by form: as a word, and as a stop word */
} breaker;

static void
break_task(void *arg, wete_slice slice)
{
	const breaker *self = arg;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		uint32_t token = self->tokens[i];

		self->tokens[i] |=
			WETE_UNWANTED * self->is_unwanted[WETE_FORM(token)]
											 [(token & WETE_IS_STOP_WORD) != 0];
	}
}

/*
 * A name may have a function word inside it, as "lost or stolen" has.  But it
 * must hold none of the user's own stop words and phrases, so make each a break
 * in the tokens as written.
 */
static void
break_at_unwanted_words(wete_heap *heap, const wete_candidates *candidates)
{
	const wete_cleaned *cleaned = candidates->cleaned;
	breaker self = {cleaned->written,
					wete_alloc(heap, cleaned->forms->count, sizeof(bool[2]))};

	for (uint32_t form = 0; form < cleaned->forms->count; form++)
	{
		self.is_unwanted[form][0] = candidates->key_of_form[form] == WETE_NONE;
		self.is_unwanted[form][1] =
			wete_traits_of(&cleaned->glossary, form).stop == 0;
	}
	wete_parallel(cleaned->pool, cleaned->n_written, TOKEN_GRAIN, break_task,
				  &self);
	wete_free(heap, self.is_unwanted);
}

/* Only the spellings that the model keeps can be cues when it scores. */
static void
take_openings(wete_heap *heap, wete_corpus *corpus, const wete_cleaned *cleaned)
{
	const wete_glossary *glossary = &corpus->vocabulary.glossary;
	uint32_t *tokens = cleaned->openings.tokens;
	uint32_t *cues = WETE_NEW(heap, uint32_t, cleaned->forms->count);

	for (size_t form = 0; form < cleaned->forms->count; form++)
	{
		wete_poll(form);
		cues[form] = wete_word_cue(
			glossary, wete_lexicon_find(&glossary->spellings.keys,
										wete_string_at(cleaned->forms, form)));
	}
	for (size_t i = 0; i < cleaned->openings.starts[cleaned->n_rows]; i++)
		tokens[i] = WETE_FORM(tokens[i]) < cleaned->forms->count
						? cues[WETE_FORM(tokens[i])]
						: 0;
	corpus->openings = cleaned->openings;
	wete_free(heap, cues);
}

static uint64_t
digest_of(const wete_cleaned *cleaned)
{
	uint64_t digest = wete_digest_syllabus(&cleaned->sample->syllabus, 0);

	for (size_t d = 0; d < cleaned->n_rows; d++)
	{
		wete_poll(d);
		digest += XXH3_64bits_withSeed(&cleaned->rows[d].copies,
									   sizeof(uint64_t), cleaned->rows[d].hash);
	}
	return digest;
}

wete_corpus *
wete_build_corpus(wete_heap *heap, wete_pool *pool, wete_sample *sample,
				  const wete_text_options *text, wete_cutoffs cutoffs,
				  size_t topics)
{
	wete_cleaned *cleaned =
		wete_clean(heap, pool, sample, text, (uint64_t) cutoffs.min_df, NULL);
	wete_corpus *corpus = WETE_NEW(heap, wete_corpus, 1);
	wete_candidates *candidates;
	wete_cutoffs in_force;

	/* The counts are about to need the memory. */
	if (cleaned->rows != sample->documents)
		wete_forget_tokens(sample);
	candidates = wete_find_candidates(heap, cleaned, text->phrases);
	in_force = wete_usual_cutoffs(candidates, cutoffs);
	for (;;)
	{
		*corpus = (wete_corpus){.cutoffs = in_force};
		corpus->vocabulary = wete_choose_terms(heap, candidates, in_force,
											   &corpus->wording.unit_of_form);
		reserve_entries(heap, corpus, candidates);
		wete_count_corpus(heap, corpus, cleaned, corpus->wording.unit_of_form);
		if (WETE_MIN(corpus->n_documents, corpus->counts.n_columns) >= topics)
			break;

		if (wete_relax_cutoffs(&in_force, cutoffs))
			wete_free_counts(heap, corpus);
		else if (corpus->counts.n_columns == 0)
			wete_no_terms(candidates, in_force);
		else
			too_many_topics(corpus, topics);
	}
	break_at_unwanted_words(heap, candidates);
	wete_free_candidates(heap, candidates);
	corpus->digest = digest_of(cleaned);

	if (cleaned->openings.tokens != NULL)
		take_openings(heap, corpus, cleaned);

	/* The corpus takes over the forms. */
	corpus->wording.tokens = cleaned->written;
	corpus->wording.forms = cleaned->glossary.spellings.keys.strings;
	cleaned->glossary.spellings.keys.strings = (wete_strings){0};
	wete_free_cleaned(heap, cleaned);
	return corpus;
}
