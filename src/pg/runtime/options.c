/*
 * options.c
 *		Options as jsonb, read and written by the table in src/options.
 */
#include "pg/wete.h"

#include <math.h>

#include "mb/pg_wchar.h"
#include "utils/json.h"
#include "utils/varlena.h"

#include "pg/runtime/convert.h"
#include "pg/runtime/options.h"

/* Of a key, in bytes; varstr_levenshtein() refuses long strings. */
#define MAX_COMPARED 64

static char *
string_of(const JsonbValue *value)
{
	return pnstrdup(value->val.string.val, value->val.string.len);
}

int32
wete_id_in_key(const JsonbValue *key)
{
	const char *text = string_of(key);
	size_t digits = strspn(text, "0123456789");

	return digits > 0 && digits < 10 && text[digits] == '\0'
			   ? (int32) strtol(text, NULL, 10)
			   : -1;
}

static void __attribute__((noreturn))
unknown_key(wete_call call, const JsonbValue *key)
{
	int length =
		pg_mbcliplen(key->val.string.val, key->val.string.len, MAX_COMPARED);
	const char *nearest = NULL;
	int least = PG_INT32_MAX;

	for (const wete_option *option = wete_next_option(call, NULL);
		 option != NULL; option = wete_next_option(call, option))
	{
		int distance =
			varstr_levenshtein(key->val.string.val, length, option->key,
							   (int) strlen(option->key), 1, 1, 1, true);

		if (distance < least)
		{
			least = distance;
			nearest = option->key;
		}
	}
	ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("unknown option \"%s\"",
						   pnstrdup(key->val.string.val, length)),
					errhint("The nearest valid option is \"%s\".", nearest)));
	pg_unreachable();
}

static const char *
valid_values(const wete_option *option)
{
	StringInfoData list;

	switch (option->kind)
	{
		case WETE_OPTION_INTEGER:
		case WETE_OPTION_BOUND:
			return psprintf(
				"a whole number from %.0f to %.0f%s", option->low, option->high,
				option->kind == WETE_OPTION_BOUND ? ", or null" : "");
		case WETE_OPTION_REAL:
			return psprintf("a number from %g to %g", option->low,
							option->high);
		case WETE_OPTION_BOOLEAN:
		case WETE_OPTION_SWITCH:
			return "true or false";
		case WETE_OPTION_CATEGORIES:
			return "names that are not blank, each with a description or a "
				   "list "
				   "of examples, as in {\"Baggage\": \"lost or late bags\"}";
		case WETE_OPTION_NAME:
			return "a name, as a string";
		case WETE_OPTION_WORDS:
			return "a list of strings";
		case WETE_OPTION_SPLITS:
			return psprintf("ids of topics with their numbers of parts, from "
							"%g to %g, as in {\"7\": 3}",
							option->low, option->high);
		case WETE_OPTION_WORD_LISTS:
			return "a list of lists of strings";
		case WETE_OPTION_CHOICE:
		case WETE_OPTION_LANGUAGES:
			break;
	}
	initStringInfo(&list);
	for (int i = (int) option->low; option->choice(i) != NULL; i++)
		appendStringInfo(&list, "%s\"%s\"", list.len ? ", " : "one of ",
						 option->choice(i));
	if (option->kind == WETE_OPTION_LANGUAGES)
		appendStringInfoString(&list, ", or a list of languages");
	return list.data;
}

static void
invalid_value(const wete_option *option, JsonbValue *value)
{
	Jsonb *given = JsonbValueToJsonb(value);
	char *shown = JsonbToCString(NULL, &given->root, 0);

	shown[pg_mbcliplen(shown, (int) strlen(shown), MAX_COMPARED)] = '\0';
	ereport(ERROR,
			(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			 errmsg("invalid value for option \"%s\": %s", option->key, shown),
			 errhint("Give %s.", valid_values(option))));
}

/* Each of these stores a value, or returns false if it is not valid. */
static bool
read_number(const wete_option *option, const JsonbValue *value, void *field)
{
	double number;

	if (value->type != jbvNumeric)
		return false;
	number = DatumGetFloat8(DirectFunctionCall1(
		numeric_float8_no_overflow, PointerGetDatum(value->val.numeric)));
	if (number < option->low || number > option->high)
		return false;
	if (option->kind == WETE_OPTION_REAL)
		*(double *) field = number;
	else
		*(int64_t *) field = (int64_t) number;
	return option->kind == WETE_OPTION_REAL || number == floor(number);
}

