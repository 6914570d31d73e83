/*
 * vector_source.c
 *		Which table the "vectors" option names, and who may read it.
 *
 * Reading a view runs its owner's code with the reader's rights.  That is as in
 * any query, if the reader named the view.  But someone else may have chosen a
 * name that came from a stored value, or that was found off the search path.
 * Such a name must be of the caller's own relation, or of a plain table.  The
 * table is then read as its owner, since even its indexes and the casts of its
 * columns can run code.
 */
#include "pg/wete.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_namespace.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "parser/parse_coerce.h"
#include "utils/acl.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/varlena.h"

#include "pg/runtime/vector_source.h"

#if PG_VERSION_NUM >= 160000
#define pg_namespace_aclcheck(schema, role, mode) \
	object_aclcheck(NamespaceRelationId, schema, role, mode)
#endif

static void
check_column(Oid table, const char *column, Oid type)
{
	AttrNumber number = get_attnum(table, column);
	Oid found = number > 0 ? get_atttype(table, number) : InvalidOid;

	if (!OidIsValid(found) ||
		!can_coerce_type(1, &found, &type, COERCION_EXPLICIT))
		ereport(
			ERROR,
			(errcode(ERRCODE_UNDEFINED_COLUMN),
			 errmsg("\"%s\" has no column \"%s\" that casts to %s",
					get_rel_name(table), column, format_type_be(type)),
			 errhint("Make a view with the columns \"word\" and \"vector\".")));
	if (pg_class_aclcheck(table, GetUserId(), ACL_SELECT) != ACLCHECK_OK &&
		pg_attribute_aclcheck(table, number, GetUserId(), ACL_SELECT) !=
			ACLCHECK_OK)
		ereport(ERROR,
				(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				 errmsg("permission denied for \"%s\"", get_rel_name(table)),
				 errhint("Ask its owner to grant you SELECT.")));
}

/* NULL unless the name has one or two parts. */
static RangeVar *
parse_name(const char *name)
{
	List *parts;

	if (!SplitIdentifierString(pstrdup(name), '.', &parts) || parts == NIL ||
		list_length(parts) > 2)
		return NULL;
	return makeRangeVar(list_length(parts) == 2 ? linitial(parts) : NULL,
						llast(parts), -1);
}

/*
 * A restore, postgres_fdw and the refresh of a materialised view all empty the
 * search path, and cannot see into an option to qualify the name.  So look on
 * the path that the session started with.
 */
static Oid
find_on_default_path(char *name)
{
	List *schemas;
	ListCell *each;

	if (!SplitIdentifierString(
			pstrdup(GetConfigOptionResetString("search_path")), ',', &schemas))
		return InvalidOid;
	foreach (each, schemas)
	{
		char *schema = strcmp(lfirst(each), "$user") == 0
						   ? GetUserNameFromId(GetUserId(), false)
						   : lfirst(each);
		Oid namespace = get_namespace_oid(schema, true);

		if (OidIsValid(namespace) &&
			pg_namespace_aclcheck(namespace, GetUserId(), ACL_USAGE) ==
				ACLCHECK_OK &&
			OidIsValid(get_relname_relid(name, namespace)))
			return RangeVarGetRelid(makeRangeVar(schema, name, -1),
									AccessShareLock, true);
	}
	return InvalidOid;
}

/* The relation, locked; or InvalidOid. */
static Oid
look_up(const char *name, bool *off_path)
{
	RangeVar *parsed = parse_name(name);
	Oid found =
		parsed ? RangeVarGetRelid(parsed, AccessShareLock, true) : InvalidOid;

	*off_path =
		!OidIsValid(found) && parsed != NULL && parsed->schemaname == NULL;
	return *off_path ? find_on_default_path(parsed->relname) : found;
}

/* All zeros if the relation has been dropped. */
static FormData_pg_class
describe(Oid relation)
{
	HeapTuple found = SearchSysCache1(RELOID, ObjectIdGetDatum(relation));
	FormData_pg_class row = {0};

	if (HeapTupleIsValid(found))
	{
		memcpy(&row, GETSTRUCT(found), CLASS_TUPLE_SIZE);
		ReleaseSysCache(found);
	}
	return row;
}

static bool
is_plain_table(Oid relation)
{
	FormData_pg_class row = describe(relation);

	return (row.relkind == RELKIND_RELATION ||
			row.relkind == RELKIND_MATVIEW) &&
		   !row.relrowsecurity &&
		   find_inheritance_children(relation, NoLock) == NIL;
}

wete_vector_source
wete_find_vector_source(const char *name, bool inherited)
{
	bool off_path;
	Oid relation = look_up(name, &off_path);
	Oid owner;

	if (!OidIsValid(relation))
		ereport(
			ERROR,
			(errcode(ERRCODE_UNDEFINED_TABLE),
			 errmsg("table of word vectors \"%s\" does not exist", name),
			 off_path ? errdetail("The search path is \"%s\".",
								  namespace_search_path)
					  : 0,
			 errhint("If it does, give its schema too, as in \"public.glove\". "
					 "To make one, load a file: CREATE TABLE glove AS SELECT * "
					 "FROM wete_read_vectors('...').")));
	check_column(relation, "word", TEXTOID);
	check_column(relation, "vector", FLOAT4ARRAYOID);
	owner = describe(relation).relowner;
	if (!inherited && !off_path)
		return (wete_vector_source){name, relation, GetUserId()};
	if (owner != GetUserId() && !is_plain_table(relation))
		ereport(ERROR,
				(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				 errmsg("will not read word vectors from \"%s\"", name),
				 inherited
					 ? errdetail(
						   "A stored sample or model named it, and reading it "
						   "could run another role's code.")
					 : errdetail("It is not on the search path, and reading it "
								 "could run another role's code."),
				 errhint("If you trust it, name it with its schema in the "
						 "\"vectors\" option of this call.")));
	return (wete_vector_source){name, relation, owner};
}

bool
wete_vector_source_runs_code(const char *name)
{
	bool off_path;
	Oid relation = look_up(name, &off_path);

	return OidIsValid(relation) && !is_plain_table(relation);
}

bool
wete_any_vector_source_runs_code(void)
{
	Relation columns = table_open(AttributeRelationId, AccessShareLock);
	SysScanDesc scan =
		systable_beginscan(columns, InvalidOid, false, NULL, 0, NULL);
	HeapTuple row;
	bool found = false;

	while (!found && HeapTupleIsValid(row = systable_getnext(scan)))
	{
		Form_pg_attribute column = (Form_pg_attribute) GETSTRUCT(row);

		found = strcmp(NameStr(column->attname), "vector") == 0 &&
				get_attnum(column->attrelid, "word") > 0 &&
				!is_plain_table(column->attrelid);
	}
	systable_endscan(scan);
	table_close(columns, AccessShareLock);
	return found;
}
