/*
 * sample.c
 *		A bounded, mergeable sample of documents.
 */
#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/sort.h"
#include "sample/bounds.h"
#include "sample/sample.h"
#include "sample/words.h"

/*
 * The hash of a document with a lesson lacks so many of its high bits.  That
 * puts it before nearly all others, and leaves enough to tell it from them.
 */
#define LESSON_SHIFT 16

/* The slot that holds a document's position plus one, or a free one. */
static uint32_t *
probe(const wete_sample *sample, uint64_t hash)
{
	for (size_t i = hash;; i++)
	{
		uint32_t *slot = &sample->slots[i & (sample->n_slots - 1)];

		if (*slot == 0 || sample->documents[*slot - 1].hash == hash)
			return slot;
	}
}

static void
index_documents(wete_sample *sample)
{
	wete_free(sample->heap, sample->slots);
	for (sample->n_slots = 16; sample->n_slots < 3 * sample->n_documents;)
		sample->n_slots *= 2;
	sample->slots = WETE_NEW0(sample->heap, uint32_t, sample->n_slots);
	for (size_t d = 0; d < sample->n_documents; d++)
	{
		wete_poll(d);
		*probe(sample, sample->documents[d].hash) = (uint32_t) d + 1;
	}
}

wete_sample *
wete_sample_create(wete_heap *heap, uint64_t seed, uint64_t max_documents,
				   bool ready_made)
{
	wete_sample *sample = WETE_NEW0(heap, wete_sample, 1);

	sample->heap = heap;
	sample->facts = (wete_sample_facts){.seed = seed,
										.max_documents = max_documents,
										.last_hash = UINT64_MAX,
										.ready_made = ready_made};
	sample->embedded.last_hash = UINT64_MAX;
	sample->tokeniser.edition = WETE_TOKENISER;
	index_documents(sample);
	return sample;
}

static bool
comes_first(const wete_document *document)
{
	return document->embedding != NULL || document->lesson != 0;
}

static void
sort_documents(wete_sample *sample)
{
	size_t n = sample->n_documents;
	wete_keyed *order = WETE_NEW(sample->heap, wete_keyed, n);
	size_t next[2] = {0, 0};
	wete_document *sorted;

	for (size_t d = 0; d < n; d++)
	{
		order[d] = (wete_keyed){sample->documents[d].hash, d};
		next[1] += comes_first(&sample->documents[d]);
	}
	wete_sort(sample->heap, order, n);
	sorted = WETE_NEW(sample->heap, wete_document, n);
	for (size_t d = 0; d < n; d++)
	{
		const wete_document *document = &sample->documents[order[d].index];

		wete_poll(d);
		sorted[next[!comes_first(document)]++] = *document;
	}
	wete_free(sample->heap, order);
	wete_free(sample->heap, sample->documents);
	sample->documents = sorted;
}

static bool
is_past_cut(const wete_sample *sample, const wete_document *document)
{
	return document->hash > (comes_first(document) ? sample->embedded.last_hash
												   : sample->facts.last_hash);
}

/* Leave out this document, and all that come after it. */
static void
cut_at(wete_sample *sample, const wete_document *document)
{
	sample->facts.last_hash = comes_first(document) ? 0 : document->hash - 1;
	if (comes_first(document))
		sample->embedded.last_hash = document->hash - 1;
}

static void
free_document(wete_heap *heap, const wete_document *document)
{
	wete_free(heap, document->tokens);
	wete_free(heap, document->embedding);
	wete_free(heap, document->layout.changes);
}

