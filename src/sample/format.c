/*
 * format.c
 *		The stored form of a sample.
 */
#include <string.h>

#include "base/limits.h"
#include "sample/sample.h"

/* No sum of copies over the rows of one query can overflow. */
#define MAX_COPIES ((uint64_t) 1 << 48)

typedef struct stored_document
{
	uint64_t hash;
	uint64_t copies;
	uint64_t length;
} stored_document;

WETE_DISK_LAYOUT(stored_document, 24);

static void
write_documents(const wete_sample *sample, char *documents, uint32_t *tokens)
{
	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];
		stored_document stored = {document->hash, document->copies,
								  document->length};

		wete_poll(d);
		memcpy(documents + d * sizeof(stored), &stored, sizeof(stored));
		if (document->length > 0)
			memcpy(tokens, document->tokens,
				   document->length * sizeof(uint32_t));
		tokens += document->length;
	}
}

static void
read_documents(wete_archive *archive, wete_sample *sample,
			   const char *documents, uint32_t *tokens)
{
	size_t left = sample->n_tokens;
	uint32_t marks = archive->version == 1 ? WETE_ADJACENT : WETE_MARKS;
	size_t longest =
		archive->version == 1 ? WETE_MAX_DOCUMENT_TOKENS : UINT32_MAX;
	bool known_forms = true;

	for (size_t i = 0; i < sample->n_tokens; i++)
		known_forms &= (tokens[i] & ~marks) < sample->forms.strings.count;
	wete_archive_require(archive, "TOKS", known_forms);

	sample->documents =
		WETE_NEW(sample->heap, wete_document, sample->n_documents);
	for (size_t d = 0; d < sample->n_documents; d++)
	{
		stored_document stored;

		wete_poll(d);
		memcpy(&stored, documents + d * sizeof(stored), sizeof(stored));
		wete_archive_require(archive, "DOCS",
							 stored.copies >= 1 &&
								 stored.copies <= MAX_COPIES &&
								 stored.length <= WETE_MIN(left, longest));
		sample->documents[d] =
			(wete_document){.hash = stored.hash,
							.copies = stored.copies,
							.length = (uint32_t) stored.length,
							.tokens = tokens};
		tokens += stored.length;
		left -= stored.length;
	}
	wete_archive_require(archive, "DOCS", left == 0);
}

/* The field of 8 bytes that lies at this offset in each document. */
static void
transfer_column(wete_archive *archive, const char *tag, wete_sample *sample,
				size_t offset)
{
	char *stored =
		wete_archive_space(archive, tag, sample->n_documents, sizeof(uint64_t));

	for (size_t d = 0; stored != NULL && d < sample->n_documents;
		 d++, stored += sizeof(uint64_t))
		if (archive->reading)
			memcpy((char *) &sample->documents[d] + offset, stored,
				   sizeof(uint64_t));
		else
			memcpy(stored, (char *) &sample->documents[d] + offset,
				   sizeof(uint64_t));
}

/* A u32 for each document counts its changes of role; these follow. */
static void
transfer_layouts(wete_archive *archive, wete_sample *sample)
{
	uint32_t *counts = (uint32_t *) wete_archive_space(
		archive, "LAYN", sample->n_documents, sizeof(uint32_t));
	uint32_t *changes;

	sample->laid_out = true;
	for (size_t d = 0; archive->reading && d < sample->n_documents; d++)
		sample->n_changes += counts[d];
	changes = (uint32_t *) wete_archive_space(
		archive, "LAYC", sample->n_changes, sizeof(uint32_t));
	for (size_t d = 0; counts != NULL && d < sample->n_documents; d++)
	{
		wete_layout *layout = &sample->documents[d].layout;

		wete_poll(d);
		if (archive->reading)
			*layout = (wete_layout){counts[d], changes};
		else if ((counts[d] = layout->n) > 0)
			memcpy(changes, layout->changes, layout->n * sizeof(uint32_t));
		changes += layout->n;
	}
}

static void
transfer_lessons(wete_archive *archive, wete_sample *sample)
{
	transfer_column(archive, "LESS", sample, offsetof(wete_document, lesson));
	wete_archive_struct(archive, "LCUT", &sample->embedded.last_hash,
						sizeof(uint64_t));
	wete_transfer_syllabus(archive, sample->heap, &sample->syllabus);
}

