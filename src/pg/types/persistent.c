/*
 * persistent.c
 *		The type "wete_persistent": input, output and description.
 */
#include "pg/wete.h"

#include "pg/runtime/cache.h"
#include "pg/types/persistent.h"
#include "pg/types/info.h"
#include "pg/types/stored.h"

static char *
summarise(bytea *stored)
{
	wete_persistent self = {0};

	wete_load(&wete_persistent_format, &self, stored);
	return psprintf("%u topics, %u words; wete_persistent_words() lists them",
					self.facts.n_topics, self.facts.n_words);
}

WETE_TYPE_FUNCTIONS(wete_sql_persistent, &wete_persistent_format, summarise);

static void
decode(wete_heap *heap, void *decoded, struct varlena *bytes)
{
	wete_load(&wete_persistent_format, decoded, bytes);
	wete_persistent_prepare(heap, decoded);
}

const wete_persistent *
wete_persistent_arg(FunctionCallInfo fcinfo, int n)
{
	static const wete_cacheable kind = {
		.size = sizeof(wete_persistent), .is_archive = true, .decode = decode};

	return wete_cached(&kind, fcinfo->flinfo, PG_GETARG_DATUM(n));
}

WETE_FUNCTION(wete_sql_persistent_info)
{
	const wete_persistent *model = wete_persistent_arg(fcinfo, 0);
	const wete_persistent_facts *facts = &model->facts;
	StringInfo json = wete_open_info(&wete_persistent_format, model,
									 facts->rows_seen, facts->rows_used);

	appendStringInfo(json,
					 ", \"topics\": %u, \"topics_asked\": %u, \"words\": %u, "
					 "\"pair_types\": %u, \"pairs_kept\": %g, \"gap\": %g",
					 facts->n_topics, facts->topics_asked, facts->n_words,
					 facts->pair_types, facts->pairs_kept, facts->gap);
	if (facts->gap < WETE_CLEAR_GAP && facts->topics_suggested > 0)
		appendStringInfo(json, ", \"topics_suggested\": %u",
						 facts->topics_suggested);
	wete_append_editions(json, model->editions);
	wete_append_floats(json, "fit", model->fit, facts->n_topics);
	return wete_close_info(json, &model->options);
}
