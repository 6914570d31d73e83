/*
 * wete.h
 *		What every file of the SQL layer includes first.
 *
 * The core works in UTF-8, and this layer converts.
 */
#ifndef WETE_H
#define WETE_H

#include "postgres.h"

#include "fmgr.h"
#include "funcapi.h"
#include "lib/stringinfo.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"
#include "utils/memutils.h"

#include "base/heap.h"

/* Declare an SQL-callable function and open its definition. */
#define WETE_FUNCTION(name) \
	PG_FUNCTION_INFO_V1(name); \
	Datum name(PG_FUNCTION_ARGS)

#endif
