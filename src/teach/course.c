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

bool
wete_knows_example(const wete_teaching *teaching, uint32_t digest)
{
	size_t low = 0;

	for (size_t high = teaching->facts.n_learnt; low < high;)
		if (teaching->learnt[(low + high) / 2] < digest)
			low = (low + high) / 2 + 1;
		else
			high = (low + high) / 2;
	return low < teaching->facts.n_learnt && teaching->learnt[low] == digest;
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

static bool
is_same(wete_string a, wete_string b)
{
	return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

bool
wete_names_its_topic(const wete_model *model, size_t g)
{
	uint32_t topic = model->topic_of[model->teaching.categories[g].component];

	return is_same(wete_string_at(&model->labels, topic),
				   wete_string_at(&model->teaching.names, g));
}

/* Clear each label that was a category's name, and is that of none now. */
static void
clear_old_names(const wete_model *model, const wete_course *course,
				wete_string *labels)
{
	const wete_model *old = course->old;

	for (size_t g = 0; g < old->teaching.facts.n_categories; g++)
	{
		wete_string name = wete_string_at(&old->teaching.names, g);
		uint32_t topic = wete_topic_with_id(
			model,
			wete_id_of(old,
					   old->topic_of[old->teaching.categories[g].component]));
		bool lasts = false;

		for (size_t h = 0; h < course->n_categories; h++)
			lasts |= is_same(name, wete_string_at(&course->names, h));
		if (!lasts && topic != WETE_NONE && wete_names_its_topic(old, g))
			labels[topic] = (wete_string){"", 0};
	}
}

void
wete_label_categories(wete_heap *heap, wete_model *model,
					  const wete_course *course)
{
	wete_string *labels = WETE_NEW0(heap, wete_string, model->shape.n_topics);

	if (course->old != NULL)
		clear_old_names(model, course, labels);
	for (size_t g = 0; g < course->n_categories; g++)
	{
		wete_string *label =
			&labels[model->topic_of[course->categories[g].component]];

		if (g >= course->first_new || label->data != NULL)
			*label = wete_string_at(&course->names, g);
	}
	model->labels = wete_labelled(heap, model, labels).labels;
	wete_free(heap, labels);
}