void
wete_sample_settle(wete_sample *sample)
{
	wete_heap *heap = sample->heap;
	uint32_t *numbers = WETE_NEW0(heap, uint32_t, sample->forms.strings.count);
	wete_lexicon forms = {0};
	size_t kept = 0;

	sort_documents(sample);
	wete_lexicon_reserve(heap, &forms, sample->forms.strings.count);
	sample->n_tokens = sample->n_changes = 0;
	sample->n_embeddings = 0;
	for (; kept < sample->n_documents &&
		   !is_past_cut(sample, &sample->documents[kept]);
		 kept++)
	{
		wete_document *document = &sample->documents[kept];
		uint32_t forms_before = forms.strings.count;
		wete_contents with_it = {kept + 1,
								 sample->n_tokens + document->length +
									 sample->n_changes + document->layout.n,
								 sample->n_embeddings +
									 (document->embedding != NULL),
								 &forms.strings};

		wete_renumber_words(heap, document, &sample->forms.strings, &forms,
							numbers);
		if (wete_overflows(sample, with_it, 1))
		{
			cut_at(sample, document);
			forms.strings.count = forms_before;
			wete_lexicon_index(heap, &forms);
			break;
		}
		sample->n_tokens += document->length;
		sample->n_changes += document->layout.n;
		sample->n_embeddings = with_it.embeddings;
	}
	for (size_t d = kept; d < sample->n_documents; d++)
		free_document(heap, &sample->documents[d]);
	sample->n_documents = kept;
	wete_free(heap, numbers);
	wete_lexicon_free(heap, &sample->forms);
	sample->forms = forms;
	sample->settled_forms = forms.strings.count;
	wete_settle_syllabus(heap, &sample->syllabus);
	index_documents(sample);
}

/* Count copies of a document if it is here or past the cut-off; say if so. */
static bool
absorbs(wete_sample *sample, const wete_document *document)
{
	uint32_t position;

	if (is_past_cut(sample, document))
		return true;
	position = *probe(sample, document->hash);
	assert(position == 0 || sample->documents != NULL);
	if (position != 0)
		sample->documents[position - 1].copies += document->copies;
	return position != 0;
}

static void *
copy_of(wete_heap *heap, const void *items, size_t count, size_t size)
{
	return count > 0 ? wete_copy(heap, items, count, size) : NULL;
}

/* Give a document a copy of another's words, in place of any that it had. */
static void
copy_words(wete_sample *sample, wete_document *to, wete_document from)
{
	to->length = from.length;
	to->tokens =
		copy_of(sample->heap, from.tokens, from.length, sizeof(uint32_t));
	to->numbers = from.numbers;
	to->layout =
		(wete_layout){from.layout.n, copy_of(sample->heap, from.layout.changes,
											 from.layout.n, sizeof(uint32_t))};
	sample->n_tokens += from.length;
	sample->n_changes += from.layout.n;
}

/* Add a document that is not here, with a copy of all that it points to. */
static wete_document *
append(wete_sample *sample, wete_document document)
{
	assert(document.length > 0 || document.embedding != NULL);
	if (sample->n_documents >= 2 * (size_t) WETE_MAX_DOCUMENTS)
		wete_raise(WETE_PAST_LIMIT, "too many documents", NULL,
				   "Set \"max_documents\" to train on a sample.");
	copy_words(sample, &document, document);
	if (document.embedding != NULL)
	{
		document.embedding = copy_of(sample->heap, document.embedding, 1,
									 wete_embedding_bytes(sample));
		sample->n_embeddings++;
	}
	WETE_GROW(sample->heap, sample->documents, sample->n_documents + 1);
	sample->documents[sample->n_documents++] = document;
	if (2 * sample->n_documents > sample->n_slots)
		index_documents(sample);
	else
		*probe(sample, document.hash) = (uint32_t) sample->n_documents;
	return &sample->documents[sample->n_documents - 1];
}

/* Cut to the bound on documents alone, which needs no look at their words. */
static void
cut_by_count(wete_sample *sample)
{
	sort_documents(sample);
	for (size_t d = sample->facts.max_documents; d < sample->n_documents; d++)
	{
		wete_document *document = &sample->documents[d];

		if (!is_past_cut(sample, document))
			cut_at(sample, document);
		sample->n_tokens -= document->length;
		sample->n_embeddings -= document->embedding != NULL;
		sample->n_changes -= document->layout.n;
		free_document(sample->heap, document);
	}
	sample->n_documents = sample->facts.max_documents;
	index_documents(sample);
}

