/*
 * aggregate.h
 *		The frame of every aggregate that reads documents.
 *
 * An aggregate's arguments are ([model,] row, sizes... [, options]).  The frame
 * checks that all the rows of a group agree on the model, the sizes and the
 * options, passes groups from parallel workers to their leader, and makes each
 * result once.  An aggregate only says how to add a row and how to finish:
 * sample.c is the shortest example.
 */
#ifndef WETE_AGGREGATE_H
#define WETE_AGGREGATE_H

#include "options/options.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/cache.h"

#define WETE_MAX_SIZES 2

typedef struct wete_aggregate wete_aggregate;

/* The state of one group of rows. */
typedef struct wete_group
{
	const wete_aggregate *aggregate;
	wete_heap heap; /* lasts as long as the group */

	/* What the rows agree on. */
	int32 sizes[WETE_MAX_SIZES];
	Jsonb *given; /* the options; {} if there are none */
	struct varlena
		*given_datum; /* the same as they came, maybe a TOAST pointer */
	wete_identity model_identity;
	bytea *model; /* if the aggregate keeps it */

	/* These are set when the first row that counts arrives. */
	void *collected;	/* a sample, for instance */
	Jsonb *inherited;	/* the options of the stored samples that were merged */
	wete_options asked; /* the options before any is resolved */
	wete_options options;

	Oid result_type;
	bool finished;
	bool relearned_unasked; /* by a retraining, though no option said to */
	struct varlena *result;
} wete_group;

/* What rows are collected into.  Its contents may not depend on their order. */
typedef struct wete_collection
{
	/* How it passes between processes. */
	const wete_format_spec *format;

	/*
	 * Take in what another group collected.  Creates the collection if need be.
	 */
	void (*merge)(wete_group *group, wete_string stored);

	/* Optional: put it in its one canonical form, and identify its contents. */
	uint64 (*settle)(wete_group *group);

	/* Optional: free it. */
	void (*release)(wete_group *group);
} wete_collection;

typedef enum wete_model_use
{
	WETE_NO_MODEL,
	WETE_MODEL_PER_ROW, /* adding a row needs the model, but finishing does not
						 */
	WETE_MODEL_KEPT
} wete_model_use;

struct wete_aggregate
{
	const wete_collection *collection;
	wete_model_use model;
	const wete_size_spec *sizes[WETE_MAX_SIZES];
	wete_call call; /* whose options it takes; 0 for none */
	bool trains;	/* so its last result is worth remembering */

	/* Add the row in argument n.  Creates the collection if need be. */
	void (*add)(wete_group *group, FunctionCallInfo fcinfo, int n);

	/* Optional: change the options' defaults, and check the user's own. */
	void (*defaults)(wete_group *group);
	void (*check)(const wete_group *group);

	/* For a settled collection: the result, in the current context, or NULL. */
	void *(*finish)(wete_group *group);
};

extern Datum wete_aggregate_step(const wete_aggregate *aggregate,
								 FunctionCallInfo fcinfo);
extern Datum wete_aggregate_combine(const wete_aggregate *aggregate,
									FunctionCallInfo fcinfo);
extern Datum wete_aggregate_final(const wete_aggregate *aggregate,
								  FunctionCallInfo fcinfo);

/* Define an aggregate's C functions.  All share those in parcel.c. */
#define WETE_AGGREGATE_FUNCTIONS(prefix, aggregate) \
	WETE_FUNCTION(prefix##_step) \
	{ \
		return wete_aggregate_step(aggregate, fcinfo); \
	} \
	WETE_FUNCTION(prefix##_combine) \
	{ \
		return wete_aggregate_combine(aggregate, fcinfo); \
	} \
	WETE_FUNCTION(prefix##_final) \
	{ \
		return wete_aggregate_final(aggregate, fcinfo); \
	} \
	extern int no_such_variable

/*
 * A group that lasts as long as the context.  It keeps a copy of the options.
 */
extern wete_group *wete_create_group(const wete_aggregate *aggregate,
									 MemoryContext context, Datum options);

/*
 * Fill in the group's options: the defaults, then any inherited, then the
 * given.
 */
extern void wete_settle_options(wete_group *group);

/* Raise an error unless two sets of options are equal.  "what" names them. */
extern void wete_require_same_options(Jsonb *a, Jsonb *b, const char *what);

#endif
