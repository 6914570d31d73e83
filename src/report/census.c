/*
 * census.c
 *		What a report keeps of a table's rows, in bounded memory.
 */
#include <string.h>

#include "base/sort.h"
#include "report/census.h"

/*
 * The classes are counted while they are so few, alone and times the topics,
 * which keeps their counts to about 8 MB.  More are likely to be ids.
 */
#define MOST_CLASSES 10000
#define CLASS_CELLS 1000000

wete_census *
wete_census_create(wete_heap *heap, size_t topics, wete_period period)
{
	wete_census *self = WETE_NEW(heap, wete_census, 1);

	*self = (wete_census){
		.heap = heap,
		.facts = {.last_hash = UINT64_MAX, .n_topics = (uint32_t) topics},
		.topics = WETE_NEW0(heap, wete_topic_census, topics),
		.calendar = wete_calendar_create(heap, topics, period),
		.typical = wete_gallery_create(heap, topics, WETE_TYPICAL_ROWS)};
	return self;
}

static uint64_t *
counts_for(wete_census *self, wete_string class)
{
	return wete_record_of(self->heap, &self->classes, &self->class_counts,
						  (self->facts.n_topics + 1) * sizeof(uint64_t), class);
}

static void
limit_classes(wete_census *self)
{
	self->facts.too_many_classes |=
		self->classes.strings.count >
		WETE_MIN(CLASS_CELLS / self->facts.n_topics, MOST_CLASSES);
	if (!self->facts.too_many_classes)
		return;
	wete_lexicon_free(self->heap, &self->classes);
	wete_free(self->heap, self->class_counts);
	self->class_counts = NULL;
}

/* Put the mapped rows in order, drop copies, and cut them to their number. */
static void
thin_map(wete_census *self)
{
	size_t n = self->n_mapped;
	wete_keyed *order = WETE_NEW(self->heap, wete_keyed, n);
	wete_exhibit **kept = WETE_NEW(self->heap, wete_exhibit *, n);
	size_t n_kept = 0;

	for (size_t i = 0; i < n; i++)
		order[i] = (wete_keyed){self->mapped[i]->hash, i};
	wete_sort(self->heap, order, n);
	for (size_t i = 0; i < n; i++)
	{
		wete_exhibit *each = self->mapped[order[i].index];

		if (n_kept == WETE_MAPPED_ROWS ||
			(n_kept > 0 && kept[n_kept - 1]->hash == each->hash))
			wete_free(self->heap, each);
		else
			kept[n_kept++] = each;
	}
	if (n_kept == WETE_MAPPED_ROWS)
		self->facts.last_hash = kept[n_kept - 1]->hash;
	wete_free(self->heap, self->mapped);
	wete_free(self->heap, order);
	self->mapped = kept;
	self->n_mapped = n_kept;
}

static void
offer_to_map(wete_census *self, const wete_exhibit *exhibit)
{
	if (exhibit->hash > self->facts.last_hash)
		return;
	/* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers */
	WETE_ITEM(self->heap, self->mapped, self->n_mapped) =
		wete_copy_exhibit(self->heap, exhibit);
	if (++self->n_mapped == WETE_MAPPED_ROWS + WETE_MAPPED_ROWS / 4)
		thin_map(self);
}

void
wete_census_settle(wete_census *self)
{
	thin_map(self);
	wete_calendar_settle(&self->calendar);
}

