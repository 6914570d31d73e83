/*
 * reader.c
 *		What the readers of an encoder's files share.
 */
#include "base/utf8.h"
#include "encoder/reader.h"

/* The largest vocabularies, of half a million pieces, take about 20 MB. */
#define MAX_JSON_BYTES ((size_t) 64 << 20)

#define CACHE_LINE 64

const char *const wete_encoder_files[] = {
	[WETE_FILE_MODULES] = "modules.json",
	[WETE_FILE_CONFIG] = "config.json",
	[WETE_FILE_SENTENCES] = "sentence_bert_config.json",
	[WETE_FILE_POOLING] = "1_Pooling/config.json",
	[WETE_FILE_PROMPTS] = "config_sentence_transformers.json",
	[WETE_FILE_TOKENISER] = "tokenizer.json",
	[WETE_FILE_TOKENISER_CONFIG] = "tokenizer_config.json",
	[WETE_FILE_WEIGHTS] = "model.safetensors"};

static const wete_parsed null = {.key = "", .text = ""};

static void __attribute__((noreturn))
refuse(const wete_preparer *self, wete_code code, const char *fault,
	   const char *detail)
{
	wete_raise(code,
			   WETE_FORMAT("file \"%s\" of encoder \"%s\" is %s",
						   wete_encoder_files[self->file], self->folder->name,
						   fault),
			   detail,
			   code == WETE_BAD_FILE
				   ? "Download the encoder again with \"wete-encoder get\"."
				   : "Use a Sentence Transformers model of BERT's shape, such "
					 "as all-MiniLM-L6-v2.");
}

void
wete_bad_file(const wete_preparer *self, const char *detail)
{
	refuse(self, WETE_BAD_FILE, "damaged", detail);
}

void
wete_require_support(const wete_preparer *self, bool supported, const char *key,
					 const wete_parsed *value)
{
	char shown[80] = "";

	if (supported)
		return;

	/* Messages are ASCII. */
	for (size_t i = 0; value->text[i] != '\0' && i + 1 < sizeof(shown); i++)
		shown[i] = (char) (value->text[i] >= ' ' && value->text[i] <= '~'
							   ? value->text[i]
							   : '?');
	refuse(self, WETE_UNSUPPORTED, "not supported",
		   shown[0] != '\0'
			   ? WETE_FORMAT("Its \"%s\" is \"%s\".", key, shown)
			   : WETE_FORMAT("Its \"%s\" is not one that wete can run.", key));
}

size_t
wete_open_file(wete_preparer *self, wete_encoder_file file)
{
	self->file = file;
	if (self->folder->sizes[file] == WETE_NO_FILE)
		refuse(self, WETE_BAD_FILE, "missing", NULL);
	return self->folder->sizes[file];
}

const wete_parsed *
wete_read_json(wete_preparer *self, size_t at, size_t length)
{
	const wete_parsed *parsed = NULL;
	char *text;

	if (length > MAX_JSON_BYTES)
		wete_bad_file(self, "It has more than 64 MB of JSON.");
	text = WETE_NEW0(self->heap, char, length + 1);
	self->folder->read(self->folder, self->file, at, text, length);

	/* An editor may have added a byte-order mark. */
	if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
		memset(text, ' ', 3);
	if (wete_is_text((wete_string){text, length}))
		parsed = self->folder->parse(self->heap, (wete_string){text, length});
	if (parsed == NULL)
		wete_bad_file(self, "It is not valid JSON in UTF-8.");
	wete_free(self->heap, text);
	return parsed;
}

const wete_parsed *
wete_open_json(wete_preparer *self, wete_encoder_file file, bool optional)
{
	if (optional && self->folder->sizes[file] == WETE_NO_FILE)
		return &null;
	return wete_read_json(self, 0, wete_open_file(self, file));
}

const wete_parsed *
wete_field(const wete_parsed *object, const char *key)
{
	wete_check_interrupts();
	for (const wete_parsed *each = object->first; each != NULL;
		 each = each->next)
		if (strcmp(each->key, key) == 0)
			return each;
	return &null;
}

const wete_parsed *
wete_item(const wete_parsed *array, size_t i)
{
	for (const wete_parsed *each = array->first; each != NULL;
		 each = each->next)
		if (i-- == 0)
			return each;
	return &null;
}

size_t
wete_whole(const wete_preparer *self, const wete_parsed *value,
		   const char *name, size_t least, size_t most)
{
	if (value->kind != WETE_JSON_NUMBER ||
		!(value->number >= (double) least && value->number <= (double) most) ||
		value->number != (double) (size_t) value->number)
		wete_bad_file(
			self, WETE_FORMAT("\"%s\" must be a whole number from %zu to %zu.",
							  name, least, most));
	return (size_t) value->number;
}

wete_offset
wete_reserve(wete_preparer *self, size_t length)
{
	wete_offset at = wete_slices(self->written, CACHE_LINE) * CACHE_LINE;

	self->written = at + length;
	return at;
}

wete_offset
wete_emit(wete_preparer *self, const void *bytes, size_t length)
{
	wete_offset at = wete_reserve(self, length);

	if (length > 0)
		self->folder->write(self->folder, at, bytes, length);
	return at;
}
