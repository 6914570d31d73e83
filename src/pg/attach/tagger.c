/*
 * tagger.c
 *		Checking an attachment before anything is read or written through it.
 *
 * The owner can alter any of the objects, and anyone can forge a set of their
 * own.  So no column's type is taken on trust.
 */
#include "pg/wete.h"

#include "access/relation.h"
#include "catalog/pg_type.h"
#include "parser/parse_coerce.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/attach/tagger.h"

static bool
is_text(Oid type)
{
	return IsBinaryCoercible(type, TEXTOID) || getBaseType(type) == BPCHAROID;
}

/* A class and a tenant are known by their text, which no setting may change. */
static bool
is_label(Oid type)
{
	Oid base = getBaseType(type);

	return is_text(type) || type_is_enum(base) || base == INT2OID ||
		   base == INT4OID || base == INT8OID || base == NUMERICOID ||
		   base == UUIDOID || base == BOOLOID || base == NAMEOID;
}

bool
wete_can_play(wete_column_part part, Oid type)
{
	Oid base = getBaseType(type);

	switch (part)
	{
		case WETE_BODY:
			return is_text(type);
		case WETE_EMBEDDING:
			return wete_embedding_reader_for(type).can_read;
		case WETE_CLASS:
		case WETE_PER:
			return is_label(type);
		case WETE_AT:
			return base == DATEOID || base == TIMESTAMPOID ||
				   base == TIMESTAMPTZOID;
		default:
			return OidIsValid(
				lookup_type_cache(type, TYPECACHE_CMP_PROC)->cmp_proc);
	}
}

void
wete_adopt_tagger(wete_tagger *self)
{
	self->context = self->tags.context = self->models.context =
		self->cached.fn_mcxt = CurrentMemoryContext;
}

const char *
wete_begin_tagger(wete_tagger *self, const wete_attachment *attachment)
{
	*self = (wete_tagger){.attachment = *attachment};
	wete_adopt_tagger(self);
	for (int part = 0; part < WETE_KEY + attachment->n_keys; part++)
	{
		AttrNumber column = attachment->columns[part];

		if (column == 0)
			continue;
		if (column < 0 ||
			get_attname(attachment->relation, column, true) == NULL)
			return "One of its columns is gone.";
		get_atttypetypmodcoll(attachment->relation, column, &self->types[part],
							  &(int32){0}, &self->collations[part]);
		if (!OidIsValid(self->types[part]) ||
			!wete_can_play(part, self->types[part]))
			return psprintf("Column %s is not of a type that wete can read.",
							wete_column_name(attachment->relation, column));
	}
	if (wete_has(attachment, WETE_EMBEDDING))
		self->embeddings =
			wete_embedding_reader_for(self->types[WETE_EMBEDDING]);
	return NULL;
}

AttrNumber
wete_own_column(Oid table, const char *name)
{
	AttrNumber column = get_attnum(table, psprintf("wete_%s", name));

	return (AttrNumber) (column != 0 ? column : get_attnum(table, name));
}

typedef struct expected_column
{
	const char *name;
	Oid type;
} expected_column;

static bool
has_type(Relation table, AttrNumber column, Oid type, Oid collation)
{
	Form_pg_attribute found =
		column > 0 ? TupleDescAttr(table->rd_att, column - 1) : NULL;

	return found != NULL && found->atttypid == type &&
		   found->attcollation == collation && !found->attgenerated;
}

/* Add one of wete's columns, which may not be one that is in use already. */
static bool
add_column(wete_side *side, Relation table, expected_column expected)
{
	AttrNumber column = wete_own_column(side->table, expected.name);
	bool is_there = has_type(table, column, expected.type, InvalidOid);

	for (int i = 0; i < side->n_columns; i++)
		is_there &= side->columns[i] != column;
	side->columns[side->n_columns++] = (AttrNumber) (is_there ? column : 0);
	return is_there;
}

/* Its place is the one after the key's, since a user may rename it. */
static bool
add_tenant(wete_tagger *self, Relation table)
{
	const wete_attachment *attachment = &self->attachment;
	wete_side *side = &self->tags;
	bool is_needed = wete_has(attachment, WETE_PER);
	AttrNumber column = 0;

	for (int i = 0; i < attachment->n_keys; i++)
		is_needed &=
			attachment->columns[WETE_KEY + i] != attachment->columns[WETE_PER];
	for (AttrNumber each = 1;
		 is_needed && column == 0 && each <= table->rd_att->natts; each++)
	{
		bool is_free = !TupleDescAttr(table->rd_att, each - 1)->attisdropped;

		for (int i = 0; i < side->n_keys; i++)
			is_free &= side->columns[i] != each;
		column = (AttrNumber) (is_free ? each : 0);
	}
	side->columns[side->n_columns++] = column;
	return !is_needed || has_type(table, column, self->types[WETE_PER],
								  self->collations[WETE_PER]);
}

