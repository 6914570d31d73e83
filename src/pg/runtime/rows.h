/*
 * rows.h
 *		Results that are rows.
 */
#ifndef WETE_ROWS_H
#define WETE_ROWS_H

/* For a function that returns one row at a time. */
extern TupleDesc wete_result_columns(FunctionCallInfo fcinfo);

/* For one that returns all its rows at once: start an empty result. */
extern void wete_begin_rows(FunctionCallInfo fcinfo);

/* Add a row, and free its values of variable length.  nulls may be NULL. */
extern void wete_add_row_and_free(FunctionCallInfo fcinfo, Datum *values,
								  bool *nulls);

/* Fill n columns with scores, of which a NaN becomes NULL. */
extern void wete_put_scores(Datum *values, bool *nulls, const double *scores,
							size_t n);

#endif
