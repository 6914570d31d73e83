/*
 * vocabulary.c
 *		Reading tokenizer.json: the pieces, and the rules that split a text.
 *
 * The file describes a pipeline of the "tokenizers" library.  Two pipelines are
 * taken: BERT's, which ends in WordPiece, and SentencePiece's, in Unigram.
 */
#include <math.h>
#include <stdlib.h>

#include "base/lexicon.h"
#include "encoder/reader.h"
#include "encoder/split.h"

/* SentencePiece scores an unknown character this far below the rarest piece. */
#define UNKNOWN_PENALTY 10

typedef struct entry
{
	const char *text;
	uint32_t id;
	double score;
} entry;

static int
by_text(const void *a, const void *b)
{
	const entry *left = a;
	const entry *right = b;
	int order = strcmp(left->text, right->text);

	/* Of two that are spelt alike, the later one counts. */
	return order != 0 ? order : (left->id < right->id) - (left->id > right->id);
}

static wete_piece_table
emit_pieces(wete_preparer *self, entry *entries, size_t n)
{
	wete_piece *pieces = WETE_NEW(self->heap, wete_piece, n);
	wete_strings texts = {0};
	wete_piece_table emitted = {.n = n};

	qsort(entries, n, sizeof(entry), by_text);
	for (size_t i = 0; i < n; i++)
	{
		wete_poll(i);
		wete_strings_append(
			self->heap, &texts,
			(wete_string){entries[i].text, strlen(entries[i].text) + 1});
		pieces[i] =
			(wete_piece){texts.offsets[i], entries[i].id, entries[i].score};
	}
	emitted.pieces = wete_emit(self, pieces, n * sizeof(wete_piece));
	emitted.texts = wete_emit(self, texts.bytes, n ? texts.offsets[n] : 0);
	return emitted;
}

static uint32_t
id_of(const wete_preparer *self, const wete_parsed *value)
{
	return (uint32_t) wete_whole(self, value, "id", 0,
								 self->encoder->n_pieces - 1);
}

/*
 * Unigram's is a list of pieces with scores, and WordPiece's maps each to an
 * id.
 */
static void
read_vocabulary(wete_preparer *self, const wete_parsed *listed)
{
	wete_splitting *splitting = &self->encoder->splitting;
	entry *entries = WETE_NEW(self->heap, entry, listed->n);
	uint32_t n = 0;

	if (listed->n == 0 || listed->n > self->encoder->n_pieces)
		wete_bad_file(self,
					  WETE_FORMAT("It has %u pieces, and the model has %zu.",
								  listed->n, self->encoder->n_pieces));
	for (const wete_parsed *each = listed->first; each != NULL;
		 each = each->next)
	{
		entries[n] = splitting->unigram
						 ? (entry){wete_item(each, 0)->text, n,
								   wete_item(each, 1)->number}
						 : (entry){each->key, id_of(self, each), 0};
		splitting->unknown_score = fmin(splitting->unknown_score,
										entries[n++].score - UNKNOWN_PENALTY);
	}
	splitting->vocabulary = emit_pieces(self, entries, n);
}

static void
read_added(wete_preparer *self, const wete_parsed *listed)
{
	entry *entries = WETE_NEW(self->heap, entry, listed->n);
	size_t n = 0;

	wete_require_support(self, listed->n <= self->encoder->n_pieces,
						 "added_tokens", listed);
	for (const wete_parsed *each = listed->first; each != NULL;
		 each = each->next)
	{
		wete_require_support(self,
							 !wete_is_set(each, "single_word") &&
								 (wete_is_set(each, "special") ||
								  !wete_is_set(each, "normalized")),
							 "added_tokens", wete_field(each, "content"));
		entries[n++] = (entry){wete_field(each, "content")->text,
							   id_of(self, wete_field(each, "id")), 0};
	}
	self->encoder->splitting.added = emit_pieces(self, entries, n);
}

/* The tokens that go before and after every text. */
static void
read_ends(wete_preparer *self, const wete_parsed *processor)
{
	const wete_parsed *form = wete_field(processor, "single");
	uint32_t ends[2];

	wete_require_support(
		self, form->n == 3 || wete_says(processor, "type", "BertProcessing"),
		"post_processor", wete_field(processor, "type"));
	for (size_t i = 0; i < 2; i++)
	{
		const wete_parsed *name = wete_field(
			wete_field(wete_item(form, 2 * i), "SpecialToken"), "id");
		const wete_parsed *token =
			wete_field(wete_field(processor, "special_tokens"), name->text);

		ends[i] = id_of(
			self, form->n == 3
					  ? wete_item(wete_field(token, "ids"), 0)
					  : wete_item(wete_field(processor, i ? "sep" : "cls"), 1));
	}
	self->encoder->splitting.opening = ends[0];
	self->encoder->splitting.closing = ends[1];
}

/* Step i of a stage, which is either a sequence of steps or only one. */
static const wete_parsed *
step_of(const wete_parsed *stage, const char *list, size_t i)
{
	if (wete_says(stage, "type", "Sequence"))
		return wete_item(wete_field(stage, list), i);
	return i == 0 ? stage : wete_field(stage, list);
}

static void
require_type(const wete_preparer *self, const char *stage,
			 const wete_parsed *step, const char *type)
{
	wete_require_support(self, wete_says(step, "type", type), stage,
						 wete_field(step, "type"));
}

