/*
 * census.c
 *		What a report keeps of a table's rows, in bounded memory.
 */
#include <string.h>

#include "base/hash.h"
#include "base/sort.h"
#include "report/census.h"

#define MAX_ID_BYTES 1000
#define MAX_CLASS_BYTES 200

/* The keys of a breakdown times the topics stay under these, within limits. */
#define TIME_CELLS 100000
#define CLASS_CELLS 1000000

/* A text of so many bytes counts as half as typical as it is. */
#define SHORT_TEXT 60

/* One of so many bytes may be typical of any topic that has this share of it.
 */
#define LONG_TEXT 4000
#define LEAST_ASIDE 0.05F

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

static wete_exhibit *
copy_of(wete_heap *heap, const wete_exhibit *exhibit)
{
	return memcpy(wete_alloc(heap, size_of(exhibit), 1), exhibit,
				  size_of(exhibit));
}

wete_census *
wete_census_create(wete_heap *heap, size_t topics)
{
	wete_census *self = WETE_NEW(heap, wete_census, 1);

	*self = (wete_census){
		heap,
		{.last_hash = UINT64_MAX, .n_topics = (uint32_t) topics},
		WETE_NEW0(heap, uint64_t, topics + 1),
		.typical = WETE_NEW0(heap, wete_exhibit *, topics * WETE_TYPICAL_ROWS),
		.theta = WETE_NEW(heap, float, topics)};
	return self;
}

/* Counting. */

static uint64_t *
counts_for(wete_census *self, wete_breakdown *breakdown, wete_string key)
{
	size_t width = self->facts.n_topics + 1;
	size_t known = breakdown->keys.strings.count;
	size_t number = wete_lexicon_add(self->heap, &breakdown->keys, key);

	if (number == known)
		memset(WETE_GROW(self->heap, breakdown->counts, (known + 1) * width) +
				   known * width,
			   0, width * sizeof(uint64_t));
	return breakdown->counts + number * width;
}

static void
clear(wete_census *self, wete_breakdown *breakdown)
{
	wete_lexicon_free(self->heap, &breakdown->keys);
	wete_free(self->heap, breakdown->counts);
	breakdown->counts = NULL;
}

static uint64_t *
counts_at(wete_census *self, int64_t second)
{
	int64_t start = wete_round_time(second, self->facts.period);

	return counts_for(self, &self->times,
					  (wete_string){(const char *) &start, sizeof(start)});
}

static void
add_counts(const wete_census *self, uint64_t *to, const uint64_t *table,
		   size_t row)
{
	for (size_t k = 0; k <= self->facts.n_topics; k++)
		to[k] += table[row * (self->facts.n_topics + 1) + k];
}

static void
add_times(wete_census *self, const wete_breakdown *times)
{
	for (size_t i = 0; i < times->keys.strings.count; i++)
	{
		int64_t start;

		wete_check_interrupts();
		memcpy(&start, wete_string_at(&times->keys.strings, i).data,
			   sizeof(start));
		add_counts(self, counts_at(self, start), times->counts, i);
	}
}

/* Lengthen the period to at least this one, and give up on classes that are too
 * many. */
static void
keep_within_bounds(wete_census *self, uint32_t period)
{
	size_t topics = self->facts.n_topics;

	while (self->facts.period < period ||
		   self->times.keys.strings.count >
			   WETE_MAX(WETE_MIN(TIME_CELLS / topics, 400), 24))
	{
		wete_breakdown finer = self->times;

		self->times = (wete_breakdown){0};
		self->facts.period++;
		add_times(self, &finer);
		clear(self, &finer);
	}
	self->facts.too_many_classes |= self->classes.keys.strings.count >
									WETE_MIN(CLASS_CELLS / topics, 10000);
	if (self->facts.too_many_classes)
		clear(self, &self->classes);
}

/* Keeping rows. */

void
wete_census_settle(wete_census *self)
{
	size_t n = self->facts.n_mapped;
	wete_keyed *order = WETE_NEW(self->heap, wete_keyed, n);
	wete_exhibit **kept = WETE_NEW(self->heap, wete_exhibit *, n);
	uint32_t n_kept = 0;

	for (size_t i = 0; i < n; i++)
		order[i] = (wete_keyed){self->mapped[i]->hash, i};
	wete_sort(self->heap, order, n);
	for (size_t i = 0; i < n; i++)
	{
		wete_exhibit *each = self->mapped[order[i].index];
		bool is_copy = n_kept > 0 && kept[n_kept - 1]->hash == each->hash;

		if (is_copy)
			kept[n_kept - 1]->copies += each->copies;
		if (is_copy || n_kept == WETE_MAPPED_ROWS)
			wete_free(self->heap, each);
		else
			kept[n_kept++] = each;
	}
	if (n_kept == WETE_MAPPED_ROWS)
		self->facts.last_hash = kept[n_kept - 1]->hash;
	wete_free(self->heap, self->mapped);
	wete_free(self->heap, order);
	self->mapped = kept;
	self->facts.n_mapped = n_kept;
}

