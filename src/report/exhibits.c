/*
 * exhibits.c
 *		Rows that are kept to be shown.
 */
#include <string.h>

#include "base/hash.h"
#include "report/exhibits.h"

/* Part of an id would lead to the wrong row, so a longer one is left out. */
#define MAX_ID_BYTES 1000

/*
 * A topic is a fair part of a row if it has so many of its bytes, which is a
 * sentence or two, or so much of a short one.
 */
#define FAIR_BYTES 200
#define FAIR_SHARE 0.25F

/*
 * A text of so many bytes, about ten words, counts as half as typical as it is.
 * Otherwise rows of a word or two, which are all one topic, would head each
 * list.
 */
#define SHORT_TEXT 60

wete_string
wete_part_of(const wete_exhibit *exhibit, wete_exhibit_part part)
{
	const char *data = exhibit->bytes;

	for (size_t i = 0; i < (size_t) part; i++)
		data += exhibit->lengths[i];
	return (wete_string){data, exhibit->lengths[part]};
}

static size_t
size_of(const wete_exhibit *exhibit)
{
	return sizeof(*exhibit) + exhibit->lengths[0] + exhibit->lengths[1] +
		   exhibit->lengths[2];
}

wete_exhibit *
wete_copy_exhibit(wete_heap *heap, const wete_exhibit *exhibit)
{
	return wete_copy(heap, exhibit, size_of(exhibit), 1);
}

static uint64_t
hash_of(const wete_report_row *row)
{
	uint64_t hash = XXH3_64bits_withSeed(
		row->body.text.data, row->body.text.length, (uint64_t) row->at);

	hash = XXH3_64bits_withSeed(row->body.embedding,
								row->body.dimensions * sizeof(float), hash);
	hash = XXH3_64bits_withSeed(row->id.data, row->id.length, hash);
	return XXH3_64bits_withSeed(row->class.data, row->class.length, hash);
}

wete_scored_row
wete_score_row(wete_heap *heap, wete_scorer *scorer, const wete_report_row *row)
{
	size_t topics = scorer->model->shape.n_topics;
	wete_scored_row self = {.row = row, .hash = hash_of(row), .fit = 1};
	const float *theta =
		wete_score_and_fit(heap, scorer, &row->body,
						   scorer->model->fit.uses != NULL ? &self.fit : NULL);
	wete_scored two[2] = {{0}};
	wete_best best = {2, 0, two};

	if (theta == NULL)
		return self;
	self.theta = WETE_COPY(heap, theta, topics);
	for (size_t k = 0; k < topics; k++)
		wete_best_offer(&best, k, theta[k]);
	wete_best_sort(&best);
	self.topics[0] = two[0].id;
	self.topics[1] = two[1].id;
	return self;
}

bool
wete_row_covers(const wete_scored_row *scored, size_t topic)
{
	float share = scored->theta[topic];

	return topic == scored->topics[0] || share >= FAIR_SHARE ||
		   share * (float) scored->row->body.text.length >= FAIR_BYTES;
}

float
wete_typicality(const wete_scored_row *scored, size_t topic)
{
	float bytes = (float) scored->row->body.text.length;

	return bytes / (bytes + SHORT_TEXT) * (1 + scored->fit) *
		   scored->theta[topic];
}

wete_exhibit *
wete_exhibit_of(wete_heap *heap, wete_scorer *scorer,
				const wete_scored_row *scored, uint32_t topic)
{
	const wete_report_row *row = scored->row;
	wete_string text = wete_text_to_show(heap, scorer, row->body.text);
	wete_string excerpt = wete_best_excerpt(heap, scorer, text, topic);
	wete_string parts[] = {
		{row->id.data, row->id.length <= MAX_ID_BYTES ? row->id.length : 0},
		wete_clipped(row->class, WETE_MAX_CLASS_BYTES),
		excerpt};
	uint32_t next = scored->topics[topic == scored->topics[0]];
	wete_exhibit *self = wete_alloc0(
		heap,
		sizeof(*self) + parts[0].length + parts[1].length + excerpt.length, 1);
	char *end = self->bytes;

	self->hash = scored->hash;
	self->at = row->at;
	self->topics[0] = topic;
	self->topics[1] = next;
	self->weights[0] = scored->theta[topic];
	self->weights[1] = next != topic ? scored->theta[next] : 0;
	self->typicality = wete_typicality(scored, topic);
	self->starts_late = excerpt.data > text.data;
	self->ends_early = excerpt.data + excerpt.length < text.data + text.length;
	for (size_t i = 0; i < WETE_LENGTH(parts); i++)
	{
		self->lengths[i] = (uint32_t) parts[i].length;
		if (parts[i].length > 0)
			end = mempcpy(end, parts[i].data, parts[i].length);
	}
	wete_free(heap, (char *) text.data);
	return self;
}

/* They lie end to end, and so are not aligned. */
void
wete_archive_exhibits(wete_archive *archive, const char *tag, wete_heap *heap,
					  wete_exhibit ***list, size_t *n)
{
	size_t size = 0;
	char *space;

	for (size_t i = 0; !archive->reading && i < *n; i++)
		size += (*list)[i] != NULL ? size_of((*list)[i]) : 0;
	space = wete_archive_bytes(archive, tag, &size);
	for (size_t i = 0; !archive->reading && space != NULL && i < *n; i++)
		if ((*list)[i] != NULL)
			space = mempcpy(space, (*list)[i], size_of((*list)[i]));
	for (size_t at = 0; archive->reading && at < size; ++*n)
	{
		wete_exhibit head;

		wete_poll(*n);
		memcpy(&head, space + at, sizeof(head));
		/* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers */
		WETE_ITEM(heap, *list, *n) =
			wete_copy(heap, space + at, size_of(&head), 1);
		at += size_of(&head);
	}
}
