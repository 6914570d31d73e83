/*
 * tagger.h
 *		An attachment that has been checked, and what can then be done with its
 *		rows, models and tags.
 */
#ifndef WETE_TAGGER_H
#define WETE_TAGGER_H

#include "storage/lockdefs.h"

#include "model/infer.h"
#include "pg/attach/attachment.h"
#include "pg/attach/side.h"

/* A row of the relation, by part.  A part that no column plays is NULL. */
typedef struct wete_parts
{
	NullableDatum of[WETE_PARTS];
} wete_parts;

/* The columns of the tags that follow the key. */
enum
{
	WETE_TAG_TENANT, /* under "per", unless it is in the key */
	WETE_TAG_TOPIC,
	WETE_TAG_FIT,
	WETE_TAG_CONFIDENCE, /* these three are absent from release 1.1's tags */
	WETE_TAG_PINNED,
	WETE_TAG_DIGEST,
	WETE_TAG_COLUMNS
};

/* The columns of the models that follow the tenant, if there is one. */
enum
{
	WETE_VERSION_NUMBER,
	WETE_VERSION_TRAINED_AT,
	WETE_VERSION_MODEL,
	WETE_VERSION_KEEPS_BEFORE, /* absent from release 1.1's models */
	WETE_VERSION_DIGEST,	   /* these two only under "per" */
	WETE_VERSION_TAGGED,
	WETE_VERSION_COLUMNS
};

/* A digest has 30 bits for it. */
#define WETE_MAX_VERSION 1000000000

/* A row of the models. */
typedef struct wete_version
{
	int32 number; /* 0 if there is no such row */
	TimestampTz trained_at;
	Datum model; /* as it is stored, so good only in this transaction */
	int64 checksum;
	int32 keeps_before; /* tags that an earlier version gave are kept */
	int64 digest;		/* of the tenant's rows that it was trained on */
	bool is_tagged;		/* the tags agree with it */
} wete_version;

/* What a tag was given for.  Each hash is 0 for a NULL. */
typedef struct wete_digest
{
	int32 version;
	bool is_kept;  /* although its version is no longer an earlier one */
	bool is_stale; /* the embedding is that of an earlier text */
	uint64 text;
	uint32 embedding;
	uint32 class;
	uint32 tenant;
} wete_digest;

typedef struct wete_tag
{
	bool exists;
	int32 topic; /* 0 for none */
	float fit;	 /* these two are NaN for none */
	float confidence;
	bool is_pinned;
	bool has_digest;
	wete_digest digest;
	TransactionId writer; /* of a tag that was read */
} wete_tag;

/* How to read a column of embeddings. */
typedef struct wete_embedding_reader
{
	bool can_read;
	Oid cast;		 /* to real[], if they are no array of numbers */
	int n_arguments; /* of that */
} wete_embedding_reader;

typedef struct wete_tagger
{
	wete_attachment attachment;
	Oid types[WETE_PARTS];
	Oid collations[WETE_PARTS];
	wete_embedding_reader embeddings;
	wete_side tags;
	wete_side models;

	bool is_writer;		   /* it serves another role's write */
	bool is_one_at_a_time; /* it will not come back to a tenant */
	bool has_warned;
	MemoryContext context;

	/* The newest version of the tenant that was asked for last. */
	bool has_version;
	bool has_scored;
	bool has_ids;
	int32 *ids; /* from wete_map_ids(), of the version before it */
	MemoryContext remembered;
	NullableDatum tenant;
	wete_version version;
	FmgrInfo cached; /* where the cache of models keeps its notes */
} wete_tagger;

static inline AttrNumber
wete_tag_column(const wete_tagger *self, int column)
{
	return self->tags.columns[self->tags.n_keys + column];
}

/* False for tags that still have the columns of release 1.1. */
static inline bool
wete_has_digests(const wete_tagger *self)
{
	return wete_tag_column(self, WETE_TAG_DIGEST) != 0;
}

/* tagger.c */

