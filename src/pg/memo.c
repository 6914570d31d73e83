/*
 * memo.c
 *		The last result of a training aggregate's call site.
 *
 * A plan with a bad row estimate can run one training again for every row of
 * a join.  The memo lasts for one execution of one statement.
 */
#include "pg/wete.h"

#include "base/hash.h"

typedef struct memo
{
	uint64 digest;
	bytea *value;
} memo;

uint64
wete_digest_options(uint64 digest, const Jsonb *options)
{
	return options ? XXH3_64bits_withSeed(options, VARSIZE(options), digest)
				   : digest;
}

/* A copy of the result for the input of this digest, or NULL. */
bytea *
wete_recall(FunctionCallInfo fcinfo, uint64 digest)
{
	memo *last = fcinfo->flinfo->fn_extra;

	if (last == NULL)
		return NULL;
	if (last->digest == digest)
		return wete_copy_varlena(CurrentMemoryContext, last->value);
	fcinfo->flinfo->fn_extra = NULL;
	pfree(last->value);
	pfree(last);
	return NULL;
}

/* After wete_recall() gave NULL.  Returns the value. */
bytea *
wete_remember(FunctionCallInfo fcinfo, uint64 digest, bytea *value)
{
	MemoryContext context = fcinfo->flinfo->fn_mcxt;
	memo *next = MemoryContextAlloc(context, sizeof(memo));

	*next = (memo){digest, wete_copy_varlena(context, value)};
	fcinfo->flinfo->fn_extra = next;
	return value;
}
