/*
 * corpus.c
 *		A sample made ready for training: a vocabulary and a matrix of counts.
 */
#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "base/sort.h"
#include "corpus/corpus.h"

/*
 * The counts of a longer document are scaled down to this total.  Otherwise
 * one book or log file would outweigh all the rest of its batch.
 */
#define MAX_TRAINING_LENGTH 1000.0F

static void
add_saturating(uint32_t *sum, double amount)
{
	*sum = (uint32_t) WETE_MIN(*sum + amount, UINT32_MAX);
}

static void
append_rows(wete_heap *heap, wete_corpus *corpus, const wete_document *document,
			uint32_t siblings, float unknown, const wete_bag *bag, size_t n)
{
	wete_matrix *counts = &corpus->counts;
	float length = 0;
	float scale;

	for (size_t i = 0; i < n; i++)
		length += bag->counts[i];
	scale = WETE_MIN(1, MAX_TRAINING_LENGTH / length);
	for (uint32_t copy = 0; copy < wete_damped_copies(document); copy++)
	{
		size_t at = wete_entries(counts);

		WETE_GROW(heap, counts->column, at + n);
		WETE_GROW(heap, counts->value, at + n);
		memcpy(counts->column + at, bag->terms, n * sizeof(uint32_t));
		for (size_t i = 0; i < n; i++)
			counts->value[at + i] = scale * bag->counts[i];
		corpus->copies[counts->n_rows] =
			copy ? 0 : (float) document->copies / (float) siblings;
		corpus->unknown[counts->n_rows] = unknown;
		if (corpus->opening_of != NULL)
			corpus->opening_of[counts->n_rows] = document->row;
		if (corpus->lessons.of_row != NULL)
		{
			corpus->lessons.of_row[counts->n_rows] =
				wete_find_lesson(&corpus->lessons.list, document->lesson);
			corpus->lessons.digests[counts->n_rows] = (uint32_t) document->hash;
		}
		counts->start[++counts->n_rows] = at + n;
	}
}

float
wete_idf(double rows_with_term, double rows)
{
	return (float) log((rows + WETE_IDF_SMOOTHING) /
					   WETE_MAX(rows_with_term, 1));
}

static void
weigh_terms(wete_heap *heap, wete_corpus *corpus)
{
	const wete_matrix *counts = &corpus->counts;
	wete_vocabulary *vocabulary = &corpus->vocabulary;
	struct
	{
		double mass;
		double rows;
	} *sums = wete_alloc0(heap, counts->n_columns, sizeof(*sums));
	double total = 0;

	for (size_t e = 0; e < wete_entries(counts); e++)
	{
		wete_poll(e);
		sums[counts->column[e]].mass += counts->value[e];
		sums[counts->column[e]].rows++;
		total += counts->value[e];
	}

	corpus->total = total;

	/*
	 * A term that is in no row still gets a small frequency, since its
	 * logarithm is taken.
	 */
	vocabulary->frequency = WETE_NEW(heap, float, counts->n_columns);
	vocabulary->idf = WETE_NEW(heap, float, counts->n_columns);
	for (size_t v = 0; v < counts->n_columns; v++)
	{
		vocabulary->frequency[v] =
			(float) (WETE_MAX(sums[v].mass, 1e-3) / WETE_MAX(total, 1));
		vocabulary->idf[v] = wete_idf(sums[v].rows, (double) counts->n_rows);
	}
	wete_free(heap, sums);
}

/*
 * Documents are ordered by a hash of their units alone.  So nothing that the
 * model does not see, such as a footer or a stop word, acts like another seed.
 * Edition 1 keeps the sample's order.
 */
static wete_keyed *
order_documents(wete_heap *heap, const wete_cleaned *cleaned,
				const uint32_t *unit_of_form)
{
	wete_keyed *order = WETE_NEW(heap, wete_keyed, cleaned->n_documents);
	uint64_t *hashes = WETE_NEW0(heap, uint64_t, cleaned->forms->count);

	for (size_t form = 0; form < cleaned->forms->count; form++)
		if (unit_of_form[form] != WETE_NONE)
			hashes[form] = XXH3_64bits(&unit_of_form[form], sizeof(uint32_t));
	for (size_t d = 0; d < cleaned->n_documents; d++)
	{
		const wete_document *document = &cleaned->documents[d];
		uint64_t sum = 0;

		wete_check_interrupts();
		for (size_t i = 0; i < document->length; i++)
			sum += hashes[WETE_FORM(document->tokens[i])];
		order[d] = (wete_keyed){
			cleaned->rules.edition == 1
				? d
				: XXH3_64bits_withSeed(&sum, sizeof(sum),
									   cleaned->sample->facts.seed),
			d};
	}
	wete_free(heap, hashes);
	wete_sort(heap, order, cleaned->n_documents);
	return order;
}

