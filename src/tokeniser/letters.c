/*
 * letters.c
 *		Greetings, sign-offs and signatures.
 *
 * A stock word gives these away in the common languages.  In any other, a short
 * line that ends with a comma does, at the start or just above a last name.
 */
#include "tokeniser/characters.h"
#include "tokeniser/page.h"

/* "Dr Ann van Lee". */
#define NAME_WORDS 4

/* A greeting may follow a title, and a line such as "External mail". */
#define GREETING_LINES 3

/* In bytes: "Thank you very much in advance, Ann Lee". */
#define MAX_CLOSING 56

/* A signature has a name, a post, a firm, an address and some numbers. */
#define SIGNATURE_LINES 12
#define SIGNATURE_WORDS 10

/* A mail about a lost letter may well have a sender and a recipient. */
#define LEGAL_WORDS 4

#define ANY_GREETING (WETE_GREETS | WETE_MAY_GREET)
#define ANY_CLOSING (WETE_CLOSES | WETE_MAY_CLOSE)
#define ANY_COURTESY (ANY_GREETING | ANY_CLOSING | WETE_POLITE)

/* Stock words such as "Good morning", and the few words that follow them. */
typedef struct formula
{
	const char *start;
	const char *stock_end;
	uint32_t stock;

	const char *end;	  /* of the words that follow, up to any punctuation */
	wete_word_count rest; /* of those; past NAME_WORDS if they go on */
	wete_word first;	  /* of those */
	bool ends_line;
} formula;

static bool
is_spaced(const char *end, const char *start)
{
	return end + strspn(end, " \t&") >= start;
}

static formula
read_formula(const wete_page *page, wete_word word, const char *end)
{
	formula self = {.start = word.start, .stock_end = word.start};
	bool more = true;
	bool after_title = false;

	for (uint32_t stock; more && word.end - self.start <= MAX_CLOSING &&
						 ((stock = wete_stock_of(&word)) & ANY_COURTESY);
		 more = wete_next_prose(page, &word, end))
	{
		/* In "Hi, my card is lost", the greeting ends at the comma. */
		if (self.stock != 0 && !is_spaced(self.stock_end, word.start) &&
			!(stock & (WETE_GREETS | WETE_CLOSES | WETE_MAY_CLOSE)))
			break;
		self.stock |= stock;
		self.stock_end = word.end;
	}
	self.first = word;
	self.end = self.stock_end;
	for (; more && self.stock != 0 && self.rest.words <= NAME_WORDS &&
		   (self.rest.words == 0 || after_title ||
			is_spaced(self.end, word.start));
		 more = wete_next_prose(page, &word, end))
	{
		after_title =
			word.end - word.start == 1 || (wete_stock_of(&word) & WETE_TITLE);
		self.rest.words++;
		self.rest.names += word.may_be_name || after_title;
		self.end = word.end;
	}
	self.ends_line = !more;
	return self;
}

/*
 * "Hi Ann,", and "Thanks Ann!" at the start of a reply.  True if there is one.
 */
static bool
take_greeting(wete_page *page, wete_line *line, wete_word word, bool is_first,
			  bool is_last)
{
	formula found = read_formula(page, word, line->end);
	bool set_off =
		found.rest.words == 0 || !is_spaced(found.stock_end, found.first.start);
	bool is_all = found.ends_line && is_last && found.rest.words <= 2;
	bool is_short = found.rest.words <= NAME_WORDS;
	bool all_names = is_short && found.rest.words > 0 &&
					 found.rest.names == found.rest.words;
	bool named =
		set_off
			? all_names && (*found.end == '!' || (found.ends_line && !is_last))
			: all_names ||
				  (found.rest.words == 1 && (found.stock & WETE_GREETS)) ||
				  (is_short && found.ends_line && *found.end == ',');

	/* "Hello world" is all that its row says, so it greets nobody. */
	if (!(found.stock & ANY_GREETING) ||
		(!is_first && (found.stock & WETE_CLOSES)) ||
		(is_all && page->n_lines == 1 && page->roles == NULL &&
		 !(found.stock & WETE_CLOSES)))
		return false;
	if (named || set_off || (found.stock & WETE_GREETS))
		wete_paint(page, found.start, found.stock_end, WETE_FORMALITY);
	if (named)
		wete_paint(page, found.first.start, found.end, WETE_PERSON);
	else if (is_short && found.rest.words > 0 && found.ends_line && !is_last)
		wete_paint(page, found.first.start, found.end, WETE_MAYBE_PERSON);
	else if (!set_off && found.first.may_be_name)
		wete_paint(page, found.first.start, found.first.end, WETE_MAYBE_PERSON);
	line->is_taken = found.ends_line && (named || found.rest.words == 0);
	return true;
}

