/*
 * unicode.c
 *		The words of text past ASCII, by ICU.
 *
 * Characters that cannot be in a word become separators, the rest are
 * normalised to NFKC and lowered, and ICU's break iterator finds the words,
 * by dictionary in the scripts that are written without spaces.
 */
#include <pthread.h>

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/uset.h>
#include <unicode/ustring.h>

#include "tokeniser/markup.h"
#include "tokeniser/scanner.h"

/* NFKC makes at most 18 UTF-16 units of a character of 3 bytes. */
#define MAX_NORMALISED (6 * WETE_MAX_SPAN)

#define ZERO_WIDTH_SPACE 0x200b
#define DOT_ABOVE 0x307
#define SIGMA 0x3c3
#define FINAL_SIGMA 0x3c2

/* Opened on first use, and kept for the life of the process. */
static struct
{
	USet *ignored;
	USet *normalised;
	UNormalizer2 *normaliser;
	pthread_key_t breaks; /* each thread has an iterator, until it ends */
	bool is_open;
} icu;

static void
check(UErrorCode status)
{
	if (U_FAILURE(status))
		wete_raise(WETE_SYSTEM, "could not split text into words",
				   WETE_FORMAT("ICU reported %s.", u_errorName(status)),
				   "Check that ICU and its data are installed on the server.");
}

static void
open_set(USet **set, const UChar *pattern)
{
	UErrorCode status = U_ZERO_ERROR;

	if (*set == NULL)
		*set = uset_openPattern(pattern, -1, &status);
	check(status);
	uset_freeze(*set);
}

static void
close_breaks(void *breaks)
{
	ubrk_close(breaks);
}

void
wete_load_unicode(void)
{
	UErrorCode status = U_ZERO_ERROR;

	if (icu.is_open)
		return;

	/*
	 * Invisible characters, and what Arabic and Hebrew writers add or leave
	 * out at will: vowel marks and the stroke that lengthens a word.
	 */
	open_set(&icu.ignored, u"[[:Default_Ignorable_Code_Point:]\\u0640"
						   u"\\u064b-\\u0652\\u0670[[:Hebrew:]&[:Mn:]]]");

	/*
	 * NFKC would split the Thai and Lao vowel AM, which the dictionaries
	 * spell whole, and turn the micro sign into a letter that LATIN1 lacks.
	 */
	open_set(&icu.normalised, u"[^\\u0e33\\u0eb3\\u00b5]");
	if (icu.normaliser == NULL)
		icu.normaliser = unorm2_openFiltered(unorm2_getNFKCInstance(&status),
											 icu.normalised, &status);
	check(status);
	if (pthread_key_create(&icu.breaks, close_breaks) != 0)
		check(U_MEMORY_ALLOCATION_ERROR);
	icu.is_open = true;
}

static UBreakIterator *
own_breaks(void)
{
	UBreakIterator *breaks = pthread_getspecific(icu.breaks);
	UErrorCode status = U_ZERO_ERROR;

	if (breaks != NULL)
		return breaks;
	breaks = ubrk_open(UBRK_WORD, "", NULL, 0, &status);
	check(status);
	if (pthread_setspecific(icu.breaks, breaks) != 0)
	{
		ubrk_close(breaks);
		check(U_MEMORY_ALLOCATION_ERROR);
	}
	return breaks;
}

/*
 * Decode, leaving letters, marks and digits, a space for what may lie inside
 * a phrase, and a gap for the rest.  This comes before normalising, which
 * would turn signs such as the trade mark into letters.
 */
static int32_t
decode(wete_string span, UChar *out)
{
	int32_t length = 0;

	for (int32_t i = 0; i < (int32_t) span.length;)
	{
		UChar32 c;

		U8_NEXT_OR_FFFD(span.data, i, (int32_t) span.length, c);
		if (c != ZERO_WIDTH_SPACE && uset_contains(icu.ignored, c))
			continue;
		if (!(U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK)))
			c = c == '-' || c == ZERO_WIDTH_SPACE || u_isUWhiteSpace(c)
					? ' '
					: WETE_GAP;
		U16_APPEND_UNSAFE(out, length, c);
	}
	return length;
}

/*
 * How many letters a character counts as.  One ideograph is a word, and so is
 * a syllable of an Indic script.  Runs of one or two hiragana are particles
 * and endings, so it takes three to make up the two letters of a word.
 */
static size_t
thirds_of_a_letter(UChar32 c)
{
	UErrorCode status = U_ZERO_ERROR;

	if (u_isdigit(c))
		return 0;
	if (c < 0x3000)
		return 3;
	switch (uscript_getScript(c, &status))
	{
		case USCRIPT_HAN:
			return 6;
		case USCRIPT_HIRAGANA:
			return 2;
		default:
			return 3;
	}
}

/* Lower what lies between two breaks, and offer it as a word. */
static void
offer_segment(wete_scanner *scanner, const UChar *text, int32_t n)
{
	char word[WETE_MAX_WORD + U8_MAX_LENGTH];
	size_t length = 0;
	size_t thirds = 0;
	UChar32 first;
	UChar32 previous = 0;

	U16_GET_UNSAFE(text, 0, first);
	if (!u_isalnum(first))
	{
		for (int32_t i = 0; i < n; i++)
			scanner->adjacent &= text[i] == ' ';
		return;
	}
	for (int32_t i = 0; i < n && length <= WETE_MAX_WORD;)
	{
		UChar32 c;

		U16_NEXT_UNSAFE(text, i, c);
		if (c != 'I')
			c = u_tolower(c);
		if (c == DOT_ABOVE && previous == 'i')
			continue;
		if (c == SIGMA && i == n)
			c = FINAL_SIGMA;
		thirds += thirds_of_a_letter(c);
		U8_APPEND_UNSAFE(word, length, c);
		previous = c;
	}
	wete_offer_word(scanner, (wete_string){word, length}, thirds / 3,
					u_isdigit(first));
}

void
wete_scan_unicode(wete_scanner *scanner, wete_string span)
{
	UChar decoded[WETE_MAX_SPAN];
	UChar text[MAX_NORMALISED];
	UErrorCode status = U_ZERO_ERROR;
	UBreakIterator *breaks;
	int32_t length;
	int32_t start = 0;

	wete_check_interrupts();
	wete_load_unicode();
	breaks = own_breaks();
	length = unorm2_normalize(icu.normaliser, decoded, decode(span, decoded),
							  text, MAX_NORMALISED, &status);
	ubrk_setText(breaks, text, length, &status);
	check(status);
	for (int32_t end = ubrk_next(breaks); end != UBRK_DONE;
		 end = ubrk_next(breaks))
	{
		offer_segment(scanner, text + start, end - start);
		start = end;
	}
}

void
wete_normalise_run(wete_string run, char out[WETE_MAX_RUN])
{
	UChar decoded[WETE_MAX_RUN];
	UChar text[6 * WETE_MAX_RUN];
	UErrorCode status = U_ZERO_ERROR;
	int32_t written = 0;
	int32_t length;

	assert(run.length <= WETE_MAX_RUN);
	wete_load_unicode();
	length = unorm2_normalize(icu.normaliser, decoded, decode(run, decoded),
							  text, WETE_LENGTH(text), &status);
	check(status);
	for (int32_t i = 0; i < length && written + U8_MAX_LENGTH < WETE_MAX_RUN;)
	{
		UChar32 c;

		U16_NEXT_UNSAFE(text, i, c);
		U8_APPEND_UNSAFE(out, written, c);
	}
	out[written] = '\0';
}
