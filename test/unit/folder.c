/*
 * folder.c
 *		An encoder's folder in memory, and the tiny ones that tests read.
 *
 * The server has PostgreSQL's JSON and base64.  Those here are lax, which only
 * lets more malformed trees through to the core.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <unicode/ustring.h>

#include "folder.h"

#ifndef TINY_ENCODERS
#define TINY_ENCODERS "build/tiny"
#endif

#define MAX_DEPTH 32

/* Read a string whose quote has been passed. */
static char *
parse_string(wete_heap *heap, const char **at)
{
	size_t n = 0;
	int32_t length = 0;
	UChar *units;
	char *text;

	while ((*at)[n] != '\0' && (*at)[n] != '"')
		n += (*at)[n] == '\\' && (*at)[n + 1] != '\0' ? 2 : 1;
	text = memcpy(WETE_NEW0(heap, char, n + 1), *at, n);
	*at += n + ((*at)[n] == '"');
	if (strchr(text, '\\') == NULL)
		return text;
	units = WETE_NEW(heap, UChar, n + 1);
	length = u_unescape(text, units, (int32_t) n + 1);
	memset(text, 0, n);
	u_strToUTF8WithSub(text, (int32_t) n, NULL, units, length, '?', NULL,
					   &(UErrorCode){U_ZERO_ERROR});
	return text;
}

static const wete_parsed *
parse(wete_heap *heap, wete_string text)
{
	wete_parsed top = {0};
	wete_parsed *open[MAX_DEPTH] = {&top};
	wete_parsed **ends[MAX_DEPTH] = {&top.first};
	size_t depth = 0;
	const char *key = "";

	for (const char *at = text.data; *(at += strspn(at, " \t\r\n,")) != '\0';)
	{
		char first = *at++;
		wete_parsed *value;

		if ((first == ']' || first == '}') && depth-- == 0)
			return NULL;
		if (first == ']' || first == '}')
			continue;
		value = WETE_NEW(heap, wete_parsed, 1);
		*value = (wete_parsed){
			first == '"'   ? WETE_JSON_STRING
			: first == '[' ? WETE_JSON_ARRAY
			: first == '{' ? WETE_JSON_OBJECT
			: first == 't' ? WETE_JSON_TRUE
			: first == 'f' ? WETE_JSON_FALSE
			: first == 'n' ? WETE_JSON_NULL
						   : WETE_JSON_NUMBER,
			.key = key, .text = first == '"' ? parse_string(heap, &at) : ""};
		key = *at == ':' ? value->text : "";
		if (*at == ':' && ++at)
			continue;
		if (value->kind == WETE_JSON_NUMBER)
			value->number = strtod(at - 1, NULL);
		if (value->kind < WETE_JSON_STRING)
			at += strcspn(at, ",]}");
		open[depth]->n++;
		*ends[depth] = value;
		ends[depth] = &value->next;
		if (value->kind < WETE_JSON_ARRAY)
			continue;
		if (++depth == MAX_DEPTH)
			return NULL;
		open[depth] = value;
		ends[depth] = &value->first;
	}
	return depth == 0 ? top.first : NULL;
}

static wete_string
decode(wete_heap *heap, const char *text)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	size_t n = strspn(text, digits) * 6 / 8;
	char *bytes = WETE_NEW0(heap, char, n);

	for (size_t bit = 0; bit < 8 * n; bit++)
		if ((strchr(digits, text[bit / 6]) - digits) & 32 >> bit % 6)
			bytes[bit / 8] |= (char) (128 >> bit % 8);
	return (wete_string){bytes, n};
}

static void
read_bytes(wete_folder *folder, wete_encoder_file file, size_t at, void *bytes,
		   size_t length)
{
	wete_string from = ((memory_folder *) folder)->files[file];

	assert(at <= from.length && length <= from.length - at);
	memcpy(bytes, from.data + at, length);
}

