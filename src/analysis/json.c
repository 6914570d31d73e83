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

#include "analysis/report.h"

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
wete_json_string(wete_json *json, wete_string string)
{
	wete_check_interrupts();
	wete_json_printf(json, "\"");
	for (int32_t i = 0; i < (int32_t) string.length;)
	{
		UChar32 c;

		U8_NEXT_OR_FFFD(string.data, i, (int32_t) string.length, c);
		if (c > 0xffff)
			wete_json_printf(json, "\\u%04x\\u%04x", U16_LEAD(c), U16_TRAIL(c));
		else if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<')
			wete_json_printf(json, "\\u%04x", (unsigned int) c);
		else
			wete_json_printf(json, "%c", c);
	}
	wete_json_printf(json, "\"");
}
