/*
 * session.c
 *		The transactions, locks and rights of one call of a procedure.
 */
#include "pg/wete.h"

#include "access/xact.h"
#include "catalog/namespace.h"
#include "catalog/pg_inherits.h"
#include "commands/tablecmds.h"
#include "executor/spi.h"
#include "nodes/parsenodes.h"
#include "storage/lmgr.h"
#include "storage/lock.h"
#include "tcop/utility.h"
#include "utils/acl.h"
#include "utils/guc.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "pg/attach/session.h"
#include "pg/runtime/progress.h"

/*
 * A query is stopped, so that its work can be committed, after this long.  Less
 * would add commits, and more is what a cancel loses.  One that is slow to
 * start runs on until starting it again would add only a fifth to the time.
 */
#define QUERY_MILLISECONDS 500
#define STARTS_PER_QUERY 5

/*
 * Locks that only these procedures take.  Like any other, they go with an
 * error. Every call waits for the second.  All but wete_sync() take the first
 * as well, and fail if they cannot.
 */
enum
{
	EXCLUSIVE_CALL = 1,
	ANY_CALL
};

static LOCKTAG
lock_for(Oid relation, int which)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, MyDatabaseId, RelationRelationId, relation, which);
	return tag;
}

static void
check_relation(Oid relation)
{
	char kind = get_rel_relkind(relation);
	char *name = wete_relation_name(relation);

	if (!has_privs_of_role(GetUserId(), wete_owner_of(relation)))
		ereport(ERROR,
				(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				 errmsg("must be owner of table %s", get_rel_name(relation)),
				 errhint("Make the call as its owner.")));
	if ((kind != RELKIND_RELATION && kind != RELKIND_PARTITIONED_TABLE &&
		 kind != RELKIND_VIEW && kind != RELKIND_MATVIEW &&
		 kind != RELKIND_FOREIGN_TABLE) ||
		get_rel_persistence(relation) == RELPERSISTENCE_TEMP)
		ereport(ERROR,
				(errcode(ERRCODE_WRONG_OBJECT_TYPE),
				 errmsg("%s is not a permanent table or view", name),
				 errhint("Tag its rows in a query, with wete_topic().")));
}

/*
 * When a table has changed hands, its objects follow, if the caller has the
 * rights of both owners.  Only those of the settings' owner are touched, since
 * settings can name anything.
 */
static void
follow_owner(wete_attachment *self)
{
	Oid owner = wete_owner_of(self->relation);
	ListCell *each;

	if (self->owner == owner || !has_privs_of_role(GetUserId(), self->owner))
		return;
	foreach (each, wete_objects_of(self))
		if (wete_owner_of(lfirst_oid(each)) == self->owner)
		{
			ATExecChangeOwner(lfirst_oid(each), owner, false,
							  AccessExclusiveLock);
			CommandCounterIncrement();
		}
	ereport(NOTICE,
			(errmsg("the tags and models of \"%s\" now belong to its owner",
					get_rel_name(self->relation))));
	self->owner = owner;
}

static void
commit(const wete_session *self)
{
	if (!self->can_commit)
		return;
	SPI_commit();
	SPI_start_transaction();
	set_config_option("transaction_isolation", "read committed", PGC_USERSET,
					  PGC_S_SESSION, GUC_ACTION_LOCAL, true, 0, false);
}

void
wete_begin_session(wete_session *self, FunctionCallInfo fcinfo,
				   bool is_exclusive)
{
	Oid relation = PG_GETARG_OID(0);
	Oid function = wete_trigger_function(fcinfo->flinfo->fn_oid);

	if (PG_ARGISNULL(0))
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
						errmsg("relation must not be NULL"),
						errhint("Give the name of a table.")));
	PreventCommandIfReadOnly(
		psprintf("%s()", get_func_name(fcinfo->flinfo->fn_oid)));
	check_relation(relation);
	*self = (wete_session){
		.is_exclusive = is_exclusive,
		.can_commit = fcinfo->context != NULL &&
					  IsA(fcinfo->context, CallContext) &&
					  !castNode(CallContext, fcinfo->context)->atomic &&
					  !IsSubTransaction()};
	SPI_connect_ext(self->can_commit ? SPI_OPT_NONATOMIC : 0);
	self->context = CurrentMemoryContext;
	self->path = pstrdup(namespace_search_path);
	if (is_exclusive &&
		LockAcquire((LOCKTAG[]){lock_for(relation, EXCLUSIVE_CALL)},
					ExclusiveLock, self->can_commit,
					true) == LOCKACQUIRE_NOT_AVAIL)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_IN_USE),
						errmsg("table \"%s\" is being attached or refreshed by "
							   "another session",
							   get_rel_name(relation)),
						errhint("Try again when that has finished. The view "
								"wete_progress shows how far it is.")));
	wete_begin_progress(self->context);
	wete_progress(WETE_PHASE_WAITING, 0, 0);
	LockAcquire((LOCKTAG[]){lock_for(relation, ANY_CALL)}, ExclusiveLock,
				self->can_commit, false);
	LockRelationOid(relation, AccessShareLock);
	AcceptInvalidationMessages();
	check_relation(relation);

	self->is_attached = wete_find_attachment(relation, function, &self->found);
	if (self->is_attached && self->found.relation != relation)
		ereport(ERROR, (errcode(ERRCODE_WRONG_OBJECT_TYPE),
						errmsg("\"%s\" is a partition of an attached table",
							   get_rel_name(relation)),
						errhint("Name that table instead.")));
	if (self->is_attached)
		follow_owner(&self->found);
	else
		self->found = (wete_attachment){.function = function,
										.relation = relation,
										.owner = wete_owner_of(relation)};
	self->attachment = self->found;
}