/* Whether a column of this type can play a part. */
extern bool wete_can_play(wete_column_part part, Oid type);

/*
 * Begin with the relation's own columns.  This and the next return NULL, or a
 * sentence on why the tagger cannot be used.
 */
extern const char *wete_begin_tagger(wete_tagger *self,
									 const wete_attachment *attachment);

/* Lock the side tables, and check their owner and their columns. */
extern const char *wete_open_sides(wete_tagger *self, LOCKMODE mode);
extern const char *wete_open_models(wete_tagger *self);

/* Make a copy of a tagger ready for use in the current memory context. */
extern void wete_adopt_tagger(wete_tagger *self);

/*
 * One of wete's columns, which has "wete_" in front if the user's has its name.
 */
extern AttrNumber wete_own_column(Oid table, const char *name);

/* The order of two values of a part, as its B-tree has it. */
extern int wete_compare(const wete_tagger *self, wete_column_part part, Datum a,
						Datum b);

extern NullableDatum wete_copy_part(const wete_tagger *self,
									wete_column_part part, NullableDatum value);
extern char *wete_print_part(const wete_tagger *self, wete_column_part part,
							 NullableDatum value);

/* embedding.c */

extern wete_embedding_reader wete_embedding_reader_for(Oid type);

/* The numbers of an embedding; or none, if no model could take it. */
extern wete_vector wete_read_embedding(wete_embedding_reader reader,
									   Datum value);

/* versions.c.  The tenant is NULL unless there is a model for each. */

extern int64 wete_checksum_of(Datum model);

/* The newest version whose number is under a bound. */
extern wete_version wete_version_before(wete_tagger *self, NullableDatum tenant,
										int64 bound);

/* The newest of all, which is remembered. */
extern const wete_version *wete_newest_version(wete_tagger *self,
											   NullableDatum tenant);

/* The scorer of that one, which is good until the next use of any model. */
extern wete_scorer *wete_newest_scorer(wete_tagger *self);

/*
 * What the record holds of the models once a sweep has finished: the checksum
 * of the newest, or under "per" how many tenants' tags agree with theirs.  Also
 * counts the newest versions.
 */
extern int64 wete_state_of_models(wete_tagger *self, int64 *n_models);

/* A model of the caller's own, which is not prepared. */
extern wete_model wete_model_of(Datum model);

/* Insert a version, update it, or delete it. */
extern void wete_write_version(wete_tagger *self, NullableDatum tenant,
							   const wete_version *version, CmdType command);

/*
 * The first tenant after this one (NULL for the first of all) that has a model.
 */
extern NullableDatum wete_next_tenant(wete_tagger *self, NullableDatum tenant);

/*
 * If a model is a labelled or merged copy of another, the new id for each old
 * one, after the number of those in place 0.  Otherwise NULL.
 */
extern int32 *wete_map_ids(const wete_model *old, const wete_model *now);

/* That, from the version before the newest to the newest. */
extern const int32 *wete_newest_ids(wete_tagger *self);

/*
 * What has become of the id in an earlier version's tag, as the newest version
 * merged or renumbered the topics.  0 if that id now means something else.
 */
extern int32 wete_id_now(wete_tagger *self, const wete_tag *tag);

/* tag.c */

/* A row as the core reads it. */
typedef struct wete_content
{
	wete_body body;
	wete_string class;
	bool has_text;		/* even an empty one */
	bool is_unreadable; /* its text, which is then empty */
	wete_digest digest; /* with only the hashes */
} wete_content;

extern wete_content wete_read_content(const wete_tagger *self,
									  const wete_parts *row);

/* Whether the row is still the one that the tag was given for. */
extern bool wete_is_current(const wete_tag *tag, const wete_content *content);

/* The same, but for its embedding. */
extern bool wete_is_nearly_current(const wete_tag *tag,
								   const wete_content *content);

/* Whether keep_tags has kept the tag from following this version. */
extern bool wete_is_kept(const wete_tag *tag, const wete_version *version);

/* Whether the text has changed since the embedding last did. */
extern bool wete_has_stale_embedding(const wete_tag *old,
									 const wete_content *content);

