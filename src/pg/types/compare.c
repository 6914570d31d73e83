/*
 * compare.c
 *		Equality, order and hashing, which all of wete's types share.
 *
 * Two values are equal if their bytes are.  The order means nothing; it is
 * there for GROUP BY, DISTINCT and logical replication.  A value starts with a
 * header that holds a checksum of the rest, so different values are told apart
 * without fetching more than that.
 *
 * A sort or an index calls these many times in one context, so they free what
 * they fetch.
 */
#include "pg/wete.h"

#include "common/hashfn.h"

#include "pg/runtime/cache.h"

static bool
same_datum(const void *a, const void *b)
{
	return a == b ||
		   (VARATT_IS_EXTERNAL_ONDISK(a) && VARATT_IS_EXTERNAL_ONDISK(b) &&
			memcmp(a, b, VARSIZE_EXTERNAL(a)) == 0);
}

static int
compare(FunctionCallInfo fcinfo)
{
	Datum a = PG_GETARG_DATUM(0);
	Datum b = PG_GETARG_DATUM(1);
	wete_identity headers[2];
	int order;

	if (same_datum(DatumGetPointer(a), DatumGetPointer(b)))
		return 0;
	headers[0] = wete_header_of(a);
	headers[1] = wete_header_of(b);
	order = memcmp(&headers[0], &headers[1], sizeof(wete_identity));

	/*
	 * The checksum is not cryptographic, so two values could be made to share
	 * one.
	 */
	if (order == 0)
		order = DatumGetInt32(DirectFunctionCall2(byteacmp, a, b));
	return (order > 0) - (order < 0);
}

WETE_FUNCTION(wete_sql_cmp)
{
	PG_RETURN_INT32(compare(fcinfo));
}

#define COMPARISON(name, holds) \
	WETE_FUNCTION(wete_sql_##name) \
	{ \
		int order = compare(fcinfo); \
\
		PG_RETURN_BOOL(holds); \
	} \
	extern int no_such_variable

COMPARISON(eq, order == 0);
COMPARISON(ne, order != 0);
COMPARISON(lt, order < 0);
COMPARISON(le, order <= 0);
COMPARISON(gt, order > 0);
COMPARISON(ge, order >= 0);

WETE_FUNCTION(wete_sql_hash)
{
	wete_identity header = wete_header_of(PG_GETARG_DATUM(0));

	return hash_any(header.checksum, sizeof(header.checksum));
}

WETE_FUNCTION(wete_sql_hash_extended)
{
	wete_identity header = wete_header_of(PG_GETARG_DATUM(0));

	return hash_any_extended(header.checksum, sizeof(header.checksum),
							 PG_GETARG_INT64(1));
}
