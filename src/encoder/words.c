/*
 * words.c
 *		Normalising a text, and cutting it into the words that have pieces.
 *
 * This follows the "tokenizers" library, by which the encoders were trained.
 * The text is taken a character at a time, and no further than is needed.
 */
#include <string.h>

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utext.h>

#include "encoder/split.h"

#define OPENS 0x2581 /* WETE_OPENS */
#define REPLACEMENT_CHARACTER 0xfffd
#define DOTTED_CAPITAL_I 0x130
#define DOT_ABOVE 0x307

/* A cluster of fewer bytes is replaced whole, and any other by characters. */
#define SHORT_CLUSTER 6

/* So many bytes are looked at to find a cluster's end. */
#define CLUSTER_WINDOW 128

typedef struct splitter
{
	wete_heap *heap;
	const wete_encoder *encoder;
	const wete_splitting *rules;
	wete_token_list list;
	bool after_space;
	size_t length;
	char word[WETE_WORD_BYTES];
} splitter;

static void
check(UErrorCode status)
{
	if (U_FAILURE(status))
		wete_raise(WETE_SYSTEM, "could not split text for an encoder",
				   WETE_FORMAT("ICU reported %s.", u_errorName(status)),
				   "Check that ICU and its data are installed on the server.");
}

static UChar32
next_character(wete_string text, size_t *at)
{
	UChar32 c;

	U8_NEXT_OR_FFFD(text.data, *at, text.length, c);
	return c;
}

static void
end_word(splitter *self)
{
	wete_string word = {self->word, self->length};

	if (word.length > 0 && self->rules->unigram)
		wete_split_unigram(self->heap, self->encoder, word, &self->list);
	else if (word.length > 0)
		wete_split_wordpiece(self->encoder, word, &self->list);
	self->length = 0;
}

static bool
is_full(const splitter *self)
{
	return self->length + U8_MAX_LENGTH > sizeof(self->word);
}

static void
append(splitter *self, UChar32 c)
{
	if (!is_full(self))
		U8_APPEND_UNSAFE(self->word, self->length, c);
}

static void
put_lowered(splitter *self, UChar32 c, void (*put)(splitter *, UChar32))
{
	put(self, self->rules->lowers ? u_tolower(c) : c);
	if (self->rules->lowers && c == DOTTED_CAPITAL_I)
		put(self, DOT_ABOVE);
}

/*
 * The library's categories are those of Unicode 8, in which later characters
 * have none.
 */
static bool
is_in(UChar32 c, uint32_t categories)
{
	UVersionInfo age;

	if (!(U_GET_GC_MASK(c) & categories))
		return false;
	u_charAge(c, age);
	return age[0] <= 8;
}

/* BERT's own list, in which each is a word. */
static bool
is_ideograph(UChar32 c)
{
	return (c >= 0x3400 && c <= 0x4dbf) || (c >= 0x4e00 && c <= 0x9fff) ||
		   (c >= 0xf900 && c <= 0xfaff) || (c >= 0x20000 && c <= 0x2a6df) ||
		   (c >= 0x2a700 && c <= 0x2b81f) || (c >= 0x2b920 && c <= 0x2ceaf) ||
		   (c >= 0x2f800 && c <= 0x2fa1f);
}

static void
put_for_wordpiece(splitter *self, UChar32 c)
{
	bool alone = c < 0x80 ? !u_isalnum(c) : is_in(c, U_GC_P_MASK);

	if (alone)
		end_word(self);
	append(self, c);
	if (alone)
		end_word(self);
}

static void
put_without_accents(splitter *self, UChar32 c)
{
	UErrorCode status = U_ZERO_ERROR;
	const UNormalizer2 *nfd = unorm2_getNFDInstance(&status);
	UChar parts[16];
	int32_t n =
		unorm2_getDecomposition(nfd, c, parts, WETE_LENGTH(parts), &status);

	check(status);
	if (n < 0)
	{
		n = 0;
		U16_APPEND_UNSAFE(parts, n, c);
	}
	for (int32_t i = 0; i < n;)
	{
		U16_NEXT(parts, i, n, c);
		if (!is_in(c, U_GC_MN_MASK))
			put_lowered(self, c, put_for_wordpiece);
	}
}

/* Take in a text's first character, and return its length. */
static size_t
read_for_wordpiece(splitter *self, wete_string text)
{
	size_t length = 0;
	UChar32 c = next_character(text, &length);
	bool alone = self->rules->parts_ideographs && is_ideograph(c);

	if (c == REPLACEMENT_CHARACTER ||
		(c != '\t' && c != '\n' && c != '\r' &&
		 is_in(c, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK)))
		return length;
	if (alone || u_isUWhiteSpace(c))
		end_word(self);
	if (u_isUWhiteSpace(c))
		return length;
	if (self->rules->strips_accents && c >= 0x80)
		put_without_accents(self, c);
	else
		put_lowered(self, c, put_for_wordpiece);
	if (alone)
		end_word(self);
	return length;
}

