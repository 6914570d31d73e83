/*
 * session.h
 *		One call of a procedure, and the work that such calls share.
 */
#ifndef WETE_SESSION_H
#define WETE_SESSION_H

#include "lib/rbtree.h"

#include "pg/aggregates/aggregate.h"
#include "pg/attach/neighbours.h"
#include "pg/attach/tagger.h"

/* The rows that have one model: all of them, unless "per" divides them. */
typedef struct wete_tenant
{
	RBTNode node;
	NullableDatum value;
	uint64 n_texts;
	uint64 n_pins;
	uint64 digest;		/* of all that a training would read */
	TimestampTz newest; /* the latest "at" */
	TimestampTz oldest_recent;
	bool is_due; /* for a training */
} wete_tenant;

typedef struct wete_survey
{
	RBTree *tenants;
	const wete_tagger *tagger; /* whose order that has; set for each use */
	uint64 n_rows;
	uint64 *n_of_length; /* the rows with each length of embedding */
	size_t dimensions;	 /* the commonest of those */
} wete_survey;

typedef struct wete_session
{
	wete_attachment attachment; /* as this call would have it */
	wete_attachment found;		/* as it was, if it was attached */
	bool is_attached;
	bool takes_up_tags; /* that an earlier attachment left */
	bool is_exclusive;	/* it is no wete_sync() */
	bool can_commit;
	const char *path; /* the caller's search path */
	MemoryContext context;
	wete_survey *survey; /* once it has been made */

	/* The types that values kept from one step to the next have. */
	bool has_types;
	Oid types[WETE_PARTS];

	/* During a step. */
	MemoryContext scratch;
	wete_guise before;
} wete_session;

/* What a call asks for. */
typedef struct wete_request
{
	int64 digest;	/* the same for the same call */
	int32 topics;	/* or 0 */
	Jsonb *options; /* for a training */
	enum
	{
		WETE_KEEP_BY_DATA,
		WETE_KEEP_ALL,
		WETE_KEEP_NONE
	} keep;
	NullableDatum tenant;	  /* the only one; or NULL */
	bool is_first_only;		  /* only train what has no model */
	bool upgrades;			  /* give release 1.1's objects the new columns */
	Oid schema;				  /* for the objects; or InvalidOid */
	const TimestampTz *since; /* or NULL */
} wete_request;

/* session.c */

/* Check the caller's rights, keep other calls away, and find the attachment. */
extern void wete_begin_session(wete_session *self, FunctionCallInfo fcinfo,
							   bool is_exclusive);
extern void wete_end_session(const wete_session *self);

/*
 * A step runs as the relation's owner, and sees all that has been committed.
 * What it allocates is freed at its end, which commits if the caller allows.
 */
extern void wete_begin_step(wete_session *self);
extern void wete_end_step(wete_session *self);

/* In a step.  With NoLock, the side tables are not opened. */
extern wete_tagger *wete_session_tagger(wete_session *self, LOCKMODE mode);

/* Raise an error, if there is a flaw. */
extern void wete_require_no_flaw(const wete_attachment *attachment,
								 const char *flaw);

/* Between steps: lock the relation and its children for the next one. */
extern void wete_lock_relation(const wete_session *self, LOCKMODE mode);

/* Between steps: from here on, every writer tags with the newest model. */
extern void wete_wait_for_writers(const wete_session *self);

/*
 * Whether it is time to stop a query that began then, and had its first row
 * then.
 */
extern bool wete_has_run_long(TimestampTz start, TimestampTz first_row);

/* naming.c.  A suffix is "tags", "models" or "topics". */

/* The qualified name that an object should have; and whatever has it, or 0. */
extern char *wete_name_of_object(const wete_attachment *self, Oid schema,
								 const char *suffix);
extern Oid wete_object_named(const wete_attachment *self, Oid schema,
							 const char *suffix);

extern Oid wete_other_user_of(const wete_attachment *self, Oid table);
extern Oid wete_find_topics_view(const wete_attachment *self);

/* The settings, tags, models and view of topics; those that there are. */
extern List *wete_objects_of(const wete_attachment *self);

/* The tags that have the relation's name, if wete made them for it. */
extern Oid wete_tags_by_name(const wete_attachment *self);

/* Whether the tags have the columns of release 1.1. */
extern bool wete_has_old_columns(const wete_attachment *self);

extern char wete_persistence_of_tags(const wete_attachment *self);

/* objects.c: each runs in a step */

/* Take up the tags and models that an earlier attachment left. */
extern void wete_find_objects(wete_session *self, const wete_request *request);

/* Make, move or alter the objects, until they are as the attachment says. */
extern void wete_arrange_objects(wete_session *self,
								 const wete_request *request);

/* topics.c */

/* The query of the view of topics. */
extern char *wete_topics_query(const wete_tagger *tagger);

/* rekey.c */

/* Give the tags the attachment's key.  "found" is as it was, or NULL. */
extern void wete_fit_key(const wete_attachment *self,
						 const wete_attachment *found);

