/*
 * rekey.c
 *		Giving the tags a relation's new key.
 *
 * The table is altered and not made again, so its grants, indexes and views
 * stay.  Each tag is carried over if its row can be found.  One that is carried
 * to the wrong row does no harm, since its digest then shows another text.
 */
#include "pg/wete.h"

#include "access/relation.h"
#include "catalog/dependency.h"
#include "parser/parse_coerce.h"
#include "utils/lsyscache.h"

#include "pg/attach/session.h"

typedef struct rekeying
{
	const wete_attachment *attachment;
	const char *tags;
	wete_unique_key old;
	AttrNumber
		sources[INDEX_MAX_KEYS]; /* the relation's column for each old one */
} rekeying;

static bool
can_assign(Oid relation, AttrNumber column, Oid tags, AttrNumber from)
{
	return can_coerce_type(1, (Oid[]){get_atttype(tags, from)},
						   (Oid[]){get_atttype(relation, column)},
						   COERCION_ASSIGNMENT);
}

/* A column whose name the relation has lost is taken to have been renamed. */
static AttrNumber
source_of(const rekeying *self, const wete_attachment *found, int i)
{
	const wete_attachment *attachment = self->attachment;
	AttrNumber column = self->old.columns[i];
	AttrNumber source = get_attnum(
		attachment->relation, get_attname(attachment->tags, column, false));

	if (found != NULL && found->n_keys == self->old.n)
		source = found->columns[WETE_KEY + i];
	else if (source <= 0 && attachment->n_keys == self->old.n)
		source = attachment->columns[WETE_KEY + i];
	return (AttrNumber) (source > 0 && can_assign(attachment->relation, source,
												  attachment->tags, column)
							 ? source
							 : 0);
}

/* The column of the old key that holds one of the relation's, or 0. */
static AttrNumber
holder_of(const rekeying *self, AttrNumber column)
{
	for (int i = 0; i < self->old.n; i++)
		if (self->sources[i] == column)
			return self->old.columns[i];
	return 0;
}

static void
change_tags(const rekeying *self, const char *sql)
{
	const wete_attachment *attachment = self->attachment;

	wete_change_side(&(wete_side){.table = attachment->tags,
								  .owner = attachment->owner,
								  .function = attachment->function,
								  .is_final = true},
					 sql);
}

static void
drop_old_columns(const rekeying *self)
{
	const wete_attachment *attachment = self->attachment;

	for (int i = 0; i < self->old.n; i++)
	{
		bool is_used = false;

		for (int part = WETE_PER; part < WETE_KEY + attachment->n_keys; part++)
			is_used |= part != WETE_AT && self->sources[i] != 0 &&
					   attachment->columns[part] == self->sources[i];
		if (!is_used)
			wete_command(
				"ALTER TABLE %s DROP %s", self->tags,
				wete_column_name(attachment->tags, self->old.columns[i]));
	}
}

static void
replace_key(const rekeying *self)
{
	const wete_attachment *attachment = self->attachment;
	Oid relation = attachment->relation;
	StringInfo match = makeStringInfo();
	StringInfo names = makeStringInfo();
	StringInfo values = makeStringInfo();
	bool can_match = self->old.n > 0;

	for (int i = 0; can_match && i < self->old.n; i++)
	{
		can_match =
			self->sources[i] != 0 &&
			wete_can_play(WETE_KEY, get_atttype(relation, self->sources[i]));
		if (can_match)
			appendStringInfo(
				match, " AND %s",
				wete_comparison(
					psprintf("t.%s", wete_column_name(attachment->tags,
													  self->old.columns[i])),
					BTEqualStrategyNumber,
					psprintf("r.%s",
							 wete_column_name(relation, self->sources[i])),
					get_atttype(relation, self->sources[i])));
	}
	change_tags(
		self, psprintf("DELETE FROM ONLY %s t WHERE NOT EXISTS (SELECT FROM %s "
					   "r WHERE %s)",
					   self->tags, wete_relation_name(relation),
					   can_match ? psprintf("true%s", match->data) : "false"));
	if (self->old.n > 0)
		wete_command("ALTER TABLE %s DROP CONSTRAINT %s", self->tags,
					 quote_identifier(get_constraint_name(
						 get_index_constraint(self->old.index))));
	if (!can_match)
		drop_old_columns(self);
	for (int i = 0; i < attachment->n_keys; i++)
	{
		AttrNumber column = attachment->columns[WETE_KEY + i];
		AttrNumber holder = holder_of(self, column);
		char *name = holder != 0 ? wete_column_name(attachment->tags, holder)
								 : wete_column_name(relation, column);

		if (holder == 0 &&
			get_attnum(attachment->tags,
					   get_attname(relation, column, false)) == 0)
			wete_command("ALTER TABLE %s ADD %s %s", self->tags, name,
						 wete_column_type(relation, column));
		appendStringInfo(names, "%s%s", i > 0 ? ", " : "", name);
		appendStringInfo(values, "%sr.%s", i > 0 ? ", " : "",
						 wete_column_name(relation, column));
	}
	if (can_match)
	{
		change_tags(
			self,
			psprintf(
				"UPDATE ONLY %s t SET (%s) = ROW(%s) FROM %s r WHERE true%s",
				self->tags, names->data, values->data,
				wete_relation_name(relation), match->data));
		drop_old_columns(self);
	}
	wete_command("ALTER TABLE %s ADD PRIMARY KEY (%s)", self->tags,
				 names->data);
}

static void
explain(void *tags)
{
	errcontext("giving %s the key of its table", (const char *) tags);
}

void
wete_fit_key(const wete_attachment *self, const wete_attachment *found)
{
	Relation tags = relation_open(self->tags, AccessShareLock);
	rekeying work = {self, wete_relation_name(self->tags),
					 .old = wete_primary_key(tags)};
	ErrorContextCallback context = {error_context_stack, explain,
									(void *) work.tags};
	bool is_same = work.old.n == self->n_keys && !work.old.is_deferrable;

	relation_close(tags, NoLock);
	error_context_stack = &context;
	for (int i = 0; i < work.old.n; i++)
	{
		AttrNumber source = work.sources[i] = source_of(&work, found, i);

		is_same = is_same && source == self->columns[WETE_KEY + i];
		if (source != 0 &&
			strcmp(wete_column_type(self->relation, source),
				   wete_column_type(self->tags, work.old.columns[i])) != 0)
			wete_command("ALTER TABLE %s ALTER %s TYPE %s", work.tags,
						 wete_column_name(self->tags, work.old.columns[i]),
						 wete_column_type(self->relation, source));
	}
	if (!is_same)
	{
		tags = relation_open(self->tags, AccessExclusiveLock);
		work.old = wete_primary_key(tags);
		relation_close(tags, NoLock);
		replace_key(&work);
	}
	error_context_stack = context.previous;
}
