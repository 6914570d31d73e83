/*
 * neighbours.c
 *		What Citus and TimescaleDB have made of a table.
 *
 * Each is asked only if it is installed, when the catalog that is read is its
 * own.
 */
#include "pg/wete.h"

#include "commands/extension.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "pg/attach/acting.h"
#include "pg/attach/neighbours.h"

typedef struct answer
{
	MemoryContext context;
	bool has_row;
	const char *text;
} answer;

static bool
take_answer(TupleTableSlot *row, void *arg)
{
	answer *self = arg;

	self->has_row = true;
	if (!row->tts_isnull[0])
		self->text = MemoryContextStrdup(
			self->context, TextDatumGetCString(row->tts_values[0]));
	return false;
}

static bool
is_installed(const char *extension)
{
	return OidIsValid(get_extension_oid(extension, true));
}

static answer
ask(const char *extension, char *sql)
{
	answer self = {.context = CurrentMemoryContext};
	wete_statement statement = {.sql = sql};
	wete_guise before;

	if (!is_installed(extension))
		return self;
	before = wete_act_as(GetUserId(), false);
	PushCopiedSnapshot(GetActiveSnapshot());
	UpdateActiveSnapshotCommandId();
	wete_plan_statement(&statement, false);
	wete_read_query(&statement, take_answer, &self);
	PopActiveSnapshot();
	wete_stop_acting(before);
	return self;
}

bool
wete_has_citus(void)
{
	return is_installed("citus");
}

bool
wete_is_in_citus(Oid table, const char **column)
{
	answer found = ask("citus", psprintf("SELECT CASE partmethod WHEN 'h' THEN "
										 "column_to_column_name(logicalrelid, "
										 "partkey) END FROM pg_dist_partition "
										 "WHERE logicalrelid = '%u'::regclass",
										 table));

	*column = found.text;
	return found.has_row;
}

bool
wete_is_hypertable(Oid table)
{
	return ask("timescaledb",
			   psprintf(
				   "SELECT NULL::text FROM "
				   "timescaledb_information.hypertables, pg_class c, "
				   "pg_namespace n "
				   "WHERE c.oid = '%u'::oid AND n.oid = relnamespace AND "
				   "(hypertable_schema, hypertable_name) = (nspname, relname)",
				   table))
		.has_row;
}

/* Citus would warn that it cannot copy a view of the models to its workers. */
void
wete_view_command(const char *sql)
{
	wete_guise before = wete_act_as(GetUserId(), false);

	if (wete_has_citus())
		wete_set_for_now("citus.enable_ddl_propagation", "off");
	wete_command("%s", sql);
	wete_stop_acting(before);
}

AttrNumber
wete_shard_column(const wete_attachment *self)
{
	const char *name;

	if (!wete_is_in_citus(OidIsValid(self->tags) ? self->tags : self->relation,
						  &name) ||
		name == NULL || !wete_is_in_citus(self->relation, &name) ||
		name == NULL)
		return 0;
	for (int i = 0; i < self->n_keys; i++)
		if (self->columns[WETE_KEY + i] == get_attnum(self->relation, name))
			return self->columns[WETE_KEY + i];
	return 0;
}