/*
 * Cutting a sample means sorting it.  So it may overflow by a quarter first,
 * which spreads that cost over many rows.  Only settling frees the forms that
 * no document uses any more, so it is done whenever they could be half of all.
 */
static void
keep_bounded(wete_sample *sample)
{
	wete_contents held = {sample->n_documents,
						  sample->n_tokens + sample->n_changes,
						  sample->n_embeddings, &sample->forms.strings};

	if (!wete_overflows(sample, held, 1.25))
		return;
	if (4 * held.documents > 5 * sample->facts.max_documents &&
		held.forms->count <= 2 * sample->settled_forms)
		cut_by_count(sample);
	else
		wete_sample_settle(sample);
}

static uint64_t
hash_body(const wete_body *body, uint64_t seed)
{
	if (!body->ready_made)
		return XXH3_64bits_withSeed(body->text.data, body->text.length, seed);
	for (size_t i = 0; i < body->n_tokens; i++)
		seed = XXH3_64bits_withSeed(body->tokens[i].data,
									body->tokens[i].length, seed);
	return seed;
}

static void
take_size(wete_sample *sample, size_t dimensions)
{
	size_t others =
		sample->embedded.dimensions ? sample->embedded.dimensions : dimensions;

	if (sample->embedded.as_given)
		wete_check_dimensions(dimensions, others);
	else
		wete_check_embedding_size(dimensions, others);
	sample->embedded.dimensions = (uint32_t) dimensions;
}

static void
take_lesson(wete_sample *sample, const wete_body *body, wete_document *document)
{
	wete_string name = sample->learns_classes ? wete_trimmed(body->category)
											  : (wete_string){0};
	wete_lesson lesson = wete_category_lesson(name);

	document->lesson = lesson != 0 ? lesson : body->pinned;
	if (document->lesson == 0)
		return;
	wete_note_lesson(sample->heap, &sample->syllabus, document->lesson,
					 lesson != 0 ? name : (wete_string){0}, 1);
	document->hash = XXH3_64bits_withSeed(&document->lesson, sizeof(lesson),
										  document->hash) >>
					 LESSON_SHIFT;
}

void
wete_sample_add(wete_sample *sample, const wete_body *body)
{
	bool has_text = !wete_is_blank(body);
	wete_document document = {sample->facts.seed, .copies = 1};
	int16_t reduced[WETE_MAX_REDUCED];
	wete_body row = *body;

	/* Space at the ends, such as a carriage return, makes no difference. */
	row.text = wete_trimmed(row.text);
	sample->facts.rows_seen++;
	if (has_text)
	{
		assert(body->ready_made == sample->facts.ready_made);
		sample->facts.any_text = true;
		sample->laid_out |= sample->tokeniser.edition >= 3 && !body->ready_made;
		document.hash = hash_body(&row, document.hash);
	}
	if (wete_has_embedding(body))
	{
		take_size(sample, body->dimensions);
		wete_reduce_embedding(body, reduced);
		document.embedding = reduced;
		document.hash = XXH3_64bits_withSeed(
			reduced, wete_embedding_bytes(sample), document.hash);
	}
	take_lesson(sample, body, &document);
	if (!has_text || absorbs(sample, &document))
		return;
	wete_read_words(sample, &row, &document);
	if (document.length > 0)
	{
		append(sample, document);
		keep_bounded(sample);
	}
	wete_free(sample->heap, document.layout.changes);
}

void
wete_sample_add_vector(wete_sample *sample, const wete_vector *vector)
{
	wete_document document = {.copies = 1};

	sample->facts.rows_seen++;
	if (vector == NULL)
		return;
	wete_check_vector(*vector, vector->n);
	sample->embedded.as_given = true;
	take_size(sample, vector->n);
	document.embedding = (float *) vector->values;
	document.hash = XXH3_64bits_withSeed(
		vector->values, wete_embedding_bytes(sample), sample->facts.seed);
	if (wete_distance(*vector, NULL) >= WETE_LEAST_LENGTH &&
		!absorbs(sample, &document))
	{
		append(sample, document);
		keep_bounded(sample);
	}
}

