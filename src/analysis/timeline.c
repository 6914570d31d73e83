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

	*WETE_RECORD(self->heap, &self->cells, self->rows, WETE_KEY(cell)) += rows;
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

static void
transfer(wete_archive *archive, void *value)
{
	wete_timeline *self = value;

	wete_archive_struct(archive, "SPAN", &self->period, sizeof(self->period));
	wete_archive_strings(archive, "CLAS", &self->classes.strings);
	wete_archive_strings(archive, "CELL", &self->cells.strings);
	WETE_ARCHIVE_WIDE(archive, "ROWS", self->heap, self->rows,
					  self->cells.strings.count);
}

const wete_format_spec wete_timeline_format = {.name = "wete timeline",
											   .magic = "WETL",
											   .newest = 1,
											   .transfer = transfer};
