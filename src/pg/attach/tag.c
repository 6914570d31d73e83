/*
 * tag.c
 *		A row's tag, whatever the row holds.
 *
 * Tagging may not fail a write.  So an embedding that the model cannot take is
 * passed over, and a text that cannot be read gets no topic.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "utils/lsyscache.h"

#include "base/hash.h"
#include "pg/attach/tagger.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

/*
 * Scoring a text under this size takes a few hundred kilobytes at most.  It is
 * spared the cap on memory, and so a subtransaction.
 */
#define SAFE_BYTES 16384

static bool
is_fault_of_text(int sqlstate)
{
	int category = ERRCODE_TO_CATEGORY(sqlstate);

	return category == ERRCODE_DATA_EXCEPTION ||
		   category == ERRCODE_INSUFFICIENT_RESOURCES ||
		   category == ERRCODE_PROGRAM_LIMIT_EXCEEDED;
}

static void
convert(void *arg)
{
	wete_string *text = arg;

	*text = wete_to_utf8(text->data, (int) text->length);
}

/* False, and empty, if the database's encoding has let in what UTF-8 lacks. */
static bool
to_utf8(wete_string *text)
{
	if (GetDatabaseEncoding() == PG_UTF8 ||
		wete_attempt(convert, text, is_fault_of_text) == NULL)
		return true;
	text->length = 0;
	return false;
}

/* Without the spaces at its end, which only some types keep. */
static wete_string
text_of(Datum value)
{
	const text *unpacked = DatumGetTextPP(value);
	wete_string text = {VARDATA_ANY(unpacked), VARSIZE_ANY_EXHDR(unpacked)};

	while (text.length > 0 && text.data[text.length - 1] == ' ')
		text.length--;
	return text;
}

static wete_string
label_of(const wete_tagger *self, const wete_parts *row, wete_column_part part)
{
	wete_string label = {"", 0};

	if (row->of[part].isnull)
		return label;
	label.data = wete_print_part(self, part, row->of[part]);
	if (getBaseType(self->types[part]) == BOOLOID)
		label.data = label.data[0] == 't' ? "true" : "false";
	label.length = strlen(label.data);
	to_utf8(&label);
	return part == WETE_CLASS ? wete_trimmed(label) : label;
}

static uint64
hash_of(const void *bytes, size_t length)
{
	return length == 0 ? 0 : XXH3_64bits(bytes, length);
}

/* A cast is the owner's choice of code, so it does not run as a writer. */
static wete_vector
embedding_of(const wete_tagger *self, Datum value)
{
	wete_guise before;
	wete_vector vector;

	if (!self->is_writer || !OidIsValid(self->embeddings.cast))
		return wete_read_embedding(self->embeddings, value);
	before = wete_act_as(self->attachment.owner, true);
	vector = wete_read_embedding(self->embeddings, value);
	wete_stop_acting(before);
	return vector;
}

wete_content
wete_read_content(const wete_tagger *self, const wete_parts *row)
{
	wete_content content = {.body.text = {"", 0},
							.class = label_of(self, row, WETE_CLASS)};
	wete_string tenant = label_of(self, row, WETE_PER);
	wete_body *body = &content.body;

	if (!row->of[WETE_BODY].isnull)
	{
		body->text = text_of(row->of[WETE_BODY].value);
		content.has_text = true;
		content.is_unreadable = !to_utf8(&body->text);
	}
	if (!row->of[WETE_EMBEDDING].isnull)
	{
		wete_vector vector = embedding_of(self, row->of[WETE_EMBEDDING].value);

		body->embedding = vector.values;
		body->dimensions = vector.n;
	}
	content.digest = (wete_digest){
		.text = hash_of(body->text.data, body->text.length),
		.embedding =
			(uint32) hash_of(body->embedding, body->dimensions * sizeof(float)),
		.class = (uint32) hash_of(content.class.data, content.class.length),
		.tenant = (uint32) hash_of(tenant.data, tenant.length)};
	return content;
}

static bool
has_same_text(const wete_tag *tag, const wete_content *content)
{
	return tag->has_digest && tag->digest.text == content->digest.text &&
		   tag->digest.tenant == content->digest.tenant;
}

bool
wete_is_nearly_current(const wete_tag *tag, const wete_content *content)
{
	return has_same_text(tag, content) &&
		   tag->digest.class == content->digest.class;
}

bool
wete_is_current(const wete_tag *tag, const wete_content *content)
{
	return wete_is_nearly_current(tag, content) &&
		   tag->digest.embedding == content->digest.embedding;
}

bool
wete_is_kept(const wete_tag *tag, const wete_version *version)
{
	return tag->topic != 0 && tag->has_digest && version->keeps_before > 0 &&
		   (tag->digest.is_kept || tag->digest.version < version->keeps_before);
}

bool
wete_has_stale_embedding(const wete_tag *old, const wete_content *content)
{
	return old->has_digest && content->body.dimensions > 0 &&
		   old->digest.embedding == content->digest.embedding &&
		   (old->digest.is_stale || old->digest.text != content->digest.text);
}

