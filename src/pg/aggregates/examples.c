/*
 * examples.c
 *		The aggregate wete_examples(model, doc [, top]).
 */
#include "pg/wete.h"

#include "pg/aggregates/aggregate.h"
#include "pg/aggregates/report.h"
#include "pg/aggregates/table.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

#define USUAL_TOP 3

static const wete_size_spec top = {"top", 1000, true};

static wete_gallery *
gallery_of(wete_group *group, size_t topics)
{
	if (group->collected == NULL)
	{
		wete_gallery *gallery = WETE_NEW(&group->heap, wete_gallery, 1);

		*gallery =
			wete_gallery_create(&group->heap, topics,
								group->sizes[0] ? group->sizes[0] : USUAL_TOP);
		group->collected = gallery;
	}
	return group->collected;
}

static void
add(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_heap heap = wete_call_heap();
	wete_report_row row = wete_report_row_arg(&heap, fcinfo, n);
	wete_scorer *scorer = wete_scorer_arg(fcinfo, 1);
	wete_scored_row scored = wete_score_row(&heap, scorer, &row);

	wete_gallery_add(&heap, gallery_of(group, scorer->model->shape.n_topics),
					 scorer, &scored);
}

static void
merge(wete_group *group, wete_string stored)
{
	wete_heap heap = wete_call_heap();
	wete_gallery other = {.heap = &heap};

	wete_archive_read(&wete_gallery_format, &other, (char *) stored.data,
					  stored.length);
	wete_gallery_merge(gallery_of(group, other.n_topics), &other);
}

static void
write_row(wete_table *table, uint32 topic, size_t rank,
		  const wete_exhibit *exhibit)
{
	wete_string id = wete_part_of(exhibit, WETE_EXHIBIT_ID);
	Datum values[] = {Int32GetDatum(topic), Int32GetDatum(rank),
					  id.length > 0 ? wete_text_datum(id) : 0,
					  wete_text_datum(wete_part_of(exhibit, WETE_EXHIBIT_TEXT)),
					  Float4GetDatum(exhibit->weights[0])};
	bool nulls[lengthof(values)] = {[2] = id.length == 0};

	assert(table->columns->natts == lengthof(values));
	wete_add_to_table(table, values, nulls);
}

static void *
finish(wete_group *group)
{
	const wete_gallery *gallery = group->collected;
	const wete_model *model =
		wete_scorer_of(NULL, PointerGetDatum(group->model))->model;
	wete_table table = wete_begin_table(&group->heap, group->result_type);

	for (size_t i = 0; i < gallery->n_exhibits; i++)
		if (gallery->exhibits[i] != NULL)
			write_row(&table, wete_id_of(model, i / gallery->top),
					  i % gallery->top + 1, gallery->exhibits[i]);
	return wete_end_table(&table);
}

static const wete_collection choosing = {.format = &wete_gallery_format,
										 .merge = merge};
static const wete_aggregate aggregate = {.collection = &choosing,
										 .model = WETE_MODEL_KEPT,
										 .sizes = {&top},
										 .add = add,
										 .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_examples, &aggregate);