static void
put_for_unigram(splitter *self, UChar32 c)
{
	bool drops = self->rules->drops_spaces;
	bool is_space = drops ? u_isUWhiteSpace(c) : c == ' ';
	bool repeats = is_space && self->after_space;

	self->after_space = is_space;
	if (repeats)
		return;
	if (is_space || c == OPENS)
		end_word(self);
	if (is_space && drops)
		return;
	if (self->length == 0)
		append(self, OPENS);
	if (is_space || c == OPENS)
		return;
	if (is_full(self))
		end_word(self);
	append(self, c);
}

/*
 * What SentencePiece puts for the shortest start of some bytes that it knows,
 * or NULL.  Its trie is a double array.  A node has its byte in the low bits, a
 * flag for the end of a key, and the offset of its children.
 */
static const char *
find_replacement(const splitter *self, wete_string bytes)
{
	const wete_splitting *rules = self->rules;
	const uint32_t *nodes = wete_in_image(self->encoder, rules->nodes);
	const char *texts = wete_in_image(self->encoder, rules->replacements);
	size_t at = 0;

	for (size_t i = 0;; i++)
	{
		uint32_t node = nodes[at];

		at ^= (size_t) (node >> 10) << ((node & 0x200) >> 6);
		if (i > 0 && (node & 0x100) && at < rules->n_nodes)
			return texts + WETE_MIN(nodes[at] & 0x7fffffff,
									rules->replacement_bytes - 1);
		if (i == bytes.length)
			return NULL;
		at ^= (unsigned char) bytes.data[i];
		if (at >= rules->n_nodes ||
			(nodes[at] & 0x800000ff) != (unsigned char) bytes.data[i])
			return NULL;
	}
}

/* The bytes of the text's first cluster of characters. */
static size_t
cluster_length(wete_string text)
{
	static UBreakIterator *clusters; /* kept for the life of the process */
	UErrorCode status = U_ZERO_ERROR;
	UText window = UTEXT_INITIALIZER;

	if (text.length == 1 ||
		(text.data[0] != '\r' && ((text.data[0] | text.data[1]) & 0x80) == 0))
		return 1;
	if (clusters == NULL)
		clusters = ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
	utext_openUTF8(&window, text.data,
				   (int64_t) WETE_MIN(text.length, CLUSTER_WINDOW), &status);
	check(status);
	ubrk_setUText(clusters, &window, &status);
	utext_close(&window);
	check(status);
	return (size_t) ubrk_next(clusters);
}

/* Take in a text's first cluster, and return its length. */
static size_t
read_for_unigram(splitter *self, wete_string text)
{
	size_t length = cluster_length(text);

	for (size_t at = 0, end = 0; at < length; at = end)
	{
		wete_string part = {text.data, length};
		const char *other = at == 0 && length < SHORT_CLUSTER
								? find_replacement(self, part)
								: NULL;

		if (other != NULL)
			end = length;
		else
		{
			next_character(part, &end);
			part = (wete_string){text.data + at, end - at};
			other = find_replacement(self, part);
		}
		if (other != NULL)
			part = (wete_string){other, strnlen(other, WETE_WORD_BYTES)};
		for (size_t i = 0; i < part.length;)
			put_lowered(self, next_character(part, &i), put_for_unigram);
	}
	return length;
}

/* Sentence Transformers takes the white space off a text's ends. */
static wete_string
trimmed(wete_string text)
{
	size_t begin = 0;
	size_t end = text.length;

	for (size_t at = 0, turn = 1;
		 at < end && u_isspace(next_character(text, &at)); begin = at)
		wete_poll(turn++);
	for (size_t turn = 1; end > begin; turn++)
	{
		size_t last = end - 1;

		while (last > begin && U8_IS_TRAIL(text.data[last]))
			last--;
		if (!u_isspace(next_character(text, &(size_t){last})))
			break;
		wete_poll(turn);
		end = last;
	}
	return (wete_string){text.data + begin, end - begin};
}

static void
split(splitter *self, wete_string text)
{
	for (size_t turn = 0; text.length > 0 && self->list.n < self->list.room;
		 turn++)
	{
		uint32_t id;
		size_t length = wete_longest_piece(self->encoder, &self->rules->added,
										   "", text, &id);

		wete_poll(turn);
		if (length > 0)
		{
			end_word(self);
			wete_add_token(&self->list, id);
			self->after_space = false;
		}
		else if (self->rules->unigram)
			length = read_for_unigram(self, text);
		else
			length = read_for_wordpiece(self, text);
		text = (wete_string){text.data + length, text.length - length};
	}
	end_word(self);
}

void
wete_add_text(wete_heap *heap, const wete_encoder *encoder, wete_texts *texts,
			  wete_string text, size_t most)
{
	size_t before = wete_count_tokens(texts);
	splitter self;

	most = WETE_MAX(WETE_MIN(most, encoder->most_tokens), 2);
	WETE_GROW(heap, texts->tokens, before + most);
	WETE_GROW(heap, texts->start, texts->n + 2);
	self.heap = heap;
	self.encoder = encoder;
	self.rules = &encoder->splitting;
	self.list = (wete_token_list){texts->tokens + before, 0, most - 1};
	self.after_space = false;
	self.length = 0;

	wete_add_token(&self.list, self.rules->opening);
	split(&self, trimmed(text));
	self.list.tokens[self.list.n] = self.rules->closing;
	texts->start[texts->n] = before;
	texts->start[++texts->n] = before + self.list.n + 1;
}