static void
offer_to_map(wete_census *self, const wete_exhibit *exhibit)
{
	if (exhibit->hash > self->facts.last_hash)
		return;
	/* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers */
	WETE_ITEM(self->heap, self->mapped, self->facts.n_mapped) =
		copy_of(self->heap, exhibit);
	if (++self->facts.n_mapped == WETE_MAPPED_ROWS + WETE_MAPPED_ROWS / 4)
		wete_census_settle(self);
}

static bool
is_better(const wete_exhibit *exhibit, const wete_exhibit *other)
{
	return other == NULL || exhibit->typicality > other->typicality ||
		   (exhibit->typicality == other->typicality &&
			exhibit->hash < other->hash);
}

static bool
shows_the_same(const wete_exhibit *a, const wete_exhibit *b)
{
	wete_string texts[] = {wete_part_of(a, WETE_EXHIBIT_TEXT),
						   wete_part_of(b, WETE_EXHIBIT_TEXT)};

	return texts[0].length == texts[1].length &&
		   memcmp(texts[0].data, texts[1].data, texts[0].length) == 0;
}

/* It takes the place of one that shows the same passage, or else of the last.
 */
static void
offer_as_typical(wete_census *self, const wete_exhibit *exhibit)
{
	wete_exhibit **list =
		self->typical + (size_t) exhibit->topics[0] * WETE_TYPICAL_ROWS;
	wete_exhibit *copy;
	size_t at = 0;

	while (at < WETE_TYPICAL_ROWS - 1 && list[at] != NULL &&
		   !shows_the_same(exhibit, list[at]))
		at++;
	if (exhibit->lengths[WETE_EXHIBIT_TEXT] == 0 ||
		!is_better(exhibit, list[at]))
		return;
	copy = copy_of(self->heap, exhibit);
	wete_free(self->heap, list[at]);
	for (; at > 0 && is_better(exhibit, list[at - 1]); at--)
		list[at] = list[at - 1];
	list[at] = copy;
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

static void
note_largest(wete_exhibit *head, const float *theta, size_t topics)
{
	wete_scored two[2] = {{0}};
	wete_best best = {2, 0, two};

	for (size_t k = 0; k < topics; k++)
		wete_best_offer(&best, k, theta[k]);
	wete_best_sort(&best);
	for (size_t i = 0; i < 2; i++)
	{
		head->topics[i] = two[i].id;
		head->weights[i] = two[i].score;
	}
}

/* Part of an id would lead to the wrong row, so one that is too long is left
 * out. */
static void
keep_row(wete_heap *heap, wete_census *self, wete_scorer *scorer,
		 const wete_report_row *row, const wete_exhibit *head, bool for_map)
{
	wete_string text = wete_trimmed(row->body.text);
	wete_string rest = wete_best_passage(heap, scorer, text, head->topics[0]);
	wete_string parts[] = {
		{row->id.data, row->id.length <= MAX_ID_BYTES ? row->id.length : 0},
		wete_clipped(row->class, MAX_CLASS_BYTES),
		wete_clipped(rest, WETE_EXCERPT_BYTES)};
	wete_exhibit *exhibit =
		memcpy(wete_alloc(heap,
						  sizeof(*head) + MAX_ID_BYTES + MAX_CLASS_BYTES +
							  WETE_EXCERPT_BYTES,
						  1),
			   head, sizeof(*head));
	char *end = exhibit->bytes;

	for (size_t i = 0; i < WETE_LENGTH(parts); i++)
	{
		exhibit->lengths[i] = (uint32_t) parts[i].length;
		if (parts[i].length > 0)
			end = mempcpy(end, parts[i].data, parts[i].length);
	}
	exhibit->starts_late = rest.data > text.data;
	exhibit->ends_early = rest.length > WETE_EXCERPT_BYTES;
	if (for_map)
		offer_to_map(self, exhibit);
	offer_as_typical(self, exhibit);
	wete_free(heap, exhibit);
}

static bool
could_be_typical(const wete_census *self, const wete_exhibit *head)
{
	return is_better(
		head,
		self->typical[((size_t) head->topics[0] + 1) * WETE_TYPICAL_ROWS - 1]);
}

void
wete_census_add(wete_heap *heap, wete_census *self, wete_scorer *scorer,
				const wete_report_row *row)
{
	size_t topics = self->facts.n_topics;
	const float *theta = wete_score(heap, scorer, &row->body);
	wete_exhibit head = {.hash = hash_of(row),
						 .copies = 1,
						 .at = row->at,
						 .topics = {(uint32_t) topics}};
	float bytes = (float) row->body.text.length;
	float fit = 1;
	float worth;

	if (theta != NULL)
		note_largest(&head, theta, topics);
	self->totals[head.topics[0]]++;
	if (row->at != WETE_NO_TIME)
		counts_at(self, row->at)[head.topics[0]]++;
	if (row->class.length > 0 && !self->facts.too_many_classes)
		counts_for(self, &self->classes,
				   wete_clipped(row->class, MAX_CLASS_BYTES))[head.topics[0]]++;
	keep_within_bounds(self, 0);
	if (theta == NULL)
		return;

	theta = memcpy(self->theta, theta, topics * sizeof(float));
	if (scorer->model->fit.uses != NULL)
		fit = wete_fit(heap, scorer, &row->body);
	self->facts.poor_fits += fit < WETE_POOR_FIT;
	worth = bytes / (bytes + SHORT_TEXT) * (1 + fit);
	head.typicality = worth * head.weights[0];
	if (head.hash <= self->facts.last_hash || could_be_typical(self, &head))
		keep_row(heap, self, scorer, row, &head, true);

	/* Among long texts, a topic may be the main one of none, and yet fill
	 * passages of many. */
	for (uint32_t k = 0; bytes > LONG_TEXT && k < topics; k++)
	{
		wete_exhibit aside = {head.hash,  1,
							  head.at,	  {k},
							  {theta[k]}, .typicality = worth * theta[k]};

		if (k != head.topics[0] && theta[k] >= LEAST_ASIDE &&
			could_be_typical(self, &aside))
			keep_row(heap, self, scorer, row, &aside, false);
	}
}

/* Passing between processes.  The mapped exhibits lie end to end, and then the
 * typical. */

void
wete_census_merge(wete_census *self, const wete_census *other)
{
	wete_exhibit *exhibit = wete_alloc(self->heap,
									   sizeof(*exhibit) + MAX_ID_BYTES +
										   MAX_CLASS_BYTES + WETE_EXCERPT_BYTES,
									   1);

	self->facts.poor_fits += other->facts.poor_fits;
	self->facts.too_many_classes |= other->facts.too_many_classes;
	add_counts(self, self->totals, other->totals, 0);
	keep_within_bounds(self, other->facts.period);
	add_times(self, &other->times);
	for (size_t i = 0; i < other->classes.keys.strings.count; i++)
		add_counts(self,
				   counts_for(self, &self->classes,
							  wete_string_at(&other->classes.keys.strings, i)),
				   other->classes.counts, i);
	keep_within_bounds(self, 0);
	for (size_t at = 0, i = 0; at < other->packed.length;
		 at += size_of(exhibit), i++)
	{
		wete_poll(i);
		memcpy(exhibit, other->packed.data + at, sizeof(*exhibit));
		memcpy(exhibit, other->packed.data + at, size_of(exhibit));
		(i < other->facts.n_mapped ? offer_to_map : offer_as_typical)(self,
																	  exhibit);
	}
	wete_free(self->heap, exhibit);
}

/* Returns their size.  With out NULL, this only measures them. */
static uint64_t
pack(const wete_census *self, char *out)
{
	size_t n = self->facts.n_mapped;
	size_t size = 0;

	for (size_t i = 0;
		 i < n + (size_t) self->facts.n_topics * WETE_TYPICAL_ROWS; i++)
	{
		const wete_exhibit *each =
			i < n ? self->mapped[i] : self->typical[i - n];

		if (each != NULL && out != NULL)
			memcpy(out + size, each, size_of(each));
		size += each != NULL ? size_of(each) : 0;
	}
	return size;
}

/* An archive is aligned only to 4, so a reader copies these. */
static void
transfer_counts(wete_archive *archive, const char *tag, wete_heap *heap,
				uint64_t **counts, size_t n)
{
	if (archive->reading)
		*counts = WETE_NEW(heap, uint64_t, n);
	if (n > 0)
		wete_archive_struct(archive, tag, *counts, n * sizeof(uint64_t));
}

static void
transfer(wete_archive *archive, void *value)
{
	wete_census *self = value;
	uint64_t size = archive->reading ? 0 : pack(self, NULL);
	size_t width;
	char *space;

	wete_archive_struct(archive, "FACT", &self->facts, sizeof(self->facts));
	width = self->facts.n_topics + 1;
	transfer_counts(archive, "TOTL", self->heap, &self->totals, width);
	wete_archive_strings(archive, "TIMK", &self->times.keys.strings);
	transfer_counts(archive, "TIMC", self->heap, &self->times.counts,
					width * self->times.keys.strings.count);
	wete_archive_strings(archive, "CLAK", &self->classes.keys.strings);
	transfer_counts(archive, "CLAC", self->heap, &self->classes.counts,
					width * self->classes.keys.strings.count);
	wete_archive_struct(archive, "SIZE", &size, sizeof(size));
	space = wete_archive_space(archive, "ROWS", size, 1);
	if (archive->reading)
		self->packed = (wete_string){space, size};
	else if (space != NULL)
		pack(self, space);
}

const wete_format_spec wete_census_format = {
	.name = "wete census", .magic = "WETR", .newest = 1, .transfer = transfer};
