/*
 * acting.c
 *		Doing work, and running SQL, on behalf of an attachment's owner.
 *
 * Queries do not go through SPI.  It would keep forced row security off while
 * the users' own code runs, and could not leave a trigger out.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "access/xact.h"
#include "catalog/pg_class.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "optimizer/optimizer.h"
#include "parser/analyze.h"
#include "rewrite/rewriteHandler.h"
#include "tcop/tcopprot.h"
#include "utils/acl.h"
#include "utils/guc.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "pg/attach/acting.h"

#if PG_VERSION_NUM < 150000
#define parse_analyze_fixedparams parse_analyze
#endif
#if PG_VERSION_NUM < 180000
#define ExecutorRun(query, direction, count) \
	ExecutorRun(query, direction, count, true)
#endif

/* Enough for the widest key, and every other column of a tag. */
#define MAX_PARAMETERS (INDEX_MAX_KEYS + 8)

void
wete_set_for_now(const char *name, const char *value)
{
	set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE,
					  true, 0, false);
}

wete_guise
wete_act_as(Oid role, bool is_restricted)
{
	wete_guise before;

	GetUserIdAndSecContext(&before.user, &before.security);
	SetUserIdAndSecContext(
		role, before.security | SECURITY_LOCAL_USERID_CHANGE |
				  (is_restricted ? SECURITY_RESTRICTED_OPERATION : 0));
	before.nesting = NewGUCNestLevel();
	wete_set_for_now("search_path", WETE_SAFE_PATH);
	return before;
}

void
wete_stop_acting(wete_guise before)
{
	AtEOXact_GUC(false, before.nesting);
	SetUserIdAndSecContext(before.user, before.security);
}

ErrorData *
wete_attempt(void (*work)(void *), void *arg, bool (*is_borne)(int sqlstate))
{
	MemoryContext context = CurrentMemoryContext;
	ResourceOwner owner = CurrentResourceOwner;
	ErrorData *volatile error = NULL;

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
	if (error != NULL && !is_borne(error->sqlerrcode))
		ReThrowError(error);
	return error;
}

char *
wete_parameter(wete_statement *self, Oid type, Datum value)
{
	if (self->parameters == NULL)
	{
		self->parameters = makeParamList(MAX_PARAMETERS);
		self->parameters->numParams = 0;
	}
	assert(self->parameters->numParams < MAX_PARAMETERS);
	self->parameters->params[self->parameters->numParams++] = (ParamExternData){
		.value = value, .pflags = PARAM_FLAG_CONST, .ptype = type};
	return psprintf("$%d", self->parameters->numParams);
}

static List *
rewrite(const wete_statement *self, bool is_unforced)
{
	int n = self->parameters != NULL ? self->parameters->numParams : 0;
	Oid types[MAX_PARAMETERS];
	Query *query;
	List *rewritten;
	Oid user;
	int security;

	for (int i = 0; i < n; i++)
		types[i] = self->parameters->params[i].ptype;
	query = parse_analyze_fixedparams(linitial(pg_parse_query(self->sql)),
									  self->sql, types, n, NULL);
	GetUserIdAndSecContext(&user, &security);
	SetUserIdAndSecContext(user,
						   security | (is_unforced ? SECURITY_NOFORCE_RLS : 0));
	rewritten = QueryRewrite(query);
	SetUserIdAndSecContext(user, security);
	return rewritten;
}

/*
 * Another role's view could bring in that role's table, whose policies must
 * hold.
 */
static bool
forces_only_own_tables(wete_statement *self, List *queries)
{
	List *relations;
	List *unused;
	ListCell *each;

	extract_query_dependencies((Node *) queries, &relations, &unused,
							   &(bool){false});
	foreach (each, relations)
	{
		HeapTuple tuple =
			SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(lfirst_oid(each)));
		Form_pg_class table = tuple ? (Form_pg_class) GETSTRUCT(tuple) : NULL;

		if (table == NULL || !table->relrowsecurity)
			continue;
		if (has_privs_of_role(GetUserId(), table->relowner))
			self->has_passed_policies = true;
		else if (table->relforcerowsecurity)
			return false;
	}
	return true;
}

void
wete_plan_statement(wete_statement *self, bool is_unforced)
{
	List *queries = rewrite(self, is_unforced);

	if (is_unforced && !forces_only_own_tables(self, queries))
		queries = rewrite(self, false);
	self->plans = pg_plan_queries(queries, self->sql, CURSOR_OPT_FAST_PLAN,
								  self->is_reused ? NULL : self->parameters);
}

QueryDesc *
wete_start_plan(const wete_statement *self, PlannedStmt *plan,
				DestReceiver *receiver)
{
	QueryDesc *query =
		CreateQueryDesc(plan, self->sql, GetActiveSnapshot(), InvalidSnapshot,
						receiver, self->parameters, NULL, 0);

	plan->jitFlags = 0; /* compiling would take longer than running */
	ExecutorStart(query, 0);
	return query;
}

void
wete_run_plan(QueryDesc *query)
{
	ExecutorRun(query, ForwardScanDirection, 0);
}

void
wete_end_plan(QueryDesc *query)
{
	ExecutorFinish(query);
	ExecutorEnd(query);
	FreeQueryDesc(query);
}

typedef struct visitor
{
	DestReceiver receiver;
	bool (*visit)(TupleTableSlot *row, void *arg);
	void *arg;
	MemoryContext scratch;
} visitor;

static bool
receive(TupleTableSlot *row, DestReceiver *receiver)
{
	const visitor *self = (visitor *) receiver;
	MemoryContext executor = MemoryContextSwitchTo(self->scratch);
	bool goes_on;

	slot_getallattrs(row);
	goes_on = self->visit(row, self->arg);
	MemoryContextSwitchTo(executor);
	MemoryContextReset(self->scratch);
	return goes_on;
}

void
wete_read_query(const wete_statement *self,
				bool (*visit)(TupleTableSlot *row, void *arg), void *arg)
{
	visitor reader = {*None_Receiver, visit, arg,
					  AllocSetContextCreate(CurrentMemoryContext, "wete row",
											ALLOCSET_DEFAULT_SIZES)};
	QueryDesc *query;

	reader.receiver.receiveSlot = receive;
	query = wete_start_plan(self, linitial(self->plans), &reader.receiver);
	wete_run_plan(query);
	wete_end_plan(query);
	MemoryContextDelete(reader.scratch);
}

void
wete_command(const char *format, ...)
{
	StringInfo sql = makeStringInfo();

	for (int needed = 1; needed > 0;)
	{
		va_list arguments;

		enlargeStringInfo(sql, needed);
		va_start(arguments, format);
		needed = appendStringInfoVA(sql, format, arguments);
		va_end(arguments);
	}
	SPI_connect();
	if (SPI_execute(sql->data, false, 0) < 0)
		elog(ERROR, "could not run \"%s\"", sql->data);
	SPI_finish();
	CommandCounterIncrement();
}