/* guards.c */

typedef struct wete_need
{
	LOCKMODE lock;		 /* on the relation, to arrange the triggers */
	const char *problem; /* the first; or NULL */
} wete_need;

/* Compare the triggers with those that there should be, and maybe mend them. */
extern wete_need wete_arrange_triggers(const wete_attachment *self, bool mends);

/* Drop all of wete's triggers on some tables. */
extern void wete_drop_triggers(const List *tables, Oid function);

/* Why triggers could miss a write to the relation; or NULL. */
extern const char *wete_why_no_triggers(const wete_attachment *self);

/* problems.c */

/* Note the state of the catalogs, from which a later change can be told. */
extern void wete_stamp(const wete_attachment *self, wete_record *record);

/*
 * Why the tags may be wrong, and what to do; or NULL.  Locks the side tables.
 */
extern const char *wete_problem_of(const wete_attachment *self);

/* Only of the owner's rights. */
extern const char *wete_problem_of_owner(const wete_attachment *self);

/* Only of what would make them wrong from now on. */
extern const char *wete_lasting_problem(const wete_attachment *self);

/* What to do about a flaw that a tagger found. */
extern const char *wete_advice_on_flaw(const wete_attachment *self);

/* The same for a relation that is not attached, but shows signs of it. */
extern const char *wete_problem_of_lost(Oid relation, Oid function);

extern void wete_refuse_unattached(Oid relation, Oid function)
	__attribute__((noreturn));

/* Every relation that is attached, or that was and has not been detached. */
extern List *wete_relations_with_traces(Oid function);

/* Take the relation's primary key, if that is due.  Returns whether it was. */
extern bool wete_follow_primary_key(wete_attachment *self);

/* arguments.c */

/* In a step: take what wete_attach() was given. */
extern void wete_apply_arguments(wete_session *self, wete_request *request,
								 FunctionCallInfo fcinfo);

/* A tenant, from its text.  It is NULL if it is not given, nor needed. */
extern NullableDatum wete_tenant_arg(const wete_tagger *tagger,
									 FunctionCallInfo fcinfo, int n,
									 bool is_needed);

/* Until ALTER EXTENSION UPDATE, the later arguments are not there. */
static inline bool
wete_is_given(FunctionCallInfo fcinfo, int n)
{
	return n < PG_NARGS() && !PG_ARGISNULL(n);
}

/* survey.c */

/* Between steps: read all the rows once, unless that has been done. */
extern void wete_survey_relation(wete_session *self);

/* tenants.c */

extern wete_survey *wete_create_survey(void);

/* Add some rows of one tenant, whose embeddings have one length. */
extern void wete_count_rows(wete_survey *self, NullableDatum value,
							wete_tenant sums, uint64 n_rows, size_t dimensions);

/* NULL if it had no rows. */
extern wete_tenant *wete_find_tenant(wete_survey *self,
									 const wete_tagger *tagger,
									 NullableDatum value);

extern bool wete_is_recent(const wete_tenant *tenant, const wete_parts *row);

/* training.c */

/*
 * Train whatever the request calls for, and add the versions.  If there is no
 * table of models yet, return the one model instead, or else 0.
 */
extern Datum wete_train_relation(wete_session *self,
								 const wete_request *request);

/* In a step: raise any error that the options of a first training would. */
extern void wete_check_training(const wete_session *self,
								const wete_request *request);

extern Jsonb *wete_without_option(const Jsonb *options, const char *key);

/* history.c */

typedef struct wete_new_model
{
	NullableDatum tenant;
	Datum model;
	int64 digest;	   /* of the rows that it was trained on */
	bool is_retrained; /* from the newest version */
	bool has_relearned_unasked;
	bool is_from_elsewhere; /* the caller gave it */
	bool has_no_pins;		/* as far as is known */
} wete_new_model;

/* In a step: make a model the newest version, and note that a sweep is due. */
extern void wete_add_version(wete_session *self, wete_tagger *tagger,
							 const wete_request *request, wete_new_model added);

/* The highest id that any of a tenant's versions has given. */
extern int32 wete_last_id_given(wete_tagger *tagger, NullableDatum tenant);

/* shards.c: all but the last run in a step */

extern void wete_distribute_tags(const wete_attachment *self,
								 AttrNumber column);
extern void wete_survey_shards(wete_survey *survey, const wete_tagger *tagger);
extern void wete_sample_shards(const wete_tagger *tagger,
							   const wete_survey *survey,
							   const wete_tenant *tenant, wete_group *group);
extern List *wete_topics_pinned_in_shards(const wete_tagger *tagger,
										  NullableDatum tenant);
extern void wete_sweep_shards(wete_session *session,
							  const wete_request *request);

/* sweep.c */

/* Bring the tags up to date with the rows and the newest models. */
extern void wete_sweep(wete_session *self, const wete_request *request);

#endif
