/*
 * catalog.h
 *		What attachments ask of PostgreSQL's catalogs.  Nothing here takes a
 *		lock on a user's relation, or runs a user's code.
 */
#ifndef WETE_CATALOG_H
#define WETE_CATALOG_H

#include "access/stratnum.h"
#include "utils/rel.h"

/* A number that grows whenever this backend hears of a change to a relation. */
extern uint64 wete_generation(void);

/* InvalidOid if the relation does not exist. */
extern Oid wete_owner_of(Oid relation);

/* Names are quoted, and those of relations qualified. */
extern char *wete_relation_name(Oid relation);
extern char *wete_column_name(Oid relation, AttrNumber column);

/* A column's type and collation, as CREATE TABLE takes them. */
extern char *wete_column_type(Oid relation, AttrNumber column);

/* SQL that compares two values of a type, by the operator of its B-tree. */
extern char *wete_comparison(const char *left, StrategyNumber strategy,
							 const char *right, Oid type);

/* These two lie in the schema of any other function of wete's. */
extern Oid wete_model_type(Oid function);
extern Oid wete_trigger_function(Oid function);

/* The objects in a catalog that depend on an object, in one way or (0) any. */
extern List *wete_dependents(Oid catalog, Oid of_catalog, Oid object, char how);

/* Whether a logical subscription fills the table. */
extern bool wete_is_subscribed(Oid table);

/* The views that name a relation. */
extern List *wete_views_naming(Oid relation);

typedef struct wete_trigger
{
	Oid oid;
	Oid relation;
	Oid function;
	NameData name;
	char enabled;
	bool is_clone; /* of a trigger on a partitioned table */
	Oid from;	   /* the table that its FROM clause names */
	Node *when;
	int n_columns; /* of its UPDATE OF clause */
	const int16 *columns;
	int n_arguments;
	const char *arguments; /* each ends with a zero */
} wete_trigger;

/* These give NULL if there is none. */
extern wete_trigger *wete_trigger_with_oid(Oid oid);
extern wete_trigger *wete_trigger_named(Oid relation, const char *name,
										Oid function);

/* The relation in "WHEN ('relation'::regclass IS NOT NULL)", or InvalidOid. */
extern Oid wete_named_by(const wete_trigger *trigger);

/* A unique B-tree over plain columns that are never NULL. */
typedef struct wete_unique_key
{
	Oid index; /* InvalidOid if there is none */
	bool is_deferrable;
	int n;
	AttrNumber columns[INDEX_MAX_KEYS];
} wete_unique_key;

extern wete_unique_key wete_primary_key(Relation table);

/* A key over exactly these columns, in any order. */
extern wete_unique_key wete_key_on(Relation table, int n,
								   const AttrNumber *columns);

#endif
