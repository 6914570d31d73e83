/*
 * sample.c
 *		A bounded, mergeable sample of documents.
 */
#include <string.h>

#include "base/hash.h"
#include "base/relay.h"
#include "sample/documents.h"
#include "sample/words.h"

/*
 * The hash of a document with a lesson lacks so many of its high bits.  That
 * puts it before nearly all others, and leaves enough to tell it from them.
 */
#define LESSON_SHIFT 16

/*
 * A backlog is read when it takes this many bytes.  Starting threads then costs
 * under a hundredth of the reading, and every group can afford the memory.
 */
#define BACKLOG_BYTES ((size_t) 1 << 20)

/* A word of prose, with the space after it. */
#define WORD_BYTES 6

wete_sample *
wete_sample_create(wete_heap *heap, uint64_t seed, uint64_t max_documents,
				   bool ready_made)
{
	wete_sample *sample = WETE_NEW0(heap, wete_sample, 1);

	sample->heap = heap;
	sample->token_region = wete_host_begin_region(heap->region);
	sample->threads = 1;
	sample->facts = (wete_sample_facts){.seed = seed,
										.max_documents = max_documents,
										.last_hash = UINT64_MAX,
										.ready_made = ready_made};
	sample->embedded.last_hash = UINT64_MAX;
	sample->tokeniser.edition = WETE_TOKENISER;
	wete_index_documents(sample);
	return sample;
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

static void *
read_waiting(void *arg, size_t i, wete_heap *heap, size_t thread)
{
	const wete_sample *sample = arg;

	(void) thread;
	return wete_draft_words(heap, sample,
							wete_string_at(&sample->backlog.texts, i),
							&sample->backlog.documents[i]);
}

/* An earlier row of the backlog may have been the same. */
static void
take_waiting(void *arg, size_t i, void *prepared)
{
	wete_sample *sample = arg;
	wete_draft *draft = prepared;

	if (draft->document.length > 0 && !wete_absorbs(sample, &draft->document))
	{
		wete_add_new_forms(sample, draft);
		wete_append_document(sample, draft->document);
	}
	wete_free(sample->heap, sample->backlog.documents[i].embedding);
}

static void
read_backlog(wete_sample *sample)
{
	wete_strings *texts = &sample->backlog.texts;
	wete_heap heap;
	size_t words;
	size_t slices;

	if (texts->count == 0)
		return;
	words = texts->offsets[texts->count] / WORD_BYTES;
	slices = wete_slices(texts->count, wete_grain_for(texts->count, words));
	heap = wete_begin_heap(sample->heap);
	wete_load_tokeniser();
	wete_run_relay(
		&heap, wete_pool_start(&heap, WETE_MIN(sample->threads, (int) slices)),
		texts->count, words, (wete_relay){read_waiting, take_waiting, sample});
	wete_end_heap(&heap);
	sample->backlog.bytes = texts->count = 0;
}

static void
add_to_backlog(wete_sample *sample, wete_string text, wete_document document)
{
	wete_backlog *backlog = &sample->backlog;
	size_t embedded = document.embedding ? wete_embedding_bytes(sample) : 0;

	if (embedded > 0)
		document.embedding =
			wete_copy(sample->heap, document.embedding, 1, embedded);
	WETE_ITEM(sample->heap, backlog->documents, backlog->texts.count) =
		document;
	wete_strings_append(sample->heap, &backlog->texts, text);
	backlog->bytes += sizeof(document) + text.length + embedded;
	if (backlog->bytes >= BACKLOG_BYTES ||
		backlog->texts.count == sample->facts.max_documents)
	{
		read_backlog(sample);
		wete_keep_bounded(sample);
	}
}

void
wete_sample_settle(wete_sample *sample)
{
	read_backlog(sample);
	wete_strings_free(sample->heap, &sample->backlog.texts);
	wete_free(sample->heap, sample->backlog.documents);
	sample->backlog.documents = NULL;
	wete_cut_sample(sample);
}

void
wete_forget_tokens(wete_sample *sample)
{
	wete_host_end_region(sample->token_region);
	sample->token_region = NULL;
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
	if (!has_text || wete_absorbs(sample, &document))
		return;
	if (wete_can_draft(sample, &row))
	{
		add_to_backlog(sample, row.text, document);
		return;
	}
	wete_read_words(sample, &row, &document);
	if (document.length > 0)
	{
		wete_append_document(sample, document);
		wete_keep_bounded(sample);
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
		!wete_absorbs(sample, &document))
	{
		wete_append_document(sample, document);
		wete_keep_bounded(sample);
	}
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
		wete_document *taken = wete_absorbs(sample, document)
								   ? wete_take_fuller(sample, document)
								   : wete_append_document(sample, *document);

		wete_poll(d);
		if (taken != NULL)
			wete_renumber_words(sample->heap, taken, &other->forms.strings,
								&sample->forms, numbers);
		if (wete_keep_bounded(sample))
			memset(numbers, 0, other->forms.strings.count * sizeof(uint32_t));
	}
	wete_free(sample->heap, numbers);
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
