/*
 * report.h
 *		The data of the HTML report, as JSON.  report/script.js draws it.
 */
#ifndef WETE_REPORT_H
#define WETE_REPORT_H

#include "analysis/analysis.h"

/* JSON in ASCII with no "<", so safe in a script element in any encoding. */
typedef struct wete_json
{
	wete_heap *heap;
	char *text;
	size_t length;
} wete_json;

extern void wete_json_printf(wete_json *json, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
extern void wete_json_string(wete_json *json, wete_string string);

/* Write the start of a text as [text, topic or 0] pairs, after wete_infer(). */
extern void wete_write_passage(wete_json *json, wete_scorer *scorer,
							   wete_string text);

extern wete_string wete_report_data(wete_heap *heap, wete_scorer *scorer,
									const wete_string *documents, size_t n);

#endif
