/*
 * acting.h
 *		Doing work, and running SQL, on behalf of an attachment's owner.
 */
#ifndef WETE_ACTING_H
#define WETE_ACTING_H

#include "executor/execdesc.h"

/* A search path on which no role but a superuser can have put anything. */
#define WETE_SAFE_PATH "pg_catalog, pg_temp"

typedef struct wete_guise
{
	Oid user;
	int security;
	int nesting; /* of settings */
} wete_guise;

/* Act as a role, on the safe path, until told to stop or until an error. */
extern wete_guise wete_act_as(Oid role, bool is_restricted);
extern void wete_stop_acting(wete_guise before);
extern void wete_set_for_now(const char *name, const char *value);

/*
 * Do some work in a subtransaction.  If it fails in a way that is borne, undo
 * it and return the error.
 */
extern ErrorData *wete_attempt(void (*work)(void *), void *arg,
							   bool (*is_borne)(int sqlstate));

/*
 * A statement and the values of its parameters, which are never NULL at first.
 */
typedef struct wete_statement
{
	char *sql;
	ParamListInfo parameters;
	bool is_reused; /* with other values; or else it is planned for these */
	List *plans;
	bool has_passed_policies; /* if it is unforced */
} wete_statement;

/* Add a parameter, and return its name, such as "$2". */
extern char *wete_parameter(wete_statement *self, Oid type, Datum value);

/*
 * If it is unforced, the role reads its own tables past their row security,
 * even where that is forced.  It could turn that off anyway.
 */
extern void wete_plan_statement(wete_statement *self, bool is_unforced);

/*
 * Run a query in the active snapshot, and show each row to a function until
 * that returns false.  What the function allocates lasts until the next row.
 */
extern void wete_read_query(const wete_statement *self,
							bool (*visit)(TupleTableSlot *row, void *arg),
							void *arg);

/* Start one of a statement's plans in the active snapshot; and end it. */
extern QueryDesc *wete_start_plan(const wete_statement *self, PlannedStmt *plan,
								  DestReceiver *receiver);
extern void wete_run_plan(QueryDesc *query);
extern void wete_end_plan(QueryDesc *query);

/* Run a command such as CREATE TABLE. */
extern void wete_command(const char *format, ...) pg_attribute_printf(1, 2);

#endif
