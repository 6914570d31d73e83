/*
 * info.c
 *		The JSON that describes a model of any type.
 */
#include "pg/wete.h"

#include "common/shortest_dec.h"

#include "pg/runtime/options.h"
#include "pg/types/info.h"

StringInfo
wete_open_info(const wete_format_spec *format, const void *value,
			   uint64 rows_seen, uint64 rows_used)
{
	StringInfo json = makeStringInfo();

	appendStringInfo(json, "{\"format\": %u, \"bytes\": %zu",
					 wete_archive_version(format, value),
					 wete_archive_write(format, value, NULL));
	appendStringInfo(json,
					 ", \"rows_seen\": " UINT64_FORMAT
					 ", \"rows_used\": " UINT64_FORMAT,
					 rows_seen, rows_used);
	return json;
}

void
wete_append_floats(StringInfo json, const char *key, const float *values,
				   size_t n)
{
	appendStringInfo(json, ", \"%s\": [", key);
	for (size_t i = 0; i < n; i++)
		appendStringInfo(json, "%s%s", i ? ", " : "",
						 float_to_shortest_decimal(values[i]));
	appendStringInfoChar(json, ']');
}

void
wete_append_editions(StringInfo json, wete_editions editions)
{
	if (!editions.implied)
		appendStringInfo(json,
						 ", \"editions\": {\"tokeniser\": %u, \"scoring\": %u}",
						 editions.tokeniser, editions.scoring);
}

/* The options are parsed alone, so that forged ones cannot add a member. */
Datum
wete_close_info(StringInfo json, const wete_strings *options)
{
	Jsonb *parsed = wete_parse_json(options);

	appendStringInfo(
		json, ", \"options\": %s}",
		JsonbToCString(NULL, &parsed->root, (int) VARSIZE(parsed)));
	return DirectFunctionCall1(jsonb_in, CStringGetDatum(json->data));
}
