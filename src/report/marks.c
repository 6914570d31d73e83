/*
 * marks.c
 *		An excerpt, with each telling word marked by its topic.
 *
 * The tokeniser does not say where a term stood.  So the text is read again in
 * pieces between spaces, and a piece of several terms is searched for each.
 */
#include <string.h>
#include <strings.h>

#include "report/report.h"
#include "text/read.h"
#include "tokeniser/markup.h"

/*
 * A word is marked if it is this many times likelier in its topic than in the
 * corpus.  Near 1 almost every word would be, and the marks would say nothing.
 */
#define TELLING 5.0F

typedef struct marker
{
	wete_json *json;
	wete_scorer *scorer;
	float *weights;
	const char *written; /* the text before this is in the JSON */
	wete_terms terms;	 /* of the piece last read */
} marker;

static size_t
read_piece(marker *self, const char *start, const char *end)
{
	wete_free(self->json->heap, self->terms.items);
	self->terms = wete_list_terms(
		self->json->heap, &self->scorer->model->vocabulary.glossary,
		&(wete_body){.text = {start, (size_t) (end - start)}});
	return self->terms.n;
}

static void
write_up_to(marker *self, const char *end, size_t topic_id)
{
	if (end == self->written)
		return;
	wete_json_next(self->json);
	wete_json_printf(self->json, "[");
	wete_json_string(self->json, (wete_string){self->written,
											   (size_t) (end - self->written)});
	wete_json_printf(self->json, ",%zu]", topic_id);
	self->written = end;
}

/*
 * Is a word much likelier in a topic than elsewhere?  In a large topic none can
 * be by much.
 */
static bool
is_telling(wete_model *model, uint32_t term, size_t topic)
{
	const float *affinity = wete_affinities(model, term);
	float likelihood = 0;

	for (size_t c = 0; c < model->shape.n_components; c++)
		if (model->topic_of[c] == topic)
			likelihood += model->derived.mix[c] * affinity[c] *
						  model->derived.inverse_z[c] * wete_prior(model, term);
	return likelihood >= model->vocabulary.frequency[term] *
							 fminf(TELLING, 0.4F / model->derived.share[topic]);
}

static void
mark(marker *self, const char *start, const char *end, uint32_t term)
{
	size_t topic;

	wete_transport_word(self->scorer, term, self->weights);
	topic = wete_largest(self->weights, self->scorer->model->shape.n_topics);
	if (!is_telling(self->scorer->model, term, topic))
		return;
	write_up_to(self, start, 0);
	write_up_to(self, end, topic + 1);
}

static wete_string
name_of(const marker *self, size_t i)
{
	return wete_string_at(&self->scorer->model->vocabulary.terms.strings,
						  self->terms.items[i]);
}

static void
mark_piece(marker *self, const char *start, const char *end)
{
	for (size_t i = 0; i < self->terms.n; i++)
	{
		wete_string name = name_of(self, i);
		const char *at = start;

		while (at + name.length <= end &&
			   strncasecmp(at, name.data, name.length) != 0)
			at++;
		if (at + name.length <= end)
		{
			start = at + name.length;
			while (start < end && wete_is_alnum(*start))
				start++;
			mark(self, at, start, self->terms.items[i]);
		}
		else if (self->terms.n == 1)
			mark(self, start, end, self->terms.items[i]);
	}
}

static const char *
piece_end(const char *at, const char *end)
{
	while (at < end && wete_is_space(*at))
		at++;
	while (at < end && !wete_is_space(*at))
		at++;
	return at;
}

/* The scorer must just have inferred the text. */
static void
write_passage(wete_json *json, wete_scorer *scorer, wete_string text)
{
	marker self = {json, scorer,
				   WETE_NEW(json->heap, float, scorer->model->shape.n_topics),
				   text.data, .terms.n = 0};
	const char *end = text.data + text.length;

	wete_json_printf(json, "[");
	for (const char *at = text.data; at < end;)
	{
		const char *next = piece_end(at, end);
		const char *after_next = piece_end(next, end);

		/* Two pieces make a phrase if together they give a term new to both. */
		uint32_t second = read_piece(&self, next, after_next)
							  ? self.terms.items[0]
							  : WETE_NONE;
		uint32_t both = read_piece(&self, at, after_next) == 1
							? self.terms.items[0]
							: WETE_NONE;
		uint32_t first =
			read_piece(&self, at, next) ? self.terms.items[0] : WETE_NONE;

		if (both != WETE_NONE && both != first && both != second)
		{
			next = after_next;
			read_piece(&self, at, next);
		}
		mark_piece(&self, at, next);
		at = next;
	}
	write_up_to(&self, end, 0);
	wete_json_printf(json, "]");
	wete_free(json->heap, self.weights);
	wete_free(json->heap, self.terms.items);
}

void
wete_write_quote(wete_json *json, wete_scorer *scorer,
				 const wete_exhibit *exhibit)
{
	wete_string text = wete_part_of(exhibit, WETE_EXHIBIT_TEXT);

	wete_json_printf(
		json, "{\"weight\":%.3f,\"late\":%d,\"early\":%d,\"at\":%s,\"id\":",
		exhibit->weights[0], exhibit->starts_late, exhibit->ends_early,
		exhibit->at == WETE_NO_TIME
			? "null"
			: WETE_FORMAT("%lld", (long long) exhibit->at));
	wete_json_string(json, wete_part_of(exhibit, WETE_EXHIBIT_ID));
	wete_json_printf(json, ",\"class\":");
	wete_json_string(json, wete_part_of(exhibit, WETE_EXHIBIT_CLASS));
	wete_json_printf(json, ",\"text\":");
	wete_infer(scorer,
			   wete_count_body(json->heap, scorer, &(wete_body){.text = text}));
	write_passage(json, scorer, text);
	wete_json_printf(json, "}");
}
