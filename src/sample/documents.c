/*
 * documents.c
 *		The documents that a sample holds: finding, adding and cutting them.
 */
#include "base/limits.h"
#include "base/sort.h"
#include "sample/bounds.h"
#include "sample/documents.h"
#include "sample/renumber.h"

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

void
wete_index_documents(wete_sample *sample)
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
wete_cut_sample(wete_sample *sample)
{
	wete_heap *heap = sample->heap;
	wete_renumbering renumbering =
		wete_begin_renumbering(heap, sample->forms.strings.count);
	wete_strings forms = {0};
	size_t kept = 0;

	sort_documents(sample);
	sample->n_tokens = sample->n_changes = 0;
	sample->n_embeddings = 0;
	for (; kept < sample->n_documents &&
		   !is_past_cut(sample, &sample->documents[kept]);
		 kept++)
	{
		wete_document *document = &sample->documents[kept];
		uint32_t forms_before = forms.count;
		wete_contents with_it = {
			kept + 1,
			sample->n_tokens + document->length + sample->n_changes +
				document->layout.n,
			sample->n_embeddings + (document->embedding != NULL), &forms};

		wete_meet_forms(&renumbering, document->tokens, document->length);
		for (size_t i = 0, n = document->length; i < n; i++)
			document->tokens[i] =
				wete_renumbered(&renumbering, document->tokens[i]);
		while (forms.count < renumbering.count)
			wete_strings_append(heap, &forms,
								wete_string_at(&sample->forms.strings,
											   renumbering.old[forms.count]));
		if (wete_overflows(sample, with_it, 1))
		{
			cut_at(sample, document);
			forms.count = forms_before;
			break;
		}
		sample->n_tokens += document->length;
		sample->n_changes += document->layout.n;
		sample->n_embeddings = with_it.embeddings;
	}
	for (size_t d = kept; d < sample->n_documents; d++)
		free_document(heap, &sample->documents[d]);
	sample->n_documents = kept;
	wete_end_renumbering(heap, &renumbering);
	wete_lexicon_free(heap, &sample->forms);
	sample->forms.strings = forms;
	wete_lexicon_index(heap, &sample->forms);
	sample->settled_forms = forms.count;
	wete_settle_syllabus(heap, &sample->syllabus);
	wete_index_documents(sample);
}

bool
wete_absorbs(wete_sample *sample, const wete_document *document)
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
	wete_heap apart = *sample->heap;

	apart.region = sample->token_region;
	to->length = from.length;
	to->tokens = copy_of(&apart, from.tokens, from.length, sizeof(uint32_t));
	sample->heap->used = apart.used;
	to->numbers = from.numbers;
	to->layout =
		(wete_layout){from.layout.n, copy_of(sample->heap, from.layout.changes,
											 from.layout.n, sizeof(uint32_t))};
	sample->n_tokens += from.length;
	sample->n_changes += from.layout.n;
}

wete_document *
wete_append_document(wete_sample *sample, wete_document document)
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
		wete_index_documents(sample);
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
	wete_index_documents(sample);
}

/*
 * Cutting a sample means sorting it.  So it may overflow by a quarter first,
 * which spreads that cost over many rows.  Only settling frees the forms that
 * no document uses any more, so it is done whenever they could be half of all.
 */
bool
wete_keep_bounded(wete_sample *sample)
{
	wete_contents held = {sample->n_documents,
						  sample->n_tokens + sample->n_changes,
						  sample->n_embeddings, &sample->forms.strings};

	if (!wete_overflows(sample, held, 1.25))
		return false;
	if (4 * held.documents > 5 * sample->facts.max_documents &&
		held.forms->count <= 2 * sample->settled_forms)
		cut_by_count(sample);
	else
		wete_cut_sample(sample);
	return true;
}

wete_document *
wete_take_fuller(wete_sample *sample, const wete_document *other)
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
