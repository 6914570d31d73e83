/*
 * names.c
 *		Telling words and names from numbers, ids and dates.
 */
#include "tokeniser/run.h"

/* A number this long is a year or an id, and no part of a name. */
#define LONG_NUMBER 4

/* Git abbreviates to this length, and shorter names such as "e2e4" stay. */
#define SHORTEST_HASH 7

/*
 * How far to look for a sign that a text is not all in capitals: in bytes,
 * about four words, so that a heading is judged by itself.
 */
#define CONTEXT 24

/* After one digit, these make an ordinal, a time or an amount. */
static const char units[] =
	" st nd rd th er re de te am pm hr yr mo wk kg mg ml km cm mm nm ft in lb "
	"oz kb mb gb tb ms ns us px pt em bn mn hz kw mw ";

static const char months[] =
	" jan feb mar apr may jun jul aug sep sept oct nov dec ";

/* In capitals these are shouted, and are not acronyms as "IT" and "WHO" are. */
static const char shouted[] =
	" all an and any are as at be but by can did do few for get go got had has "
	"he her him his how if in is its let may me my no nor not now of off oh ok "
	"on one or our out own put re say see she so the to too two up was we why "
	"yes yet you ";

static size_t
longest_number(const wete_run *run)
{
	wete_string text = wete_run_text(run);
	size_t longest = 0;

	for (size_t i = 0, n = 0; run->digits > 0 && i < text.length; i++)
	{
		n = wete_is_digit(text.data[i]) ? n + 1 : 0;
		longest = WETE_MAX(longest, n);
	}
	return longest;
}

static bool
is_hexadecimal(const wete_run *run)
{
	if (run->length > WETE_MAX_WORD || run->digits == 0)
		return false;
	for (size_t i = 0; i < run->length; i++)
		if (!wete_is_digit(run->text[i]) &&
			(run->text[i] < 'a' || run->text[i] > 'f'))
			return false;
	return true;
}

static bool
is_hash(const wete_run *run)
{
	return run->length >= SHORTEST_HASH && run->digits >= 2 &&
		   is_hexadecimal(run);
}

bool
wete_is_id(const wete_run *run)
{
	return run->length > WETE_MAX_WORD || longest_number(run) >= LONG_NUMBER ||
		   is_hash(run);
}

/* "A4", "B12" and "x86"; "5G", "3M" and "2FA". */
static bool
is_short_name(const wete_run *run)
{
	wete_string letters = {run->text + 1, run->length - 1};

	if (run->letters == 0 || run->digits == 0)
		return false;
	if (!run->starts_with_digit)
		return run->digits < LONG_NUMBER;
	if (run->digits > 1 || run->length > 3 || !wete_is_letter(letters.data[0]))
		return false;
	if (run->letters == 2)
		return !wete_is_listed(units, letters);
	return wete_is_listed(run->capitals > 0 ? " b c d g k m " : " d g k ",
						  letters);
}

bool
wete_is_word(const wete_run *run, bool in_id)
{
	if (run->length == 0 || run->length > WETE_MAX_WORD || is_hash(run) ||
		(in_id && is_hexadecimal(run)))
		return false;
	if (run->is_name || run->letters >= (run->starts_with_digit ? 3 : 2))
		return true;
	return !in_id && is_short_name(run);
}

bool
wete_is_compound(const wete_run *parts, size_t n)
{
	bool has_month = false;
	bool has_number = false;
	size_t letters = 0;

	for (size_t i = 0; i < n; i++)
	{
		if (parts[i].length == 0 || wete_is_id(&parts[i]))
			return false;
		has_number |= parts[i].starts_with_digit;
		letters += parts[i].letters;
	}
	for (size_t i = 0; has_number && i < n; i++)
		has_month |= wete_is_listed(months, wete_run_text(&parts[i]));
	return letters >= (parts[0].starts_with_digit ? 3 : 1) &&
		   !(has_month && has_number);
}

/* Is the nearest word on one side four or more capitals? */
static bool
neighbour_shouts(wete_string text, ptrdiff_t at, ptrdiff_t step)
{
	size_t capitals = 0;
	int passed = 0;

	for (; at >= 0 && at < (ptrdiff_t) text.length && capitals < 4; at += step)
	{
		if (text.data[at] >= 'A' && text.data[at] <= 'Z')
			capitals++;
		else if (capitals > 0 || text.data[at] != ' ' || ++passed > 2)
			break;
	}
	return capitals == 4;
}

bool
wete_is_acronym(const wete_run *word, wete_string text, const char *start,
				const char *end)
{
	ptrdiff_t first = start - text.data;
	ptrdiff_t last = end - text.data;
	bool mixed = text.length == word->length;

	if (word->length > 3 || word->capitals != word->length ||
		wete_is_listed(shouted, wete_run_text(word)))
		return false;
	for (ptrdiff_t at = WETE_MAX(0, first - CONTEXT);
		 !mixed && at < WETE_MIN((ptrdiff_t) text.length, last + CONTEXT); at++)
		mixed |=
			(unsigned char) text.data[at] >= 'a' && text.data[at] != WETE_GAP;
	return mixed && !neighbour_shouts(text, first - 1, -1) &&
		   !neighbour_shouts(text, last, 1);
}