/* Chinese, Japanese and Korean put a title or a greeting after the name. */
static bool
ends_with_title(const char *start, const char *end)
{
	for (int bytes = 3; bytes <= 6 && end - start >= bytes; bytes += 3)
		if ((unsigned char) end[-bytes] >= 0xe0 &&
			(wete_stock_of(&(wete_word){end - bytes, end, true}) &
			 (WETE_TITLE | WETE_GREETS)))
			return true;
	return false;
}

/* A line such as "Ann," or "Sveiki, Ann,". */
static bool
addresses_someone(const wete_line *line)
{
	wete_word last = {.end = line->start};
	size_t n = 0;

	if (line->start == line->end || line->end - line->start > MAX_CLOSING ||
		(line->end[-1] != ',' && !(line->end[-1] & 0x80) &&
		 line->end[-1] != ':'))
		return false;
	for (wete_word word = last; wete_next_word(&word, line->end); n++)
		last = word;
	return n >= 1 && n <= NAME_WORDS && last.may_be_name &&
		   (wete_ends_with(line->start, line->end, ',') ||
			ends_with_title(last.start, last.end));
}

static void
find_greeting(wete_page *page, wete_line *first, wete_line *end)
{
	bool any = false;
	bool is_first = true; /* to say anything */

	for (wete_line *line = first; line < end && line < first + GREETING_LINES;
		 line++)
	{
		wete_word word = {.end = line->start};

		if (!line->is_taken &&
			wete_may_start(page, line->start, ANY_GREETING | WETE_POLITE) &&
			wete_next_prose(page, &word, line->end))
			any |= take_greeting(page, line, word, is_first, line + 1 == end);
		is_first &= line->is_taken;
	}
	page->has_greeting |= any;
	if (!any && first + 1 < end && !first->is_taken && addresses_someone(first))
		wete_take_line(page, first, WETE_PERSON);
}

/* Is this "Thanks, Ann" and no more?  Then paint it. */
static bool
take_closing(wete_page *page, wete_word word, const char *end, uint32_t needed)
{
	formula found = read_formula(page, word, end);
	bool named = found.rest.names == found.rest.words;
	bool is_signed = named && found.rest.words > 0 && *found.stock_end == ',';

	if (!(found.stock & (is_signed ? ANY_CLOSING : needed)) ||
		!found.ends_line || found.rest.words > (named ? NAME_WORDS : 2) ||
		(found.rest.words > 0 && !(found.stock & WETE_CLOSES) && !is_signed))
		return false;
	wete_paint(page, found.start, found.stock_end, WETE_FORMALITY);
	wete_paint(page, found.stock_end, found.end,
			   named ? WETE_PERSON : WETE_MAYBE_PERSON);
	return true;
}

/*
 * A sign-off may end the last line, in two blocks, after a stop or with a
 * capital.
 */
static void
find_closing_within(wete_page *page, const wete_line *line)
{
	for (const char *block = WETE_MAX(line->start, line->end - 2 * BLOCK - 2);
		 block < line->end - 2; block += BLOCK)
	{
		bytes c[] = {block_at(block), block_at(block + 1), block_at(block + 2)};

		for (uint32_t starts =
				 lane_bits((bytes) ((c[1] == ' ') & ((c[2] - 'A' < 26) |
													 (c[0] - '!' < '0' - '!') |
													 (c[0] == '?'))));
			 starts != 0; starts &= starts - 1)
		{
			wete_word word = {.end = block + 2 + __builtin_ctz(starts)};

			if (word.end < line->end &&
				wete_may_start(page, word.end, ANY_CLOSING | WETE_POLITE) &&
				wete_next_prose(page, &word, line->end) &&
				take_closing(page, word, line->end, WETE_CLOSES))
				return;
		}
	}
}

/* It is short, or mostly names and numbers; and it asks nothing. */
static bool
may_be_signature(const wete_line *line)
{
	wete_word_count count;

	if (line->is_taken || wete_ends_with(line->start, line->end, '?') ||
		(line->end - line->start > MAX_CLOSING &&
		 (unsigned char) (*line->start - 'a') < 26) ||
		line->end - line->start > 2 * MAX_CLOSING)
		return false;
	count = wete_count_words(line->start, line->end, SIGNATURE_WORDS);
	return count.words <= NAME_WORDS ||
		   (count.words <= SIGNATURE_WORDS && 2 * count.names > count.words);
}

static wete_line *
signature_end(wete_line *first, wete_line *end)
{
	wete_line *line = first;

	while (line < end && line < first + SIGNATURE_LINES &&
		   may_be_signature(line))
		line++;
	return line;
}

