/*
 * arguments.c
 *		From the arguments of wete_attach() to the settings of an attachment.
 *
 * An argument that is NULL leaves its setting as it is.
 */
#include "pg/wete.h"

#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "pg/attach/session.h"

enum
{
	BODY_ARGUMENT = 1,
	EMBEDDING_ARGUMENT = 3,
	CLASS_ARGUMENT = 5,
	KEY_ARGUMENT,
	PER_ARGUMENT,
	AT_ARGUMENT,
	RECENT_ARGUMENT,
	TAGGING_ARGUMENT,
	SCHEMA_ARGUMENT,
	UPGRADE_ARGUMENT
};

static const struct
{
	int argument;
	const char *hint;
} parts[] = {
	[WETE_BODY] = {BODY_ARGUMENT,
				   "Name a column of text. To make one from others, add "
				   "a generated column, or attach a view."},
	[WETE_EMBEDDING] =
		{EMBEDDING_ARGUMENT,
		 "Name a column of real[], float8[], vector or halfvec."},
	[WETE_CLASS] = {CLASS_ARGUMENT,
					"Name a column of text, integers, booleans or an enum."},
	[WETE_PER] = {PER_ARGUMENT,
				  "Name a column of text, integers, UUIDs or an enum."},
	[WETE_AT] = {AT_ARGUMENT, "Name a column of dates or timestamps."},
	[WETE_KEY] = {KEY_ARGUMENT, "Name columns that can be sorted."}};

static AttrNumber
column_named(Oid relation, wete_column_part part, const char *name)
{
	AttrNumber column = get_attnum(relation, name);

	if (column <= 0)
		ereport(
			ERROR,
			(errcode(ERRCODE_UNDEFINED_COLUMN),
			 errmsg("column \"%s\" of relation \"%s\" does not exist", name,
					get_rel_name(relation)),
			 errhint("Give a column's name as a string, in its own case and "
					 "without double quotes. For an expression, add a "
					 "generated column, or attach a view.")));
	if (!wete_can_play(part, get_atttype(relation, column)))
		ereport(ERROR, (errcode(ERRCODE_DATATYPE_MISMATCH),
						errmsg("column \"%s\" is of type %s", name,
							   format_type_be(get_atttype(relation, column))),
						errhint("%s", parts[part].hint)));
	return column;
}

static void __attribute__((noreturn))
refuse(const char *message, const char *hint)
{
	ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("%s", message), errhint("%s", hint)));
}

/* An empty list goes back to the primary key. */
static void
apply_key(wete_attachment *self, FunctionCallInfo fcinfo)
{
	Datum *names;
	bool *nulls;
	int n = 0;

	if (wete_is_given(fcinfo, KEY_ARGUMENT))
	{
		deconstruct_array(PG_GETARG_ARRAYTYPE_P(KEY_ARGUMENT), NAMEOID,
						  NAMEDATALEN, false, TYPALIGN_CHAR, &names, &nulls,
						  &n);
		if (n > INDEX_MAX_KEYS)
			refuse("the key has too many columns",
				   "An index can have " CppAsString2(INDEX_MAX_KEYS) ".");
		memset(self->columns + WETE_KEY, 0,
			   INDEX_MAX_KEYS * sizeof(AttrNumber));
		self->n_keys = n;
	}
	for (int i = 0; i < n; i++)
	{
		self->columns[WETE_KEY + i] =
			column_named(self->relation, WETE_KEY,
						 nulls[i] ? "" : NameStr(*DatumGetName(names[i])));
		for (int j = 0; j < i; j++)
			if (self->columns[WETE_KEY + j] == self->columns[WETE_KEY + i])
				refuse("the key names a column twice", "Name each once.");
	}
	self->follows_primary_key =
		self->n_keys == 0 || (n == 0 && self->follows_primary_key);
	wete_follow_primary_key(self);
	if (self->n_keys == 0)
		ereport(
			ERROR,
			(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			 errmsg("\"%s\" has no primary key", get_rel_name(self->relation)),
			 errdetail("Its tags would be stored under that key."),
			 errhint(
				 "Add one, or name the columns that tell its rows apart, as "
				 "in key => '{id}'.")));
}

static void
apply_recent(wete_attachment *self, FunctionCallInfo fcinfo)
{
	if (wete_is_given(fcinfo, RECENT_ARGUMENT))
		self->recent = *PG_GETARG_INTERVAL_P(RECENT_ARGUMENT);
	else if (!wete_has(self, WETE_AT))
		self->recent = (Interval){0};
	if (DatumGetBool(DirectFunctionCall2(interval_lt,
										 IntervalPGetDatum(&self->recent),
										 IntervalPGetDatum(&(Interval){0}))))
		refuse("\"recent\" must not be negative",
			   "Give one such as '90 days', or '0' for all rows.");
	if (wete_has_recent(self) && !wete_has(self, WETE_AT))
		refuse("\"recent\" needs \"at\"",
			   "Name the column that says when a row last changed.");
}

