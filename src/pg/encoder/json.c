/*
 * json.c
 *		An encoder's JSON files, by PostgreSQL's parser, as the core's tree.
 *
 * Going by jsonb would take five times the time and memory for a vocabulary.
 */
#include "pg/wete.h"

#include "common/jsonapi.h"
#include "mb/pg_wchar.h"

#include "pg/encoder/encoders.h"

#if PG_VERSION_NUM >= 160000
#define ACTION static JsonParseErrorType
#define DONE JSON_SUCCESS
#else
#define ACTION static void
#define DONE
#endif

/* An array or object that is being filled. */
typedef struct level
{
	wete_parsed *container;
	wete_parsed **end; /* where its next member goes */
} level;

typedef struct builder
{
	wete_heap *heap;
	const char *key; /* of the next value */
	size_t depth;
	level *levels;
} builder;

static wete_parsed *
add_value(builder *self, wete_json_kind kind)
{
	wete_parsed *value = palloc(sizeof(wete_parsed));
	level *within = &self->levels[self->depth];

	CHECK_FOR_INTERRUPTS();
	wete_charge(self->heap, GetMemoryChunkSpace(value));
	*value = (wete_parsed){kind, .key = self->key, .text = ""};
	self->key = "";
	within->container->n++;
	*within->end = value;
	within->end = &value->next;
	return value;
}

static void
descend(builder *self, wete_json_kind kind)
{
	wete_parsed *value = add_value(self, kind);

	self->depth++;
	WETE_ITEM(self->heap, self->levels, self->depth) =
		(level){value, &value->first};
}

ACTION
open_object(void *arg)
{
	descend(arg, WETE_JSON_OBJECT);
	return DONE;
}

ACTION
open_array(void *arg)
{
	descend(arg, WETE_JSON_ARRAY);
	return DONE;
}

ACTION
ascend(void *arg)
{
	((builder *) arg)->depth--;
	return DONE;
}

ACTION
take_key(void *arg, char *key, bool is_null pg_attribute_unused())
{
	builder *self = arg;

	wete_charge(self->heap, GetMemoryChunkSpace(key));
	self->key = key;
	return DONE;
}

ACTION
take_scalar(void *arg, char *token, JsonTokenType type)
{
	builder *self = arg;

	wete_charge(self->heap, GetMemoryChunkSpace(token));
	if (type == JSON_TOKEN_STRING)
		add_value(self, WETE_JSON_STRING)->text = token;
	else if (type == JSON_TOKEN_NUMBER)
		add_value(self, WETE_JSON_NUMBER)->number = strtod(token, NULL);
	else
		add_value(self, type == JSON_TOKEN_TRUE	   ? WETE_JSON_TRUE
						: type == JSON_TOKEN_FALSE ? WETE_JSON_FALSE
												   : WETE_JSON_NULL);
	return DONE;
}

const wete_parsed *
wete_parse_file(wete_heap *heap, wete_string text)
{
	MemoryContext caller = MemoryContextSwitchTo(heap->region);
	int encoding = GetDatabaseEncoding();
	wete_parsed top = {0};
	builder self = {heap, .key = ""};
	JsonSemAction actions = {&self,
							 .object_start = open_object,
							 .object_end = ascend,
							 .array_start = open_array,
							 .array_end = ascend,
							 .object_field_start = take_key,
							 .scalar = take_scalar};
	JsonLexContext *lexer = makeJsonLexContextCstringLen(
#if PG_VERSION_NUM >= 170000
		NULL,
#endif
		(char *) text.data, (int) text.length, PG_UTF8, true);

	WETE_ITEM(heap, self.levels, 0) = (level){&top, &top.first};

	/*
	 * The parser gives an escaped character in the database's encoding, and has
	 * no other switch for that.  But an image serves every database.
	 */
	SetDatabaseEncoding(PG_UTF8);
	PG_TRY();
	{
		if (pg_parse_json(lexer, &actions) != JSON_SUCCESS)
			top.first = NULL;
	}
	PG_FINALLY();
	{
		SetDatabaseEncoding(encoding);
	}
	PG_END_TRY();
	MemoryContextSwitchTo(caller);
	return top.first;
}