void
wete_end_session(const wete_session *self)
{
	for (int which = self->is_exclusive ? EXCLUSIVE_CALL : ANY_CALL;
		 self->can_commit && which <= ANY_CALL; which++)
		LockRelease((LOCKTAG[]){lock_for(self->attachment.relation, which)},
					ExclusiveLock, true);
	SPI_finish();
}

void
wete_begin_step(wete_session *self)
{
	const wete_attachment *attachment = &self->attachment;
	const char *problem;

	self->scratch = AllocSetContextCreate(self->context, "wete step",
										  ALLOCSET_DEFAULT_SIZES);
	MemoryContextSwitchTo(self->scratch);
	LockRelationOid(attachment->relation, AccessShareLock);
	check_relation(attachment->relation);
	(void) GetTransactionSnapshot();
	CommandCounterIncrement();
	PushCopiedSnapshot(GetLatestSnapshot());
	problem = wete_problem_of_owner(attachment);
	if (problem != NULL)
		ereport(ERROR, (errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
						errmsg("the owner of \"%s\" cannot use its tags",
							   get_rel_name(attachment->relation)),
						errhint("%s", problem)));
	self->before = wete_act_as(attachment->owner, true);
}

void
wete_end_step(wete_session *self)
{
	wete_stop_acting(self->before);
	PopActiveSnapshot();
	MemoryContextSwitchTo(self->context);
	MemoryContextDelete(self->scratch);
	CommandCounterIncrement();
	commit(self);
}

void
wete_require_no_flaw(const wete_attachment *attachment, const char *flaw)
{
	if (flaw != NULL)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
						errmsg("cannot use the tags and models of \"%s\"",
							   get_rel_name(attachment->relation)),
						errdetail("%s", flaw),
						errhint("%s", wete_advice_on_flaw(attachment))));
}

wete_tagger *
wete_session_tagger(wete_session *self, LOCKMODE mode)
{
	wete_tagger *tagger = palloc(sizeof(wete_tagger));
	const char *flaw = wete_begin_tagger(tagger, &self->attachment);

	if (flaw == NULL && self->has_types &&
		memcmp(self->types, tagger->types, sizeof(self->types)) != 0)
		flaw = "The type of a column has changed during this call.";
	if (flaw == NULL && mode != NoLock)
		flaw = wete_open_sides(tagger, mode);
	wete_require_no_flaw(&self->attachment, flaw);
	memcpy(self->types, tagger->types, sizeof(self->types));
	self->has_types = true;
	tagger->tags.is_final = tagger->models.is_final = true;
	return tagger;
}

/*
 * A lock that is queued holds up every later writer.  So this first waits,
 * without queueing, for the transactions that are open now, since any long one
 * is likely to be among them.  Before that it takes the lock that makes
 * autovacuum give way.
 */
void
wete_lock_relation(const wete_session *self, LOCKMODE mode)
{
	Oid relation = self->attachment.relation;
	List *locks = NIL;
	ListCell *each;

	if (mode == NoLock)
		return;
	wete_progress(WETE_PHASE_WAITING, 0, 0);
	commit(self);
	foreach (each, self->can_commit
					   ? find_all_inheritors(relation, NoLock, NULL)
					   : NIL)
	{
		LOCKTAG *lock = palloc(sizeof(LOCKTAG));

		LockRelationOid(lfirst_oid(each), ShareUpdateExclusiveLock);
		UnlockRelationOid(lfirst_oid(each), ShareUpdateExclusiveLock);
		SET_LOCKTAG_RELATION(*lock, MyDatabaseId, lfirst_oid(each));
		locks = lappend(locks, lock);
	}
	WaitForLockersMultiple(locks, mode, false);
	LockRelationOid(relation, mode);
	find_all_inheritors(relation, mode, NULL);
}

/*
 * Inside the caller's transaction nobody can see a new model, so none may
 * write.
 */
void
wete_wait_for_writers(const wete_session *self)
{
	LOCKTAG tags;

	if (!self->can_commit)
	{
		wete_lock_relation(self,
						   self->attachment.is_manual ? NoLock : ShareLock);
		return;
	}
	commit(self);
	SET_LOCKTAG_RELATION(tags, MyDatabaseId, self->attachment.tags);
	wete_progress(WETE_PHASE_WAITING, 0, 0);
	WaitForLockersMultiple(list_make1(&tags), ShareLock, false);
}

bool
wete_has_run_long(TimestampTz start, TimestampTz first_row)
{
	return GetCurrentTimestamp() - start >
		   Max(QUERY_MILLISECONDS * 1000,
			   STARTS_PER_QUERY * (first_row - start));
}
