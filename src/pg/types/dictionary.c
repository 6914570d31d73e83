/*
 * dictionary.c
 *		The type "wete_dictionary": input, output and description.
 */
#include "pg/wete.h"

#include "pg/runtime/cache.h"
#include "pg/runtime/settings.h"
#include "pg/types/dictionary.h"
#include "pg/types/info.h"
#include "pg/types/stored.h"

static char *
summarise(bytea *stored)
{
	wete_dictionary self = {0};

	wete_load(&wete_dictionary_format, &self, stored);
	return psprintf(
		"%u atoms, %u dimensions, sparsity %u; wete_atoms() lists them",
		self.facts.n_atoms, self.facts.dimensions, self.facts.sparsity);
}

WETE_TYPE_FUNCTIONS(wete_sql_dictionary, &wete_dictionary_format, summarise);

static void
decode(wete_heap *heap, void *decoded, struct varlena *bytes)
{
	wete_load(&wete_dictionary_format, decoded, bytes);
	wete_dictionary_prepare(heap, decoded, wete_session_kernels());
}

const wete_dictionary *
wete_dictionary_arg(FunctionCallInfo fcinfo, int n)
{
	static const wete_cacheable kind = {
		.size = sizeof(wete_dictionary), .is_archive = true, .decode = decode};

	return wete_cached(&kind, fcinfo->flinfo, PG_GETARG_DATUM(n));
}

WETE_FUNCTION(wete_sql_dictionary_info)
{
	const wete_dictionary *dictionary = wete_dictionary_arg(fcinfo, 0);
	const wete_dictionary_facts *facts = &dictionary->facts;
	StringInfo json = wete_open_info(&wete_dictionary_format, dictionary,
									 facts->rows_seen, facts->rows_used);

	appendStringInfo(json,
					 ", \"dimensions\": %u, \"atoms\": %u, \"sparsity\": %u, "
					 "\"rounds\": %u, \"dead_atoms\": %u, \"residual\": %g, "
					 "\"baseline\": %g, \"coherence\": %g, \"change\": %g",
					 facts->dimensions, facts->n_atoms, facts->sparsity,
					 facts->rounds, facts->dead_atoms, facts->residual,
					 facts->baseline, facts->coherence, facts->change);
	appendStringInfo(json, ", \"samples\": " UINT64_FORMAT,
					 (uint64) facts->samples);
	if (facts->centred)
		wete_append_floats(json, "mean", dictionary->mean, facts->dimensions);
	return wete_close_info(json, &dictionary->options);
}