static void
reserve_embeddings(wete_heap *heap, wete_embeddings *embeddings,
				   const wete_cleaned *cleaned, size_t rows)
{
	size_t most =
		WETE_MIN(cleaned->n_documents,
				 WETE_MOST_EMBEDDINGS
					 << (cleaned->sample->syllabus.entries.strings.count > 0));

	if (cleaned->sample->n_embeddings == 0)
		return;
	embeddings->given = cleaned->sample->embedded.dimensions;
	embeddings->values =
		wete_alloc(heap, most, wete_embedding_bytes(cleaned->sample));
	embeddings->of_more = WETE_NEW(heap, bool, most);
	embeddings->of_row = WETE_NEW(heap, uint32_t, rows);
}

static void
reserve_lessons(wete_heap *heap, wete_lessons *lessons,
				const wete_sample *sample, size_t rows)
{
	if (sample->syllabus.entries.strings.count == 0)
		return;
	lessons->list = wete_list_lessons(heap, &sample->syllabus);
	lessons->examples = WETE_NEW0(heap, uint32_t, lessons->list.names.count);
	lessons->of_row = WETE_NEW(heap, uint32_t, rows);
	lessons->digests = WETE_NEW(heap, uint32_t, rows);
}

/* For the document whose rows come next. */
static void
append_embedding(wete_corpus *corpus, const wete_document *document,
				 uint32_t siblings)
{
	wete_embeddings *embeddings = &corpus->embeddings;
	size_t width = wete_reduced_dimensions(embeddings->given);
	bool taken = document->embedding != NULL &&
				 embeddings->n < WETE_MOST_EMBEDDINGS
									 << (corpus->lessons.of_row != NULL &&
										 document->lesson != 0);

	for (size_t i = 0;
		 embeddings->given > 0 && i < wete_damped_copies(document); i++)
		embeddings->of_row[corpus->counts.n_rows + i] =
			taken ? (uint32_t) embeddings->n : WETE_NONE;
	if (!taken)
		return;
	memcpy(embeddings->values + embeddings->n * width, document->embedding,
		   width * sizeof(int16_t));
	embeddings->of_more[embeddings->n++] = siblings > 1;
}

/* The forms that a model with this glossary has never heard of. */
static bool *
find_unknown(wete_heap *heap, const wete_cleaned *cleaned,
			 const wete_glossary *glossary, const uint32_t *unit_of_form)
{
	bool *unknown = WETE_NEW(heap, bool, cleaned->forms->count);

	for (size_t form = 0; form < cleaned->forms->count; form++)
	{
		wete_word_buffer buffer;

		wete_poll(form);
		unknown[form] =
			unit_of_form[form] == WETE_NONE &&
			wete_lexicon_find(&glossary->spellings.keys,
							  wete_spelling_at(cleaned, form, buffer)) ==
				WETE_NONE;
	}
	return unknown;
}

static float
count_unknown(const wete_document *document, const bool *is_unknown)
{
	size_t n = 0;

	for (size_t i = 0; i < document->length; i++)
		n += is_unknown[WETE_FORM(document->tokens[i])];
	return (float) n;
}

/* Count a whole row, whose n terms are in the bag. */
static void
count_row(wete_corpus *corpus, const wete_document *row, const wete_bag *bag,
		  size_t n)
{
	double copies = (double) row->copies;
	uint32_t lesson = row->lesson != 0 && n > 0
						  ? wete_find_lesson(&corpus->lessons.list, row->lesson)
						  : WETE_NONE;

	if (lesson != WETE_NONE)
		add_saturating(&corpus->lessons.examples[lesson], copies);
	corpus->n_distinct_rows += n > 0;
	corpus->rows_used += n > 0 ? row->copies : 0;
	for (size_t i = 0; i < n; i++)
	{
		add_saturating(&corpus->vocabulary.rows[bag->terms[i]], copies);
		add_saturating(&corpus->vocabulary.counts[bag->terms[i]],
					   copies * bag->counts[i]);
	}
}

