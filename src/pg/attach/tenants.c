/*
 * tenants.c
 *		What a survey has found of each tenant, in the order of their values.
 */
#include "pg/wete.h"

#include "utils/timestamp.h"

#include "base/limits.h"
#include "pg/attach/session.h"

static int
compare_tenants(const RBTNode *a, const RBTNode *b, void *survey)
{
	NullableDatum x = ((const wete_tenant *) a)->value;
	NullableDatum y = ((const wete_tenant *) b)->value;

	return x.isnull || y.isnull ? y.isnull - x.isnull
								: wete_compare(((wete_survey *) survey)->tagger,
											   WETE_PER, x.value, y.value);
}

static RBTNode *
allocate_tenant(void *survey)
{
	return MemoryContextAlloc(GetMemoryChunkContext(survey),
							  sizeof(wete_tenant));
}

wete_survey *
wete_create_survey(void)
{
	wete_survey *self = palloc0(sizeof(wete_survey));

	self->tenants = rbt_create(sizeof(wete_tenant), compare_tenants, NULL,
							   allocate_tenant, NULL, self);
	return self;
}

wete_tenant *
wete_find_tenant(wete_survey *self, const wete_tagger *tagger,
				 NullableDatum value)
{
	self->tagger = tagger;
	return (wete_tenant *) rbt_find(self->tenants,
									&(wete_tenant){.value = value}.node);
}

/* A row with no time has no age, and one of a tenant that came since is new. */
bool
wete_is_recent(const wete_tenant *tenant, const wete_parts *row)
{
	return tenant == NULL || row->of[WETE_AT].isnull ||
		   DatumGetTimestampTz(row->of[WETE_AT].value) >= tenant->oldest_recent;
}

void
wete_count_rows(wete_survey *self, NullableDatum value, wete_tenant sums,
				uint64 n_rows, size_t dimensions)
{
	wete_tenant *tenant = wete_find_tenant(self, self->tagger, value);

	self->n_rows += n_rows;
	if (value.isnull && wete_has(&self->tagger->attachment, WETE_PER))
		return;
	if (tenant == NULL)
	{
		MemoryContext caller =
			MemoryContextSwitchTo(GetMemoryChunkContext(self));
		wete_tenant added = {.value =
								 wete_copy_part(self->tagger, WETE_PER, value),
							 .newest = DT_NOBEGIN,
							 .oldest_recent = DT_NOBEGIN};

		tenant = (wete_tenant *) rbt_insert(self->tenants, &added.node,
											&(bool){false});
		MemoryContextSwitchTo(caller);
	}
	tenant->n_texts += sums.n_texts;
	tenant->n_pins += sums.n_pins;
	tenant->digest += sums.digest;
	tenant->newest = Max(tenant->newest, sums.newest);
	if (dimensions > 0 && dimensions <= WETE_MAX_EMBEDDING)
		self->n_of_length[dimensions] += n_rows;
}