void
wete_census_add(wete_heap *heap, wete_census *self, wete_scorer *scorer,
				const wete_report_row *row)
{
	wete_scored_row scored = wete_score_row(heap, scorer, row);
	uint32_t topic = scored.theta != NULL ? scored.topics[0] : WETE_NONE;
	wete_string class = wete_clipped(row->class, WETE_MAX_CLASS_BYTES);

	if (row->at != WETE_NO_TIME)
		wete_calendar_add(&self->calendar, row->at, topic, class);
	if (class.length > 0 && !self->facts.too_many_classes)
	{
		counts_for(self, class)[WETE_MIN(topic, self->facts.n_topics)]++;
		limit_classes(self);
	}
	if (scored.theta == NULL)
	{
		self->facts.untagged++;
		return;
	}
	self->topics[topic].rows++;
	self->facts.poor_fits += scored.fit < WETE_POOR_FIT;
	for (size_t k = 0; k < self->facts.n_topics; k++)
	{
		self->topics[k].covered += wete_row_covers(&scored, k);
		self->topics[k].share += (uint64_t) (scored.theta[k] / WETE_SHARE_UNIT);
	}
	if (scored.hash <= self->facts.last_hash)
	{
		wete_exhibit *exhibit = wete_exhibit_of(heap, scorer, &scored, topic);

		offer_to_map(self, exhibit);
		wete_free(heap, exhibit);
	}
	wete_gallery_add(heap, &self->typical, scorer, &scored);
	wete_free(heap, scored.theta);
}

void
wete_census_merge(wete_census *self, const wete_census *other)
{
	size_t width = self->facts.n_topics + 1;

	self->facts.untagged += other->facts.untagged;
	self->facts.poor_fits += other->facts.poor_fits;
	self->facts.too_many_classes |= other->facts.too_many_classes;
	for (size_t k = 0; k < self->facts.n_topics; k++)
	{
		self->topics[k].rows += other->topics[k].rows;
		self->topics[k].covered += other->topics[k].covered;
		self->topics[k].share += other->topics[k].share;
	}
	wete_calendar_merge(&self->calendar, &other->calendar);
	for (size_t i = 0; i < other->classes.strings.count; i++)
	{
		uint64_t *counts =
			counts_for(self, wete_string_at(&other->classes.strings, i));

		for (size_t k = 0; k < width; k++)
			counts[k] += other->class_counts[i * width + k];
	}
	limit_classes(self);
	for (size_t i = 0; i < other->n_mapped; i++)
	{
		wete_poll(i);
		offer_to_map(self, other->mapped[i]);
	}
	wete_gallery_merge(&self->typical, &other->typical);
}

/* A part that has a format of its own. */
static void
transfer_part(wete_archive *archive, const char *tag,
			  const wete_format_spec *format, void *part)
{
	size_t size = archive->reading ? 0 : wete_archive_write(format, part, NULL);
	char *space = wete_archive_bytes(archive, tag, &size);

	if (archive->reading)
		wete_archive_read(format, part, space, size);
	else if (space != NULL)
		wete_archive_write(format, part, space);
}

static void
transfer(wete_archive *archive, void *value)
{
	wete_census *self = value;
	wete_calendar *calendar = &self->calendar;

	calendar->tagged.heap = calendar->all.heap = self->typical.heap =
		self->heap;
	wete_archive_struct(archive, "FACT", &self->facts, sizeof(self->facts));
	WETE_ARCHIVE_WIDE(archive, "TOTL", self->heap, self->topics,
					  self->facts.n_topics);
	wete_archive_struct(archive, "LESS", &calendar->is_classless, sizeof(bool));
	transfer_part(archive, "TAGD", &wete_timeline_format, &calendar->tagged);
	transfer_part(archive, "ALLD", &wete_timeline_format, &calendar->all);
	wete_archive_strings(archive, "CLAK", &self->classes.strings);
	WETE_ARCHIVE_WIDE(archive, "CLAC", self->heap, self->class_counts,
					  (size_t) (self->facts.n_topics + 1) *
						  self->classes.strings.count);
	wete_archive_exhibits(archive, "MAPD", self->heap, &self->mapped,
						  &self->n_mapped);
	transfer_part(archive, "TYPD", &wete_gallery_format, &self->typical);
}

const wete_format_spec wete_census_format = {
	.name = "wete census", .magic = "WETR", .newest = 1, .transfer = transfer};
