/*
 * corpus_type.c
 *		The type "wete_corpus": input and output.
 */
#include "pg/wete.h"

#include "pg/stored.h"

static char *
summarise(const void *value)
{
	const wete_sample *sample = value;

	return psprintf("%zu documents from " UINT64_FORMAT " rows",
					sample->n_documents, (uint64) sample->facts.rows_seen);
}

static void
start(void *value)
{
	wete_sample *sample = value;

	sample->heap = palloc(sizeof(wete_heap));
	*sample->heap = *WETE_CURRENT_HEAP;
}

static const wete_type type = {&wete_sample_format, sizeof(wete_sample),
							   summarise, .start = start};

WETE_TYPE_FUNCTIONS(wete_sql_corpus, &type);