bool
wete_is_pinned(const wete_tag *tag, const wete_content *content)
{
	return tag->is_pinned && tag->topic != 0 && has_same_text(tag, content);
}

wete_body
wete_body_to_learn(const wete_content *content, const wete_tag *tag,
				   size_t dimensions, bool takes_pins)
{
	wete_body body = content->body;

	if (body.dimensions != dimensions || wete_has_stale_embedding(tag, content))
	{
		body.embedding = NULL;
		body.dimensions = 0;
	}
	body.category = content->class;
	if (takes_pins && wete_is_pinned(tag, content))
		body.pinned = tag->topic;
	return body;
}

typedef struct scoring
{
	wete_scorer *scorer;
	wete_body body;
	wete_tag *tag;
} scoring;

static void
score(void *arg)
{
	scoring *self = arg;
	const wete_model *model = self->scorer->model;
	wete_heap heap = self->body.text.length < SAFE_BYTES
						 ? (wete_heap){.region = CurrentMemoryContext}
						 : wete_call_heap();
	float fit = NAN;
	const float *theta;

	if (self->body.dimensions != model->landmarks.space.given)
	{
		self->body.embedding = NULL;
		self->body.dimensions = 0;
	}
	theta = wete_score_and_fit(&heap, self->scorer, &self->body,
							   model->fit.uses != NULL ? &fit : NULL);
	self->tag->fit = fit;
	if (theta == NULL)
		return;
	self->tag->topic =
		(int32) wete_id_of(model, wete_largest(theta, model->shape.n_topics));
	self->tag->confidence = wete_confidence(model, theta);
}

static void
warn_of_text(void)
{
	ereport(WARNING,
			(errmsg("a row's text could not be read, so it has no topic"),
			 errhint("wete_topic() of that text tells why.")));
}

/* Fill in a tag's scores.  False if memory or a limit ran out. */
static bool
score_safely(wete_scorer *scorer, wete_body body, wete_tag *tag)
{
	scoring self = {scorer, body, tag};

	if (body.text.length < SAFE_BYTES)
		score(&self);
	else if (wete_attempt(score, &self, is_fault_of_text) != NULL)
	{
		warn_of_text();
		return false;
	}
	return true;
}

static const wete_tag unscored = {
	.exists = true, .fit = NAN, .confidence = NAN};

/* 0 if the row has no class, or one that the model has yet to learn. */
static int32
topic_of_class(wete_tagger *self, wete_string class)
{
	const wete_model *model;
	uint32 topic;

	if (class.length == 0 || self->version.number == 0)
		return 0;
	model = wete_newest_scorer(self)->model;
	topic = wete_topic_of_category(model, class);
	return topic != WETE_NONE ? (int32) wete_id_of(model, topic) : 0;
}

wete_tag
wete_tag_content(wete_tagger *self, NullableDatum tenant,
				 const wete_content *content, const wete_tag *old)
{
	const wete_version *version = wete_newest_version(self, tenant);
	wete_body body = content->body;
	int32 known = topic_of_class(self, content->class);
	wete_tag tag = unscored;

	tag.has_digest = true;
	tag.digest = content->digest;
	tag.digest.version = version->number;
	tag.digest.is_stale = wete_has_stale_embedding(old, content);
	if (tag.digest.is_stale)
		body.dimensions = 0;
	if (content->is_unreadable)
		warn_of_text();
	else if (version->number != 0 &&
			 (content->has_text || wete_has(&self->attachment, WETE_EMBEDDING)))
	{
		/* Without a digest, the next sweep tries the row again. */
		tag.has_digest = score_safely(wete_newest_scorer(self), body, &tag);
	}
	if (known != 0)
	{
		tag.topic = known;
		tag.confidence = 1;
	}
	else if (wete_is_pinned(old, content))
	{
		tag.topic = old->topic;
		tag.digest.version = old->digest.version; /* whose id that is */
		tag.confidence = 1;
		tag.is_pinned = tag.has_digest = true;
	}
	return tag;
}

/* wete_tag(model, body [, embedding]) */
WETE_FUNCTION(wete_sql_tag)
{
	wete_body body = {.text = {"", 0}};
	wete_tag tag = unscored;
	TupleDesc fields;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(1))
		body.text = text_of(PG_GETARG_DATUM(1));
	if (PG_NARGS() > 2 && !PG_ARGISNULL(2))
	{
		wete_vector vector = wete_read_embedding(
			wete_embedding_reader_for(get_fn_expr_argtype(fcinfo->flinfo, 2)),
			PG_GETARG_DATUM(2));

		body.embedding = vector.values;
		body.dimensions = vector.n;
	}
	if (!to_utf8(&body.text))
		warn_of_text();
	else if (!PG_ARGISNULL(1) || PG_NARGS() > 2)
		score_safely(wete_scorer_arg(fcinfo, 0), body, &tag);
	get_call_result_type(fcinfo, NULL, &fields);
	return HeapTupleGetDatum(heap_form_tuple(
		BlessTupleDesc(fields),
		(Datum[]){Int32GetDatum(tag.topic), Float4GetDatum(tag.fit)},
		(bool[]){tag.topic == 0, isnan(tag.fit)}));
}
