/*
 * report.h
 *		The data of the HTML report, as JSON.  The scripts in page/ draw it.
 */
#ifndef WETE_REPORT_H
#define WETE_REPORT_H

#include "analysis/analysis.h"
#include "report/census.h"

/*
 * json.c: JSON in ASCII with no "<", so safe in a script element in any
 * encoding
 */
typedef struct wete_json
{
	wete_heap *heap;
	char *text;
	size_t length;
} wete_json;

extern void wete_json_printf(wete_json *json, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
extern void wete_json_string(wete_json *json, wete_string string);

/* Write a comma, unless an array or an object has just been opened. */
extern void wete_json_next(wete_json *json);

/* Write the member "counts". */
extern void wete_json_counts(wete_json *json, const uint64_t *counts, size_t n);

/* The longest start of a text that takes at most so many bytes as JSON. */
extern wete_string wete_json_fitting(wete_string text, size_t bytes);

/* marks.c: write an exhibit, with its excerpt as [text, topic or 0] pairs */
extern void wete_write_quote(wete_json *json, wete_scorer *scorer,
							 const wete_exhibit *exhibit);

/*
 * times.c: write the counts by time, and the changes, as members of an object
 */
extern void wete_write_times(wete_json *json, wete_scorer *scorer,
							 const wete_census *census);

/* rows.c: the same for the counts by class, and the map of rows */
extern void wete_write_rows(wete_json *json, wete_scorer *scorer,
							const wete_census *census,
							const wete_point *places);

/* data.c: the whole of it, for a census that is settled */
extern wete_string wete_report_data(wete_heap *heap, wete_scorer *scorer,
									const wete_census *census,
									wete_string title, wete_string link);

#endif
