/*
 * page.h
 *		A text while it is laid out, and what the rules of layout share.
 */
#ifndef WETE_PAGE_H
#define WETE_PAGE_H

#include "tokeniser/block.h"
#include "tokeniser/layout.h"
#include "tokeniser/markup.h"

/* A line that is not blank, less its quote marks and the space at its ends. */
typedef struct wete_line
{
	const char *start;
	const char *end;
	uint32_t depth; /* of quoting */
	bool after_blank;
	bool has_address;
	bool is_taken;	/* by a rule, as a whole */
	bool is_header; /* or a reply line: it parts one message from the next */
} wete_line;

typedef struct wete_page
{
	wete_heap *heap;
	char *text;
	const char *end;
	uint8_t *roles; /* of each byte; NULL until one is not prose */
	bool has_colon;
	bool has_address;
	bool has_quote;
	bool has_greeting;
	wete_line *lines;
	size_t n_lines;
} wete_page;

/* Give some bytes a role, unless they have a surer one; or mark them quoted. */
extern void wete_paint(wete_page *page, const char *start, const char *end,
					   wete_role role);

static inline void
wete_take_line(wete_page *page, wete_line *line, wete_role role)
{
	wete_paint(page, line->start, line->end, role);
	line->is_taken = true;
}

static inline wete_role
wete_role_at(const wete_page *page, const char *at)
{
	return page->roles ? WETE_ROLE(page->roles[at - page->text]) : WETE_PROSE;
}

/* Does a stretch end with a sign, in ASCII or at full width? */
static inline bool
wete_ends_with(const char *start, const char *end, char sign)
{
	return (end > start && end[-1] == sign) ||
		   (end - start >= 3 && end[-3] == '\xef' && end[-2] == '\xbc' &&
			end[-1] == (char) (sign + 0x60));
}

/* stock.c */

/* What a stock word or phrase can be.  stock.c has examples. */
typedef enum wete_stock
{
	WETE_GREETS = 1 << 0,
	WETE_MAY_GREET = 1 << 1,
	WETE_CLOSES = 1 << 2,
	WETE_MAY_CLOSE = 1 << 3,
	WETE_POLITE = 1 << 4,
	WETE_TITLE = 1 << 5,
	WETE_SUBJECT = 1 << 6,
	WETE_WROTE = 1 << 7,
	WETE_REPLIES = 1 << 8,
	WETE_FORWARDS = 1 << 9,
	WETE_PADDING = 1 << 10,
	WETE_NON_ANSWER = 1 << 11,
	WETE_COVER_NOTE = 1 << 12,
	WETE_SENDER = 1 << 13,
	WETE_TAGLINE = 1 << 14,
	WETE_LEGAL = 1 << 15,
	WETE_GOES_ON = 1 << 16 /* it is the start of a stock phrase */
} wete_stock;

/* In bytes.  Every stock word and phrase is shorter. */
#define WETE_MAX_STOCK 64

/* A run of letters and digits, with any hyphens and apostrophes inside it. */
typedef struct wete_word
{
	const char *start;
	const char *end;
	bool may_be_name; /* it has a capital, or is of a script with none */
} wete_word;

/* Move on to the first word from word->end.  False if there is none. */
extern bool wete_next_word(wete_word *word, const char *end);

/* The next word that no rule has painted. */
static inline bool
wete_next_prose(const wete_page *page, wete_word *word, const char *end)
{
	while (wete_next_word(word, end))
		if (wete_role_at(page, word->start) <= WETE_MAYBE_PERSON)
			return true;
	return false;
}

/*
 * What the stock entries can be, by a hash of how their last words start.
 * Nearly every word of prose is turned away by this, with no need to find its
 * end.
 */
#define WETE_STOCK_STARTS 8192
extern uint32_t wete_stock_starts[WETE_STOCK_STARTS];

/* This must come before any other call. */
extern void wete_load_stock(void);

/* Of up to six letters.  Slot 0 is for what is not plain ASCII, and has all. */
static inline size_t
wete_start_slot(const char *at)
{
	size_t n = count_ones(letter_bits(block_at(at)) & 0x3f);
	uint64_t letters;

	memcpy(&letters, at, sizeof(letters));
	if (n < 6 &&
		(n == 0 ? !wete_is_digit(*at) : at[n] == '\'' || (at[n] & 0x80)))
		return 0;
	letters = (letters | 0x2020202020202020U) & (((uint64_t) 1 << 8 * n) - 1);
	return letters * 0x9e3779b97f4a7c15U >> 51;
}

/* What the word can be. */
extern uint32_t wete_stock_of(const wete_word *word);

/* Could the first unpainted word from here be of these kinds? */
static inline bool
wete_may_start(const wete_page *page, const char *at, uint32_t kinds)
{
	return (wete_stock_starts[wete_start_slot(at)] & kinds) ||
		   wete_role_at(page, at) > WETE_MAYBE_PERSON;
}

typedef struct wete_stock_phrase
{
	size_t length;
	char text[2 * WETE_MAX_STOCK];
} wete_stock_phrase;

/* Add a word to a phrase, and return what that can now be. */
extern uint32_t wete_extend_stock(wete_stock_phrase *phrase,
								  const wete_word *word);

typedef struct wete_word_count
{
	size_t words;
	size_t names; /* that may be, or that are numbers */
} wete_word_count;

/* Counting stops once there are more than the most that matter. */
extern wete_word_count wete_count_words(const char *start, const char *end,
										size_t most);

/* Is there from one word to the most, and may each be a name? */
static inline bool
wete_is_names(const char *start, const char *end, size_t most)
{
	wete_word_count count = wete_count_words(start, end, most);

	return count.words >= 1 && count.words <= most &&
		   count.names == count.words;
}

/* The rules, in the order that layout.c applies them. */

/* spans.c: mentions, chat codes, and what a pair of marks encloses */
extern void wete_find_spans(wete_page *page);

/* headers.c: mail headers, reply lines, trailers, and the labels of forms */
extern void wete_find_headers(wete_page *page);

/* letters.c: the greeting and the sign-off among one writer's lines */
extern void wete_find_formalities(wete_page *page, wete_line *first,
								  wete_line *end);

/* non_answers.c: the rest of those lines, if it says nothing */
extern void wete_find_non_answer(wete_page *page, const wete_line *first,
								 const wete_line *end);

#endif
