/*
 * timeline.c
 *		Rows counted by period, class and topic.
 */
#include "analysis/timeline.h"

void
wete_timeline_add(wete_timeline *self, int64_t second, int32_t topic,
				  wete_string class, uint64_t rows)
{
	wete_cell cell = {wete_period_number(self->period, second), topic,
					  wete_lexicon_add(self->heap, &self->classes, class)};
	size_t known = self->cells.strings.count;
	size_t i =
		wete_lexicon_add(self->heap, &self->cells,
						 (wete_string){(const char *) &cell, sizeof(cell)});

	if (i == known)
		WETE_ITEM(self->heap, self->rows, i) = 0;
	self->rows[i] += rows;
}

void
wete_timeline_merge(wete_timeline *self, const wete_timeline *other,
					bool with_classes)
{
	for (size_t i = 0; i < other->cells.strings.count; i++)
	{
		wete_cell cell = wete_cell_at(other, i);

		wete_poll(i);
		wete_timeline_add(
			self, wete_period_start(other->period, cell.period), cell.topic,
			with_classes ? wete_string_at(&other->classes.strings, cell.class)
						 : (wete_string){"", 0},
			other->rows[i]);
	}
}

void
wete_timeline_free(wete_timeline *self)
{
	wete_lexicon_free(self->heap, &self->classes);
	wete_lexicon_free(self->heap, &self->cells);
	wete_free(self->heap, self->rows);
	self->rows = NULL;
}

/* An archive is aligned only to 4, so a reader copies the counts. */
static void
transfer(wete_archive *archive, void *value)
{
	wete_timeline *self = value;
	size_t n;

	wete_archive_struct(archive, "SPAN", &self->period, sizeof(self->period));
	wete_archive_strings(archive, "CLAS", &self->classes.strings);
	wete_archive_strings(archive, "CELL", &self->cells.strings);
	n = self->cells.strings.count;
	if (archive->reading)
		self->rows = WETE_NEW(self->heap, uint64_t, n);
	if (n > 0)
		wete_archive_struct(archive, "ROWS", self->rows, n * sizeof(uint64_t));
}

const wete_format_spec wete_timeline_format = {.name = "wete timeline",
											   .magic = "WETL",
											   .newest = 1,
											   .transfer = transfer};