static bool
read_choice(const wete_option *option, const JsonbValue *value, int *field)
{
	if (value->type != jbvString)
		return false;
	for (*field = (int) option->low; option->choice(*field) != NULL; ++*field)
		if (pg_strcasecmp(option->choice(*field), string_of(value)) == 0)
			return true;
	return false;
}

static bool
read_languages(const wete_option *option, const JsonbValue *value,
			   wete_text_options *field)
{
	JsonbContainer *list = value->val.binary.data;

	field->further_languages = 0;
	field->seek_further = false;
	if (value->type != jbvBinary || !JsonContainerIsArray(list))
		return read_choice(option, value, &field->language);
	for (uint32 i = 0; i < JsonContainerSize(list); i++)
	{
		int language;

		CHECK_FOR_INTERRUPTS();
		if (!read_choice(option, getIthJsonbValueFromContainer(list, i),
						 &language) ||
			language <= WETE_LANGUAGE_NONE)
			return false;
		if (i == 0)
			field->language = language;
		else if (language != field->language)
			field->further_languages |= WETE_LANGUAGE_BIT(language);
	}
	return JsonContainerSize(list) > 0;
}

static bool
read_words(wete_heap *heap, const JsonbValue *value, wete_strings *field)
{
	JsonbContainer *list = value->val.binary.data;

	if (value->type != jbvBinary || !JsonContainerIsArray(list))
		return false;

	for (uint32 i = 0; i < JsonContainerSize(list); i++)
	{
		JsonbValue *word = getIthJsonbValueFromContainer(list, i);

		CHECK_FOR_INTERRUPTS();
		if (word->type != jbvString)
			return false;
		wete_strings_append(
			heap, field,
			wete_to_utf8(word->val.string.val, word->val.string.len));
		pfree(word);
	}
	return true;
}

static bool
read_word_lists(wete_heap *heap, const JsonbValue *value,
				wete_word_lists *field)
{
	JsonbContainer *lists = value->val.binary.data;

	if (value->type != jbvBinary || !JsonContainerIsArray(lists))
		return false;
	*field = (wete_word_lists){.n_lists = JsonContainerSize(lists)};
	for (uint32 i = 0; i < field->n_lists; i++)
	{
		size_t word = field->words.count;

		if (!read_words(heap, getIthJsonbValueFromContainer(lists, i),
						&field->words))
			return false;
		WETE_GROW(heap, field->list_of, field->words.count);
		while (word < field->words.count)
			field->list_of[word++] = i;
	}
	return true;
}

static bool
read_categories(wete_heap *heap, const JsonbValue *value,
				wete_categories *field)
{
	wete_word_lists *texts = &field->texts;
	JsonbIterator *members;
	JsonbValue key;
	JsonbValue member;

	if (value->type != jbvBinary ||
		!JsonContainerIsObject(value->val.binary.data))
		return false;
	*field = (wete_categories){0};
	members = JsonbIteratorInit(value->val.binary.data);
	JsonbIteratorNext(&members, &key, false);
	while (JsonbIteratorNext(&members, &key, true) == WJB_KEY)
	{
		wete_string name = wete_to_utf8(key.val.string.val, key.val.string.len);
		size_t text = texts->words.count;

		JsonbIteratorNext(&members, &member, true);
		if (member.type == jbvString)
			wete_strings_append(
				heap, &texts->words,
				wete_to_utf8(member.val.string.val, member.val.string.len));
		else if (!read_words(heap, &member, &texts->words))
			return false;
		if (wete_category_lesson(name) == 0)
			return false;
		wete_strings_append(heap, &field->names, name);
		WETE_ITEM(heap, field->described, texts->n_lists) =
			member.type == jbvString;
		while (text < texts->words.count)
		{
			WETE_ITEM(heap, texts->list_of, text) = (uint32_t) texts->n_lists;
			text++;
		}
		texts->n_lists++;
	}
	return true;
}

