/*
 * lessons.c
 *		The server's side of teaching: its options, and what it has to say.
 */
#include "pg/wete.h"

#include "pg/aggregates/lessons.h"
#include "pg/runtime/convert.h"

/* A name such as "lost_card" says what it is about, so it is described too. */
static wete_string
describe(wete_string name, wete_string description)
{
	StringInfoData text;

	initStringInfo(&text);
	for (size_t i = 0; i < name.length; i++)
		appendStringInfoChar(&text, name.data[i] == '_' ? ' ' : name.data[i]);
	if (description.length > 0)
		appendStringInfo(&text, ", %.*s", (int) description.length,
						 description.data);
	return (wete_string){text.data, text.len};
}

/* Among ready-made tokens, a text is tokens with spaces between them. */
static void
split_at_spaces(wete_body *body)
{
	wete_string *tokens = palloc((body->text.length / 2 + 1) * sizeof(*tokens));
	const char *end = body->text.data + body->text.length;

	for (const char *at = body->text.data, *space; at < end; at = space + 1)
	{
		space = memchr(at, ' ', end - at);
		space = space ? space : end;
		if (space > at)
			tokens[body->n_tokens++] = (wete_string){at, space - at};
	}
	body->ready_made = true;
	body->tokens = tokens;
}

static void
add_example(wete_sample *sample, wete_string name, wete_string text)
{
	wete_body body = {.text = text, .category = name};

	CHECK_FOR_INTERRUPTS();
	if (sample->facts.ready_made)
		split_at_spaces(&body);
	wete_sample_add(sample, &body);
}

void
wete_add_descriptions(wete_group *group)
{
	const wete_categories *categories = &group->options.categories;
	const wete_word_lists *texts = &categories->texts;
	wete_sample *sample = group->collected;

	if (texts->n_lists == 0)
		return;
	sample->learns_classes = true;
	for (size_t i = 0, next = 0; i < texts->n_lists; i++)
	{
		wete_string name = wete_string_at(&categories->names, i);
		size_t first = next;

		for (; next < texts->words.count && texts->list_of[next] == i; next++)
		{
			wete_string text = wete_string_at(&texts->words, next);

			add_example(sample, name,
						categories->described[i] ? describe(name, text) : text);
		}
		if (next == first)
			add_example(sample, name, describe(name, (wete_string){0}));
	}
	wete_sample_settle(sample);
}

void
wete_report_lessons(const wete_corpus *corpus)
{
	const wete_lessons *lessons = &corpus->lessons;
	size_t first = 0;
	size_t n = 0;

	for (size_t i = 0; i < lessons->list.n_categories; i++)
		if (lessons->examples[i] == 0 && n++ == 0)
			first = i;
	if (n > 0)
		ereport(
			WARNING,
			(errmsg("nothing was learnt of category \"%s\"%s",
					wete_from_utf8(wete_string_at(&lessons->list.names, first)),
					n > 1 ? psprintf(", or of %zu more", n - 1) : ""),
			 errdetail("It has a topic, but the sample holds no example of it "
					   "with a word of the vocabulary."),
			 errhint("Label more of its rows, or describe it in \"categories\" "
					 "by words that they use.")));
}

static bool
has_category(const wete_model *model, uint32 id)
{
	for (size_t g = 0; g < model->teaching.facts.n_categories; g++)
		if (wete_id_of(
				model,
				model->topic_of[model->teaching.categories[g].component]) == id)
			return true;
	return false;
}

void
wete_report_former(const wete_model *old, const wete_model *model)
{
	const wete_teaching *teaching = &old->teaching;
	size_t first = 0;
	size_t n = 0;

	for (size_t g = 0; g < teaching->facts.n_categories; g++)
		if (!has_category(
				model,
				wete_id_of(old,
						   old->topic_of[teaching->categories[g].component])) &&
			n++ == 0)
			first = g;
	if (n > 0)
		ereport(
			NOTICE,
			(errmsg("\"%s\" is no longer a category%s",
					wete_from_utf8(wete_string_at(&teaching->names, first)),
					n > 1 ? psprintf(", nor are %zu more", n - 1) : ""),
			 errdetail("No row has it as its class, and \"categories\" does "
					   "not describe it."),
			 errhint(
				 "If you give \"categories\", list all that are to stay.")));
}
