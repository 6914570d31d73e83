/*
 * clean.c
 *		The order in which a sample is cleaned.
 */
#include <string.h>

#include "clean/steps.h"

/*
 * A word in fewer rows is too rare to be a term under the usual min_df, so it
 * does not show that a row says something.  A small table needs one row less.
 */
#define COMMON_ROWS 3
#define SMALL_TABLE 30

/*
 * Rows are in random order, and this many leave no doubt of the language.  A
 * tenth of them will do, if they have so many words.
 */
#define JUDGED_ROWS 20000
#define JUDGED_WORDS 500000

/*
 * Key phrases come from a copy of this many words.  That is 16 MB, and a phrase
 * too rare to show in it could not name a topic.
 */
#define MOST_WRITTEN ((size_t) 4 << 20)

static wete_rules
first_rules(wete_heap *heap, const wete_sample *sample,
			const wete_text_options *options)
{
	const wete_strings *forms = &sample->forms.strings;
	size_t n = 0;
	uint64_t *counts;
	wete_rules rules;

	for (size_t words = 0; n < WETE_MIN(sample->n_documents, JUDGED_ROWS) &&
						   (words < JUDGED_WORDS || n < JUDGED_ROWS / 10);)
		words += sample->documents[n++].length;
	counts = wete_count_forms(heap, sample->documents, n, forms->count);
	rules =
		wete_language_rules(options, sample->facts.ready_made, forms, counts);
	wete_free(heap, counts);
	return rules;
}

static bool
has_breaks(const wete_sample *sample)
{
	for (size_t d = 0; d < sample->n_documents; d++)
		if (wete_has_breaks(&sample->documents[d]))
			return true;
	return false;
}

/* The main language comes first. */
static void
list_languages(wete_reading *reading, const wete_rules *rules)
{
	reading->n_languages = 1;
	reading->languages[0] = rules->language;
	reading->shares[0] = 1;
	for (int i = 0;
		 i < wete_n_languages && reading->n_languages < WETE_MAX_MIXED; i++)
		if (i != rules->language && (rules->stop_lists & WETE_LANGUAGE_BIT(i)))
			reading->languages[reading->n_languages++] = i;
}

/* Scoring can match a stop phrase only if it knows all its words. */
static void
add_stop_words(wete_heap *heap, wete_cleaned *self,
			   const wete_text_options *options)
{
	const wete_strings *words = &self->rules.phrase_words.strings;

	wete_add_stop_words(heap, &self->rules, &self->glossary.reading.tokeniser,
						&options->stop_words);
	for (size_t i = 0; i < words->count; i++)
		wete_add_form(heap, &self->glossary.spellings.keys,
					  wete_string_at(words, i));
}

static void
mark_common(wete_heap *heap, wete_cleaned *self)
{
	uint32_t *holders =
		wete_count_holders(heap, self, self->n_rows, WETE_OWN_ROLES);

	for (size_t i = 0; i < self->forms->count; i++)
		if (holders[i] >= COMMON_ROWS - (self->n_rows < SMALL_TABLE))
			self->glossary.traits[i].flags |= WETE_IS_COMMON;
	wete_free(heap, holders);
}

static void
learn_boilerplate(wete_heap *heap, wete_cleaned *self)
{
	wete_survey survey = wete_survey_rows(self);

	mark_common(heap, self);
	wete_learn_repeats(heap, self, &survey);
	if (self->rules.edition == 2)
		wete_learn_labels(heap, self, &survey);
}

static void
keep_wording(wete_heap *heap, wete_cleaned *self)
{
	const wete_document *last = &self->rows[self->n_rows - (self->n_rows > 0)];

	self->n_written =
		self->n_rows > 0
			? WETE_MIN((size_t) (last->tokens - self->tokens) + last->length,
					   MOST_WRITTEN)
			: 0;
	self->written = WETE_COPY(heap, self->tokens, self->n_written);
}

