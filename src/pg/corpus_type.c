/*
 * corpus_type.c
 *		The type "wete_corpus": input and output.
 */
#include "pg/wete.h"

static wete_sample
loaded(bytea *stored)
{
	wete_sample sample = {.heap = WETE_CURRENT_HEAP};

	wete_load(&wete_sample_format, &sample, stored);
	sample.heap = NULL;
	return sample;
}

WETE_FUNCTION(wete_sql_corpus_in)
{
	bytea *stored =
		wete_parse_stored(&wete_sample_format, PG_GETARG_CSTRING(0));

	loaded(stored);
	PG_RETURN_BYTEA_P(stored);
}

WETE_FUNCTION(wete_sql_corpus_recv)
{
	bytea *stored = wete_receive_stored((StringInfo) PG_GETARG_POINTER(0));

	loaded(stored);
	PG_RETURN_BYTEA_P(stored);
}

WETE_FUNCTION(wete_sql_corpus_out)
{
	bytea *stored = PG_GETARG_BYTEA_P(0);
	wete_sample sample = loaded(stored);

	PG_RETURN_CSTRING(wete_print_stored(
		psprintf("%s: %zu documents from " UINT64_FORMAT " rows",
				 wete_sample_format.name, sample.n_documents,
				 (uint64) sample.facts.rows_seen),
		stored));
}