/* Whether a pin on the tag still holds. */
extern bool wete_is_pinned(const wete_tag *tag, const wete_content *content);

/* A row's tag: by its class, or else the old tag's pin, or else the model. */
extern wete_tag wete_tag_content(wete_tagger *self, NullableDatum tenant,
								 const wete_content *content,
								 const wete_tag *old);

/* The body that a training gets: with its lessons, and no unfit embedding. */
extern wete_body wete_body_to_learn(const wete_content *content,
									const wete_tag *tag, size_t dimensions,
									bool takes_pins);

/* review.c */

typedef struct wete_review
{
	bool is_due;   /* the model has changed */
	bool is_left;  /* the row is not recent, or all tags are to be kept */
	bool is_exact; /* however little a fit has moved */
	bool upgrades; /* the tags are getting their first digests */
} wete_review;

/*
 * Make a row's tag what it should be, and return whether that must be stored.
 */
extern bool wete_review_tag(wete_tagger *self, NullableDatum tenant,
							const wete_content *content, wete_review review,
							wete_tag *tag);

/* tags.c */

/* Between a tag and the columns that follow the key. */
extern void wete_put_tag(const wete_tag *tag, NullableDatum *columns);
extern wete_tag wete_get_tag(const NullableDatum *columns);

/* The key and the tenant, from all the columns. */
extern void wete_get_key(const wete_tagger *self, const NullableDatum *values,
						 wete_parts *row);

/* The tag at a cursor; and its key and tenant, unless the row is NULL. */
extern wete_tag wete_tag_at(const wete_tagger *self, const wete_cursor *cursor,
							wete_parts *row);

/* The tag that the active snapshot sees. */
extern wete_tag wete_look_up_tag(wete_tagger *self, const wete_parts *row);

/*
 * The latest tag of a key, leaving aside what others have yet to commit, and a
 * cursor at it for wete_delete_at_once().  The caller closes that.
 */
extern wete_tag wete_find_tag(wete_tagger *self, const wete_parts *row,
							  wete_cursor *cursor);

/*
 * Given the latest tag of a key, which nobody else can change meanwhile, make
 * it the one to store; or return false to leave it.  This may set the tenant.
 */
typedef bool (*wete_tag_changer)(wete_tag *tag, wete_parts *row, void *arg);

/* False if that would have to wait for another transaction, and may not. */
extern bool wete_change_tag(wete_tagger *self, const wete_parts *row,
							bool may_wait, wete_tag_changer change, void *arg);

/* rows.c */

typedef struct wete_row_query
{
	enum
	{
		WETE_ANY_ORDER,
		WETE_BY_KEY,
		WETE_BY_TENANT /* and then by key; without the rows that have none */
	} order;
	const wete_parts *after;  /* in that order; or NULL */
	const wete_parts *only;	  /* this row's key; or NULL */
	const Datum *tenants;	  /* the first and the last; or NULL */
	const TimestampTz *since; /* or NULL */
	const char *path;		  /* the search path of any code in a view */
} wete_row_query;

/*
 * Read the relation with the current role's rights, in the active snapshot,
 * until the function returns false.  In any order but WETE_ANY_ORDER, a key
 * that is NULL or repeated raises an error.
 */
extern void wete_read_rows(const wete_tagger *self, wete_row_query query,
						   bool (*visit)(const wete_parts *row, void *arg),
						   void *arg);

/* SQL that says whether a row's "at" is as late as a time. */
extern char *wete_is_late(const wete_tagger *self, wete_statement *statement,
						  TimestampTz since);

/* A part's column, as "r.name". */
extern char *wete_column_of(const wete_tagger *self, wete_column_part part);

extern int wete_compare_keys(const wete_tagger *self, const wete_parts *a,
							 const wete_parts *b);

/* A copy of a row's key and tenant, which ends with the key's last column. */
extern wete_parts *wete_copy_key(const wete_tagger *self,
								 const wete_parts *row);

#endif
