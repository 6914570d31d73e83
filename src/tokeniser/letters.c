/*
 * letters.c
 *		Greetings, sign-offs, and messages that say nothing.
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

/* "<Media omitted>" and "[Message removed by moderator]". */
#define PLACEHOLDER_WORDS 4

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

/* The next word that no rule has painted. */
static bool
next_prose(const wete_page *page, wete_word *word, const char *end)
{
	while (wete_next_word(word, end))
		if (wete_role_at(page, word->start) <= WETE_MAYBE_PERSON)
			return true;
	return false;
}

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
		 more = next_prose(page, &word, end))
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
		 more = next_prose(page, &word, end))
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

/* "Hi Ann,", and "Thanks Ann!" at the start of a reply.  True if there is one.
 */
static bool
take_greeting(wete_page *page, wete_line *line, wete_word word, bool is_last)
{
	formula found = read_formula(page, word, line->end);
	bool set_off =
		found.rest.words == 0 || !is_spaced(found.stock_end, found.first.start);
	bool is_all = found.ends_line && is_last;
	bool is_short = found.rest.words <= NAME_WORDS;
	bool named = is_short && !set_off &&
				 (found.rest.names == found.rest.words ||
				  (found.rest.words == 1 && (found.stock & WETE_GREETS)) ||
				  (found.ends_line && *found.end == ','));

	/* "Hello world" is all that its row says, so it greets nobody. */
	if (!(found.stock & ANY_GREETING) ||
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

/* Chinese, Japanese and Korean join a title to the end of the name. */
static bool
ends_with_title(const char *start, const char *end)
{
	for (int bytes = 3; bytes <= 6 && end - start >= bytes; bytes += 3)
		if ((unsigned char) end[-bytes] >= 0xe0 &&
			(wete_stock_of(&(wete_word){end - bytes, end, true}) & WETE_TITLE))
			return true;
	return false;
}

/* A line such as "Ann," or "Sveiki, Ann,". */
static bool
addresses_someone(const wete_line *line)
{
	wete_word last = {.end = line->start};
	size_t n = 0;

	if (line->end - line->start > MAX_CLOSING)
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

	for (wete_line *line = first; line < end && line < first + GREETING_LINES;
		 line++)
	{
		wete_word word = {.end = line->start};

		if (!line->is_taken && next_prose(page, &word, line->end))
			any |= take_greeting(page, line, word, line + 1 == end);
	}
	if (!any && first + 1 < end && !first->is_taken && addresses_someone(first))
		wete_take_line(page, first, WETE_PERSON);
}

/* Is this "Thanks, Ann" and no more?  Then paint it. */
static bool
take_closing(wete_page *page, wete_word word, const char *end, uint32_t needed)
{
	formula found = read_formula(page, word, end);
	bool named = found.rest.names == found.rest.words;

	if (!(found.stock & needed) || !found.ends_line ||
		found.rest.words > (named ? NAME_WORDS : 2) ||
		(found.rest.words > 0 && !(found.stock & WETE_CLOSES) &&
		 !(named && *found.stock_end == ',')))
		return false;
	wete_paint(page, found.start, found.stock_end, WETE_FORMALITY);
	wete_paint(page, found.stock_end, found.end,
			   named ? WETE_PERSON : WETE_MAYBE_PERSON);
	return true;
}

/* A sign-off may end the last line, after a stop or with a capital. */
static void
find_closing_within(wete_page *page, const wete_line *line)
{
	for (const char *at = WETE_MAX(line->start + 2, line->end - MAX_CLOSING);
		 at < line->end; at++)
	{
		wete_word word = {.end = at};

		if (at[-1] == ' ' &&
			((unsigned char) (*at - 'A') < 26 ||
			 (unsigned char) (at[-2] - '!') < '@' - '!') &&
			next_prose(page, &word, line->end) && word.start == at &&
			take_closing(page, word, line->end, WETE_CLOSES))
			return;
	}
}

/* It is short, or mostly names and numbers; and it asks nothing. */
static bool
may_be_signature(const wete_line *line)
{
	wete_word_count count =
		wete_count_words(line->start, line->end, SIGNATURE_WORDS);

	return !line->is_taken && !wete_ends_with(line->start, line->end, '?') &&
		   (count.words <= NAME_WORDS ||
			(count.words <= SIGNATURE_WORDS && 2 * count.names > count.words));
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
take_signature(wete_page *page, wete_line *line, const wete_line *end)
{
	for (wete_role role = WETE_PERSON; line < end; line++)
	{
		wete_word word = {.end = line->start};
		wete_word_count count =
			wete_count_words(line->start, line->end, NAME_WORDS);

		if (role != WETE_PERSON || !wete_next_word(&word, line->end))
			wete_take_line(page, line, WETE_FORMALITY);
		else if (!take_closing(page, word, line->end, ANY_CLOSING))
		{
			wete_take_line(page, line,
						   count.words <= NAME_WORDS ? role : WETE_FORMALITY);
			role = WETE_FORMALITY;
		}
		line->is_taken = true;
	}
}

/* Mail's own mark for a signature is "-- ".  Without the space it is less sure.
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

/* Where the text goes on after a sign-off, only its next paragraph belongs to
 * it. */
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
	take_signature(page, first, last);
}

/* A name that stands alone above the end, with "Su pagarba," or nothing over
 * it. */
static void
find_bare_name(wete_page *page, wete_line *first, wete_line *end)
{
	wete_line *line = end - 1;

	for (; line > first && end - line <= SIGNATURE_LINES &&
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
			take_signature(page, line, end);
			return;
		}
		if (line->after_blank || (line + 1 == end && page->roles != NULL))
			wete_paint(page, line->start, line->end, WETE_MAYBE_PERSON);
	}
}

static void
find_sign_off(wete_page *page, wete_line *first, wete_line *end)
{
	bool has_said = false;

	for (wete_line *line = first; line < end; line++)
		if (line > page->lines && !line->is_taken && marks_signature(line, end))
		{
			take_signature(page, line, end);
			end = line;
		}
	for (wete_line *line = first; line < end; line++)
	{
		wete_word word = {.end = line->start};

		if (has_said && !line->is_taken &&
			line->end - line->start <= MAX_CLOSING &&
			next_prose(page, &word, line->end) &&
			take_closing(page, word, line->end, ANY_CLOSING))
		{
			line->is_taken = true;
			take_after_closing(page, line + 1, end);
		}
		has_said |= !line->is_taken;
	}
	if (end > first && !end[-1].is_taken)
	{
		find_closing_within(page, end - 1);
		find_bare_name(page, first, end);
	}
}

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

/* Are the words that are left, less padding such as "I have", a stock phrase?
 */
static bool
says_nothing(const wete_page *page, const wete_line *first,
			 const wete_line *end)
{
	wete_stock_phrase phrase;
	uint32_t stock = 0;

	phrase.length = 0;
	for (wete_word word = {.end = first->start};
		 next_prose(page, &word, end[-1].end);)
	{
		if (word.start - first->start > 4 * WETE_MAX_STOCK)
			return false;
		if (wete_stock_of(&word) & WETE_PADDING)
			continue;
		stock = wete_extend_stock(&phrase, &word);
		if (!(stock & (WETE_GOES_ON | WETE_NON_ANSWER | WETE_COVER_NOTE)))
			return false;
	}
	return stock & (WETE_NON_ANSWER | (page->has_quote ? WETE_COVER_NOTE : 0));
}

void
wete_find_formalities(wete_page *page, wete_line *first, wete_line *end)
{
	find_greeting(page, first, end);
	find_sign_off(page, first, end);
	if (!says_nothing(page, first, end) &&
		!(first + 1 == end && !first->is_taken && is_placeholder(first)))
		return;
	for (wete_word word = {.end = first->start};
		 next_prose(page, &word, end[-1].end);)
		wete_paint(page, word.start, word.end, WETE_FORMALITY);
}