static void
read_wordpiece(wete_preparer *self, const wete_parsed *file)
{
	const wete_parsed *model = wete_field(file, "model");
	const wete_parsed *normaliser = wete_field(file, "normalizer");
	const wete_parsed *prefix = wete_field(model, "continuing_subword_prefix");
	wete_splitting *splitting = &self->encoder->splitting;

	require_type(self, "model", model, "WordPiece");
	require_type(self, "normalizer", normaliser, "BertNormalizer");
	require_type(self, "pre_tokenizer", wete_field(file, "pre_tokenizer"),
				 "BertPreTokenizer");
	wete_require_support(self, wete_is_set(normaliser, "clean_text"),
						 "clean_text", wete_field(normaliser, "clean_text"));
	wete_require_support(self, strcmp(prefix->text, WETE_GOES_ON) == 0,
						 "continuing_subword_prefix", prefix);
	splitting->lowers = wete_is_set(normaliser, "lowercase");
	splitting->strips_accents =
		wete_field(normaliser, "strip_accents")->kind == WETE_JSON_NULL
			? splitting->lowers
			: wete_is_set(normaliser, "strip_accents");
	splitting->parts_ideographs =
		wete_is_set(normaliser, "handle_chinese_chars");
	splitting->longest_word =
		wete_whole(self, wete_field(model, "max_input_chars_per_word"),
				   "max_input_chars_per_word", 1, WETE_WORD_BYTES / 8);
	splitting->unknown =
		id_of(self, wete_field(wete_field(model, "vocab"),
							   wete_field(model, "unk_token")->text));
}

/* In base64: the trie's size in bytes, its nodes, and then the replacements. */
static void
read_replacements(wete_preparer *self, const char *encoded)
{
	wete_splitting *splitting = &self->encoder->splitting;
	wete_string map = self->folder->decode(self->heap, encoded);
	uint32_t trie = 0;

	if (map.length >= sizeof(trie))
		memcpy(&trie, map.data, sizeof(trie));
	if (trie == 0 || trie % sizeof(uint32_t) != 0 ||
		trie >= map.length - sizeof(trie) || map.data[map.length - 1] != '\0')
		wete_bad_file(self, "Its \"precompiled_charsmap\" is malformed.");
	splitting->n_nodes = trie / sizeof(uint32_t);
	splitting->nodes = wete_emit(self, map.data + sizeof(trie), trie);
	splitting->replacement_bytes = map.length - sizeof(trie) - trie;
	splitting->replacements = wete_emit(self, map.data + sizeof(trie) + trie,
										splitting->replacement_bytes);
}

static void
read_unigram(wete_preparer *self, const wete_parsed *file)
{
	const wete_parsed *model = wete_field(file, "model");
	const wete_parsed *normaliser = wete_field(file, "normalizer");
	const wete_parsed *splitter = wete_field(file, "pre_tokenizer");
	const wete_parsed *map = step_of(normaliser, "normalizers", 0);
	const wete_parsed *more = step_of(normaliser, "normalizers", 1);
	bool squeezes = wete_says(wete_field(more, "pattern"), "Regex", " {2,}") &&
					wete_says(more, "content", " ");
	bool drops = wete_says(step_of(splitter, "pretokenizers", 0), "type",
						   "WhitespaceSplit");
	const wete_parsed *marker = step_of(splitter, "pretokenizers", drops);

	wete_require_support(self, !wete_is_set(model, "byte_fallback"),
						 "byte_fallback", wete_field(model, "byte_fallback"));
	require_type(self, "normalizer", map, "Precompiled");
	require_type(self, "normalizer",
				 step_of(normaliser, "normalizers", 1 + squeezes), "");
	require_type(self, "pre_tokenizer", marker, "Metaspace");
	require_type(self, "pre_tokenizer",
				 step_of(splitter, "pretokenizers", 1 + drops), "");
	wete_require_support(
		self,
		(drops || squeezes) && wete_says(marker, "replacement", WETE_OPENS) &&
			wete_field(marker, "split")->kind != WETE_JSON_FALSE &&
			(wete_is_set(marker, "add_prefix_space") ||
			 wete_says(marker, "prepend_scheme", "always")),
		"pre_tokenizer", marker);
	read_replacements(self, wete_field(map, "precompiled_charsmap")->text);
	self->encoder->splitting.drops_spaces = drops;
	self->encoder->splitting.unknown = id_of(self, wete_field(model, "unk_id"));
}

void
wete_read_tokeniser(wete_preparer *self)
{
	wete_heap *lasting = self->heap;
	wete_heap heap = wete_begin_heap(lasting);
	const wete_parsed *file;
	const wete_parsed *model;

	self->heap = &heap;
	file = wete_open_json(self, WETE_FILE_TOKENISER, false);
	model = wete_field(file, "model");
	self->encoder->splitting.unigram = wete_says(model, "type", "Unigram");
	if (self->encoder->splitting.unigram)
		read_unigram(self, file);
	else
		read_wordpiece(self, file);
	read_ends(self, wete_field(file, "post_processor"));
	read_added(self, wete_field(file, "added_tokens"));
	read_vocabulary(self, wete_field(model, "vocab"));
	wete_end_heap(&heap);
	self->heap = lasting;
}
