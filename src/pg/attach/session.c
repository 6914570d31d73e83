/*
 * session.c
 *		The transactions and locks of one call of a procedure.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "access/relation.h"
#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/parsenodes.h"
#include "pgstat.h"
#include "storage/latch.h"
#include "storage/lock.h"
#include "utils/acl.h"
#include "utils/catcache.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/regproc.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "pg/attach/attach.h"
#include "pg/runtime/progress.h"

/* How long a step waits for a lock, and then before it tries again. */
#define PATIENCE "25ms"
#define PAUSE_MILLISECONDS 50

/*
 * A lock that only these procedures take.  Like any other, it goes with an
 * error.
 */
static LOCKTAG
lock_for(Oid table)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, MyDatabaseId, RelationRelationId, table, 1);
	return tag;
}

static void
check_table(Relation table)
{
	char kind = table->rd_rel->relkind;

	if (!has_privs_of_role(GetUserId(), table->rd_rel->relowner))
		ereport(ERROR, (errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
						errmsg("must be owner of table %s",
							   RelationGetRelationName(table)),
						errhint("Make the call as its owner.")));
	if ((kind != RELKIND_RELATION && kind != RELKIND_PARTITIONED_TABLE) ||
		table->rd_rel->relpersistence == RELPERSISTENCE_TEMP)
		ereport(ERROR,
				(errcode(ERRCODE_WRONG_OBJECT_TYPE),
				 errmsg("\"%s\" is not a permanent table",
						RelationGetRelationName(table)),
				 errhint("Tag its rows in a query, with wete_topic().")));
	for (int i = 0; table->trigdesc != NULL && i < table->trigdesc->numtriggers;
		 i++)
		if (table->trigdesc->triggers[i].tgisclone &&
			strcmp(table->trigdesc->triggers[i].tgname, "wete_tag") == 0)
			ereport(ERROR, (errcode(ERRCODE_WRONG_OBJECT_TYPE),
							errmsg("\"%s\" is a partition of an attached table",
								   RelationGetRelationName(table)),
							errhint("Name that table instead.")));
}

bool
wete_begin_session(wete_session *self, FunctionCallInfo fcinfo)
{
	Relation table;
	bool is_attached;

	if (PG_ARGISNULL(0))
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
						errmsg("relation must not be NULL"),
						errhint("Give the name of a table.")));
	self->can_commit =
		fcinfo->context != NULL && IsA(fcinfo->context, CallContext) &&
		!castNode(CallContext, fcinfo->context)->atomic && !IsSubTransaction();
	SPI_connect_ext(self->can_commit ? SPI_OPT_NONATOMIC : 0);
	self->context = CurrentMemoryContext;
	self->schema = quote_identifier(
		get_namespace_name(get_func_namespace(fcinfo->flinfo->fn_oid)));
	self->model_type = wete_model_type(fcinfo->flinfo->fn_oid);

	table = relation_open(PG_GETARG_OID(0), AccessShareLock);
	check_table(table);

	/* Waiting here could deadlock unseen, as the holder polls for its locks. */
	if (LockAcquire((LOCKTAG[]){lock_for(PG_GETARG_OID(0))}, ExclusiveLock,
					self->can_commit, true) == LOCKACQUIRE_NOT_AVAIL)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_IN_USE),
						errmsg("table \"%s\" is being attached or refreshed by "
							   "another session",
							   RelationGetRelationName(table)),
						errhint("Try again when that has finished. The view "
								"wete_progress shows how far it is.")));
	self->attachment =
		wete_unattached(table, wete_trigger_function(fcinfo->flinfo->fn_oid));
	is_attached = wete_read_attachment(table, &self->attachment);
	relation_close(table, NoLock);
	wete_begin_progress(self->context);
	return is_attached;
}

void
wete_end_session(const wete_session *self)
{
	if (self->can_commit)
		LockRelease((LOCKTAG[]){lock_for(self->attachment.table)},
					ExclusiveLock, true);
	SPI_finish();
}

/*
 * Our SQL names wete's schema, but another role that may create there could add
 * an overload that fits a call better, and it would run as the table's owner.
 */