void
wete_count_corpus(wete_heap *heap, wete_corpus *corpus,
				  const wete_cleaned *cleaned, const uint32_t *unit_of_form)
{
	wete_vocabulary *vocabulary = &corpus->vocabulary;
	size_t n_terms = vocabulary->glossary.n_terms;
	bool is_cut = cleaned->documents != cleaned->rows;
	wete_keyed *order = order_documents(heap, cleaned, unit_of_form);
	wete_bag bag = wete_bag_create(heap, n_terms);
	bool *is_unknown =
		find_unknown(heap, cleaned, &vocabulary->glossary, unit_of_form);
	size_t most_rows = 0;

	for (size_t d = 0; d < cleaned->n_documents; d++)
		most_rows += wete_damped_copies(&cleaned->documents[d]);
	corpus->counts.n_columns = n_terms;
	corpus->counts.start = WETE_NEW0(heap, size_t, most_rows + 1);
	corpus->copies = WETE_NEW(heap, float, most_rows);
	reserve_embeddings(heap, &corpus->embeddings, cleaned, most_rows);
	reserve_lessons(heap, &corpus->lessons, cleaned->sample, most_rows);
	corpus->unknown = WETE_NEW(heap, float, most_rows);
	if (cleaned->written != NULL)
		corpus->wording.spans = WETE_NEW0(heap, wete_span, most_rows);
	if (cleaned->openings.tokens != NULL)
		corpus->opening_of = WETE_NEW(heap, uint32_t, most_rows);
	corpus->rows_seen = cleaned->sample->facts.rows_seen;
	vocabulary->rows = WETE_NEW0(heap, uint32_t, n_terms);
	vocabulary->counts = WETE_NEW0(heap, uint32_t, n_terms);

	for (size_t i = 0; i < cleaned->n_documents; i++)
	{
		const wete_document *document = &cleaned->documents[order[i].index];
		uint32_t siblings = is_cut ? cleaned->siblings[order[i].index] : 1;
		size_t n = wete_count_terms(document, unit_of_form,
									&vocabulary->glossary, &bag);

		if (n == 0)
			continue;
		corpus->n_documents++;
		if (cleaned->written != NULL)
			corpus->wording.spans[corpus->counts.n_rows] =
				cleaned->spans[order[i].index];
		append_embedding(corpus, document, siblings);
		append_rows(heap, corpus, document, siblings,
					count_unknown(document, is_unknown), &bag, n);
		if (!is_cut)
			count_row(corpus, document, &bag, n);
	}
	for (size_t d = 0; is_cut && d < cleaned->n_rows; d++)
		count_row(corpus, &cleaned->rows[d], &bag,
				  wete_count_terms(&cleaned->rows[d], unit_of_form,
								   &vocabulary->glossary, &bag));
	wete_bag_free(heap, &bag);
	wete_free(heap, order);
	wete_free(heap, is_unknown);
	weigh_terms(heap, corpus);
}

void
wete_free_counts(wete_heap *heap, wete_corpus *corpus)
{
	wete_free_matrix(heap, &corpus->counts);
	wete_free(heap, corpus->embeddings.values);
}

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

/*
 * A name may have a function word inside it, as "lost or stolen" has.  But it
 * must hold none of the user's own stop words and phrases, so make each a break
 * in the tokens as written.
 */
static void
break_at_unwanted_words(const wete_candidates *candidates)
{
	const wete_cleaned *cleaned = candidates->cleaned;

	for (size_t i = 0; i < cleaned->n_written; i++)
	{
		uint32_t token = cleaned->written[i];

		if (token & WETE_IS_STOP_WORD
				? wete_traits_of(&cleaned->glossary, token).stop == 0
				: candidates->key_of_form[WETE_FORM(token)] == WETE_NONE)
			cleaned->written[i] |= WETE_UNWANTED;
	}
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
wete_build_corpus(wete_heap *heap, const wete_sample *sample,
				  const wete_text_options *text, wete_cutoffs cutoffs,
				  size_t topics)
{
	wete_cleaned *cleaned =
		wete_clean(heap, sample, text, (uint64_t) cutoffs.min_df, NULL);
	wete_candidates *candidates =
		wete_find_candidates(heap, cleaned, text->phrases);
	wete_corpus *corpus = WETE_NEW(heap, wete_corpus, 1);
	wete_cutoffs in_force = wete_usual_cutoffs(candidates, cutoffs);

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
	break_at_unwanted_words(candidates);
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