static bool
read_tags(wete_tagger *self, Relation table)
{
	wete_side *side = &self->tags;
	bool fits = side->n_keys == self->attachment.n_keys;
	bool is_new;

	for (int i = 0; fits && i < side->n_keys; i++)
		fits = has_type(table, side->columns[i], self->types[WETE_KEY + i],
						self->collations[WETE_KEY + i]);
	if (!fits || !add_tenant(self, table) ||
		!add_column(side, table, (expected_column){"topic", INT4OID}) ||
		!add_column(side, table, (expected_column){"fit", FLOAT4OID}))
		return false;
	is_new =
		add_column(side, table, (expected_column){"confidence", FLOAT4OID});
	is_new &= add_column(side, table, (expected_column){"pinned", BOOLOID});
	is_new &= add_column(side, table, (expected_column){"digest", BYTEAOID});

	/* A column that the user added to old tags may have one of these names. */
	for (int i = WETE_TAG_CONFIDENCE; !is_new && i < WETE_TAG_COLUMNS; i++)
		side->columns[side->n_keys + i] = 0;
	return is_new || !(wete_has(&self->attachment, WETE_PER) ||
					   wete_has(&self->attachment, WETE_CLASS));
}

static bool
read_models(wete_tagger *self, Relation table)
{
	wete_side *side = &self->models;
	bool is_per = wete_has(&self->attachment, WETE_PER);
	Oid model = wete_model_type(side->function);

	if (side->n_keys != 1 + is_per ||
		!has_type(table, side->columns[is_per], INT4OID, InvalidOid) ||
		(is_per && !has_type(table, side->columns[0], self->types[WETE_PER],
							 self->collations[WETE_PER])) ||
		!add_column(side, table,
					(expected_column){"trained_at", TIMESTAMPTZOID}) ||
		!add_column(side, table, (expected_column){"model", model}))
		return false;
	add_column(side, table, (expected_column){"keeps_before", INT4OID});
	if (is_per)
		return add_column(side, table, (expected_column){"digest", INT8OID}) &&
			   add_column(side, table, (expected_column){"tagged", BOOLOID});
	side->n_columns += 2;
	return true;
}

/*
 * The owner is looked at before the lock too, which is not for anyone to take.
 */
static const char *
open_side(wete_tagger *self, wete_side *side, Oid oid, const char *kind,
		  LOCKMODE mode, bool (*read)(wete_tagger *, Relation))
{
	const wete_attachment *attachment = &self->attachment;
	Relation table = wete_owner_of(oid) == attachment->owner
						 ? try_relation_open(oid, mode)
						 : NULL;
	wete_unique_key key;
	bool fits;

	if (table == NULL || table->rd_rel->relowner != attachment->owner)
	{
		if (table != NULL)
			relation_close(table, mode);
		return psprintf(
			"Its %s do not belong to role %s.", kind,
			quote_identifier(GetUserNameFromId(attachment->owner, false)));
	}
	key = wete_primary_key(table);
	*side = (wete_side){.table = oid,
						.index = key.index,
						.kind = kind,
						.owner = attachment->owner,
						.function = attachment->function,
						.n_keys = key.n,
						.n_columns = key.n,
						.context = self->context};
	memcpy(side->columns, key.columns, key.n * sizeof(AttrNumber));
	fits = table->rd_rel->relkind == RELKIND_RELATION &&
		   table->rd_rel->relpersistence != RELPERSISTENCE_TEMP &&
		   wete_is_marked(oid, kind) && !key.is_deferrable && read(self, table);
	if (fits)
		wete_inspect_side(side, table);
	relation_close(table, NoLock);
	return fits
			   ? NULL
			   : psprintf(
					 "Table %s lacks the key or the columns that wete gave it.",
					 wete_relation_name(oid));
}

const char *
wete_open_models(wete_tagger *self)
{
	return open_side(self, &self->models, self->attachment.models, "models",
					 AccessShareLock, read_models);
}

/* A sweep counts on a writer's locking the tags before it reads a model. */
const char *
wete_open_sides(wete_tagger *self, LOCKMODE mode)
{
	const char *flaw = open_side(self, &self->tags, self->attachment.tags,
								 "tags", mode, read_tags);

	return flaw != NULL ? flaw : wete_open_models(self);
}

int
wete_compare(const wete_tagger *self, wete_column_part part, Datum a, Datum b)
{
	return DatumGetInt32(FunctionCall2Coll(
		&lookup_type_cache(self->types[part], TYPECACHE_CMP_PROC_FINFO)
			 ->cmp_proc_finfo,
		self->collations[part], a, b));
}

NullableDatum
wete_copy_part(const wete_tagger *self, wete_column_part part,
			   NullableDatum value)
{
	const TypeCacheEntry *type;

	if (value.isnull)
		return value;
	type = lookup_type_cache(self->types[part], 0);
	value.value = type->typlen == -1
					  ? PointerGetDatum(PG_DETOAST_DATUM_COPY(value.value))
					  : datumCopy(value.value, type->typbyval, type->typlen);
	return value;
}

char *
wete_print_part(const wete_tagger *self, wete_column_part part,
				NullableDatum value)
{
	Oid output;

	if (value.isnull)
		return "NULL";
	getTypeOutputInfo(self->types[part], &output, &(bool){false});
	return OidOutputFunctionCall(output, value.value);
}
