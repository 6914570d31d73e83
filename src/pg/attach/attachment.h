/*
 * attachment.h
 *		How a relation is attached.  The README beside this file has the design.
 */
#ifndef WETE_ATTACHMENT_H
#define WETE_ATTACHMENT_H

#include "datatype/timestamp.h"

#include "pg/attach/catalog.h"

/* The parts that a relation's columns play.  The key's columns come last. */
typedef enum wete_column_part
{
	WETE_BODY,
	WETE_EMBEDDING,
	WETE_CLASS,
	WETE_PER,
	WETE_AT,
	WETE_KEY,
	WETE_PARTS = WETE_KEY + INDEX_MAX_KEYS
} wete_column_part;

/* As the arguments of wete_attach() call them, up to WETE_KEY. */
extern const char *const wete_part_names[];

/* A request that no call can resume. */
#define WETE_ANY_REQUEST 1

/* What a sweep leaves for the next one, and for wete_attachments. */
typedef struct wete_record
{
	int64 request;	/* the call whose sweep is unfinished, or 0 */
	int64 place;	/* a hash of the key that it has reached, or 0 */
	int64 model;	/* see wete_state_of_models() */
	int64 children; /* partitions and the like, when the last sweep began */
	int64 stamp;	/* see wete_stamp() */
} wete_record;

typedef struct wete_attachment
{
	Oid function; /* wete_trigger() */
	Oid relation;
	Oid settings; /* InvalidOid if it is as release 1.1 left it */
	Oid tags;
	Oid models;
	Oid owner; /* of the settings; the tags and models must have the same */

	AttrNumber columns[WETE_PARTS]; /* 0 for a part that none plays */
	int n_keys;
	bool follows_primary_key;
	bool is_manual;
	Interval recent; /* or all zeros */

	/* For a first training that is yet to come. */
	int32 topics; /* or 0 */
	Jsonb *options;

	wete_record record;
	Oid rule;			/* that of the settings */
	bool has_old_names; /* they show a column under a name that it has lost */
} wete_attachment;

static inline bool
wete_has(const wete_attachment *self, wete_column_part part)
{
	return self->columns[part] != 0;
}

static inline bool
wete_has_recent(const wete_attachment *self)
{
	return self->recent.time != 0 || self->recent.day != 0 ||
		   self->recent.month != 0;
}

/* settings.c */

/* False unless it is a view of settings.  Anyone may have written that. */
extern bool wete_read_settings(Oid view, Oid function, wete_attachment *self);

/* Create the view under this name, or else bring it up to date. */
extern void wete_save_settings(wete_attachment *self, Oid schema,
							   const char *name);

/* attachment.c */

/* The attachment of a relation, or of the table that it is a partition of. */
extern bool wete_find_attachment(Oid relation, Oid function,
								 wete_attachment *self);

/* The one whose tags or models these are, if it has their owner. */
extern bool wete_find_attachment_using(Oid table, Oid function,
									   wete_attachment *self);

/* Whether wete made this table, as "tags" or as "models". */
extern bool wete_is_marked(Oid table, const char *kind);

/* detached.c */

extern void wete_note_detached(const wete_attachment *self, bool is_detached);

/* Given a detached relation, its tags or its models, fill in all three. */
extern bool wete_find_detached(Oid any, wete_attachment *found);

#endif