/* Its first line with any words has the name, unless that is a closing. */
static void
take_signature(wete_page *page, wete_line *line, const wete_line *end,
			   wete_role rest)
{
	for (wete_role role = WETE_PERSON; line < end; line++)
	{
		wete_word word = {.end = line->start};
		wete_word_count count =
			wete_count_words(line->start, line->end, NAME_WORDS);

		if (role != WETE_PERSON || !wete_next_word(&word, line->end))
			wete_take_line(page, line, rest);
		else if (!take_closing(page, word, line->end, ANY_CLOSING))
		{
			wete_take_line(page, line, count.words <= NAME_WORDS ? role : rest);
			role = rest;
		}
		line->is_taken = true;
	}
}

/*
 * Mail's own mark for a signature is "-- ".  Without the space it is less sure.
 */
static bool
marks_signature(const wete_line *line, const wete_line *end)
{
	return line->end - line->start == 2 && line->start[0] == '-' &&
		   line->start[1] == '-' && line + 1 < end &&
		   (line->start[2] == ' '
				? end - line <= 2 * SIGNATURE_LINES
				: end - line <= SIGNATURE_LINES && may_be_signature(line + 1));
}

/*
 * Where the text goes on after a sign-off, only its next paragraph belongs to
 * it.
 */
static void
take_after_closing(wete_page *page, wete_line *first, wete_line *end)
{
	wete_line *last = signature_end(first, end);

	if (last < end && last > first)
	{
		wete_line *most = last;

		if (!wete_is_names(first->start, first->end, NAME_WORDS) &&
			first->after_blank)
			return;
		for (last = first + 1; last < most && !last->after_blank;)
			last++;
	}
	take_signature(page, first, last, WETE_FORMALITY);
}

/*
 * A name that stands alone above the end, with "Su pagarba," or nothing over
 * it.
 */
static void
find_bare_name(wete_page *page, wete_line *first, wete_line *end)
{
	wete_line *line = end - 1;

	/* Without one of these signs, there is no need to count words. */
	while (line > first && end - line < SIGNATURE_LINES &&
		   line->end - line->start <= MAX_CLOSING && !line->after_blank &&
		   !wete_ends_with(line[-1].start, line[-1].end, ','))
		line--;
	if (page->roles == NULL && *end[-1].start != '-' &&
		(line == first || line->end - line->start > MAX_CLOSING))
		return;
	for (line = end - 1; line > first && end - line <= SIGNATURE_LINES &&
						 may_be_signature(line);
		 line--)
	{
		wete_line *above = line - 1;

		if (!wete_is_names(line->start, line->end, NAME_WORDS - 1))
			continue;
		if (above > first && wete_ends_with(above->start, above->end, ',') &&
			wete_count_words(above->start, above->end, NAME_WORDS).words <=
				NAME_WORDS &&
			(above->after_blank || line + 1 == end))
		{
			wete_take_line(page, above, WETE_FORMALITY);
			take_signature(page, line, end, WETE_FORMALITY);
			return;
		}
		if (line->after_blank ||
			(line + 1 == end && (*line->start == '-' ? *above->start != '-'
													 : page->roles != NULL)))
			wete_paint(page, line->start, line->end, WETE_MAYBE_PERSON);
	}
}

/* Is this a few words, at the top of a paragraph that has an address in it? */
static bool
heads_signature(const wete_line *line, const wete_line *end)
{
	if (!line->after_blank ||
		wete_count_words(line->start, line->end, NAME_WORDS).words >=
			NAME_WORDS)
		return false;
	while (++line < end && !line->after_blank)
		if (line->has_address)
			return true;
	return false;
}

/* "Sent from my phone". */
static bool
is_tagline(const wete_line *line)
{
	wete_stock_phrase phrase;
	uint32_t stock = WETE_GOES_ON;

	phrase.length = 0;
	for (wete_word word = {.end = line->start};
		 (stock & (WETE_GOES_ON | WETE_TAGLINE)) == WETE_GOES_ON &&
		 wete_next_word(&word, line->end);)
		stock = wete_extend_stock(&phrase, &word);
	return (stock & WETE_TAGLINE) &&
		   wete_count_words(line->start, line->end, SIGNATURE_WORDS).words <=
			   SIGNATURE_WORDS;
}

/*
 * The words of a disclaimer are all long, so only the places where six letters
 * start need a look.  Any byte past ASCII may be of a letter.
 */
