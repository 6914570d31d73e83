/*
 * gallery.c
 *		The most typical rows of each topic.
 */
#include "base/hash.h"
#include "report/exhibits.h"

/* An excerpt with another main topic is shown only for want of better. */
#define LAST_RESORT 0.01F

wete_gallery
wete_gallery_create(wete_heap *heap, size_t topics, size_t top)
{
	return (wete_gallery){heap, (uint32_t) topics, (uint32_t) top,
						  WETE_NEW0(heap, wete_exhibit *, topics * top),
						  topics * top};
}

static bool
is_better(float typicality, uint64_t hash, const wete_exhibit *other)
{
	return other == NULL || typicality > other->typicality ||
		   (typicality == other->typicality && hash < other->hash);
}

/* It takes the place of one that says the same, or else of the last. */
static void
offer(wete_gallery *self, const wete_exhibit *exhibit)
{
	wete_exhibit **list =
		self->exhibits + (size_t) exhibit->topics[0] * self->top;
	wete_exhibit *copy;
	size_t at = 0;

	while (at + 1 < self->top && list[at] != NULL &&
		   list[at]->gist != exhibit->gist)
		at++;
	if (!is_better(exhibit->typicality, exhibit->hash, list[at]))
		return;
	copy = wete_copy_exhibit(self->heap, exhibit);
	wete_free(self->heap, list[at]);
	for (; at > 0 && is_better(copy->typicality, copy->hash, list[at - 1]);
		 at--)
		list[at] = list[at - 1];
	list[at] = copy;
}

/*
 * An excerpt is read alone, so it must be typical itself.  That only lowers the
 * row's typicality, by which most rows are passed over without cutting one.
 */
static void
judge_excerpt(wete_heap *heap, wete_scorer *scorer,
			  const wete_scored_row *scored, wete_exhibit *exhibit)
{
	wete_string text = wete_part_of(exhibit, WETE_EXHIBIT_TEXT);
	wete_sparse counts =
		wete_count_body(heap, scorer, &(wete_body){.text = text});
	const float *theta = scored->theta;
	uint32_t topic = exhibit->topics[0];

	exhibit->gist = counts.n > 0 ? 0 : XXH3_64bits(text.data, text.length);
	for (size_t i = 0; i < counts.n; i++)
		exhibit->gist += XXH3_64bits_withSeed(
			&counts.value[i], sizeof(*counts.value), counts.index[i]);
	if (exhibit->starts_late || exhibit->ends_early)
	{
		theta = wete_infer(scorer, counts);
		exhibit->weights[0] = theta != NULL ? theta[topic] : 0;
		exhibit->typicality *= exhibit->weights[0];
	}
	if (theta != NULL &&
		wete_largest(theta, scorer->model->shape.n_topics) != topic)
		exhibit->typicality *= LAST_RESORT;
}

/* Among long texts, a topic may be the main one of none, yet fill passages. */
void
wete_gallery_add(wete_heap *heap, wete_gallery *self, wete_scorer *scorer,
				 const wete_scored_row *scored)
{
	for (uint32_t k = 0; scored->theta != NULL && k < self->n_topics; k++)
	{
		wete_exhibit *exhibit;

		if (!wete_row_covers(scored, k) ||
			!is_better(wete_typicality(scored, k), scored->hash,
					   self->exhibits[(size_t) (k + 1) * self->top - 1]))
			continue;
		exhibit = wete_exhibit_of(heap, scorer, scored, k);
		judge_excerpt(heap, scorer, scored, exhibit);
		if (exhibit->lengths[WETE_EXHIBIT_TEXT] > 0)
			offer(self, exhibit);
		wete_free(heap, exhibit);
	}
}

void
wete_gallery_merge(wete_gallery *self, const wete_gallery *other)
{
	for (size_t i = 0; i < other->n_exhibits; i++)
	{
		wete_poll(i);
		offer(self, other->exhibits[i]);
	}
}

static void
transfer(wete_archive *archive, void *value)
{
	wete_gallery *self = value;

	wete_archive_struct(archive, "TOPI", &self->n_topics,
						sizeof(self->n_topics));
	wete_archive_exhibits(archive, "ROWS", self->heap, &self->exhibits,
						  &self->n_exhibits);
}

const wete_format_spec wete_gallery_format = {
	.name = "wete gallery", .magic = "WETX", .newest = 1, .transfer = transfer};
