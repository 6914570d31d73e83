/*
 * roles.c
 *		Leaving out of a row what its writer did not say, by its words' roles.
 */
#include <string.h>

#include "text/sequence.h"

/* Of a quote or a paste, the listing shows this many words: about a line. */
#define SHOWN_WORDS 12

/* An error message, with a line or two around it.  A longer paste is a dump. */
#define MESSAGE_WORDS 30

/*
 * Heeded quotes may add this many words for each that they share with the
 * reply, and for each of the reply's own.  So a quote on another subject adds
 * none.  On newsgroup posts, purity falls with fewer and does not rise with
 * more.
 */
#define PER_ECHO 16
#define PER_OWN_WORD 3

static wete_role
role_of(const wete_sequence *row, size_t i)
{
	return row->roles ? WETE_ROLE(row->roles[i]) : WETE_PROSE;
}

/* Where the role next changes. */
static size_t
role_end(const wete_sequence *row, size_t begin)
{
	return wete_run_end(row->roles, begin, row->n);
}

static bool
has_flag(const wete_glossary *glossary, uint32_t token, wete_trait flag)
{
	return wete_traits_of(glossary, token).flags & flag;
}

static bool
is_function_word(const wete_glossary *glossary, uint32_t token)
{
	return (wete_traits_of(glossary, token).stop != 0) & !(token & WETE_NAME);
}

static bool
is_set_off(const wete_sequence *row, size_t i)
{
	return i == row->n || (row->tokens[i] & WETE_BREAK) ||
		   !(row->tokens[i] & WETE_ADJACENT);
}

/*
 * A person is addressed or signs where the name stands apart, at the start or
 * the end of a sentence.  Within one, the name is being discussed.
 */
static bool
cover_people(const wete_glossary *glossary, wete_sequence *row)
{
	bool any = false;

	for (size_t begin = 0; begin < row->n; begin++)
	{
		size_t end = begin;

		while (end < row->n &&
			   has_flag(glossary, row->tokens[end], WETE_IS_PERSON))
			end++;
		if (end == begin || end - begin == row->n)
			continue;
		for (size_t i = begin; i < end; i++)
			if (role_of(row, i) == WETE_MAYBE_PERSON ||
				(role_of(row, i) == WETE_PROSE && is_set_off(row, begin) &&
				 is_set_off(row, end) &&
				 (end == row->n ||
				  ((row->tokens[begin] | row->tokens[end]) & WETE_BREAK))))
			{
				row->covered[i] = WETE_REPEATED;
				any = true;
			}
		begin = end;
	}
	return any;
}

size_t
wete_template_end(const wete_sequence *row, size_t begin)
{
	size_t end = begin;

	while (end < row->n && role_of(row, end) == WETE_MAYBE_TEMPLATE &&
		   (end == begin || !(row->tokens[end] & WETE_NEW_LINE)))
		end++;
	return end;
}

/* A row that has nothing but a template's lines keeps them. */
static void
cover_templates(const wete_glossary *glossary, wete_sequence *row)
{
	bool any = false;

	for (size_t i = 0, end; i < row->n; i = end)
	{
		end = wete_template_end(row, i);
		if (end == i)
			end = role_end(row, i);
		else if (wete_is_repeat(glossary, WETE_REPEAT_TEMPLATE, row->tokens + i,
								end - i))
		{
			memset(row->covered + i, WETE_REPEATED, end - i);
			any = true;
		}
	}
	for (size_t i = 0; any && i < row->n;
		 i = WETE_MAX(wete_template_end(row, i), i + 1))
		if (!row->covered[i] && !is_function_word(glossary, row->tokens[i]))
			return;
	for (size_t i = 0; any && i < row->n; i++)
		if (role_of(row, i) == WETE_MAYBE_TEMPLATE)
			row->covered[i] = WETE_NOT_COVERED;
}

static wete_cover
cover_for(const wete_reading *reading, wete_role role)
{
	if (role <= WETE_PASTED ||
		(role == WETE_PERSON
			 ? reading->keeps_mentions
			 : role != WETE_CHAT_CODE && reading->keeps_boilerplate))
		return WETE_NOT_COVERED;
	return role == WETE_HEADER		   ? WETE_FILLED_IN
		   : role == WETE_HEADER_LABEL ? WETE_LINE_LABEL
									   : WETE_REPEATED;
}

void
wete_remove_formalities(const wete_glossary *glossary, wete_sequence *row)
{
	const wete_reading *reading = &glossary->reading;
	bool any = row->roles != NULL;

	if (row->covered == NULL)
		return;
	memset(row->covered, WETE_NOT_COVERED, row->n);
	for (size_t begin = 0, end; any && begin < row->n; begin = end)
	{
		wete_cover cover = cover_for(reading, role_of(row, begin));

		end = role_end(row, begin);
		for (size_t i = begin; cover != WETE_NOT_COVERED && i < end; i++)
			if (!has_flag(glossary, row->tokens[i], WETE_IS_KEPT))
				row->covered[i] = cover;
	}
	if (any && reading->repeats.strings.count > 0)
		cover_templates(glossary, row);
	if (reading->knows_people)
		any |= cover_people(glossary, row);
	if (any)
		wete_remove_covered(row, 0);

	/* What was in doubt and is still here is prose. */
	for (size_t begin = 0, end; row->roles && begin < row->n; begin = end)
	{
		end = role_end(row, begin);
		if (role_of(row, begin) < WETE_PASTED)
			memset(row->roles + begin, row->roles[begin] & WETE_QUOTED,
				   end - begin);
	}
}

/*
 * Put a spoken word in a set or take it out.  True if that changes the set.  No
 * branch could predict which words are spoken, so there is none.
 */