static void
keep_openings(wete_heap *heap, wete_cleaned *self)
{
	size_t *starts = WETE_NEW0(heap, size_t, self->n_rows + 1);

	for (size_t d = 0; d < self->n_rows; d++)
		starts[d + 1] =
			starts[d] + WETE_MIN(self->rows[d].length, WETE_CUE_WORDS);
	self->openings =
		(wete_openings){WETE_NEW(heap, uint32_t, starts[self->n_rows]), starts};
	for (size_t d = 0; d < self->n_rows; d++)
	{
		wete_poll(d);
		memcpy(self->openings.tokens + starts[d], self->rows[d].tokens,
			   (starts[d + 1] - starts[d]) * sizeof(uint32_t));
	}
}

/* A known model's spellings come first, with the traits that it learnt. */
static void
take_rows(wete_heap *heap, wete_cleaned *self, const wete_text_options *options,
		  const wete_glossary *known)
{
	wete_reading *reading = &self->glossary.reading;
	size_t n_known = known ? known->spellings.keys.strings.count : 0;

	if (known != NULL)
		*reading = known->reading;
	for (uint32_t i = 0; i < reading->n_languages; i++)
		self->rules.stop_lists |= WETE_LANGUAGE_BIT(reading->languages[i]);
	for (size_t i = 0; i < n_known; i++)
	{
		wete_poll(i);
		wete_set_spelling(heap, &self->glossary,
						  wete_string_at(&known->spellings.keys.strings, i),
						  WETE_NONE, &known->traits[i]);
	}
	n_known = self->forms->count;
	wete_copy_rows(heap, self);
	if (known == NULL && !self->rules.ready_made &&
		(options->language == WETE_LANGUAGE_AUTO || options->seek_further))
		wete_find_further_languages(heap, self);
	add_stop_words(heap, self, options);
	if (known == NULL)
	{
		list_languages(reading, &self->rules);
		reading->stop_phrases = self->rules.stop_phrases;
	}
	wete_describe_spellings(heap, self, n_known);
}

static void
learn_step(wete_heap *heap, wete_cleaned *self, uint64_t min_df, wete_step step)
{
	if (step == WETE_STEP_COMPOUNDS)
		wete_learn_compounds(heap, self, min_df);
	else if (step == WETE_STEP_JOIN || step == WETE_STEP_JOIN_AGAIN)
		wete_learn_joins(heap, self);
	else if (step == WETE_STEP_FORMALITIES && self->roles != NULL)
		wete_learn_formalities(heap, self);
	else if (step == WETE_STEP_BORROWED && self->roles != NULL)
		wete_learn_borrowed(heap, self);
	else if (step == WETE_STEP_REPEATS && !self->rules.ready_made &&
			 !self->glossary.reading.keeps_boilerplate)
		learn_boilerplate(heap, self);
	else if (step == WETE_STEP_STOP_WORDS)
	{
		if (self->glossary.reading.n_languages > 1)
			wete_learn_languages(heap, self);
		keep_wording(heap, self);
	}
}

/* One step, taken by all the rows. */
typedef struct stepper
{
	wete_cleaned *cleaned;
	wete_step step;
	wete_listing *listing; /* NULL if nothing is listed */
} stepper;

typedef struct watcher
{
	wete_heap *heap;
	const wete_strings *forms;
	wete_strings *entries;
} watcher;

static void
watch_row(void *arg, const wete_sequence *row)
{
	watcher *self = arg;

	self->entries = wete_list_row(self->heap, self->forms, row);
}

/* A step changes its row only after it is watched, so this can start again. */
static void *
step_row(void *arg, size_t d, wete_heap *heap, size_t thread)
{
	const stepper *self = arg;
	wete_cleaned *cleaned = self->cleaned;
	wete_sequence row = wete_row_at(cleaned, d);
	watcher watching = {heap, cleaned->forms, NULL};

	(void) thread;
	row.covered =
		cleaned->rules.ready_made ? NULL : WETE_NEW(heap, uint8_t, row.n);
	row.watch = self->listing ? watch_row : NULL;
	row.arg = &watching;
	wete_take_step(&cleaned->glossary, &row, self->step);
	cleaned->rows[d].length = (uint32_t) row.n;
	cleaned->marks[d] = row.marks;
	return watching.entries;
}