static bool
read_splits(wete_heap *heap, const wete_option *option, const JsonbValue *value,
			wete_splits *field)
{
	JsonbIterator *members;
	JsonbValue key;
	JsonbValue parts;

	if (value->type != jbvBinary ||
		!JsonContainerIsObject(value->val.binary.data))
		return false;
	members = JsonbIteratorInit(value->val.binary.data);
	JsonbIteratorNext(&members, &key, false);
	while (JsonbIteratorNext(&members, &key, true) == WJB_KEY)
	{
		int64_t n;

		JsonbIteratorNext(&members, &parts, true);
		if (wete_id_in_key(&key) < 0 || !read_number(option, &parts, &n))
			return false;
		WETE_ITEM(heap, field->pairs, field->n)[0] = wete_id_in_key(&key);
		field->pairs[field->n++][1] = (uint32_t) n;
	}
	return true;
}

static bool
read_value(wete_heap *heap, const wete_option *option, const JsonbValue *value,
		   void *field)
{
	/* Null asks for the default, except that a bound takes it for none. */
	if (value->type == jbvNull)
	{
		if (option->kind == WETE_OPTION_BOUND)
			*(int64_t *) field = 0;
		return true;
	}
	switch (option->kind)
	{
		case WETE_OPTION_CATEGORIES:
			return read_categories(heap, value, field);
		case WETE_OPTION_BOOLEAN:
		case WETE_OPTION_SWITCH:
			if (value->type == jbvBool)
				*(bool *) field = value->val.boolean;
			return value->type == jbvBool;
		case WETE_OPTION_NAME:
			if (value->type == jbvString)
				*(char **) field =
					MemoryContextStrdup(heap->region, string_of(value));
			return value->type == jbvString;
		case WETE_OPTION_CHOICE:
			return read_choice(option, value, field);
		case WETE_OPTION_SPLITS:
			return read_splits(heap, option, value, field);
		case WETE_OPTION_LANGUAGES:
			return read_languages(option, value, field);
		case WETE_OPTION_WORDS:
			*(wete_strings *) field = (wete_strings){0};
			return read_words(heap, value, field);
		case WETE_OPTION_WORD_LISTS:
			return read_word_lists(heap, value, field);
		default:
			return read_number(option, value, field);
	}
}

void
wete_require_object(Jsonb *json)
{
	if (!JB_ROOT_IS_OBJECT(json))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("options must be a JSON object"),
						errhint("Write them as in '{\"seed\": 7}'.")));
}

JsonbValue *
wete_member(Jsonb *json, const char *key)
{
	if (!JB_ROOT_IS_OBJECT(json))
		return NULL;
	return getKeyJsonValueFromContainer(&json->root, key, (int) strlen(key),
										NULL);
}

void
wete_read_options(wete_heap *heap, wete_call call, Jsonb *json,
				  wete_options *options)
{
	JsonbIterator *members;
	JsonbValue key;
	JsonbValue value;

	wete_require_object(json);
	members = JsonbIteratorInit(&json->root);
	JsonbIteratorNext(&members, &key, false);
	while (JsonbIteratorNext(&members, &key, true) == WJB_KEY)
	{
		const wete_option *option = wete_next_option(call, NULL);
		const char *name = string_of(&key);

		while (option != NULL && strcmp(option->key, name) != 0)
			option = wete_next_option(call, option);
		if (option == NULL)
			unknown_key(call, &key);
		JsonbIteratorNext(&members, &value, true);
		if (!read_value(heap, option, &value,
						(char *) options + option->offset))
			invalid_value(option, &value);
	}
}

static void
write_words(StringInfo out, const wete_strings *words, size_t first, size_t end)
{
	appendStringInfoChar(out, '[');
	for (size_t i = first; i < end; i++)
	{
		appendStringInfoString(out, i > first ? ", " : "");
		escape_json(out, wete_from_utf8(wete_string_at(words, i)));
	}
	appendStringInfoChar(out, ']');
}

static void
write_word_lists(StringInfo out, const wete_word_lists *lists)
{
	size_t end = 0;

	appendStringInfoChar(out, '[');
	for (size_t i = 0; i < lists->n_lists; i++)
	{
		size_t first = end;

		while (end < lists->words.count && lists->list_of[end] == i)
			end++;
		appendStringInfoString(out, i ? ", " : "");
		write_words(out, &lists->words, first, end);
	}
	appendStringInfoChar(out, ']');
}

