/*
 * model.h
 *		The type "wete".
 */
#ifndef WETE_TYPES_MODEL_H
#define WETE_TYPES_MODEL_H

#include "analysis/evaluate.h"
#include "pg/runtime/cache.h"

/* These come from the cache, so they are good until its next use. */
extern wete_model *wete_model_arg(FunctionCallInfo fcinfo, int n);
extern wete_scorer *wete_scorer_arg(FunctionCallInfo fcinfo, int n);
extern wete_judge *wete_judge_arg(FunctionCallInfo fcinfo, int n);
extern const wete_strings *wete_names_arg(FunctionCallInfo fcinfo, int n,
										  bool with_joins);

/*
 * The same for a value that is no argument.  For one in a TOAST table, it uses
 * the function's fn_extra.
 */
extern wete_scorer *wete_scorer_of(FmgrInfo *function, Datum model);

/* The same, but good only for wete_score() and wete_fit(). */
extern wete_scorer *wete_light_scorer(FmgrInfo *function, Datum model);

extern wete_identity wete_identify_model(FunctionCallInfo fcinfo, int n);

/* A model of the caller's own, which is not prepared. */
extern wete_model wete_load_model_arg(wete_heap *heap, FunctionCallInfo fcinfo,
									  int n);

/* The min_df, max_df and max_words that chose a model's vocabulary. */
extern wete_cutoffs wete_cutoffs_of(wete_heap *heap, const wete_model *model);

#endif
