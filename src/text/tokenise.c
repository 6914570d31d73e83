/*
 * tokenise.c
 *		The words of a document, with a fast path for ASCII.
 *
 * Any ASCII character but a letter or a digit ends a word.  So a text falls
 * into runs that can be read apart, and only those with other characters in
 * them need ICU.
 */
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "text/markup.h"
#include "text/scanner.h"

#define STACK_TEXT 8192

/* Bytes are classed this many at a time, so the text has as many spare. */
#define BLOCK 16

typedef unsigned char bytes __attribute__((vector_size(BLOCK)));

/* One bit for each lane in which a comparison held. */
static inline uint32_t
lane_bits(bytes held)
{
#ifdef __SSE2__
	return (uint32_t) _mm_movemask_epi8((__m128i) held);
#else
	uint32_t bits = 0;

	for (int i = 0; i < BLOCK; i++)
		bits |= (uint32_t) (held[i] & 1) << i;
	return bits;
#endif
}

/* Lower the ASCII capitals, but for I. */
static void
lower_ascii(char *text, size_t length)
{
	for (size_t at = 0; at < length; at += BLOCK)
	{
		bytes block;

		memcpy(&block, text + at, BLOCK);
		block |= (bytes) ((block - 'A' < 26) & (block != 'I')) & 0x20;
		memcpy(text + at, &block, BLOCK);
	}
}

/* The length of the run of ASCII letters and digits here, and its letters. */
static inline size_t
ascii_run(const char *at, size_t *letters)
{
	size_t length = 0;
	uint32_t n;

	*letters = 0;
	do
	{
		bytes block;
		uint32_t letter_bits;
		uint32_t digit_bits;

		memcpy(&block, at + length, BLOCK);
		letter_bits = lane_bits((bytes) ((block | 0x20) - 'a' < 26));
		digit_bits = lane_bits((bytes) (block - '0' < 10));
		n = (uint32_t) __builtin_ctz(~(letter_bits | digit_bits));
		digit_bits &= (1U << n) - 1;
		*letters += n;
		if (digit_bits != 0)
			*letters -= (size_t) __builtin_popcount(digit_bits);
		length += n;
	} while (n == BLOCK);
	return length;
}

static bool
is_ascii(char c)
{
	return (unsigned char) c < 0x80;
}

/*
 * The length of the text to give ICU from here.  It takes in the runs that
 * follow while they start past ASCII too, as one call for many words costs
 * less.  Too long a span is cut, at the end of a run or clause if it has one.
 */
static size_t
unicode_span(const char *at)
{
	size_t n = 0;
	size_t last_break = 0;

	for (; n < WETE_MAX_SPAN; n++)
	{
		/* A space, or an ideographic space, comma or full stop. */
		if ((at[n] == ' ' && !is_ascii(at[n + 1])) ||
			(at[n] == '\xe3' && at[n + 1] == '\x80' &&
			 (unsigned char) at[n + 2] < 0x83))
			last_break = n;
		else if (is_ascii(at[n]) && !wete_is_alnum(at[n]))
			return n;
	}
	if (last_break > 0)
		return last_break;
	while (n > 1 && (at[n] & 0xc0) == 0x80)
		n--;
	return n;
}

static void
scan(wete_scanner *scanner, const char *at, const char *end)
{
	for (size_t turn = 1; at < end; turn++)
	{
		size_t letters;
		size_t length = ascii_run(at, &letters);

		wete_poll(turn);
		if (!is_ascii(at[length]))
		{
			length = unicode_span(at);
			wete_scan_unicode(scanner, (wete_string){at, length});
			at += length;
			continue;
		}
		if (length > 0)
			wete_offer_word(scanner, (wete_string){at, length}, letters,
							wete_is_digit(*at));
		at += length;
		scanner->adjacent &= wete_is_space(*at) || *at == '-';
		at++;
	}
}

void
wete_tokenise(wete_heap *heap, const wete_body *body, wete_word_sink sink,
			  void *arg)
{
	wete_scanner scanner = {sink, arg, false};
	size_t length = body->text.length;
	char on_stack[STACK_TEXT + BLOCK];
	char *text;

	if (body->ready_made)
	{
		for (size_t i = 0; i < body->n_tokens; i++)
		{
			wete_poll(i + 1);
			sink(arg, body->tokens[i], i > 0);
		}
		return;
	}

	text =
		length <= STACK_TEXT ? on_stack : WETE_NEW(heap, char, length + BLOCK);
	memcpy(text, body->text.data, length);
	text[length] = '\0';
	length = wete_decode_references(text, length);
	memset(text + length, 0, BLOCK);
	wete_erase_tags(text, length);
	wete_erase_links(text, length);
	lower_ascii(text, length);
	scan(&scanner, text, text + length);
	if (text != on_stack)
		wete_free(heap, text);
}

wete_string
wete_localise(wete_string word, bool dotless, wete_word_buffer buffer)
{
	size_t n = 0;

	if (word.length > WETE_MAX_WORD || !memchr(word.data, 'I', word.length))
		return word;
	for (size_t i = 0; i < word.length; i++)
	{
		if (word.data[i] != 'I')
			buffer[n++] = word.data[i];
		else if (!dotless)
			buffer[n++] = 'i';
		else
		{
			buffer[n++] = '\xc4';
			buffer[n++] = '\xb1';
		}
	}
	return (wete_string){buffer, n};
}

wete_string
wete_trimmed(wete_string text)
{
	while (text.length > 0 && wete_is_space(text.data[text.length - 1]))
		text.length--;
	for (; text.length > 0 && wete_is_space(text.data[0]); text.length--)
		text.data++;
	return text;
}
