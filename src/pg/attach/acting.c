/*
 * acting.c
 *		Running SQL on behalf of a table's owner.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "access/xact.h"
#include "catalog/pg_namespace.h"
#include "catalog/pg_operator.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

#include "pg/attach/attach.h"

char *
wete_safe_path(const wete_attachment *self)
{
	StringInfo path = makeStringInfo();

	appendStringInfoString(path, "pg_catalog");
	for (int i = 0; i < self->n_keys; i++)
	{
		HeapTuple equals = SearchSysCache1(
			OPEROID, ObjectIdGetDatum(
						 lookup_type_cache(self->key_types[i], TYPECACHE_EQ_OPR)
							 ->eq_opr));
		Oid schema;

		if (!HeapTupleIsValid(equals))
			continue;
		schema = ((Form_pg_operator) GETSTRUCT(equals))->oprnamespace;
		ReleaseSysCache(equals);
		if (schema != PG_CATALOG_NAMESPACE)
			appendStringInfo(path, ", %s",
							 quote_identifier(get_namespace_name(schema)));
	}
	appendStringInfoString(path, ", pg_temp");
	return path->data;
}

void
wete_set_for_now(const char *name, const char *value)
{
	set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE,
					  true, 0, false);
}

/*
 * An owner could turn its own row security off, so it is not forced on it here.
 */
wete_guise
wete_act_as(Oid role, const char *path)
{
	wete_guise before;

	GetUserIdAndSecContext(&before.user, &before.security);
	SetUserIdAndSecContext(
		role, before.security | SECURITY_LOCAL_USERID_CHANGE |
				  SECURITY_RESTRICTED_OPERATION | SECURITY_NOFORCE_RLS);
	before.nesting = NewGUCNestLevel();
	if (path != NULL)
		wete_set_for_now("search_path", path);
	return before;
}

void
wete_stop_acting(wete_guise before)
{
	AtEOXact_GUC(false, before.nesting);
	SetUserIdAndSecContext(before.user, before.security);
}

bool
wete_attempt(void (*work)(void *), void *arg, bool (*is_borne)(int sqlstate))
{
	MemoryContext context = CurrentMemoryContext;
	ResourceOwner owner = CurrentResourceOwner;
	ErrorData *volatile error = NULL;
	bool succeeded;

	BeginInternalSubTransaction(NULL);
	MemoryContextSwitchTo(context);
	PG_TRY();
	{
		work(arg);
		ReleaseCurrentSubTransaction();
	}
	PG_CATCH();
	{
		MemoryContextSwitchTo(context);
		error = CopyErrorData();
		FlushErrorState();
		RollbackAndReleaseCurrentSubTransaction();
	}
	PG_END_TRY();
	MemoryContextSwitchTo(context);
	CurrentResourceOwner = owner;
	succeeded = error == NULL;
	if (!succeeded && !is_borne(error->sqlerrcode))
		ReThrowError(error);
	return succeeded;
}

void
wete_run_plan(SPIPlanPtr plan, Datum *values, const char *nulls)
{
	int status = SPI_execute_snapshot(plan, values, nulls, GetLatestSnapshot(),
									  InvalidSnapshot, false, true, 0);

	if (status < 0)
		elog(ERROR, "SPI_execute_snapshot failed: %s",
			 SPI_result_code_string(status));
}

void
wete_run_query(const char *query, int n, Oid *types, Datum *values)
{
	SPIPlanPtr plan =
		SPI_prepare_cursor(query, n, types, CURSOR_OPT_PARALLEL_OK);

	wete_run_plan(plan, values, NULL);
	SPI_freeplan(plan);
}

Datum
wete_result(int column)
{
	bool is_null = true;
	Datum value = SPI_processed > 0
					  ? SPI_getbinval(SPI_tuptable->vals[0],
									  SPI_tuptable->tupdesc, column, &is_null)
					  : 0;

	return is_null ? 0 : value;
}