static void
apply_tagging(wete_attachment *self, FunctionCallInfo fcinfo)
{
	const char *given =
		wete_is_given(fcinfo, TAGGING_ARGUMENT)
			? text_to_cstring(PG_GETARG_TEXT_PP(TAGGING_ARGUMENT))
			: NULL;
	const char *why;

	if (given != NULL && strcmp(given, "manual") != 0 &&
		strcmp(given, "trigger") != 0)
		refuse(psprintf("invalid tagging: \"%s\"", given),
			   "Give 'trigger' or 'manual'.");
	if (given != NULL)
		self->is_manual = strcmp(given, "manual") == 0;
	why = self->is_manual ? NULL : wete_why_no_triggers(self);
	if (why == NULL)
		return;
	if (given != NULL || PG_NARGS() <= TAGGING_ARGUMENT)
		ereport(
			ERROR,
			(errcode(ERRCODE_WRONG_OBJECT_TYPE),
			 errmsg("triggers cannot tag \"%s\"", get_rel_name(self->relation)),
			 errdetail("%s", why),
			 errhint("%s",
					 given != NULL
						 ? "Use tagging => 'manual', and call wete_sync()."
						 : "Run ALTER EXTENSION wete UPDATE, and attach it "
						   "again.")));
	ereport(
		NOTICE,
		(errmsg("\"%s\" is tagged manually", get_rel_name(self->relation)),
		 errdetail("%s", why),
		 errhint("Call wete_sync() to tag the rows that are new or changed.")));
	self->is_manual = true;
}

static void
warn_of_row_security(const wete_attachment *self)
{
	wete_statement statement = {
		.sql = psprintf("SELECT FROM %s", wete_relation_name(self->relation))};

	wete_plan_statement(&statement, true);
	if (statement.has_passed_policies)
		ereport(
			WARNING,
			(errmsg("wete reads every row of \"%s\", past its row security",
					get_rel_name(self->relation)),
			 wete_has(self, WETE_PER)
				 ? errdetail(
					   "Each model holds words from all of one tenant's rows.")
				 : errdetail("One model then holds words from the rows of "
							 "every role."),
			 wete_has(self, WETE_PER)
				 ? errhint("Give the tags and the models row security before "
						   "you grant them.")
				 : errhint(
					   "Grant the models and topics only to roles that may see "
					   "all "
					   "rows, or use \"per\" for a model for each tenant.")));
}

void
wete_apply_arguments(wete_session *self, wete_request *request,
					 FunctionCallInfo fcinfo)
{
	wete_attachment *attachment = &self->attachment;

	for (wete_column_part part = WETE_BODY; part < WETE_KEY; part++)
	{
		bool is_given = wete_is_given(fcinfo, parts[part].argument);
		const char *name =
			is_given ? NameStr(*PG_GETARG_NAME(parts[part].argument)) : "";

		if (name[0] != '\0' ||
			(part == WETE_BODY && (is_given || !self->is_attached)))
			attachment->columns[part] =
				column_named(attachment->relation, part, name);
		else if (is_given)
			attachment->columns[part] = 0;
	}
	if (self->is_attached &&
		attachment->columns[WETE_PER] != self->found.columns[WETE_PER])
		ereport(
			ERROR,
			(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			 errmsg("\"per\" cannot change, since the models would be lost"),
			 errhint("Call wete_detach(), drop the tags and "
					 "the models, and attach again.")));
	apply_key(attachment, fcinfo);
	apply_recent(attachment, fcinfo);
	apply_tagging(attachment, fcinfo);
	if (wete_is_given(fcinfo, SCHEMA_ARGUMENT))
		request->schema =
			get_namespace_oid(NameStr(*PG_GETARG_NAME(SCHEMA_ARGUMENT)), false);
	if (OidIsValid(request->schema) && isAnyTempNamespace(request->schema))
		refuse("the tags cannot be temporary", "Name an ordinary schema.");
	request->upgrades = wete_is_given(fcinfo, UPGRADE_ARGUMENT) &&
						PG_GETARG_BOOL(UPGRADE_ARGUMENT);
	if (!self->is_attached)
		warn_of_row_security(attachment);
}

/* A domain's checks are not run, as the value is only looked for. */
NullableDatum
wete_tenant_arg(const wete_tagger *tagger, FunctionCallInfo fcinfo, int n,
				bool is_needed)
{
	const char *name = get_rel_name(tagger->attachment.relation);
	bool is_per = wete_has(&tagger->attachment, WETE_PER);
	Oid input;
	Oid parameter;

	if (wete_is_given(fcinfo, n) && !is_per)
		refuse(psprintf("\"%s\" has no tenants", name),
			   "Leave the tenant out.");
	if (!wete_is_given(fcinfo, n) && is_per && is_needed)
		refuse(psprintf("\"%s\" has a model for each tenant", name),
			   "Say which, with tenant => '...'.");
	if (!wete_is_given(fcinfo, n))
		return (NullableDatum){.isnull = true};
	getTypeInputInfo(getBaseType(tagger->types[WETE_PER]), &input, &parameter);
	return (NullableDatum){
		.value = OidInputFunctionCall(
			input, text_to_cstring(PG_GETARG_TEXT_PP(n)), parameter, -1)};
}