/*
 * An earlier edition may have read a row that was also read later.  The fuller
 * reading stays, whichever came first.  Returns the document if its tokens are
 * replaced.
 */
static wete_document *
take_fuller(wete_sample *sample, const wete_document *other)
{
	uint32_t position = *probe(sample, other->hash);
	wete_document *held = position ? &sample->documents[position - 1] : NULL;

	if (held == NULL ||
		(wete_has_breaks(held)
			 ? other->layout.n <= held->layout.n
			 : !wete_has_breaks(other) && other->length <= held->length))
		return NULL;
	sample->n_tokens -= held->length;
	sample->n_changes -= held->layout.n;
	wete_free(sample->heap, held->tokens);
	wete_free(sample->heap, held->layout.changes);
	copy_words(sample, held, *other);
	return held;
}

void
wete_sample_merge(wete_sample *sample, const wete_sample *other)
{
	wete_sample_facts *facts = &sample->facts;
	uint32_t *numbers;

	if (facts->seed != other->facts.seed)
		wete_raise(WETE_BAD_ARGUMENT, "cannot merge samples of different seeds",
				   WETE_FORMAT("The seeds are %lld and %lld.",
							   (long long) facts->seed,
							   (long long) other->facts.seed),
				   "Draw every sample with the same \"seed\".");
	if (facts->ready_made != other->facts.ready_made)
		wete_raise(WETE_BAD_ARGUMENT,
				   "cannot merge a sample of text with a sample of tokens",
				   NULL,
				   "Draw every sample from text, or every one from text[].");
	wete_check_forms(other->forms.strings.count);
	if (other->embedded.dimensions != 0)
	{
		if (sample->embedded.dimensions == 0)
			sample->embedded.as_given = other->embedded.as_given;
		if (sample->embedded.as_given != other->embedded.as_given)
			wete_damaged(
				&wete_sample_format,
				"Its embeddings are of another kind than the others'.");
		take_size(sample, other->embedded.dimensions);
	}
	if (other->embedded.dimensions != 0 ||
		other->syllabus.entries.strings.count > 0)
		sample->embedded.last_hash =
			WETE_MIN(sample->embedded.last_hash, other->embedded.last_hash);
	wete_merge_syllabus(sample->heap, &sample->syllabus, &other->syllabus);
	facts->last_hash = WETE_MIN(facts->last_hash, other->facts.last_hash);
	facts->rows_seen += other->facts.rows_seen;
	facts->any_text |= other->facts.any_text;
	sample->laid_out |= other->laid_out;

	numbers = WETE_NEW0(sample->heap, uint32_t, other->forms.strings.count);
	for (size_t d = 0; d < other->n_documents; d++)
	{
		const wete_document *document = &other->documents[d];
		wete_document *taken = absorbs(sample, document)
								   ? take_fuller(sample, document)
								   : append(sample, *document);

		wete_poll(d);
		if (taken != NULL)
			wete_renumber_words(sample->heap, taken, &other->forms.strings,
								&sample->forms, numbers);
	}
	wete_free(sample->heap, numbers);
	keep_bounded(sample);
}

uint64_t
wete_sample_digest(const wete_sample *sample)
{
	uint64_t digest = XXH3_64bits_withSeed(
		&sample->facts, sizeof(sample->facts), sample->laid_out);

	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];

		digest = XXH3_64bits_withSeed(
			(uint64_t[]){document->hash, document->copies, document->length,
						 wete_has_breaks(document) +
							 (uint64_t) document->layout.n},
			32, digest);
	}
	return wete_digest_syllabus(&sample->syllabus, digest);
}
