/*
 * corpus.c
 *		The type "wete_corpus": input and output.
 */
#include "pg/wete.h"

#include "pg/types/stored.h"
#include "sample/sample.h"

static char *
summarise(bytea *stored)
{
	wete_heap heap = {.region = CurrentMemoryContext};
	wete_sample sample = {.heap = &heap};

	wete_load(&wete_sample_format, &sample, stored);
	return psprintf("%zu documents from " UINT64_FORMAT " rows",
					sample.n_documents, (uint64) sample.facts.rows_seen);
}

WETE_TYPE_FUNCTIONS(wete_sql_corpus, &wete_sample_format, summarise);