static void
refuse_overloads(const wete_attachment *self)
{
	static const char *const called[] = {
		"wete_doc",	  "wete_last_id",		  "wete_retrain",
		"wete_tag",	  "wete_topic_name",	  "wete_topics",
		"wete_train", "wete_usable_embedding"};
	Oid schema = get_func_namespace(self->function);
	Oid extension = getExtensionOfObject(ProcedureRelationId, self->function);

	for (size_t i = 0; i < lengthof(called); i++)
	{
		CatCList *found =
			SearchSysCacheList1(PROCNAMEARGSNSP, CStringGetDatum(called[i]));

		for (int j = 0; j < found->n_members; j++)
		{
			Form_pg_proc other =
				(Form_pg_proc) GETSTRUCT(&found->members[j]->tuple);

			if (other->pronamespace == schema &&
				!has_privs_of_role(other->proowner, self->owner) &&
				getExtensionOfObject(ProcedureRelationId, other->oid) !=
					extension)
				ereport(
					ERROR,
					(errcode(ERRCODE_DUPLICATE_FUNCTION),
					 errmsg("function %s could take the place of one of wete's",
							format_procedure(other->oid)),
					 errdetail("It belongs to role \"%s\", and would run as "
							   "the table's owner.",
							   GetUserNameFromId(other->proowner, false)),
					 errhint("Drop it or rename it.")));
		}
		ReleaseSysCacheList(found);
	}
}

/*
 * A sweep keeps a key as text, so the way that values are printed is fixed too.
 */
void
wete_step(wete_session *self, void (*work)(wete_session *, void *), void *arg)
{
	wete_guise before;

	PushActiveSnapshot(GetTransactionSnapshot());
	refuse_overloads(&self->attachment);
	SPI_connect();
	before = wete_act_as(self->attachment.owner, "pg_catalog, pg_temp");
	wete_set_for_now("datestyle", "ISO");
	wete_set_for_now("intervalstyle", "iso_8601");
	wete_set_for_now("extra_float_digits", "3");
	wete_set_for_now("jit", "off");
	work(self, arg);
	wete_stop_acting(before);
	SPI_finish();
	PopActiveSnapshot();
}

typedef struct trial
{
	wete_session *session;
	void (*work)(wete_session *, void *);
	void *arg;
} trial;

static void
step_impatiently(void *arg)
{
	const trial *self = arg;
	int nesting = NewGUCNestLevel();

	wete_set_for_now("lock_timeout", PATIENCE);
	wete_step(self->session, self->work, self->arg);
	AtEOXact_GUC(false, nesting);
}

static bool
is_timeout(int sqlstate)
{
	return sqlstate == ERRCODE_LOCK_NOT_AVAILABLE;
}

/*
 * In the caller's transaction other locks may be held, and polling would hide a
 * deadlock.
 */
bool
wete_try_step(wete_session *self, void (*work)(wete_session *, void *),
			  void *arg)
{
	MemoryContext scratch;
	bool succeeded;

	if (!self->can_commit)
	{
		wete_step(self, work, arg);
		return true;
	}
	scratch =
		AllocSetContextCreate(self->context, "wete step", ALLOCSET_SMALL_SIZES);
	MemoryContextSwitchTo(scratch);
	succeeded =
		wete_attempt(step_impatiently, &(trial){self, work, arg}, is_timeout);
	MemoryContextSwitchTo(self->context);
	MemoryContextDelete(scratch);
	wete_commit(self);
	if (!succeeded)
	{
		wete_progress(WETE_PHASE_WAITING, 0, 0);
		(void) WaitLatch(MyLatch,
						 WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH,
						 PAUSE_MILLISECONDS, PG_WAIT_EXTENSION);
		ResetLatch(MyLatch);
		CHECK_FOR_INTERRUPTS();
	}
	return succeeded;
}

/* A sweep must see what writers commit, whatever the session's default. */
void
wete_commit(const wete_session *self)
{
	if (!self->can_commit)
		return;
	SPI_commit();
	SPI_start_transaction();
	set_config_option("transaction_isolation", "read committed", PGC_USERSET,
					  PGC_S_SESSION, GUC_ACTION_LOCAL, true, 0, false);
}
