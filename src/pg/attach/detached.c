/*
 * detached.c
 *		Whose tags and models a detached relation has left.
 *
 * A migration detaches, alters and attaches again, and by then the names may
 * not match.  Nothing may depend on the relation meanwhile.  So a comment on
 * the tags' constraint holds the OIDs.  It counts only while its own table's is
 * right, which it is not after a dump.
 */
#include "pg/wete.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/indexing.h"
#include "catalog/pg_constraint.h"
#include "commands/comment.h"
#include "utils/fmgroids.h"

#include "pg/attach/attachment.h"

#define NOTE "Tags %u and models %u of detached relation %u."

void
wete_note_detached(const wete_attachment *self, bool is_detached)
{
	if (wete_owner_of(self->tags) == self->owner &&
		wete_is_marked(self->tags, "tags"))
		CreateComments(
			get_relation_constraint_oid(self->tags, "wete_tags", false),
			ConstraintRelationId, 0,
			is_detached
				? psprintf(NOTE, self->tags, self->models, self->relation)
				: NULL);
}

bool
wete_find_detached(Oid any, wete_attachment *found)
{
	Relation catalog = table_open(ConstraintRelationId, AccessShareLock);
	bool is_found = false;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&key, Anum_pg_constraint_conname, BTEqualStrategyNumber,
				F_NAMEEQ, CStringGetDatum("wete_tags"));
	scan = systable_beginscan(catalog, ConstraintNameNspIndexId, true, NULL, 1,
							  &key);
	while (!is_found && HeapTupleIsValid(tuple = systable_getnext(scan)))
	{
		Form_pg_constraint mark = (Form_pg_constraint) GETSTRUCT(tuple);
		const char *note = GetComment(mark->oid, ConstraintRelationId, 0);

		is_found =
			note != NULL &&
			sscanf(note, NOTE, &found->tags, &found->models,
				   &found->relation) == 3 &&
			found->tags == mark->conrelid &&
			(any == found->tags || any == found->models ||
			 any == found->relation) &&
			wete_owner_of(found->tags) == wete_owner_of(found->relation) &&
			wete_owner_of(found->tags) == wete_owner_of(found->models);
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return is_found;
}
