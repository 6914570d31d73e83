/*
 * roles.c
 *		Leaving out of a row what its writer did not say, by its words' roles.
 */
#include <string.h>

#include "text/sequence.h"

/* Of a quote or a paste, the listing shows this many words: about a line. */
#define SHOWN_WORDS 12

static wete_role
role_of(const wete_sequence *row, size_t i)
{
	return row->roles ? WETE_ROLE(row->roles[i]) : WETE_PROSE;
}

static bool
has_flag(const wete_glossary *glossary, uint32_t token, wete_trait flag)
{
	return wete_traits_of(glossary, token).flags & flag;
}

static bool
is_function_word(const wete_glossary *glossary, uint32_t token)
{
	return wete_traits_of(glossary, token).stop != 0 && !(token & WETE_NAME);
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
wete_heading_end(const wete_sequence *row, size_t begin)
{
	size_t end = begin;

	while (end < row->n && role_of(row, end) == WETE_HEADING &&
		   (end == begin || !(row->tokens[end] & WETE_NEW_LINE)))
		end++;
	return end;
}

/* A row that has nothing but a template's lines keeps them. */
static void
cover_headings(const wete_glossary *glossary, wete_sequence *row)
{
	bool has_more = false;

	for (size_t i = 0, end; i < row->n; i = WETE_MAX(end, i + 1))
	{
		end = wete_heading_end(row, i);
		if (end > i && wete_is_repeat(glossary, WETE_REPEAT_HEADING,
									  row->tokens + i, end - i))
			memset(row->covered + i, WETE_REPEATED, end - i);
		has_more |=
			!row->covered[i] && !is_function_word(glossary, row->tokens[i]);
	}
	for (size_t i = 0; !has_more && i < row->n; i++)
		if (role_of(row, i) == WETE_HEADING)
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

	if (row->covered == NULL || (!any && !reading->knows_people))
		return;
	memset(row->covered, WETE_NOT_COVERED, row->n);
	for (size_t i = 0; any && i < row->n; i++)
		if (role_of(row, i) > WETE_PASTED &&
			!has_flag(glossary, row->tokens[i], WETE_IS_KEPT))
			row->covered[i] = cover_for(reading, role_of(row, i));
	if (any && reading->repeats.strings.count > 0)
		cover_headings(glossary, row);
	if (reading->knows_people)
		any |= cover_people(glossary, row);
	if (any)
		wete_remove_covered(row, 0);
}

/* An error message has words side by side, and a list of settings has not. */
static bool
is_in_message(const wete_sequence *row, size_t i)
{
	return !is_set_off(row, i) || !is_set_off(row, i + 1);
}

/*
 * Uncover up to so many different pasted words.  Those that the table's writers
 * also use come first, since they tie the paste to a subject.
 */
static void
choose_pasted(const wete_glossary *glossary, wete_sequence *row, uint8_t pasted,
			  size_t most)
{
	bool chosen[1024] = {false}; /* by hash, so a few are missed */

	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; i < row->n && most > 0; i++)
		{
			wete_traits traits = wete_traits_of(glossary, row->tokens[i]);
			bool *seen = &chosen[traits.hash % WETE_LENGTH(chosen)];

			if (row->roles[i] != pasted ||
				is_function_word(glossary, row->tokens[i]) ||
				(traits.flags & WETE_IS_SPOKEN
					 ? pass > 0 || *seen
					 : pass == 0 || !is_in_message(row, i)))
				continue;
			row->covered[i] = WETE_NOT_COVERED;
			*seen = true;
			most--;
		}
}

/*
 * Quotes count only in a row that has no words of its own.  A paste counts for
 * half as many words as the prose beside it, or in full if there is none.
 */
void
wete_remove_borrowed(const wete_glossary *glossary, wete_sequence *row)
{
	size_t prose[2] = {0}; /* the row's own, and quoted */
	size_t words[2] = {0};
	bool quoted;
	uint8_t pasted;

	if (row->roles == NULL || glossary->reading.keeps_boilerplate)
		return;
	for (size_t i = 0; i < row->n; i++)
	{
		bool counts = !is_function_word(glossary, row->tokens[i]) &&
					  role_of(row, i) <= WETE_PASTED;

		quoted = row->roles[i] & WETE_QUOTED;
		words[quoted] += counts;
		prose[quoted] += counts && role_of(row, i) != WETE_PASTED;
	}
	quoted = words[0] == 0;
	pasted = WETE_PASTED | (quoted ? WETE_QUOTED : 0);
	for (size_t i = 0, run = 0; i < row->n; i++)
	{
		bool goes = (!quoted && (row->roles[i] & WETE_QUOTED)) ||
					(row->roles[i] == pasted && prose[quoted] > 0);

		run = goes ? run + 1 : 0;
		row->covered[i] = !goes				   ? WETE_NOT_COVERED
						  : run <= SHOWN_WORDS ? WETE_REPEATED
											   : WETE_FILLED_IN;
	}
	if (words[quoted] > prose[quoted])
		choose_pasted(glossary, row, pasted, (prose[quoted] + 1) / 2);
	wete_remove_covered(row, 0);
}
