/*
 * counts.c
 *		The matrix of counts, and all else that a corpus keeps of each document.
 */
#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "base/sort.h"
#include "corpus/bag.h"
#include "corpus/corpus.h"

/*
 * The counts of a longer document are scaled down to this total.  Otherwise
 * one book or log file would outweigh all the rest of its batch.
 */
#define MAX_TRAINING_LENGTH 1000.0F

/* A document's terms, in rising order. */
typedef struct tally
{
	size_t n;
	uint32_t *terms;
	float *counts;
	size_t unknown; /* its words that are too rare to be terms */
} tally;

typedef struct counter
{
	wete_heap *heap;
	wete_corpus *corpus;
	const wete_cleaned *cleaned;
	const uint32_t *unit_of_form;
	uint64_t *hashes;  /* by form, of its unit */
	bool *is_unknown;  /* by form */
	wete_keyed *order; /* of the documents */
	wete_bag *bags;	   /* by thread */
} counter;

static void
add_saturating(uint32_t *sum, double amount)
{
	*sum = (uint32_t) WETE_MIN(*sum + amount, UINT32_MAX);
}

static void
append_rows(wete_heap *heap, wete_corpus *corpus, const wete_document *document,
			uint32_t siblings, const tally *bag)
{
	size_t n = bag->n;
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
		corpus->unknown[counts->n_rows] = (float) bag->unknown;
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

static void *
hash_units(void *arg, size_t d, wete_heap *heap, size_t thread)
{
	const counter *self = arg;
	const wete_cleaned *cleaned = self->cleaned;
	const wete_document *document = &cleaned->documents[d];
	uint64_t sum = 0;

	(void) heap;
	(void) thread;
	for (size_t i = 0; i < document->length; i++)
		sum += self->hashes[WETE_FORM(document->tokens[i])];
	self->order[d] =
		(wete_keyed){cleaned->rules.edition == 1
						 ? d
						 : XXH3_64bits_withSeed((uint64_t[]){sum}, sizeof(sum),
												cleaned->sample->facts.seed),
					 d};
	return NULL;
}

/*
 * Documents are ordered by a hash of their units alone.  So nothing that the
 * model does not see, such as a footer or a stop word, acts like another seed.
 * Edition 1 keeps the sample's order.
 */
static void
order_documents(wete_heap *heap, counter *self)
{
	const wete_cleaned *cleaned = self->cleaned;

	self->order = WETE_NEW(heap, wete_keyed, cleaned->n_documents);
	self->hashes = WETE_NEW0(heap, uint64_t, cleaned->forms->count);
	for (size_t form = 0; form < cleaned->forms->count; form++)
		if (self->unit_of_form[form] != WETE_NONE)
			self->hashes[form] =
				XXH3_64bits(&self->unit_of_form[form], sizeof(uint32_t));
	wete_relay_rows(heap, cleaned, cleaned->n_documents,
					(wete_relay){hash_units, NULL, self});
	wete_free(heap, self->hashes);
	wete_sort(heap, self->order, cleaned->n_documents);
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

/* NULL if it has no term. */
static tally *
tally_terms(const counter *self, const wete_document *document, wete_heap *heap,
			size_t thread)
{
	wete_bag *bag = &self->bags[thread];
	tally *found = WETE_NEW0(heap, tally, 1);

	wete_pass_terms(document, self->unit_of_form,
					&self->corpus->vocabulary.glossary, wete_bag_add, bag);
	found->n = wete_bag_take(bag);
	found->terms = WETE_COPY(heap, bag->terms, found->n);
	found->counts = WETE_COPY(heap, bag->counts, found->n);
	for (size_t i = 0; i < document->length; i++)
		found->unknown += self->is_unknown[WETE_FORM(document->tokens[i])];
	return found->n > 0 ? found : NULL;
}

static void *
tally_document(void *arg, size_t i, wete_heap *heap, size_t thread)
{
	const counter *self = arg;

	return tally_terms(self, &self->cleaned->documents[self->order[i].index],
					   heap, thread);
}

static void *
tally_row(void *arg, size_t d, wete_heap *heap, size_t thread)
{
	const counter *self = arg;

	return tally_terms(self, &self->cleaned->rows[d], heap, thread);
}

static void
take_row(void *arg, size_t d, void *prepared)
{
	const counter *self = arg;
	const tally *bag = prepared;
	wete_corpus *corpus = self->corpus;
	const wete_document *row = &self->cleaned->rows[d];
	double copies = (double) row->copies;
	uint32_t lesson = row->lesson != 0
						  ? wete_find_lesson(&corpus->lessons.list, row->lesson)
						  : WETE_NONE;

	if (lesson != WETE_NONE)
		add_saturating(&corpus->lessons.examples[lesson], copies);
	corpus->n_distinct_rows++;
	corpus->rows_used += row->copies;
	for (size_t i = 0; i < bag->n; i++)
	{
		add_saturating(&corpus->vocabulary.rows[bag->terms[i]], copies);
		add_saturating(&corpus->vocabulary.counts[bag->terms[i]],
					   copies * bag->counts[i]);
	}
}

static void
take_document(void *arg, size_t i, void *prepared)
{
	const counter *self = arg;
	const wete_cleaned *cleaned = self->cleaned;
	wete_corpus *corpus = self->corpus;
	size_t d = self->order[i].index;
	bool is_cut = cleaned->documents != cleaned->rows;
	uint32_t siblings = is_cut ? cleaned->siblings[d] : 1;

	corpus->n_documents++;
	if (cleaned->written != NULL)
		corpus->wording.spans[corpus->counts.n_rows] = cleaned->spans[d];
	append_embedding(corpus, &cleaned->documents[d], siblings);
	append_rows(self->heap, corpus, &cleaned->documents[d], siblings, prepared);
	if (!is_cut)
		take_row(arg, d, prepared);
}

static void
count_documents(counter *self)
{
	const wete_cleaned *cleaned = self->cleaned;
	const wete_glossary *glossary = &self->corpus->vocabulary.glossary;
	size_t threads = wete_pool_size(cleaned->pool);
	wete_heap *heap = self->heap;

	order_documents(heap, self);
	self->is_unknown =
		find_unknown(heap, cleaned, glossary, self->unit_of_form);
	self->bags = WETE_NEW(heap, wete_bag, threads);
	for (size_t i = 0; i < threads; i++)
		self->bags[i] = wete_bag_create(heap, glossary->n_terms);
	wete_relay_rows(heap, cleaned, cleaned->n_documents,
					(wete_relay){tally_document, take_document, self});
	if (cleaned->documents != cleaned->rows)
		wete_relay_rows(heap, cleaned, cleaned->n_rows,
						(wete_relay){tally_row, take_row, self});
	for (size_t i = 0; i < threads; i++)
		wete_bag_free(heap, &self->bags[i]);
	wete_free(heap, self->bags);
	wete_free(heap, self->order);
	wete_free(heap, self->is_unknown);
}

void
wete_count_corpus(wete_heap *heap, wete_corpus *corpus,
				  const wete_cleaned *cleaned, const uint32_t *unit_of_form)
{
	wete_vocabulary *vocabulary = &corpus->vocabulary;
	size_t n_terms = vocabulary->glossary.n_terms;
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

	count_documents(
		&(counter){heap, corpus, cleaned, .unit_of_form = unit_of_form});
	weigh_terms(heap, corpus);
}

void
wete_free_counts(wete_heap *heap, wete_corpus *corpus)
{
	wete_free_matrix(heap, &corpus->counts);
	wete_free(heap, corpus->embeddings.values);
}
