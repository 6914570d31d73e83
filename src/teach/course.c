/*
 * course.c
 *		Which component each category and each pin belongs to.
 */
#include <string.h>

#include "base/sort.h"
#include "model/edit.h"
#include "teach/stages.h"

void
wete_add_category(wete_heap *heap, wete_course *course, wete_category category,
				  wete_string name)
{
	WETE_ITEM(heap, course->categories, course->n_categories) = category;
	course->n_categories++;
	wete_strings_append(heap, &course->names, name);
}

void
wete_add_new_category(const wete_starter *starter, wete_course *course,
					  size_t i, size_t component)
{
	const wete_corpus *corpus = starter->corpus;
	wete_category category = {.component = (uint32_t) component,
							  .examples = corpus->lessons.examples[i]};

	memcpy(category.lesson, &(wete_lesson){wete_lesson_of_corpus(corpus, i)},
		   sizeof(category.lesson));
	wete_add_category(starter->job->heap, course, category,
					  wete_string_at(&corpus->lessons.list.names, i));
	course->component_of[i] = category.component;
}

void
wete_begin_course(const wete_starter *starter, wete_course *course)
{
	size_t n = starter->corpus->lessons.list.names.count;

	*course = (wete_course){course->old,
							memset(WETE_NEW(starter->job->heap, uint32_t, n),
								   0xff, n * sizeof(uint32_t)),
							.n_categories = 0};
}

void
wete_found_categories(const wete_starter *starter, wete_course *course)
{
	wete_begin_course(starter, course);
	for (size_t i = 0; i < starter->corpus->lessons.list.n_categories; i++)
		wete_add_new_category(starter, course, i, i);
}

uint32_t *
wete_given_components(const wete_starter *starter, const wete_course *course,
					  const uint32_t *rows, size_t n)
{
	uint32_t *given = WETE_NEW(starter->job->heap, uint32_t, n);

	for (size_t i = 0; i < n; i++)
	{
		uint32_t lesson = wete_lesson_of_row(starter->corpus, rows[i]);

		given[i] = lesson == WETE_NONE ? lesson : course->component_of[lesson];
	}
	return given;
}

void
wete_count_test(wete_course *course, const wete_corpus *corpus, size_t row,
				size_t answer)
{
	wete_lesson lesson;
	wete_teaching known = {.facts.n_categories =
							   (uint32_t) course->n_categories,
						   .categories = course->categories};
	wete_category *category;

	if (wete_lesson_of_row(corpus, row) == WETE_NONE)
		return;
	lesson = wete_lesson_of_corpus(corpus, wete_lesson_of_row(corpus, row));
	category = wete_find_category(&known, lesson);
	if (category == NULL)
		return;
	category->tested++;
	category->right += answer == category->component;
}

void
wete_record_course(const wete_starter *starter, wete_course *course,
				   wete_teaching *teaching)
{
	wete_heap *heap = starter->job->heap;
	const wete_corpus *corpus = starter->corpus;
	wete_keyed *order = WETE_NEW(heap, wete_keyed, corpus->counts.n_rows);
	uint64_t examples = 0;
	size_t n = 0;

	teaching->facts.n_categories = (uint32_t) course->n_categories;
	teaching->categories = course->categories;
	teaching->names = course->names;
	for (size_t g = 0; g < course->n_categories; g++)
		examples += course->categories[g].examples;
	if (teaching->facts.first_examples == 0)
		teaching->facts.first_examples =
			(uint32_t) WETE_MIN(examples, UINT32_MAX);
	for (size_t d = 0; d < corpus->counts.n_rows; d++)
		if (wete_lesson_of_row(corpus, d) != WETE_NONE && corpus->copies[d] > 0)
			order[n++] = (wete_keyed){corpus->lessons.digests[d], d};
	wete_sort(heap, order, n);
	teaching->facts.n_learnt = (uint32_t) n;
	teaching->learnt = WETE_NEW(heap, uint32_t, n);
	for (size_t i = 0; i < n; i++)
		teaching->learnt[i] = (uint32_t) order[i].key;
	wete_free(heap, order);
}

void
wete_label_categories(wete_heap *heap, wete_model *model,
					  const wete_course *course)
{
	wete_string *labels = WETE_NEW0(heap, wete_string, model->shape.n_topics);

	for (size_t g = course->first_new; g < course->n_categories; g++)
		labels[model->topic_of[course->categories[g].component]] =
			wete_string_at(&course->names, g);
	model->labels = wete_labelled(heap, model, labels).labels;
	wete_free(heap, labels);
}