static void
write_bytes(wete_folder *folder, size_t at, const void *bytes, size_t length)
{
	memory_folder *self = (memory_folder *) folder;

	memcpy(WETE_GROW(self->heap, self->image, at + length) + at, bytes, length);
}

memory_folder
load_folder(wete_heap *heap, const char *path)
{
	memory_folder self = {{.name = "test",
						   .read = read_bytes,
						   .write = write_bytes,
						   .parse = parse,
						   .decode = decode},
						  .heap = heap};

	for (size_t i = 0; i < WETE_ENCODER_FILES; i++)
	{
		FILE *file =
			fopen(WETE_FORMAT("%s/%s", path, wete_encoder_files[i]), "rb");
		size_t length;
		char *bytes;

		if (file == NULL)
			continue;
		(void) fseek(file, 0, SEEK_END);
		length = (size_t) ftell(file);
		bytes = WETE_NEW(heap, char, length);
		rewind(file);
		self.files[i] = (wete_string){bytes, fread(bytes, 1, length, file)};
		(void) fclose(file);
	}
	return self;
}

memory_folder
tiny_folder(wete_heap *heap, const char *name)
{
	return load_folder(heap, WETE_FORMAT("%s/%s", TINY_ENCODERS, name));
}

const wete_encoder *
prepare_folder(memory_folder *self)
{
	for (size_t i = 0; i < WETE_ENCODER_FILES; i++)
		self->folder.sizes[i] =
			self->files[i].data != NULL ? self->files[i].length : WETE_NO_FILE;
	wete_prepare_encoder(self->heap, &self->folder);
	return (const wete_encoder *) self->image;
}

typedef struct trial
{
	wete_job job;
	memory_folder folder;
	wete_string text;
	wete_string *picked;
} trial;

static void
begin_trial(trial *self, size_t first)
{
	static const char text[] = " The \ufb01ve Cre\u0301me cards,\t\u4e2d\u6587 "
							   "\ud55c \U0001f600\u200d\U0001f600 "
							   "[MASK]<mask> \u2581\u0130\u03a3\x01 ";
	size_t file = first / 2 % (WETE_ENCODER_FILES + 1);

	self->job = job_open(1);
	self->folder =
		tiny_folder(self->job.heap, first % 2 ? "unigram" : "wordpiece");
	self->text = (wete_string){text, sizeof(text) - 1};
	self->picked =
		file < WETE_ENCODER_FILES ? &self->folder.files[file] : &self->text;
}

static void
use_encoder(void *arg)
{
	trial *self = arg;
	const wete_encoder *encoder = prepare_folder(&self->folder);
	size_t n = wete_encoder_dimensions(encoder);
	float *embedding = WETE_NEW(self->job.heap, float, n);
	wete_texts texts = {0};

	wete_add_text(self->job.heap, encoder, &texts, self->text, SIZE_MAX);
	assert(wete_count_tokens(&texts) <= wete_encoder_tokens(encoder));
	wete_embed(&self->job, encoder, &texts, embedding);
	for (size_t i = 0; i < n; i++)
		assert(isfinite(embedding[i]));
}

bool
exercise_encoder(wete_string bytes)
{
	trial self;
	int code;

	if (bytes.length == 0)
		return false;
	begin_trial(&self, (unsigned char) bytes.data[0]);
	*self.picked = (wete_string){bytes.data + 1, bytes.length - 1};
	code = attempt(use_encoder, &self);
	heap_close(self.job.heap);
	return code == NO_ERROR;
}

wete_string
encoder_input(wete_heap *heap, size_t first)
{
	trial self;
	wete_string valid;
	char *bytes;

	begin_trial(&self, first);
	valid = self.picked->data != NULL ? *self.picked : (wete_string){"{}", 2};
	bytes = WETE_NEW(heap, char, valid.length + 1);
	bytes[0] = (char) first;
	memcpy(bytes + 1, valid.data, valid.length);
	heap_close(self.job.heap);
	return (wete_string){bytes, valid.length + 1};
}
