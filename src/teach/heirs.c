/*
 * heirs.c
 *		The components that a retraining's categories and pins belong to.
 */
#include <string.h>

#include "base/limits.h"
#include "teach/stages.h"

uint32_t
wete_topic_of_lesson(const wete_model *old, wete_lesson lesson)
{
	const wete_category *category = wete_find_category(&old->teaching, lesson);

	if (category != NULL)
		return old->topic_of[category->component];
	return lesson <= WETE_MAX_IDS ? wete_topic_with_id(old, (uint32_t) lesson)
								  : WETE_NONE;
}

void
wete_mark_taught_topics(const wete_model *old, const wete_corpus *corpus,
						bool *marked)
{
	for (size_t i = 0; i < corpus->lessons.list.names.count; i++)
	{
		uint32_t topic =
			wete_topic_of_lesson(old, wete_lesson_of_corpus(corpus, i));

		wete_poll(i);
		if (topic != WETE_NONE)
			marked[topic] = true;
	}
	for (size_t g = 0; g < old->teaching.facts.n_categories; g++)
		marked[old->topic_of[old->teaching.categories[g].component]] = true;
}

wete_class_count
wete_count_classes(const wete_model *old, const wete_corpus *corpus)
{
	wete_class_count count = {0};

	for (size_t i = 0; i < corpus->lessons.list.n_categories; i++)
	{
		const wete_category *known = wete_find_category(
			&old->teaching, wete_lesson_of_corpus(corpus, i));
		uint32_t examples = corpus->lessons.examples[i];

		count.new_categories += known == NULL;
		count.known_examples += known != NULL ? examples : 0;
		count.first_examples |=
			known != NULL && known->examples == 0 && examples > 0;
	}
	for (size_t g = 0; g < old->teaching.facts.n_categories; g++)
		count.gone_categories +=
			wete_has_gone(corpus, &old->teaching.categories[g]);
	return count;
}

/* The old component itself if it lives on, or else one that has its topic. */
static uint32_t
heir_of(const wete_start *start, uint32_t topic, uint32_t component)
{
	uint32_t heir = WETE_NONE;

	for (uint32_t c = 0; topic != WETE_NONE && c < start->components; c++)
		if (start->heir_of[c] == topic &&
			(heir == WETE_NONE || start->origin[c] == component))
			heir = c;
	return heir;
}

/* A new name goes to the largest of the categories that it succeeds. */
static bool
is_renamed(const wete_teaching *old, const wete_corpus *corpus,
		   const uint32_t *successors, size_t g)
{
	size_t largest = g;

	if (successors[g] == WETE_NONE ||
		wete_find_category(old, wete_lesson_of_corpus(corpus, successors[g])) !=
			NULL)
		return false;
	for (size_t h = old->facts.n_categories; h-- > 0;)
		if (successors[h] == successors[g] &&
			old->categories[h].examples >= old->categories[largest].examples)
			largest = h;
	return largest == g;
}

static void
carry_categories(const wete_starter *starter, wete_course *course,
				 const uint32_t *successors, const wete_start *start)
{
	const wete_model *old = course->old;
	const wete_corpus *corpus = starter->corpus;

	for (size_t i = 0; i < corpus->lessons.list.names.count; i++)
	{
		wete_lesson lesson = wete_lesson_of_corpus(corpus, i);

		wete_check_interrupts();
		if (!wete_is_category(lesson))
			course->component_of[i] =
				heir_of(start, wete_topic_of_lesson(old, lesson), 0);
	}
	for (size_t g = 0; g < old->teaching.facts.n_categories; g++)
	{
		wete_category category = old->teaching.categories[g];
		wete_string name = wete_string_at(&old->teaching.names, g);
		uint32_t i;

		if (is_renamed(&old->teaching, corpus, successors, g))
			memcpy(category.lesson,
				   &(wete_lesson){wete_lesson_of_corpus(corpus, successors[g])},
				   sizeof(category.lesson));
		if (wete_has_gone(corpus, &category))
			continue;
		i = wete_find_lesson(&corpus->lessons.list,
							 wete_lesson_of_category(&category));
		category.component = heir_of(start, old->topic_of[category.component],
									 category.component);
		assert(category.component != WETE_NONE);
		if (i != WETE_NONE)
		{
			category.examples = corpus->lessons.examples[i];
			name = wete_string_at(&corpus->lessons.list.names, i);
			course->component_of[i] = category.component;
		}
		wete_add_category(starter->job->heap, course, category, name);
	}
	course->first_new = course->n_categories;
}

static bool
has_category(const wete_course *course, const wete_start *start,
			 uint32_t component)
{
	for (size_t g = 0; g < course->n_categories; g++)
	{
		uint32_t taken = course->categories[g].component;

		if (taken == component ||
			(start->heir_of[taken] != WETE_NONE &&
			 start->heir_of[taken] == start->heir_of[component]))
			return true;
	}
	return false;
}

/*
 * The component that holds most of a lesson's examples, if they are also most
 * of the examples that it holds.  The tally is scratch space.
 */
static uint32_t
find_home(const wete_corpus *corpus, const wete_start *start, size_t lesson,
		  size_t *tally)
{
	const wete_tagging *clusters = &start->clusters;
	size_t *others = tally + start->components;
	size_t all = 0;

	wete_check_interrupts();
	memset(tally, 0, 2 * start->components * sizeof(size_t));
	for (size_t i = 0; i < clusters->n; i++)
	{
		uint32_t own = wete_lesson_of_row(corpus, clusters->rows[i]);

		all += own == lesson;
		if (own != WETE_NONE)
			(own == lesson ? tally : others)[clusters->components[i]]++;
	}
	for (uint32_t c = 0; c < start->components; c++)
		if (2 * tally[c] > all && tally[c] >= others[c])
			return c;
	return WETE_NONE;
}

/* Its documents are the lesson's examples. */
static uint32_t
add_component(const wete_starter *starter, wete_start *start, size_t lesson)
{
	wete_heap *heap = starter->job->heap;
	uint32_t c = (uint32_t) start->components++;

	WETE_ITEM(heap, start->origin, c) = WETE_NEW_PART;
	WETE_ITEM(heap, start->heir_of, c) = WETE_NONE;
	WETE_ITEM(heap, start->stayed, c) = 0;
	for (size_t i = 0; i < start->clusters.n; i++)
		if (wete_lesson_of_row(starter->corpus, start->clusters.rows[i]) ==
			lesson)
			start->clusters.components[i] = c;
	return c;
}

void
wete_inherit_categories(const wete_starter *starter, wete_course *course,
						wete_start *start)
{
	const wete_corpus *corpus = starter->corpus;
	size_t n = corpus->lessons.list.n_categories;
	size_t *tally =
		WETE_NEW(starter->job->heap, size_t, 2 * (start->components + n));
	uint32_t *successors =
		wete_find_successors(starter, &course->old->teaching);

	wete_begin_course(starter, course);
	carry_categories(starter, course, successors, start);
	for (size_t i = 0; i < n; i++)
	{
		uint32_t home;

		if (course->component_of[i] != WETE_NONE)
			continue;
		home = find_home(corpus, start, i, tally);
		if (home == WETE_NONE || has_category(course, start, home))
			home = add_component(starter, start, i);
		wete_add_new_category(starter, course, i, home);
	}
	wete_retire_former(starter, course, successors, start);
	wete_free(starter->job->heap, successors);
	wete_free(starter->job->heap, tally);
}
