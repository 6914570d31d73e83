/*
 * vector_table.c
 *		Reading the table that the "vectors" option names.
 *
 * It is read by an ordinary query, so privileges and row security apply.
 */
#include "pg/wete.h"

#include "access/parallel.h"
#include "access/xact.h"
#include "catalog/pg_class.h"
#include "executor/spi.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "base/limits.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/vector_table.h"

/* A few megabytes of vectors, however large the table. */
#define ROWS_PER_FETCH 1000

/* Vectors for the right language cover most of a vocabulary. */
#define POOR_COVERAGE 0.5

/* A model keeps word vectors as half floats. */
#define MAX_ELEMENT 60000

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

/* An error puts the role and the settings back, as its transaction ends. */
static void
scan_as(Oid role, Oid table, wete_pretrained *pretrained)
{
	int level = NewGUCNestLevel();
	Oid caller;
	int security;

	GetUserIdAndSecContext(&caller, &security);
	SetUserIdAndSecContext(role, security | SECURITY_RESTRICTED_OPERATION);
	(void) set_config_option("search_path", "pg_catalog, pg_temp", PGC_USERSET,
							 PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
	scan(table, pretrained);
	AtEOXact_GUC(false, level);
	SetUserIdAndSecContext(caller, security);
}

static void
explain_error(void *name)
{
	errcontext("reading word vectors from \"%s\"", (const char *) name);
	if (IsInParallelMode() && geterrcode() == ERRCODE_INVALID_TRANSACTION_STATE)
		errhint("Copy the vectors into a plain table, or SET "
				"max_parallel_workers_per_gather = 0.");
}

wete_pretrained *
wete_read_vector_table(wete_heap *heap, wete_vector_source source,
					   const wete_vocabulary *vocabulary)
{
	const char *name = source.name;
	Oid table = source.relation;
	ErrorContextCallback context = {error_context_stack, explain_error,
									(void *) name};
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
	error_context_stack = &context;
	if (source.reader == GetUserId())
		scan(table, pretrained);
	else
		scan_as(source.reader, table, pretrained);
	error_context_stack = context.previous;
	if ((double) pretrained->n_found < POOR_COVERAGE * (double) words)
		ereport(pretrained->n_found ? WARNING : ERROR,
				(errcode(ERRCODE_DATA_EXCEPTION),
				 errmsg("\"%s\" has vectors for only %zu of the %zu words",
						name, pretrained->n_found, words),
				 errhint("Check that the vectors are for this language, or "
						 "train without them.")));
	return pretrained;
}
