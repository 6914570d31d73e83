/*
 * report.h
 *		What wete_report_agg() and wete_examples() share.
 */
#ifndef WETE_PG_REPORT_H
#define WETE_PG_REPORT_H

#include "report/exhibits.h"

/* A text or a wete_doc.  A NULL is a row all the same, and has no topic. */
extern wete_report_row wete_report_row_arg(wete_heap *heap,
										   FunctionCallInfo fcinfo, int n);

#endif
