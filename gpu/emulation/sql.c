/*
 * sql.c
 *		control.h as SQL functions.
 *
 * These use no symbol of the server's, so the library also loads without one.
 */
#include "postgres.h"

#include "fmgr.h"

#include "control.h"

PG_MODULE_MAGIC;

PG_FUNCTION_INFO_V1(emulation_sql_set);
Datum
emulation_sql_set(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(emulation_set(PG_GETARG_CSTRING(0), PG_GETARG_INT32(1)));
}

PG_FUNCTION_INFO_V1(emulation_sql_objects);
Datum
emulation_sql_objects(PG_FUNCTION_ARGS)
{
	(void) fcinfo;
	PG_RETURN_INT32((int32) emulation_objects());
}
