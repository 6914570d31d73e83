/*
 * first_edition.c
 *		The words of a text as release 1.0 found them.  These rules never
 *		change.
 *
 * Any ASCII character but a letter or a digit ends a word.  So a text falls
 * into runs that can be read apart, and only those with other characters in
 * them need ICU.
 */
#include <string.h>

#include "tokeniser/block.h"
#include "tokeniser/markup.h"
#include "tokeniser/scanner.h"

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

void
wete_scan_first_edition(wete_scanner *scanner, char *text, size_t size)
{
	const char *at = text;
	const char *end = text + size;

	lower_ascii(text, size);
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