static inline bool
change_set(wete_word_set *set, wete_traits traits, bool put)
{
	uint64_t *bits = &set->bits[traits.hash / 64 % WETE_LENGTH(set->bits)];
	uint64_t bit = (uint64_t) ((traits.flags & WETE_IS_SPOKEN) != 0)
				   << traits.hash % 64;
	uint64_t changed = bit & (put ? ~*bits : *bits);

	*bits ^= changed;
	return changed != 0;
}

wete_word_set
wete_own_words(const wete_glossary *glossary, const wete_sequence *row)
{
	wete_word_set words = {0};

	for (size_t i = 0; i < row->n; i++)
		if (row->roles[i] < WETE_PASTED)
			change_set(&words, wete_traits_of(glossary, row->tokens[i]), true);
	return words;
}

size_t
wete_count_echoes(const wete_glossary *glossary, const wete_sequence *row,
				  wete_word_set words)
{
	size_t n = 0;

	for (size_t i = 0; i < row->n; i++)
		if (row->roles[i] == WETE_QUOTED)
			n += change_set(&words, wete_traits_of(glossary, row->tokens[i]),
							false);
	return n;
}

/*
 * Uncover up to so many different words in one role, of those that the table's
 * writers use themselves.  Return how many are left to choose.
 */
static size_t
uncover_spoken(const wete_glossary *glossary, wete_sequence *row, uint8_t role,
			   size_t most)
{
	wete_word_set chosen = {0};

	for (size_t i = 0; i < row->n && most > 0; i++)
		if (row->roles[i] == role)
		{
			bool is_new = change_set(
				&chosen, wete_traits_of(glossary, row->tokens[i]), true);

			row->covered[i] *= !is_new;
			most -= is_new;
		}
	return most;
}

/*
 * Do this word and the one before it stand side by side, with no number near?
 */
static bool
reads_on(const wete_sequence *row, size_t i)
{
	return i > 0 && !is_set_off(row, i) &&
		   !((row->tokens[i - 1] | row->tokens[i]) &
			 (WETE_PART | WETE_AFTER_NUMBER)) &&
		   (i + 1 == row->n ||
			(row->tokens[i + 1] & (WETE_AFTER_NUMBER | WETE_NEW_LINE)) !=
				WETE_AFTER_NUMBER);
}

/*
 * Uncover up to so many more words, of a paste's messages.  Those have words
 * side by side, unlike a list of settings.  In a dump it takes a function word
 * to show one.
 */
static void
uncover_messages(const wete_glossary *glossary, wete_sequence *row,
				 uint8_t role, size_t most, bool is_dump)
{
	for (size_t begin = 0, end; begin < row->n && most > 0; begin = end)
	{
		bool is_sentence = is_function_word(glossary, row->tokens[begin]);

		for (end = begin + 1; reads_on(row, end); end++)
			is_sentence |= is_function_word(glossary, row->tokens[end]);
		if (is_dump ? !is_sentence
					: end - begin == 1 && !(row->tokens[begin] & WETE_LABEL))
			continue;
		for (size_t i = begin; i < end && most > 0; i++)
			if (row->roles[i] == role &&
				!is_function_word(glossary, row->tokens[i]) &&
				!has_flag(glossary, row->tokens[i], WETE_IS_SPOKEN))
			{
				row->covered[i] = WETE_NOT_COVERED;
				most--;
			}
	}
}

/*
 * A row with no words of its own is read as its quotes, and one with no prose
 * as its paste.  Otherwise a paste may add half as many words as the prose has,
 * and quotes count only where the table heeds them.
 */
void
wete_remove_borrowed(const wete_glossary *glossary, wete_sequence *row)
{
	size_t prose[2] = {0}; /* words of content: the row's own, and quoted */
	size_t pasted[2] = {0};
	size_t most_pasted;
	bool quoted;
	uint8_t paste;

	if (glossary->reading.keeps_boilerplate)
		return;
	for (size_t begin = 0, end; begin < row->n; begin = end)
	{
		wete_role role = role_of(row, begin);
		size_t content = 0;

		end = role_end(row, begin);
		for (size_t i = begin; role <= WETE_PASTED && i < end; i++)
			content += !is_function_word(glossary, row->tokens[i]);
		(role == WETE_PASTED ? pasted
							 : prose)[row->roles[begin] >= WETE_QUOTED] +=
			content;
	}
	quoted = prose[0] + pasted[0] == 0;
	paste = WETE_PASTED | (quoted ? WETE_QUOTED : 0);
	for (size_t begin = 0, end, shown_end = SHOWN_WORDS; begin < row->n;
		 begin = end)
	{
		bool goes = (!quoted && row->roles[begin] >= WETE_QUOTED) ||
					(row->roles[begin] == paste && prose[quoted] > 0);

		end = role_end(row, begin);
		memset(row->covered + begin, goes ? WETE_FILLED_IN : WETE_NOT_COVERED,
			   end - begin);
		if (!goes)
			shown_end = end + SHOWN_WORDS;
		else if (begin < shown_end)
			memset(row->covered + begin, WETE_REPEATED,
				   WETE_MIN(end, shown_end) - begin);
	}
	most_pasted = WETE_MIN((prose[quoted] + 1) / 2, pasted[quoted]);
	uncover_messages(glossary, row, paste,
					 uncover_spoken(glossary, row, paste, most_pasted),
					 pasted[quoted] > MESSAGE_WORDS);
	if (glossary->reading.heeds_quotes && !quoted && prose[1] > 0)
	{
		size_t echoes =
			wete_count_echoes(glossary, row, wete_own_words(glossary, row));

		uncover_spoken(glossary, row, WETE_QUOTED,
					   WETE_MIN(PER_ECHO * echoes, PER_OWN_WORD * prose[0]));
	}
	wete_remove_covered(row, 0);
}