static void
tally_entries(void *arg, size_t d, void *entries)
{
	const stepper *self = arg;

	wete_tally_entries(self->listing, entries, d,
					   self->cleaned->rows[d].copies);
}

/* Put all the rows through each step, and learn it first unless it is known. */
static void
read_rows(wete_heap *heap, wete_cleaned *self, uint64_t min_df, bool known,
		  bool taught)
{
	wete_listing listing = {.heap = wete_begin_heap(heap)};

	for (wete_step step = 0; step < WETE_N_STEPS; step++)
	{
		stepper taking = {self, step, known ? NULL : &listing};

		if (taught && step == WETE_STEP_OF_CUES)
			keep_openings(heap, self);
		if (!known)
			learn_step(heap, self, min_df, step);
		else if (step == WETE_STEP_REPEATS)
			mark_common(heap, self);
		wete_relay_rows(heap, self, self->n_rows,
						(wete_relay){step_row, tally_entries, &taking});
	}
	if (self->roles != NULL && !self->glossary.reading.keeps_boilerplate)
		wete_count_quotes_once(heap, self);
	if (!known)
		wete_keep_listing(heap, &listing, &self->glossary.reading);
	wete_end_heap(&listing.heap);
}

wete_cleaned *
wete_clean(wete_heap *heap, wete_pool *pool, const wete_sample *sample,
		   const wete_text_options *options, uint64_t min_df,
		   const wete_glossary *known)
{
	wete_cleaned *self = WETE_NEW0(heap, wete_cleaned, 1);

	if (sample->embedded.as_given)
		wete_damaged(&wete_sample_format,
					 "It holds vectors, and not documents.");
	self->sample = sample;
	self->pool = pool;
	self->rules = first_rules(heap, sample, options);
	self->glossary.language = self->rules.language;
	self->glossary.reading = wete_reading_for(heap, options);

	/* A sample of edition 2 has no roles, so its model must score with none. */
	if (self->rules.edition > 2 && known == NULL && !sample->laid_out &&
		has_breaks(sample))
		self->rules.edition = self->glossary.reading.tokeniser.edition = 2;
	self->words_per_token = 1;
	if (self->rules.edition == 1)
	{
		if (has_breaks(sample))
			wete_raise(
				WETE_BAD_ARGUMENT, "the sample was not read by tokeniser 1",
				"A sample holds words, and not the text that they came from.",
				"Give \"tokeniser\" to wete_sample(), or leave it out.");
		wete_add_stop_words(heap, &self->rules, &wete_first_tokeniser,
							&options->stop_words);
		self->forms = &sample->forms.strings;
		self->rows = self->documents = sample->documents;
		self->n_rows = self->n_documents = sample->n_documents;
		return self;
	}

	self->forms = &self->glossary.spellings.keys.strings;
	take_rows(heap, self, options, known);
	read_rows(heap, self, min_df, known != NULL,
			  known == NULL && (options->keeps_openings ||
								sample->syllabus.entries.strings.count > 0));
	if (known == NULL)
		self->glossary.reading.passage = options->passage >= 0
											 ? (uint32_t) options->passage
											 : wete_choose_passage(heap, self);
	wete_cut_passages(heap, self);
	return self;
}

void
wete_free_cleaned(wete_heap *heap, wete_cleaned *cleaned)
{
	if (cleaned->documents != cleaned->rows)
		wete_free(heap, cleaned->documents);
	if (cleaned->rows != cleaned->sample->documents)
		wete_free(heap, cleaned->rows);
	wete_free(heap, cleaned->siblings);
	wete_free(heap, cleaned->tokens);
	wete_free(heap, cleaned->marks);
	wete_free(heap, cleaned->roles);
	wete_free(heap, cleaned->spans);
	wete_free(heap, cleaned->glossary.traits);
	wete_free(heap, cleaned->glossary.spellings.values);
	wete_lexicon_free(heap, &cleaned->glossary.spellings.keys);
	wete_free(heap, cleaned);
}