static size_t
count_legal_words(const char *start, const char *end)
{
	uint64_t after_letter = 0;
	size_t n = 0;

	for (const char *at = start; at < end; at += WINDOW - BLOCK)
	{
		uint64_t letters = 0;
		uint64_t starts;

		for (int j = 0; j < WINDOW; j += BLOCK)
		{
			bytes c = block_at(at + j);

			letters |=
				(uint64_t) (letter_bits(c) | lane_bits((bytes) (c > 127))) << j;
		}
		starts = letters & letters >> 1 & letters >> 2;
		starts &= starts >> 3 & ~(letters << 1 | after_letter) &
				  (((uint64_t) 1 << WETE_MIN(end - at, WINDOW - BLOCK)) - 1);
		after_letter = letters >> (WINDOW - BLOCK - 1) & 1;
		for (; starts != 0; starts &= starts - 1)
		{
			wete_word word = {.end = at + __builtin_ctzll(starts)};

			n += (wete_stock_starts[wete_start_slot(word.end)] & WETE_LEGAL) &&
				 wete_next_word(&word, end) &&
				 (wete_stock_of(&word) & WETE_LEGAL);
		}
	}
	return n;
}

/* Every firm words its own, so a table may have too few of each to show it. */
static void
find_disclaimers(wete_page *page, wete_line *first, const wete_line *end)
{
	for (wete_line *last; first < end; first = last)
	{
		for (last = first + 1; last < end && !last->after_blank;)
			last++;
		if (first->after_blank &&
			count_legal_words(first->start, last[-1].end) >= LEGAL_WORDS)
			for (; first < last; first++)
				wete_take_line(page, first, WETE_FORMALITY);
	}
}

/*
 * Any line below a closing may be a signature's or a disclaimer's.  In a mail,
 * so may the short lines at its end, and all that follows a paragraph that
 * starts with one.  The table will show.
 */
static void
doubt_last_lines(wete_page *page, wete_line *said, wete_line *closing,
				 wete_line *end)
{
	wete_line *from = closing;
	bool is_mail = page->has_greeting || page->has_address || page->has_quote ||
				   closing < end;

	if (is_mail)
		find_disclaimers(
			page,
			WETE_MAX(said + 1, end - WETE_MIN(end - said, 3 * SIGNATURE_LINES)),
			end);
	for (wete_line *line = closing - 1;
		 is_mail && line > said && closing - line <= 2 * SIGNATURE_LINES;
		 line--)
		if ((line->after_blank || line + 1 == from) &&
			(line->has_address || (line + 1 == from && line->is_taken) ||
			 (may_be_signature(line) &&
			  !wete_ends_with(line->start, line->end, ':'))))
			from = line;
	for (; from < end; from++)
		if (!from->is_taken && wete_role_at(page, from->start) == WETE_PROSE)
			wete_paint(page, from->start, from->end,
					   heads_signature(from, end) ? WETE_MAYBE_PERSON
												  : WETE_MAYBE_TEMPLATE);
}

static void
find_sign_off(wete_page *page, wete_line *first, wete_line *end)
{
	wete_line *said = NULL; /* the first line of the message proper */
	wete_line *closing = NULL;

	for (wete_line *line = first; line < end; line++)
		if (line > page->lines && !line->is_taken && marks_signature(line, end))
		{
			/* Anything may follow the mark, so it must be seen to recur. */
			take_signature(page, line, end, WETE_MAYBE_TEMPLATE);
			end = line;
		}
	if (end > first && wete_may_start(page, end[-1].start, WETE_GOES_ON) &&
		is_tagline(end - 1))
		wete_take_line(page, --end, WETE_FORMALITY);
	for (wete_line *line = first; line < end; line++)
	{
		wete_word word = {.end = line->start};

		if ((said != NULL || (line > page->lines && line + 1 == end)) &&
			!line->is_taken && line->end - line->start <= MAX_CLOSING &&
			wete_may_start(page, line->start, ANY_COURTESY) &&
			wete_next_prose(page, &word, line->end) &&
			take_closing(page, word, line->end, ANY_CLOSING))
		{
			line->is_taken = true;
			take_after_closing(page, line + 1, end);
			closing = closing ? closing : line;
		}
		if (said == NULL && !line->is_taken)
			said = line;
	}
	if (end > first && !end[-1].is_taken)
	{
		find_closing_within(page, end - 1);
		find_bare_name(page, first, end);
	}
	if (said != NULL)
		doubt_last_lines(page, said, closing ? closing : end, end);
}

void
wete_find_formalities(wete_page *page, wete_line *first, wete_line *end)
{
	find_greeting(page, first, end);
	if (page->n_lines > 1)
		find_sign_off(page, first, end);
	else if (!first->is_taken)
		find_closing_within(page, first);
}