/* A byte for each document says whether it has an embedding; these follow. */
static void
transfer_embeddings(wete_archive *archive, wete_sample *sample)
{
	const wete_embedding_facts *facts = &sample->embedded;
	size_t bytes;
	char *has;
	char *values;

	wete_archive_struct(archive, "EFCT", &sample->embedded,
						sizeof(sample->embedded));
	wete_archive_require(
		archive, "EFCT",
		facts->dimensions >= 1 && facts->as_given <= 1 &&
			facts->dimensions <=
				(facts->as_given ? WETE_MAX_DIMENSIONS : WETE_MAX_EMBEDDING));
	bytes = wete_embedding_bytes(sample);
	has = wete_archive_space(archive, "EHAS", sample->n_documents, 1);
	for (size_t d = 0; archive->reading && d < sample->n_documents; d++)
		sample->n_embeddings += has[d] != 0;
	values = wete_archive_space(archive, "EMBD", sample->n_embeddings, bytes);

	for (size_t d = 0; has != NULL && d < sample->n_documents; d++)
	{
		wete_document *document = &sample->documents[d];

		wete_poll(d);
		if (!archive->reading)
			has[d] = (char) (document->embedding != NULL);
		if (!has[d])
			continue;
		if (archive->reading)
			document->embedding = values;
		else
			memcpy(values, document->embedding, bytes);
		values += bytes;
	}
}

static void
transfer(wete_archive *archive, void *value)
{
	wete_sample *sample = value;
	const wete_sample_facts *facts = &sample->facts;
	wete_strings *forms = &sample->forms.strings;
	uint64_t sizes[2] = {sample->n_documents, sample->n_tokens};
	char *documents;
	char *tokens;

	wete_archive_struct(archive, "FACT", &sample->facts, sizeof(sample->facts));
	wete_archive_require(archive, "FACT",
						 facts->max_documents <= WETE_MAX_DOCUMENTS &&
							 facts->rows_seen <= MAX_COPIES &&
							 facts->ready_made <= 1 && facts->any_text <= 1);
	wete_archive_text(archive, "OPTS", &sample->options, 1);

	wete_archive_text(archive, "FORM", forms, WETE_ANY_COUNT);
	for (size_t i = 0; archive->reading && i < forms->count; i++)
		wete_archive_require(
			archive, "FORM",
			wete_string_at(forms, i).length <=
				(facts->ready_made ? WETE_MAX_TOKEN_BYTES : WETE_MAX_WORD));

	wete_archive_struct(archive, "SIZE", sizes, sizeof(sizes));
	sample->n_documents = sizes[0];
	sample->n_tokens = sizes[1];
	documents =
		wete_archive_space(archive, "DOCS", sizes[0], sizeof(stored_document));
	tokens = wete_archive_space(archive, "TOKS", sizes[1], sizeof(uint32_t));
	if (archive->reading)
		read_documents(archive, sample, documents, (uint32_t *) tokens);
	else if (documents != NULL)
		write_documents(sample, documents, (uint32_t *) tokens);

	if (archive->version > 1)
		transfer_column(archive, "NUMS", sample,
						offsetof(wete_document, numbers));
	if (wete_archive_optional(archive, "LAYN", sample->laid_out))
		transfer_layouts(archive, sample);
	if (wete_archive_optional(archive, "LESS",
							  sample->syllabus.entries.strings.count > 0))
		transfer_lessons(archive, sample);
	if (wete_archive_optional(archive, "EFCT", sample->embedded.dimensions > 0))
		transfer_embeddings(archive, sample);
	for (size_t d = 0; archive->reading && d < sample->n_documents; d++)
		wete_archive_require(archive, "DOCS",
							 sample->documents[d].length > 0 ||
								 sample->documents[d].embedding != NULL);
}

/*
 * Version 1 has no room for edition 2's marks and long documents, or for
 * embeddings.
 */
static uint32_t
version_of(const void *value)
{
	const wete_sample *sample = value;

	for (size_t d = 0; d < sample->n_documents; d++)
		if (wete_has_breaks(&sample->documents[d]) ||
			sample->documents[d].length > WETE_MAX_DOCUMENT_TOKENS)
			return 2;
	return sample->embedded.dimensions > 0 ? 2 : 1;
}

const wete_format_spec wete_sample_format = {.name = "wete corpus",
											 .magic = "WETS",
											 .newest = 2,
											 .transfer = transfer,
											 .version_of = version_of};
