/*
 * vector_table.c
 *		Reading the table that the "vectors" option names.
 *
 * It is read by an ordinary query, so privileges and row security apply.
 */
#include "pg/wete.h"

#include "access/parallel.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "parser/parse_coerce.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/varlena.h"

#include "base/limits.h"
#include "pg/vector_table.h"

#define ROWS_PER_FETCH 1000
#define POOR_COVERAGE 0.5

/* A model keeps word vectors as half floats. */
#define MAX_ELEMENT 60000

static void
check_column(Oid table, const char *column, Oid type)
{
	AttrNumber number = get_attnum(table, column);
	Oid found = number > 0 ? get_atttype(table, number) : InvalidOid;

	if (!OidIsValid(found) ||
		!can_coerce_type(1, &found, &type, COERCION_EXPLICIT))
		ereport(
			ERROR,
			(errcode(ERRCODE_UNDEFINED_COLUMN),
			 errmsg("\"%s\" has no column \"%s\" that casts to %s",
					get_rel_name(table), column, format_type_be(type)),
			 errhint("Make a view with the columns \"word\" and \"vector\".")));
	if (pg_class_aclcheck(table, GetUserId(), ACL_SELECT) != ACLCHECK_OK &&
		pg_attribute_aclcheck(table, number, GetUserId(), ACL_SELECT) !=
			ACLCHECK_OK)
		ereport(ERROR,
				(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				 errmsg("permission denied for \"%s\"", get_rel_name(table)),
				 errhint("Ask its owner to grant you SELECT.")));
}

Oid
wete_find_vector_table(const char *name)
{
	Oid table = InvalidOid;
	List *parts;

	if (SplitIdentifierString(pstrdup(name), '.', &parts) && parts != NIL &&
		list_length(parts) <= 2)
		table =
			RangeVarGetRelid(makeRangeVarFromNameList(textToQualifiedNameList(
								 cstring_to_text(name))),
							 AccessShareLock, true);
	if (!OidIsValid(table))
		ereport(
			ERROR,
			(errcode(ERRCODE_UNDEFINED_TABLE),
			 errmsg("table of word vectors \"%s\" does not exist", name),
			 errhint(
				 "Load a file into a table first, as in CREATE TABLE glove AS "
				 "SELECT * FROM wete_read_vectors('...').")));
	check_column(table, "word", TEXTOID);
	check_column(table, "vector", FLOAT4ARRAYOID);
	return table;
}

static void
bad_vector(wete_string word, const char *detail)
{
	ereport(ERROR,
			(errcode(ERRCODE_DATA_EXCEPTION),
			 errmsg("invalid vector for the word \"%s\"", wete_from_utf8(word)),
			 errdetail("%s", detail), errhint("Correct or delete that row.")));
}

static void
take_row(wete_pretrained *pretrained, Datum word_datum, Datum vector_datum)
{
	wete_string word = wete_text_to_utf8(word_datum);
	uint32_t term = wete_pretrained_term(pretrained, word);
	size_t expected = pretrained->vectors.dimensions;
	ArrayType *array;
	const float *vector;
	size_t n;

	if (term == WETE_NONE)
		return;
	array = DatumGetArrayTypeP(vector_datum);
	n = ARR_NDIM(array) == 1 ? ARR_DIMS(array)[0] : 0;
	if (n == 0 || n > WETE_MAX_PRETRAINED_DIMENSIONS ||
		array_contains_nulls(array))
		bad_vector(word, psprintf("A vector is a flat array of 1 to %d "
								  "numbers, none of them NULL.",
								  WETE_MAX_PRETRAINED_DIMENSIONS));
	if (expected != 0 && n != expected)
		bad_vector(word, psprintf("It has %zu dimensions, and others have %zu.",
								  n, expected));
	vector = wete_array_data(array);
	for (size_t i = 0; i < n; i++)
		if (!(fabsf(vector[i]) <= MAX_ELEMENT))
			bad_vector(word, psprintf("It holds %g, and the range is %d to %d.",
									  vector[i], -MAX_ELEMENT, MAX_ELEMENT));
	wete_pretrained_offer(pretrained, term, word, vector, n);
}

static void
scan(Oid table, wete_pretrained *pretrained)
{
	char *query = psprintf(
		"SELECT word::pg_catalog.text, vector::pg_catalog.float4[] FROM %s",
		quote_qualified_identifier(get_namespace_name(get_rel_namespace(table)),
								   get_rel_name(table)));
	Portal cursor;

	SPI_connect();
	cursor = SPI_cursor_open_with_args(NULL, query, 0, NULL, NULL, NULL, true,
									   CURSOR_OPT_NO_SCROLL);
	for (bool more = true; more;)
	{
		MemoryContext caller;

		SPI_cursor_fetch(cursor, true, ROWS_PER_FETCH);
		more = SPI_processed == ROWS_PER_FETCH;
		caller = MemoryContextSwitchTo(SPI_tuptable->tuptabcxt);
		for (uint64 i = 0; i < SPI_processed; i++)
		{
			Datum values[2];
			bool nulls[2];

			heap_deform_tuple(SPI_tuptable->vals[i], SPI_tuptable->tupdesc,
							  values, nulls);
			if (!nulls[0] && !nulls[1])
				take_row(pretrained, values[0], values[1]);
		}
		MemoryContextSwitchTo(caller);
		SPI_freetuptable(SPI_tuptable);
	}
	SPI_cursor_close(cursor);
	SPI_finish();
}

wete_pretrained *
wete_read_vector_table(wete_heap *heap, const char *name,
					   const wete_vocabulary *vocabulary)
{
	Oid table = wete_find_vector_table(name);
	wete_pretrained *pretrained = wete_pretrained_create(heap, vocabulary);
	size_t words = vocabulary->glossary.n_terms;

	if (IsParallelWorker() && get_rel_persistence(table) == RELPERSISTENCE_TEMP)
		ereport(
			ERROR,
			(errcode(ERRCODE_INVALID_TRANSACTION_STATE),
			 errmsg("a parallel worker cannot read the temporary table \"%s\"",
					name),
			 errhint("Use a permanent table, or SET "
					 "max_parallel_workers_per_gather = 0.")));
	scan(table, pretrained);
	if ((double) pretrained->n_found < POOR_COVERAGE * (double) words)
		ereport(pretrained->n_found ? WARNING : ERROR,
				(errcode(ERRCODE_DATA_EXCEPTION),
				 errmsg("\"%s\" has vectors for only %zu of the %zu words",
						name, pretrained->n_found, words),
				 errhint("Check that the vectors are for this language, or "
						 "train without them.")));
	return pretrained;
}
