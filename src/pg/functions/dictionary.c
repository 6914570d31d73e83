/*
 * dictionary.c
 *		SQL functions of a dictionary.
 */
#include "pg/wete.h"

#include "base/sort.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "pg/types/dictionary.h"

WETE_FUNCTION(wete_sql_atoms)
{
	const wete_dictionary *dictionary = wete_dictionary_arg(fcinfo, 0);
	size_t n = dictionary->facts.dimensions;

	wete_begin_rows(fcinfo);
	for (uint32 a = 0; a < dictionary->facts.n_atoms; a++)
		wete_add_row_and_free(
			fcinfo,
			(Datum[]){UInt32GetDatum(a + 1),
					  wete_float_array(dictionary->atoms + a * n, n),
					  Int64GetDatum(dictionary->usage[a])},
			NULL);
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_sparse_code)
{
	wete_heap heap = wete_call_heap();
	wete_vector vector = wete_vector_arg(&heap, fcinfo, 1);
	wete_sparse_code code;
	double sizes[WETE_MAX_SPARSITY];
	wete_keyed *order;

	wete_dictionary_code(&heap, wete_dictionary_arg(fcinfo, 0), vector, &code);
	for (size_t j = 0; j < code.count; j++)
		sizes[j] = fabs(code.coefficients[j]);
	order = wete_falling_order(&heap, sizes, code.count);

	wete_begin_rows(fcinfo);
	for (size_t j = 0; j < code.count; j++)
		wete_add_row_and_free(
			fcinfo,
			(Datum[]){
				UInt32GetDatum(code.atoms[order[j].index] + 1),
				Float4GetDatum((float) code.coefficients[order[j].index])},
			NULL);
	PG_RETURN_VOID();
}
