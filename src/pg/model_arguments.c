/*
 * model_arguments.c
 *		Models that must outlast the next use of the cache.
 */
#include "pg/wete.h"

#include "pg/sampling.h"

/* The stored form of an argument, copied into a context. */
bytea *
wete_keep_model_arg(FunctionCallInfo fcinfo, int n, MemoryContext context)
{
	MemoryContext caller;
	bytea *stored;

	if (PG_ARGISNULL(n))
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
						errmsg("model must not be NULL"),
						errhint("Pass a model that wete_train() returned.")));
	caller = MemoryContextSwitchTo(context);
	stored = PG_GETARG_BYTEA_P_COPY(n);
	MemoryContextSwitchTo(caller);
	return stored;
}

/* Raise an error unless a row of an aggregate has the first row's model. */
void
wete_check_model_arg(FunctionCallInfo fcinfo, int n, const bytea *kept)
{
	size_t size = sizeof(wete_archive_header);
	bytea *header =
		PG_ARGISNULL(n) ? NULL : PG_GETARG_BYTEA_P_SLICE(n, 0, size);

	if (header == NULL || VARSIZE(header) != VARHDRSZ + size ||
		memcmp(VARDATA(header), VARDATA(kept), size) != 0)
		wete_rows_differ("model");
}
