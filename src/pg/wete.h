/*
 * wete.h
 *		What the files of the SQL layer share.
 *
 * Include this first.  The core works in UTF-8, and this layer converts.
 */
#ifndef WETE_H
#define WETE_H

#include "postgres.h"

#include "fmgr.h"
#include "funcapi.h"
#include "lib/stringinfo.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"
#include "utils/memutils.h"

#include "base/best.h"
#include "model/infer.h"
#include "train/options.h"

/* Declare an SQL-callable function and open its definition. */
#define WETE_FUNCTION(name) \
	PG_FUNCTION_INFO_V1(name); \
	Datum name(PG_FUNCTION_ARGS)

/* settings.c */

extern int wete_simd_level;

/* The settings, under the administrator's caps. */
extern int wete_thread_budget(void);
extern size_t wete_memory_budget(void);
extern size_t wete_cache_budget(void);

/* A heap with no limit, over the current memory context. */
#define WETE_CURRENT_HEAP (&(wete_heap){.region = CurrentMemoryContext})

/* convert.c: between Datums and the core's types */
extern wete_string wete_to_utf8(const char *data, int length);
extern wete_string wete_text_to_utf8(Datum value);
extern char *wete_from_utf8(wete_string string);
extern Datum wete_text_datum(wete_string string);
extern Datum wete_text_array(Datum *texts, size_t n);
extern Datum wete_float_array(const float *values, size_t n);
extern void *wete_array_data(ArrayType *array);
extern void *wete_copy_varlena(MemoryContext context, const void *value);
extern TupleDesc wete_result_columns(FunctionCallInfo fcinfo);
extern wete_body wete_body_arg(FunctionCallInfo fcinfo, int n);
extern bool wete_arg_is_array(FunctionCallInfo fcinfo, int n);
extern size_t wete_top_arg(FunctionCallInfo fcinfo, int n);
extern void wete_begin_rows(FunctionCallInfo fcinfo);
extern void wete_add_row(FunctionCallInfo fcinfo, Datum *values, bool *nulls);

/* stored.c: values in the core's archive format, as varlenas */
extern bytea *wete_store(const wete_format_spec *format, const void *value);
extern void wete_load(const wete_format_spec *format, void *value,
					  bytea *stored);

/* model_type.c: the result is good until the next use of the cache */
extern wete_scorer *wete_scorer_arg(FunctionCallInfo fcinfo, int n);

static inline wete_model *
wete_model_arg(FunctionCallInfo fcinfo, int n)
{
	return wete_scorer_arg(fcinfo, n)->model;
}

/* memo.c */
extern uint64 wete_digest_options(uint64 digest, const Jsonb *options);
extern bytea *wete_recall(FunctionCallInfo fcinfo, uint64 digest);
extern bytea *wete_remember(FunctionCallInfo fcinfo, uint64 digest,
							bytea *value);

/* model_arguments.c */
extern bytea *wete_keep_model_arg(FunctionCallInfo fcinfo, int n,
								  MemoryContext context);
extern void wete_check_model_arg(FunctionCallInfo fcinfo, int n,
								 const bytea *kept);

/* progress.c */
extern void wete_begin_progress(MemoryContext context);

/* topics.c */
extern size_t wete_topic_index(const wete_model *model, int32 id, bool is_null);
extern Datum wete_word_datum(const wete_model *model, size_t word);
extern Datum wete_words_datum(const wete_model *model, const wete_best *words);
extern void wete_add_topic_rows(FunctionCallInfo fcinfo, wete_best topics);

#endif
