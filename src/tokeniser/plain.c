/*
 * plain.c
 *		What the writer of a text said, as plain text for a person to read.
 *
 * The text is erased and laid out as it is for tokenising.  What is left is
 * copied line by line.
 */
#include "tokeniser/plain.h"
#include "tokeniser/block.h"
#include "tokeniser/characters.h"
#include "tokeniser/markup.h"

typedef struct copier
{
	wete_extent extent;
	const char *decoded;
	const char *erased; /* the same, with gaps */
	const uint8_t *roles;

	char *out;
	size_t n;
	size_t sure;   /* where the last line ends that is no signature */
	size_t breaks; /* since the last line that was copied */
} copier;

static uint8_t
role_at(const copier *self, size_t i)
{
	return self->roles ? self->roles[WETE_MIN(i, WETE_MAX_LAID_OUT)]
					   : WETE_PROSE;
}

static bool
is_left_out(const copier *self, size_t i)
{
	uint8_t role = role_at(self, i);

	return self->extent != WETE_ALL_WORDS &&
		   (WETE_ROLE(role) > WETE_PASTED ||
			(role >= WETE_QUOTED && self->extent < WETE_QUOTED_WORDS));
}

/*
 * Punctuation that touches what is left out goes with it, unless it is the stop
 * of a sentence that stays.  A line with no word left goes as a whole.
 */
static void
copy_line(copier *self, size_t i, size_t end)
{
	size_t before = self->n;
	size_t start;
	bool has_word = false;
	bool is_sure = false;
	bool in_sentence = false;
	bool touches = false;
	bool spaced = false;
	bool after_gap = false;

	for (size_t k = 0; before > 0 && k < WETE_MIN(self->breaks, 2); k++)
		self->out[self->n++] = '\n';
	start = self->n;
	for (wete_character c; i < end; i += c.bytes)
	{
		bool is_word;

		c = wete_character_at(self->erased + i);
		is_word = c.class <= WETE_CHAR_UNSPACED;
		if (self->erased[i] != self->decoded[i] ||
			(after_gap && c.code == WETE_GAP &&
			 self->erased[i - 1] == WETE_GAP))
			after_gap = true;
		else if (c.class == WETE_CHAR_SPACE || c.code <= ' ')
		{
			spaced = true;
			touches = false;
		}
		else if (is_left_out(self, i))
		{
			touches = after_gap = true;
			spaced = false;
		}
		else if (is_word || (touches ? in_sentence && c.class == WETE_CHAR_STOP
									 : c.code != '>' || self->n > start))
		{
			if (self->n > start && (spaced || (after_gap && is_word)))
				self->out[self->n++] = ' ';
			memcpy(self->out + self->n, self->erased + i, c.bytes);
			self->n += c.bytes;
			has_word |= is_word;
			is_sure |= is_word && role_at(self, i) != WETE_MAYBE_TEMPLATE &&
					   role_at(self, i) != WETE_MAYBE_PERSON;
			in_sentence = c.class != WETE_CHAR_STOP;
			touches = spaced = after_gap = false;
		}
	}
	self->n = has_word ? self->n : before;
	self->breaks = has_word ? 1 : self->breaks + 1;
	self->sure = is_sure ? self->n : self->sure;
}

wete_string
wete_plain_text(wete_heap *heap, const wete_tokeniser *tokeniser,
				wete_string text, wete_extent extent)
{
	char *decoded = WETE_NEW0(heap, char, text.length + 1);
	char *erased = WETE_NEW0(heap, char, text.length + WINDOW + BLOCK);
	bool lays_out = extent != WETE_ALL_WORDS;
	copier self = {extent, decoded, erased,
				   .out = WETE_NEW(heap, char, text.length + 1)};
	uint8_t *roles;
	size_t length;

	if (text.length > 0)
		memcpy(decoded, text.data, text.length);
	length = wete_decode_for_reader(decoded);
	memcpy(erased, decoded, length);
	wete_erase_tags(erased, length, WETE_TOKENISER, lays_out);
	wete_erase_links(erased, length, tokeniser, lays_out);
	self.roles = roles =
		lays_out ? wete_find_roles(heap, erased, length) : NULL;
	wete_load_characters();
	for (size_t i = 0, end, turn = 1; i < length; i = end + 1, turn++)
	{
		wete_poll(turn);
		end = i + strcspn(erased + i, "\n");
		copy_line(&self, i, end);
	}
	wete_free(heap, roles);
	wete_free(heap, erased);
	wete_free(heap, decoded);
	return (wete_string){self.out,
						 extent == WETE_SURE_WORDS ? self.sure : self.n};
}
