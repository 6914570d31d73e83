/*
 * writer.c
 *		What a trigger must know, found once for each connection.
 *
 * All of it comes from the catalogs.  So it is found again after a change to
 * any relation, even in the middle of a statement.
 */
#include "pg/wete.h"

#include "catalog/pg_inherits.h"
#include "storage/lmgr.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"

#include "pg/attach/trigger.h"

static HTAB *known = NULL;

static void
find(wete_writer *self, Relation relation, Oid function, bool is_tags)
{
	Oid oid = RelationGetRelid(relation);
	const char *flaw =
		"Its settings, tags or models are gone, or have another owner.";
	wete_attachment attachment;

	*self = (wete_writer){oid, .generation = wete_generation()};
	if (is_tags ? wete_find_attachment_using(oid, function, &attachment) &&
					  attachment.tags == oid
				: wete_find_attachment(oid, function, &attachment))
	{
		attachment.options = NULL;
		flaw = wete_begin_tagger(&self->tagger, &attachment);
		if (flaw == NULL)
			flaw = wete_open_sides(&self->tagger, RowExclusiveLock);
	}

	/*
	 * A partition that was detached, or a chunk of TimescaleDB's, has a copy.
	 */
	else if (is_tags || has_superclass(oid) ||
			 wete_trigger_named(oid, "wete_tag", function) == NULL)
		return;
	if (flaw != NULL)
	{
		ereport(WARNING,
				(errmsg("rows of \"%s\" are not being tagged",
						RelationGetRelationName(relation)),
				 errdetail("%s", flaw),
				 errhint("The view wete_attachments says what to do.")));
		return;
	}
	self->is_usable = is_tags || !attachment.is_manual;
	self->tagger.is_writer = true;
	if (is_tags)
		return;
	for (int part = 0; part < WETE_KEY + attachment.n_keys; part++)
		if (wete_has(&attachment, part))
		{
			self->columns[part] =
				get_attnum(oid, get_attname(attachment.relation,
											attachment.columns[part], false));

			/* The attached table above a partition is not locked. */
			self->is_usable &= self->columns[part] > 0 &&
							   get_atttype(oid, self->columns[part]) ==
								   self->tagger.types[part];
		}
	if (self->is_usable)
		self->key =
			wete_key_on(relation, attachment.n_keys, self->columns + WETE_KEY);
}

/* Taking a lock is also how this backend hears of others' changes. */
static bool
recall(wete_writer *self, Oid relation)
{
	const wete_writer *found = hash_search(known, &relation, HASH_FIND, NULL);

	if (found == NULL || found->generation != wete_generation())
		return false;
	*self = *found;
	LockRelationOid(self->tagger.tags.table, RowExclusiveLock);
	LockRelationOid(self->tagger.models.table, AccessShareLock);
	return self->generation == wete_generation();
}

static void
remember(const wete_writer *self)
{
	HASH_SEQ_STATUS all;
	wete_writer *each;

	hash_seq_init(&all, known);
	while ((each = hash_seq_search(&all)) != NULL)
		if (each->generation != wete_generation())
			hash_search(known, &each->relation, HASH_REMOVE, NULL);
	*(wete_writer *) hash_search(known, &self->relation, HASH_ENTER, NULL) =
		*self;
}

wete_writer *
wete_writer_for(FmgrInfo *function, Relation relation, bool is_tags)
{
	wete_writer *self = function->fn_extra;

	if (known == NULL)
		known = hash_create("wete writers", 8,
							&(HASHCTL){.keysize = sizeof(Oid),
									   .entrysize = sizeof(wete_writer)},
							HASH_ELEM | HASH_BLOBS);
	if (self == NULL)
		self = function->fn_extra =
			MemoryContextAllocZero(function->fn_mcxt, sizeof(wete_writer));
	if (self->generation != wete_generation())
	{
		MemoryContext context = self->tagger.context;
		MemoryContext caller;

		if (context != NULL)
			MemoryContextReset(context);
		else
			context = AllocSetContextCreate(function->fn_mcxt, "wete trigger",
											ALLOCSET_SMALL_SIZES);
		if (!recall(self, RelationGetRelid(relation)) ||
			self->is_for_tags != is_tags)
		{
			find(self, relation, function->fn_oid, is_tags);
			self->is_for_tags = is_tags;
			if (self->is_usable)
				remember(self);
		}

		/* A subscriber that is sent the tags must not make its own. */
		if (SessionReplicationRole == SESSION_REPLICATION_ROLE_REPLICA)
			self->is_usable &= !wete_is_subscribed(self->tagger.tags.table);
		caller = MemoryContextSwitchTo(context);
		wete_adopt_tagger(&self->tagger);
		MemoryContextSwitchTo(caller);
	}
	return self->is_usable ? self : NULL;
}
