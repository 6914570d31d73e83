/*
 * non_answers.c
 *		Messages that say nothing: non-answers, placeholders and cover notes.
 *
 * Repetition is no sign of these, since a common complaint is repeated too.
 */
#include "tokeniser/page.h"

/* In bytes: "I have nothing further to add at this time, thank you." */
#define MAX_NON_ANSWER 56

/* "<Media omitted>" and "[Message removed by moderator]". */
#define PLACEHOLDER_WORDS 4

#define ANY_PHRASE (WETE_GOES_ON | WETE_NON_ANSWER | WETE_COVER_NOTE)

/* Exporters put in brackets what stands for a picture or a deleted post. */
static bool
is_placeholder(const wete_line *line)
{
	size_t length = (size_t) (line->end - line->start);

	return length > 2 && (*line->start == '<' || *line->start == '[') &&
		   line->end[-1] == *line->start + 2 &&
		   strcspn(line->start + 1, "<>[],=\"'") == length - 2 &&
		   wete_count_words(line->start, line->end, PLACEHOLDER_WORDS).words <=
			   PLACEHOLDER_WORDS;
}

/*
 * A quick look at a text with nothing painted: its length, and its last word.
 */
static bool
may_say_nothing(const wete_page *page, const char *start, const char *end)
{
	const char *at = end;

	if (end - start > MAX_NON_ANSWER)
		return false;
	while (at > start && at[-1] != ' ')
		at--;
	return at == start || wete_may_start(page, at, WETE_PADDING | ANY_PHRASE);
}

/*
 * Are the words that are left, less padding such as "I have", a stock phrase?
 */
static bool
says_nothing(const wete_page *page, const wete_line *first,
			 const wete_line *end)
{
	wete_stock_phrase phrase;
	uint32_t stock = 0;

	if ((page->roles == NULL &&
		 !may_say_nothing(page, first->start, end[-1].end)) ||
		!wete_may_start(page, first->start, WETE_PADDING | ANY_PHRASE))
		return false;
	phrase.length = 0;
	for (wete_word word = {.end = first->start};
		 wete_next_prose(page, &word, end[-1].end);)
	{
		uint32_t stock_word;

		if (word.start - first->start > 4 * WETE_MAX_STOCK)
			return false;
		stock_word = wete_stock_of(&word);
		if (stock_word & WETE_PADDING)
			continue;
		stock = phrase.length > 0 || (stock_word & ANY_PHRASE)
					? wete_extend_stock(&phrase, &word)
					: 0;
		if (!(stock & ANY_PHRASE))
			return false;
	}
	return stock & (WETE_NON_ANSWER | (page->has_quote ? WETE_COVER_NOTE : 0));
}

void
wete_find_non_answer(wete_page *page, const wete_line *first,
					 const wete_line *end)
{
	while (end > first + 1 && end[-1].is_taken)
		end--;
	if (!says_nothing(page, first, end) &&
		!(first + 1 == end && !first->is_taken && is_placeholder(first)))
		return;
	for (wete_word word = {.end = first->start};
		 wete_next_prose(page, &word, end[-1].end);)
		wete_paint(page, word.start, word.end, WETE_FORMALITY);
}
