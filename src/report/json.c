/*
 * json.c
 *		Writing the report's JSON.
 *
 * PostgreSQL's own writer leaves "</script>" and characters past ASCII as they
 * are, and a page can hold neither safely.
 */
#include <stdarg.h>
#include <stdio.h>

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "report/report.h"

/* For numbers and punctuation, not for users' text. */
void
wete_json_printf(wete_json *json, const char *format, ...)
{
	va_list arguments;

	WETE_GROW(json->heap, json->text, json->length + WETE_MESSAGE_SIZE);
	va_start(arguments, format);
	json->length += (size_t) vsnprintf(json->text + json->length,
									   WETE_MESSAGE_SIZE, format, arguments);
	va_end(arguments);
}

void
wete_json_next(wete_json *json)
{
	if (json->text[json->length - 1] != '[' &&
		json->text[json->length - 1] != '{')
		wete_json_printf(json, ",");
}

void
wete_json_counts(wete_json *json, const uint64_t *counts, size_t n)
{
	wete_json_printf(json, ",\"counts\":[");
	for (size_t k = 0; k < n; k++)
		wete_json_printf(json, "%s%llu", k > 0 ? "," : "",
						 (unsigned long long) counts[k]);
	wete_json_printf(json, "]");
}

static bool
is_plain(UChar32 c)
{
	return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<';
}

void
wete_json_string(wete_json *json, wete_string string)
{
	wete_check_interrupts();
	wete_json_printf(json, "\"");
	for (int32_t i = 0; i < (int32_t) string.length;)
	{
		UChar32 c;

		U8_NEXT_OR_FFFD(string.data, i, (int32_t) string.length, c);
		if (is_plain(c))
			WETE_ITEM(json->heap, json->text, json->length) = (char) c;
		else if (c > 0xffff)
			wete_json_printf(json, "\\u%04x\\u%04x", U16_LEAD(c), U16_TRAIL(c));
		else
			wete_json_printf(json, "\\u%04x", (unsigned int) c);
		json->length += is_plain(c);
	}
	wete_json_printf(json, "\"");
}

wete_string
wete_json_fitting(wete_string text, size_t bytes)
{
	for (int32_t i = 0; i < (int32_t) text.length;)
	{
		size_t start = (size_t) i;
		size_t size;
		UChar32 c;

		U8_NEXT_OR_FFFD(text.data, i, (int32_t) text.length, c);
		size = is_plain(c) ? 1 : 6 * (size_t) U16_LENGTH(c);
		if (size > bytes)
			return (wete_string){text.data, start};
		bytes -= size;
	}
	return text;
}
