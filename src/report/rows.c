/*
 * rows.c
 *		What the report says of the rows: their classes, and their map.
 */
#include <string.h>

#include "base/hash.h"
#include "base/random.h"
#include "base/sort.h"
#include "report/report.h"

/*
 * The page shows the largest classes, as many as keep their counts within this.
 */
#define SHOWN_CLASSES 100
#define CLASS_CELLS 100000

/*
 * The texts on the map share what is left of this, so that a page can still be
 * mailed.  None takes more than the few lines that a tooltip shows, as JSON or
 * as text.  The last is about what a point's numbers take.
 */
#define PAGE_BYTES 7500000
#define MOST_TEXT_BYTES 900
#define HOVER_BYTES 320
#define OTHER_POINT_BYTES 46

/*
 * A row is mapped by its words, folded to so many dimensions, and by a random
 * vector for each of its topics, which keeps a topic's rows together.
 */
#define WORD_DIMENSIONS 64
#define WIDTH ((size_t) 96)
#define TOPIC_PART 0.2F

/*
 * Returns those that are shown.  Equal sizes go by a hash of the name, so no
 * order of rows matters.
 */
static wete_lexicon
write_classes(wete_json *json, const wete_census *census)
{
	const wete_strings *keys = &census->classes.strings;
	size_t width = census->facts.n_topics + 1;
	wete_keyed *order = WETE_NEW(json->heap, wete_keyed, keys->count);
	wete_lexicon shown = {0};

	for (size_t i = 0; i < keys->count; i++)
		order[i] = (wete_keyed){XXH3_64bits(wete_string_at(keys, i).data,
											wete_string_at(keys, i).length),
								i};
	wete_sort(json->heap, order, keys->count);
	for (size_t i = 0; i < keys->count; i++)
	{
		order[i].key = UINT64_MAX;
		for (size_t k = 0; k < width; k++)
			order[i].key -= census->class_counts[order[i].index * width + k];
	}
	wete_sort(json->heap, order, keys->count);
	wete_json_printf(json, ",\"allClasses\":%d,\"classes\":[",
					 census->facts.too_many_classes ? -1 : (int) keys->count);
	for (size_t i = 0; i < WETE_MIN(keys->count, WETE_MIN(SHOWN_CLASSES,
														  CLASS_CELLS / width));
		 i++)
	{
		wete_lexicon_add(json->heap, &shown,
						 wete_string_at(keys, order[i].index));
		wete_json_next(json);
		wete_json_printf(json, "{\"name\":");
		wete_json_string(json, wete_string_at(keys, order[i].index));
		wete_json_counts(json, census->class_counts + order[i].index * width,
						 width);
		wete_json_printf(json, "}");
	}
	wete_json_printf(json, "]");
	return shown;
}

/* The scratch space is for one word vector. */
static void
describe_row(wete_heap *heap, wete_scorer *scorer, const wete_exhibit *row,
			 float *scratch, float *vector)
{
	const wete_model *model = scorer->model;
	wete_sparse counts = wete_count_body(
		heap, scorer,
		&(wete_body){.text = wete_part_of(row, WETE_EXHIBIT_TEXT)});

	for (size_t i = 0; i < counts.n; i++)
	{
		float weight = wete_point_weight(
			counts.value[i], model->vocabulary.idf[counts.index[i]]);

		wete_word_vector(model, counts.index[i], scratch);
		for (size_t h = 0; h < model->shape.dimensions; h++)
			vector[h % WORD_DIMENSIONS] += weight * scratch[h];
	}
	for (uint32_t h = WORD_DIMENSIONS; h < WIDTH; h++)
		for (size_t i = 0; i < 2; i++)
			vector[h] +=
				row->weights[i] * (wete_uniform(row->topics[i], h) - 0.5F);
	wete_set_length(model->kernels, vector, WORD_DIMENSIONS,
					sqrtf(1 - TOPIC_PART));
	wete_set_length(model->kernels, vector + WORD_DIMENSIONS,
					WIDTH - WORD_DIMENSIONS, sqrtf(TOPIC_PART));
}

/* Each row starts at its topic's place. */
static wete_point *
place_rows(wete_heap *heap, wete_scorer *scorer, const wete_census *census,
		   const wete_point *places)
{
	size_t n = census->n_mapped;
	float *vectors = WETE_NEW0(heap, float, n *WIDTH);
	float *scratch =
		WETE_NEW(heap, float, wete_padded(scorer->model->shape.dimensions));
	wete_point *points = WETE_NEW(heap, wete_point, n);

	for (size_t i = 0; i < n; i++)
	{
		wete_check_interrupts();
		describe_row(heap, scorer, census->mapped[i], scratch,
					 vectors + i * WIDTH);
		points[i] = places[census->mapped[i]->topics[0]];
	}
	wete_lay_out(heap, scorer->model->kernels, vectors, WIDTH, points, n);
	wete_free(heap, vectors);
	return points;
}

/*
 * A point is [x, y, topic, time, class, id, text, cuts].  The cuts have a bit
 * for each end.
 */
static void
write_point(wete_json *json, const wete_exhibit *row, wete_point at,
			const wete_lexicon *classes, size_t room)
{
	wete_string id = wete_part_of(row, WETE_EXHIBIT_ID);
	wete_string text = wete_part_of(row, WETE_EXHIBIT_TEXT);
	size_t before;
	wete_string shown;

	wete_json_next(json);
	wete_json_printf(
		json, "[%.0f,%.0f,%u,%s,%d,", 9999 * at.x, 9999 * at.y, row->topics[0],
		row->at == WETE_NO_TIME ? "null"
								: WETE_FORMAT("%lld", (long long) row->at),
		(int) wete_lexicon_find(classes,
								wete_part_of(row, WETE_EXHIBIT_CLASS)));
	before = json->length;
	wete_json_string(json, wete_json_fitting(id, room / 2).length == id.length
							   ? id
							   : (wete_string){"", 0});
	shown = wete_json_fitting(wete_clipped(text, HOVER_BYTES),
							  room - WETE_MIN(json->length - before, room));
	wete_json_printf(json, ",");
	wete_json_string(json, shown);
	wete_json_printf(json, ",%d]",
					 row->starts_late +
						 2 * (row->ends_early || shown.length < text.length));
}

void
wete_write_rows(wete_json *json, wete_scorer *scorer, const wete_census *census,
				const wete_point *places)
{
	size_t n = census->n_mapped;
	const wete_point *points = place_rows(json->heap, scorer, census, places);
	wete_lexicon classes;
	size_t room;

	wete_json_printf(
		json, ",\"untagged\":%llu,\"poorFit\":%s,\"usualPoorFit\":%g",
		(unsigned long long) census->facts.untagged,
		scorer->model->fit.uses != NULL
			? WETE_FORMAT("%llu", (unsigned long long) census->facts.poor_fits)
			: "null",
		WETE_POOR_FIT);

	classes = write_classes(json, census);
	room = (PAGE_BYTES - WETE_MIN(json->length, PAGE_BYTES)) / WETE_MAX(n, 1);
	room = WETE_MIN(WETE_MAX(room, 2 * (size_t) OTHER_POINT_BYTES) -
						OTHER_POINT_BYTES,
					MOST_TEXT_BYTES);
	wete_json_printf(json, ",\"points\":[");
	for (size_t i = 0; i < n; i++)
		write_point(json, census->mapped[i], points[i], &classes, room);
	wete_json_printf(json, "]");
}
