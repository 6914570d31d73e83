/*
 * former.c
 *		What becomes of a category that a retraining's rows no longer name.
 *
 * If its examples now have another name, that name is its successor, and it is
 * renamed or merged.  Otherwise it leaves an ordinary topic.
 */
#include "teach/stages.h"

/* With fewer rows, what a category leaves is a slip and not a theme. */
#define FEWEST_ROWS 8

/* Rows that bring no category at all say nothing of which ones there are. */
bool
wete_has_gone(const wete_corpus *corpus, const wete_category *category)
{
	const wete_lesson_list *list = &corpus->lessons.list;

	return list->n_categories > 0 &&
		   wete_find_lesson(list, wete_lesson_of_category(category)) ==
			   WETE_NONE;
}

/* An example is known by the digest that it would have under the old name. */
static uint32_t
find_successor(const wete_starter *starter, const wete_teaching *old,
			   const wete_category *category)
{
	const wete_corpus *corpus = starter->corpus;
	size_t n = corpus->lessons.list.n_categories;
	wete_lesson former = wete_lesson_of_category(category);
	double *found = WETE_NEW0(starter->job->heap, double, n);
	uint32_t successor = WETE_NONE;

	for (size_t d = 0; d < corpus->counts.n_rows; d++)
	{
		uint32_t i = wete_lesson_of_row(corpus, d);

		wete_poll(d);
		if (i < n && wete_knows_example(
						 old, corpus->lessons.digests[d] ^
								  (uint32_t) (former ^ wete_lesson_of_corpus(
														   corpus, i))))
			found[i] += corpus->copies[d];
	}
	for (uint32_t i = 0; i < n; i++)
		if (2 * found[i] > category->examples)
			successor = i;
	wete_free(starter->job->heap, found);
	return successor;
}

uint32_t *
wete_find_successors(const wete_starter *starter, const wete_teaching *old)
{
	uint32_t *successors =
		WETE_NEW(starter->job->heap, uint32_t, old->facts.n_categories);

	for (size_t g = 0; g < old->facts.n_categories; g++)
		successors[g] = wete_has_gone(starter->corpus, &old->categories[g])
							? find_successor(starter, old, &old->categories[g])
							: WETE_NONE;
	return successors;
}

/* Does any category or pin belong to the heir of this old topic? */
static bool
has_lesson(const wete_corpus *corpus, const wete_course *course,
		   const wete_start *start, uint32_t topic)
{
	for (size_t i = 0; i < corpus->lessons.list.names.count; i++)
		if (course->component_of[i] != WETE_NONE &&
			start->heir_of[course->component_of[i]] == topic)
			return true;
	return false;
}

static size_t
count_rows(const wete_start *start, uint32_t topic)
{
	size_t n = 0;

	for (size_t i = 0; i < start->clusters.n; i++)
		n += start->heir_of[start->clusters.components[i]] == topic;
	return n;
}

/* Give an old topic's rows to another's component, and close the gap. */
static void
retire(const wete_starter *starter, wete_course *course, wete_start *start,
	   uint32_t topic, uint32_t into)
{
	uint32_t *number =
		WETE_NEW(starter->job->heap, uint32_t, start->components);
	uint32_t *components = start->clusters.components;
	uint32_t n = 0;

	for (size_t c = 0; c < start->components; c++)
	{
		number[c] = start->heir_of[c] == topic ? WETE_NONE : n;
		if (number[c] == WETE_NONE)
			continue;
		start->origin[n] = start->origin[c];
		start->stayed[n] = start->stayed[c];
		start->heir_of[n++] = start->heir_of[c];
	}
	start->components = n;
	for (size_t i = 0; i < start->clusters.n; i++)
		components[i] =
			number[number[components[i]] == WETE_NONE ? into : components[i]];
	for (size_t i = 0; i < starter->corpus->lessons.list.names.count; i++)
		if (course->component_of[i] != WETE_NONE)
			course->component_of[i] = number[course->component_of[i]];
	for (size_t g = 0; g < course->n_categories; g++)
		course->categories[g].component =
			number[course->categories[g].component];
	wete_free(starter->job->heap, number);
}

void
wete_retire_former(const wete_starter *starter, wete_course *course,
				   const uint32_t *successors, wete_start *start)
{
	const wete_model *old = course->old;
	const wete_tagging *clusters = &start->clusters;

	course->was_merged = WETE_NEW0(starter->job->heap, bool, clusters->n);
	for (size_t g = 0; g < old->teaching.facts.n_categories; g++)
	{
		const wete_category *category = &old->teaching.categories[g];
		uint32_t topic = old->topic_of[category->component];

		wete_check_interrupts();
		if (!wete_has_gone(starter->corpus, category) ||
			!wete_names_its_topic(old, g) ||
			has_lesson(starter->corpus, course, start, topic))
			continue;
		if (successors[g] != WETE_NONE)
		{
			for (size_t i = 0; i < clusters->n; i++)
				course->was_merged[i] |=
					start->heir_of[clusters->components[i]] == topic;
			retire(starter, course, start, topic,
				   course->component_of[successors[g]]);
		}

		/* So few rows can wait in any cluster until the model tags them. */
		else if (count_rows(start, topic) < FEWEST_ROWS)
			retire(starter, course, start, topic,
				   course->categories[0].component);
	}
}