static void
write_categories(StringInfo out, const wete_categories *categories)
{
	const wete_word_lists *texts = &categories->texts;

	for (size_t i = 0, end = 0; i < texts->n_lists; i++)
	{
		size_t first = end;

		while (end < texts->words.count && texts->list_of[end] == i)
			end++;
		appendStringInfoString(out, i ? ", " : "{");
		escape_json(out, wete_from_utf8(wete_string_at(&categories->names, i)));
		appendStringInfoString(out, ": ");
		if (categories->described[i])
			escape_json(out,
						wete_from_utf8(wete_string_at(&texts->words, first)));
		else
			write_words(out, &texts->words, first, end);
	}
	appendStringInfoString(out, texts->n_lists > 0 ? "}" : "");
}

static void
write_languages(StringInfo out, const wete_option *option,
				const wete_text_options *text)
{
	appendStringInfoString(out, text->further_languages ? "[" : "");
	escape_json(out, option->choice(text->language));
	for (int i = 0; i < wete_n_languages; i++)
		if (text->further_languages & WETE_LANGUAGE_BIT(i))
			appendStringInfo(out, ", \"%s\"", option->choice(i));
	appendStringInfoString(out, text->further_languages ? "]" : "");
}

/* Writes nothing for a field that is not set. */
static void
write_value(StringInfo out, const wete_option *option, const void *field)
{
	switch (option->kind)
	{
		case WETE_OPTION_INTEGER:
		case WETE_OPTION_BOUND:
			if ((double) *(const int64_t *) field >= option->low)
				appendStringInfo(out, INT64_FORMAT,
								 (int64) * (const int64_t *) field);
			else if (option->kind == WETE_OPTION_BOUND)
				appendStringInfoString(out, "null");
			break;
		case WETE_OPTION_REAL:
			if (*(const double *) field >= option->low)
				appendStringInfo(out, "%.15g", *(const double *) field);
			break;
		case WETE_OPTION_BOOLEAN:
			appendStringInfoString(out,
								   *(const bool *) field ? "true" : "false");
			break;
		case WETE_OPTION_SWITCH:
			appendStringInfoString(out, *(const bool *) field ? "true" : "");
			break;
		case WETE_OPTION_CATEGORIES:
			write_categories(out, field);
			break;
		case WETE_OPTION_CHOICE:
			if (*(const int *) field >= option->low)
				escape_json(out, option->choice(*(const int *) field));
			break;
		case WETE_OPTION_LANGUAGES:
			write_languages(out, option, field);
			break;
		case WETE_OPTION_NAME:
			if (*(char *const *) field != NULL)
				escape_json(out, *(char *const *) field);
			break;
		case WETE_OPTION_WORDS:
			write_words(out, field, 0, ((const wete_strings *) field)->count);
			break;
		case WETE_OPTION_WORD_LISTS:
			write_word_lists(out, field);
			break;
		case WETE_OPTION_SPLITS: /* no model remembers these */
			break;
	}
}

wete_strings
wete_write_options(wete_heap *heap, wete_call call, const wete_options *options)
{
	wete_strings written = {0};
	StringInfoData out;
	StringInfoData value;

	initStringInfo(&out);
	initStringInfo(&value);
	appendStringInfoChar(&out, '{');
	for (const wete_option *option = wete_next_option(call, NULL);
		 option != NULL; option = wete_next_option(call, option))
	{
		resetStringInfo(&value);
		write_value(&value, option, (const char *) options + option->offset);
		if (value.len > 0)
			appendStringInfo(&out, "%s\"%s\": %s", out.len > 1 ? ", " : "",
							 option->key, value.data);
	}
	appendStringInfoChar(&out, '}');
	wete_strings_append(heap, &written, wete_to_utf8(out.data, out.len));
	return written;
}

static Jsonb *
parse(const char *json)
{
	return DatumGetJsonbP(DirectFunctionCall1(jsonb_in, CStringGetDatum(json)));
}

Jsonb *
wete_parse_json(const wete_strings *json)
{
	return parse(wete_from_utf8(wete_string_at(json, 0)));
}

wete_strings
wete_print_json(wete_heap *heap, Jsonb *json)
{
	char *text = JsonbToCString(NULL, &json->root, 0);
	wete_strings printed = {0};

	wete_strings_append(heap, &printed, wete_to_utf8(text, (int) strlen(text)));
	return printed;
}

Datum
wete_options_datum(FunctionCallInfo fcinfo, int n)
{
	static Jsonb *empty = NULL;

	if (n < PG_NARGS() && !PG_ARGISNULL(n))
		return PG_GETARG_DATUM(n);
	if (empty == NULL)
		empty = wete_copy_varlena(TopMemoryContext, parse("{}"));
	return PointerGetDatum(empty);
}
