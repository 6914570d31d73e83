/*
 * trigger.c
 *		Keeping the tags true as rows are written.
 *
 * What to do is found from the relation, and never from the trigger that fired.
 * So a forged trigger can only have the same work done again.
 */
#include "pg/wete.h"

#include "access/tableam.h"
#include "utils/datum.h"
#include "utils/snapmgr.h"

#include "pg/attach/trigger.h"

/* By the bytes as stored, so that no long text is fetched. */
static bool
differ(const wete_writer *self, Relation table, const wete_parts *a,
	   const wete_parts *b, int first, int end)
{
	for (int part = first; part < end; part++)
	{
		NullableDatum x = a->of[part];
		NullableDatum y = b->of[part];

		if (x.isnull != y.isnull ||
			(!x.isnull &&
			 !datumIsEqual(x.value, y.value,
						   TupleDescAttr(table->rd_att, self->columns[part] - 1)
							   ->attbyval,
						   TupleDescAttr(table->rd_att, self->columns[part] - 1)
							   ->attlen)))
			return true;
	}
	return false;
}

static void
on_row(wete_writer *self, const TriggerData *event)
{
	Relation table = event->tg_relation;
	int end = WETE_KEY + self->tagger.attachment.n_keys;
	bool is_update = TRIGGER_FIRED_BY_UPDATE(event->tg_event);
	bool is_delete = TRIGGER_FIRED_BY_DELETE(event->tg_event);
	TupleTableSlot *slot = is_update ? event->tg_newslot : event->tg_trigslot;
	wete_parts before;
	wete_parts after;
	bool had_key = (is_update || is_delete) &&
				   wete_read_slot(self, table, event->tg_trigslot, &before);
	bool has_key = !is_delete && wete_read_slot(self, table, slot, &after);
	bool is_latest;

	if (had_key && has_key && !differ(self, table, &before, &after, 0, end))
		return;
	if (had_key &&
		(!has_key || differ(self, table, &before, &after, WETE_KEY, end)))
		wete_release_key(self, &before, !wete_is_mine(event->tg_trigslot));
	if (!has_key)
		return;

	/* Another trigger may have changed the row again since. */
	is_latest = !OidIsValid(self->key.index) ||
				(!self->key.is_deferrable &&
				 table_tuple_satisfies_snapshot(table, slot, SnapshotSelf));
	wete_follow_key(self, &after, is_latest ? &after : NULL,
					had_key ? &before : NULL);
}

WETE_FUNCTION(wete_sql_trigger)
{
	const TriggerData *event = (TriggerData *) fcinfo->context;
	TriggerEvent when = CALLED_AS_TRIGGER(fcinfo) ? event->tg_event : 0;
	bool is_pin = TRIGGER_FIRED_BEFORE(when) && TRIGGER_FIRED_FOR_ROW(when) &&
				  TRIGGER_FIRED_BY_UPDATE(when);
	wete_writer *writer;

	if (!is_pin &&
		!(TRIGGER_FIRED_AFTER(when) &&
		  (TRIGGER_FIRED_FOR_ROW(when) || TRIGGER_FIRED_BY_TRUNCATE(when))))
		ereport(
			ERROR,
			(errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
			 errmsg("wete_trigger() is only for the triggers that wete makes"),
			 errhint("Call wete_attach().")));
	PushActiveSnapshot(ActiveSnapshotSet() ? GetActiveSnapshot()
										   : GetTransactionSnapshot());
	writer = wete_writer_for(fcinfo->flinfo, event->tg_relation, is_pin);
	if (writer != NULL && TRIGGER_FIRED_BY_TRUNCATE(when))
		wete_on_truncate(writer, event->tg_relation);
	else if (writer != NULL && !is_pin)
		on_row(writer, event);
	PopActiveSnapshot();
	if (!is_pin)
		return PointerGetDatum(NULL);
	return PointerGetDatum(writer != NULL ? wete_pin(&writer->tagger, event)
										  : event->tg_newtuple);
}
