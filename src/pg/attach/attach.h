/*
 * attach.h
 *		Tables that tag themselves.  The README beside this file has the design.
 */
#ifndef WETE_ATTACH_H
#define WETE_ATTACH_H

#include "executor/spi.h"
#include "utils/rel.h"

#include "model/infer.h"

/* attachment.c */

typedef struct wete_attachment
{
	Oid function; /* of the triggers */
	Oid table;
	Oid owner;
	bool is_partitioned;
	int n_keys;
	AttrNumber keys[INDEX_MAX_KEYS];
	Oid key_types[INDEX_MAX_KEYS];
	AttrNumber body;
	AttrNumber embedding; /* or 0 */
	Oid tags;
	Oid models;
} wete_attachment;

extern Oid wete_owner_of(Oid relation);

/* Names are quoted, and those of relations qualified. */
extern char *wete_relation_name(Oid relation);
extern char *wete_column_name(Oid relation, AttrNumber column);

/* The table for a FROM clause, without any children by inheritance. */
extern char *wete_rows_of(const wete_attachment *self);

/*
 * The key's columns in the table or its tags, each after a prefix, between
 * commas.
 */
extern char *wete_key_list(const wete_attachment *self, Oid relation,
						   const char *prefix);

/* "$1, $2" for a key of two columns. */
extern char *wete_key_parameters(const wete_attachment *self);

/* An attachment with only the table's own facts filled in. */
extern wete_attachment wete_unattached(Relation table, Oid function);

/* Fill in the rest from the table's triggers.  False if any part is missing. */
extern bool wete_read_attachment(Relation table, wete_attachment *self);

/* These lie in the schema of any other function of wete's. */
extern Oid wete_model_type(Oid function);
extern Oid wete_trigger_function(Oid function);

/*
 * The query; and the model that it found, or 0.  That is a pointer to the
 * stored value, made in the context.
 */
extern char *wete_newest_model_query(const wete_attachment *self);
extern Datum wete_model_found(const wete_attachment *self,
							  MemoryContext context);

/* acting.c */

typedef struct wete_guise
{
	Oid user;
	int security;
	int nesting; /* of settings */
} wete_guise;

/*
 * A search path that has only the operators of the key, and PostgreSQL's own.
 */
extern char *wete_safe_path(const wete_attachment *self);

/*
 * Act as a role until told to stop, or until an error.  With no path, keep the
 * caller's.
 */
extern wete_guise wete_act_as(Oid role, const char *path);
extern void wete_stop_acting(wete_guise before);
extern void wete_set_for_now(const char *name, const char *value);

/*
 * Do some work in a subtransaction.  If it fails in a way that is borne, undo
 * it and return false.
 */
extern bool wete_attempt(void (*work)(void *), void *arg,
						 bool (*is_borne)(int sqlstate));

/* Run a plan or a query, seeing all that has been committed. */
extern void wete_run_plan(SPIPlanPtr plan, Datum *values, const char *nulls);
extern void wete_run_query(const char *query, int n, Oid *types, Datum *values);

static inline void
wete_run_command(const char *command)
{
	wete_run_query(command, 0, NULL, NULL);
}

/*
 * A column of the last query's first row, which lasts as long as its result; or
 * 0 for none or NULL.
 */
extern Datum wete_result(int column);

/* tag.c */

typedef struct wete_tag
{
	Datum values[2]; /* the topic and the fit */
	bool nulls[2];
} wete_tag;

extern bool wete_is_text_type(Oid type);
extern bool wete_is_embedding_type(Oid type);

/*
 * The body and the embedding are 0 if NULL, and the type is invalid if there is
 * no such column.
 */
extern wete_tag wete_tag_row(wete_scorer *scorer, Datum body, Datum embedding,
							 Oid embedding_type);

/* session.c */

/* One call of a procedure. */
typedef struct wete_session
{
	wete_attachment attachment;
	const char *schema; /* wete's, quoted */
	Oid model_type;
	bool can_commit;
	MemoryContext context;
} wete_session;

/*
 * Check the caller's rights, and keep other calls off the table.  Returns
 * whether it is attached.
 */
extern bool wete_begin_session(wete_session *self, FunctionCallInfo fcinfo);
extern void wete_end_session(const wete_session *self);

/* Do some work as the owner.  What it allocates is freed. */
extern void wete_step(wete_session *self, void (*work)(wete_session *, void *),
					  void *arg);

/*
 * The same, but rather than wait for a lock and hold writers up, undo the work
 * and return false.
 */
extern bool wete_try_step(wete_session *self,
						  void (*work)(wete_session *, void *), void *arg);

/* Commit, if the caller's transaction allows it. */
extern void wete_commit(const wete_session *self);

/* objects.c: each is a step */
extern void wete_find_objects(wete_session *self, void *unused);
extern void wete_create_objects(wete_session *self, void *unused);
extern void wete_create_triggers(wete_session *self, void *unused);
extern void wete_guard_partitions(wete_session *self, void *unused);
extern void wete_drop_triggers(wete_session *self, void *unused);

/* The check constraint that marks the table of models. */
extern Oid wete_mark_of_models(const wete_attachment *self);

/* versions.c: each is a step, whose argument is a request */

typedef struct wete_request
{
	const char *caller_path;
	const char *topics; /* as SQL */
	bool has_version;
	int32 version;
	Datum options;
	Datum model; /* to be added, once it is known; or 0 */
	const char *digest;
} wete_request;

/* The first leaves the model at 0 if the history has one already. */
extern void wete_train_first(wete_session *self, void *request);
extern void wete_train_next(wete_session *self, void *request);

/* This also plans a sweep. */
extern void wete_add_version(wete_session *self, void *request);

/* sweep.c */

/*
 * Note that every row needs tagging on account of a request, which is any short
 * text.
 */
extern void wete_plan_sweep(const wete_session *self, const char *request);

/* The request whose sweep is unfinished, or NULL. */
extern const char *wete_unfinished_request(const wete_session *self);

/* Go on from the bookmark.  This is no step, as it commits. */
extern void wete_sweep(wete_session *self);

#endif
