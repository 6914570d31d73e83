/*
 * pieces.c
 *		Splitting one word into pieces, by WordPiece or by Unigram.
 *
 * The pieces that start alike lie together, so the sorted vocabulary serves as
 * a trie: each further byte narrows a range of it.
 */
#include "base/utf8.h"
#include "encoder/split.h"

/* The pieces that start with the bytes so far. */
typedef struct range
{
	const wete_piece *begin;
	const wete_piece *end;
	const unsigned char *texts; /* moved on past those bytes */
} range;

static range
all_of(const wete_encoder *encoder, const wete_piece_table *pieces)
{
	const wete_piece *first = wete_in_image(encoder, pieces->pieces);

	return (range){first, first + pieces->n,
				   wete_in_image(encoder, pieces->texts)};
}

/* The first piece whose next byte is at least this. */
static const wete_piece *
first_from(range within, unsigned int byte)
{
	while (within.begin < within.end)
	{
		const wete_piece *middle =
			within.begin + (within.end - within.begin) / 2;

		if (within.texts[middle->text] < byte)
			within.begin = middle + 1;
		else
			within.end = middle;
	}
	return within.begin;
}

/* Take in a byte, and say whether any piece is left. */
static bool
narrow(range *self, char byte)
{
	if (byte == '\0')
		return false;
	self->begin = first_from(*self, (unsigned char) byte);
	self->end = first_from(*self, (unsigned char) byte + 1U);
	self->texts++;
	return self->begin < self->end;
}

/* The piece that is just the bytes so far, if any, sorts first. */
static bool
is_whole(range self)
{
	return self.texts[self.begin->text] == '\0';
}

size_t
wete_longest_piece(const wete_encoder *encoder, const wete_piece_table *pieces,
				   const char *prefix, wete_string text, uint32_t *id)
{
	range left = all_of(encoder, pieces);
	size_t longest = 0;

	while (*prefix != '\0')
		if (!narrow(&left, *prefix++))
			return 0;
	for (size_t i = 0; i < text.length && narrow(&left, text.data[i]); i++)
		if (is_whole(left))
		{
			longest = i + 1;
			*id = left.begin->id;
		}
	return longest;
}

/*
 * The longest piece each time.  If one is lacking, the whole word is unknown.
 */
void
wete_split_wordpiece(const wete_encoder *encoder, wete_string word,
					 wete_token_list *list)
{
	const wete_splitting *rules = &encoder->splitting;
	size_t before = list->n;
	size_t characters = wete_count_characters(word);
	size_t at = 0;
	size_t length = 1;

	while (characters <= rules->longest_word && at < word.length && length > 0)
	{
		uint32_t id = 0;

		length = wete_longest_piece(
			encoder, &rules->vocabulary, at > 0 ? WETE_GOES_ON : "",
			(wete_string){word.data + at, word.length - at}, &id);
		wete_add_token(list, id);
		at += length;
	}
	if (at < word.length)
	{
		list->n = before;
		wete_add_token(list, rules->unknown);
	}
}

/* The likeliest way to spell a word up to some byte. */
typedef struct path
{
	double score;
	uint32_t length; /* of its last piece; 0 while there is no way */
	uint32_t id;
} path;

static void
offer(path *from, size_t length, uint32_t id, double score)
{
	if (from[length].length == 0 || from->score + score > from[length].score)
		from[length] = (path){from->score + score, (uint32_t) length, id};
}

/* Viterbi's algorithm.  Unknown characters in a row make one token. */
void
wete_split_unigram(wete_heap *heap, const wete_encoder *encoder,
				   wete_string word, wete_token_list *list)
{
	const wete_splitting *rules = &encoder->splitting;
	path *best = WETE_NEW0(heap, path, word.length + 1);
	uint32_t *ids = WETE_NEW(heap, uint32_t, word.length);
	size_t n = 0;

	for (size_t at = 0, next = 0; at < word.length; at = next)
	{
		range left = all_of(encoder, &rules->vocabulary);
		bool known = false;

		wete_check_interrupts();
		U8_FWD_1(word.data, next, word.length);
		for (size_t i = at; i < word.length && narrow(&left, word.data[i]); i++)
			if (is_whole(left))
			{
				offer(best + at, i + 1 - at, left.begin->id, left.begin->score);
				known |= i + 1 == next;
			}
		if (!known)
			offer(best + at, next - at, rules->unknown, rules->unknown_score);
	}
	for (size_t at = word.length; at > 0; at -= best[at].length)
		if (n == 0 || best[at].id != rules->unknown ||
			ids[n - 1] != rules->unknown)
			ids[n++] = best[at].id;
	while (n > 0)
		wete_add_token(list, ids[--n]);
	wete_free(heap, best);
	wete_free(heap, ids);
}
