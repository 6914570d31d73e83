/*
 * headers.c
 *		Mail headers, reply lines, trailers, and the labels of forms.
 *
 * All but reply lines are fields: a short label, a colon and a value.  Fields
 * that stand together are judged together, by the addresses, dates and names
 * in them, which look alike in every language.
 */
#include "tokeniser/page.h"

/* "Steps to reproduce the bug:" is a label, and most clauses are longer. */
#define MAX_LABEL_WORDS 5
#define MAX_LABEL_BYTES 48

/* A full name, with a title or a firm. */
#define NAME_WORDS 4

/* A few recipients, or a date in words.  A message is longer. */
#define VALUE_WORDS 8

/* In bytes: a reply line with a long date, name and address. */
#define MAX_REPLY_LINE 200

/*
 * "Please deal with this one" and "New message from your website" only hand a
 * mail on.  A reply that says what it is about is longer.
 */
#define NOTE_WORDS 6

typedef struct field
{
	const char *colon; /* NULL if the line is no field */
	const char *value;
	size_t label_words;
	wete_word last; /* word of the label */
} field;

static field
field_of(const wete_line *line)
{
	field found = {.last.end = line->start};
	const char *most = WETE_MIN(line->end, line->start + MAX_LABEL_BYTES);
	const char *at = line->start + strcspn(line->start, ":,.\n\xef");

	if (line->is_taken || at == line->start || at >= most || at[1] == ':' ||
		!wete_ends_with(at, at + (*at == '\xef' ? 3 : 1), ':') ||
		(wete_is_digit(at[-1]) && wete_is_digit(at[1])))
		return found;
	for (wete_word word = found.last; wete_next_word(&word, at);
		 found.label_words++)
		found.last = word;
	if (found.label_words >= 1 && found.label_words <= MAX_LABEL_WORDS &&
		memchr(line->start + 1, '[', (size_t) (at - line->start)) == NULL)
	{
		found.colon = at;
		for (found.value = WETE_MIN(at + (*at == ':' ? 1 : 3), line->end);
			 found.value < line->end && strchr(" \t*", *found.value) != NULL;)
			found.value++;
	}
	return found;
}

/* A date shows by a time of day, and by a year or a day with its month. */
#define HAS_TIME 1
#define HAS_DAY 2
#define HAS_DATE (HAS_TIME | HAS_DAY)

static int
date_signs(const char *start, const char *end)
{
	int signs = 0;

	end = WETE_MIN(end, start + MAX_REPLY_LINE);
	for (const char *at = start; at < end; at++)
	{
		size_t n = wete_is_digit(*at) ? strspn(at, "0123456789") : 0;
		bool goes_on = n > 0 && at[n] != '\0' && wete_is_digit(at[n + 1]);

		if ((n == 4 && (at[0] == '1' || at[0] == '2')) ||
			(goes_on && n <= 2 && at[n] == '/'))
			signs |= HAS_DAY;
		else if (goes_on && n <= 2 && wete_is_digit(at[n + 2]) &&
				 strchr(":.h", at[n]) != NULL)
			signs |= at[n] == '.' && at[n + 3] == '.' ? HAS_DAY : HAS_TIME;
		at += n;
	}
	return signs;
}

static void
take_header(wete_page *page, wete_line *line, const char *label,
			const char *label_end)
{
	wete_take_line(page, line, WETE_HEADER);
	wete_paint(page, label, label_end, WETE_HEADER_LABEL);
	line->is_header = true;
}

/* Leave a subject's own words, after any "Re:" and "Fwd:".  Return those. */
static uint32_t
pass_prefixes(wete_page *page, wete_line *line)
{
	uint32_t all = 0;

	for (wete_word word = {.end = line->start};
		 wete_next_word(&word, line->end) &&
		 (*word.end == ':' || *word.end == '\xef' ||
		  (*word.end == ' ' && word.end[1] == ':'));)
	{
		uint32_t stock = wete_stock_of(&word) & (WETE_REPLIES | WETE_FORWARDS);

		if (stock == 0)
			break;
		wete_paint(page, word.start, word.end, WETE_FORMALITY);
		line->start = word.end;
		all = all ? all : stock;
	}
	return all;
}

/* Some lines of fields, with the lines that long values spill onto. */
typedef struct block
{
	wete_line *first;
	wete_line *end;
	size_t n_fields;
	wete_line *subject; /* by its label */
	wete_line *dated;	/* the first that is */
	wete_line *plain;	/* the last with no address or date */
	bool has_address;
	bool has_trailer;
} block;

static bool
is_trailer(field found)
{
	return found.label_words == 1 && found.last.end - found.last.start > 3 &&
		   wete_is_listed(" -by -id ", (wete_string){found.last.end - 3, 3});
}

static bool
spills(const wete_page *page, const wete_line *line)
{
	return !line->after_blank && !line->is_taken &&
		   (line->has_address ||
			(line + 1 < page->lines + page->n_lines && !line[1].after_blank &&
			 field_of(line + 1).colon != NULL));
}

/* HTML sets fields off with blank lines, but a plain header ends at one. */
static block
read_block(const wete_page *page, wete_line *first)
{
	block self = {.first = first, .end = first};

	for (; self.end < page->lines + page->n_lines &&
		   self.end->depth == first->depth;
		 self.end++)
	{
		wete_line *line = self.end;
		field found = field_of(line);

		if (found.colon == NULL && (line == first || !spills(page, line)))
			break;
		if (line->after_blank && line > first &&
			(self.subject != NULL ||
			 (line > first + 1 && !line[-1].after_blank)))
			break;
		self.has_address |= line->has_address;
		if (found.colon == NULL)
			continue;
		self.n_fields++;
		self.has_trailer |= is_trailer(found);
		if (self.subject == NULL && found.label_words <= 2 &&
			(wete_stock_of(&found.last) & WETE_SUBJECT))
			self.subject = line;
		else if (date_signs(found.value, line->end) == HAS_DATE)
			self.dated = self.dated ? self.dated : line;
		else if (!line->has_address && line > first)
			self.plain = line;
	}
	return self;
}

/* With no address, only Outlook's order tells: a name, a date, and two more. */
static bool
is_mail(const block *self)
{
	if (self->subject != NULL)
		return self->n_fields >= 2;
	if (self->dated == NULL || self->n_fields < 3)
		return false;
	return self->has_address ||
		   (self->n_fields >= 4 && self->dated == self->first + 1 &&
			wete_is_names(field_of(self->first).value, self->first->end,
						  NAME_WORDS));
}

/* A contact form has a subject too, and then the message in a field. */
static bool
is_envelope(const wete_line *line, field found, bool before_subject)
{
	wete_word_count count =
		wete_count_words(found.value, line->end, 4 * VALUE_WORDS);

	return (line->has_address &&
			2 * count.words <= 2 * count.names + VALUE_WORDS) ||
		   count.names == count.words ||
		   memchr(line->start, '-', (size_t) (found.colon - line->start)) ||
		   (count.words <= VALUE_WORDS
				? before_subject || count.words == 1 ||
					  date_signs(found.value, line->end) == HAS_DATE
				: before_subject && memchr(found.value, ';',
										   (size_t) (line->end - found.value)));
}

/* The first stock word of a kind; it has no start if there is none. */
static wete_word
find_stock(const char *start, const char *end, wete_stock kind)
{
	for (wete_word word = {.end = start}; wete_next_word(&word, end);)
		if (wete_stock_of(&word) & kind)
			return word;
	return (wete_word){0};
}

typedef struct reader
{
	wete_page *page;
	size_t own_lines;	  /* so far, that are neither quoted nor headers */
	wete_line *earlier;	  /* from here on, all is an earlier message */
	wete_line *forwarded; /* the header that a line has announced */
} reader;

static void
begin_earlier(reader *self, wete_line *line)
{
	if (self->earlier == NULL && self->own_lines > 0 && line->depth == 0)
		self->earlier = line;
}

/* A table's title column, put in front of a mail, is no reply to it. */
static bool
is_under_title(const reader *self, const wete_line *subject)
{
	const wete_line *title = self->page->lines;

	return self->own_lines == 1 && self->earlier == NULL && subject != NULL &&
		   title->end - title->start <= MAX_REPLY_LINE &&
		   memmem(subject->start,
				  (size_t) WETE_MIN(subject->end - subject->start,
									2 * MAX_REPLY_LINE),
				  title->start, (size_t) (title->end - title->start)) != NULL;
}

/*
 * Do the lines between the last header and this one say something, but next to
 * nothing?  If they say nothing at all, the row is read as its quotes anyway.
 */
static bool
is_under_note(wete_page *page, wete_line *end)
{
	wete_line *first = end;
	size_t n = 0;

	while (first > page->lines && !first[-1].is_header)
		first--;
	if (first == end)
		return false;
	page->has_quote = true;
	wete_find_formalities(page, first, end);
	wete_find_non_answer(page, first, end);
	for (wete_word word = {.end = first->start};
		 n <= NOTE_WORDS && wete_next_prose(page, &word, end[-1].end);)
		n += wete_count_words(word.start, word.end, 1).words;
	return n > 0 && n <= NOTE_WORDS;
}

/*
 * What is forwarded is new to the table, so only a reply makes a quote of what
 * follows.  Where no "Re:" or "Fwd:" tells which it is, a mere note forwards.
 * So does a web form, whose header is a sender, a date and a subject: a mail
 * program would name the recipient too.
 */
static void
take_mail(reader *self, const block *mail)
{
	wete_page *page = self->page;
	wete_line *subject = mail->subject ? mail->subject : mail->plain;
	wete_line *rule = mail->first - (mail->first > page->lines);
	bool is_reply = mail->n_fields >= 3 && (mail->dated || mail->has_address);
	uint32_t prefix = 0;

	for (wete_line *line = mail->first; line < mail->end; line++)
	{
		field found = field_of(line);

		if (found.colon == NULL)
		{
			if (line[-1].is_taken)
				take_header(page, line, line->start, line->start);
		}
		else if (line != subject && is_envelope(line, found, line < subject))
			take_header(page, line, line->start, found.colon);
		else
		{
			wete_paint(page, line->start, found.colon, WETE_HEADER_LABEL);
			line->start = found.value;
			line->is_header = line == subject;
			is_reply &= line == subject;
			if (line == subject)
				prefix = pass_prefixes(page, line);
		}
	}

	/* "-----Original Message-----" */
	if (rule < mail->first && !rule->is_taken && rule->start[0] == '-' &&
		rule->end - rule->start > 2 && rule->end[-1] == '-')
	{
		wete_take_line(page, rule, WETE_FORMALITY);
		rule->is_header = true;
		is_reply &=
			find_stock(rule->start, rule->end, WETE_FORWARDS).start == NULL;
		self->own_lines -= self->own_lines > 0 && rule->depth == 0;
	}
	if (!is_reply || prefix == WETE_FORWARDS ||
		mail->first == self->forwarded || self->earlier != NULL ||
		mail->first->depth > 0 || is_under_title(self, subject))
		return;
	if (prefix != 0 ||
		!((mail->subject && mail->dated && mail->n_fields == 3) ||
		  is_under_note(page, rule->is_header ? rule : mail->first)))
		begin_earlier(self, mail->first);
}

static bool
has_version(const char *at, const char *end)
{
	for (; at + 2 < end; at++)
		if (at[1] == '.' && wete_is_digit(at[0]) && wete_is_digit(at[2]))
			return true;
	return false;
}

/*
 * "OS: Linux x64 5.15" describes a machine, and "Error: 404 Not Found" is its
 * output.  So is a value with a further field in it.
 */
static wete_role
role_of_value(const block *form, field found, const char *end)
{
	wete_word_count count = wete_count_words(found.value, end, 4 * VALUE_WORDS);
	size_t length = (size_t) (end - found.value);

	if (count.words <= NAME_WORDS && form->has_address &&
		(wete_stock_of(&found.last) & WETE_SENDER))
		return WETE_PERSON;
	if (4 * count.names >= 3 * count.words &&
		strcspn(found.value, "0123456789\n") < length)
		return has_version(found.value, end) ? WETE_HEADER : WETE_PASTED;
	return count.words <= NAME_WORDS && memchr(found.value, ':', length)
			   ? WETE_PASTED
			   : WETE_PROSE;
}

/*
 * "ssl: fix a leak" names its subject, so one label alone is left as prose. But
 * "Type: Bug" under a title may be a template's.
 */
static void
take_form(reader *self, const block *form)
{
	wete_page *page = self->page;

	for (wete_line *line = form->first; line < form->end; line++)
	{
		field found = field_of(line);
		size_t words =
			found.colon
				? wete_count_words(found.value, line->end, NAME_WORDS).words
				: 0;

		if (found.colon == NULL)
			continue;
		if (page->n_lines > 1 && found.label_words <= 2 &&
			(is_trailer(found) || (line->has_address && words == 0) ||
			 (form->has_trailer && words <= NAME_WORDS && line > page->lines)))
		{
			take_header(page, line, line->start, found.colon);
			continue;
		}
		if (line == form->subject)
		{
			wete_paint(page, line->start, found.colon, WETE_HEADER_LABEL);
			line->start = found.value;
			pass_prefixes(page, line);
		}
		else if (form->n_fields > 1 || (words == 0 && page->n_lines > 1) ||
				 *line->start == '*')
		{
			wete_role role = role_of_value(form, found, line->end);

			wete_paint(page, line->start, found.colon, WETE_MAYBE_TEMPLATE);
			if (role != WETE_PROSE)
				wete_paint(page, found.value, line->end, role);
		}
		else if (line > page->lines && found.label_words == 1 &&
				 wete_is_names(found.value, line->end, 2))
			wete_paint(page, line->start, line->end, WETE_MAYBE_TEMPLATE);
		self->own_lines += line->depth == 0;
	}
}

/*
 * "Begin forwarded message:", in any language, is a bare label over a mail's
 * header.  If that mail is set as a quote, it is none.
 */
static bool
take_as_forwarded(reader *self, wete_line *intro)
{
	wete_page *page = self->page;
	wete_line *end = page->lines + page->n_lines;
	block mail;

	if (intro + 1 == end || field_of(intro).value != intro->end ||
		(intro[1].depth == 0 && !intro[1].after_blank))
		return false;
	mail = read_block(page, intro + 1);
	if (!is_mail(&mail))
		return false;
	wete_take_line(page, intro, WETE_FORMALITY);
	intro->is_header = true;
	self->forwarded = intro + 1;
	for (wete_line *line = intro + 1; line < end && line->depth > 0; line++)
	{
		line->depth--;
		for (const char *at = line->start; at < line->end; at++)
			page->roles[at - page->text] &= ~WETE_QUOTED;
	}
	return true;
}

/* A quote that the writer introduces, "I get this error:", is a paste. */
static void
take_as_pasted(wete_page *page, wete_line *intro)
{
	for (wete_line *line = intro + 1;
		 line < page->lines + page->n_lines && line->depth == intro->depth + 1;
		 line++)
	{
		wete_take_line(page, line, WETE_PASTED);
		line->depth--;
	}
}

/*
 * "On Monday, Ann Lee wrote:", which may have been wrapped.  Return its last
 * line, or NULL if none starts here.
 */
static wete_line *
take_reply_line(reader *self, wete_line *first)
{
	wete_page *page = self->page;
	wete_line *end = page->lines + page->n_lines;
	wete_line *last = first + !wete_ends_with(first->start, first->end, ':');
	bool before_quote = last + 1 < end && last[1].depth > first->depth;
	wete_word_count count;
	wete_word verb;
	bool address;
	int date;

	if (last == end || !wete_ends_with(last->start, last->end, ':') ||
		last->end - first->start > MAX_REPLY_LINE || last->is_taken ||
		(last > first && (last->after_blank || last->depth != first->depth ||
						  first->end[-1] == '.' ||
						  date_signs(last->start, last->end) == HAS_DATE ||
						  (!first->has_address &&
						   date_signs(first->start, first->end) != HAS_DATE))))
		return NULL;
	count = wete_count_words(first->start, last->end, MAX_REPLY_LINE);
	verb = find_stock(first->start, last->end, WETE_WROTE);
	date = date_signs(first->start, last->end);
	address = first->has_address || last->has_address;
	if (!(date == HAS_DATE && address) &&
		!(verb.start != NULL &&
		  (before_quote || date || address ||
		   (count.names >= 2 && count.words <= VALUE_WORDS))) &&
		!(before_quote &&
		  (address || date == HAS_DATE ||
		   (count.names >= 2 && 2 * count.names > count.words))))
	{
		if (last == first && first->depth == 0 &&
			take_as_forwarded(self, first))
			return first;
		if (before_quote && last == first)
			take_as_pasted(page, last);
		return NULL;
	}
	for (wete_line *line = first; line <= last; line++)
		take_header(page, line, line->start, line->start);
	if (verb.start != NULL)
		wete_paint(page, verb.start, verb.end, WETE_HEADER_LABEL);
	if (!before_quote && date == HAS_DATE)
		begin_earlier(self, first);
	return last;
}

/* Some programs run the quote on after "wrote:", on the same line. */
static void
pass_run_on_reply(reader *self, wete_line *line)
{
	wete_word verb = find_stock(
		line->start, WETE_MIN(line->end, line->start + MAX_REPLY_LINE),
		WETE_WROTE);

	if (verb.start == NULL || *verb.end != ':' ||
		date_signs(line->start, verb.start) != HAS_DATE)
		return;
	wete_paint(self->page, line->start, verb.start, WETE_HEADER);
	wete_paint(self->page, verb.start, verb.end, WETE_HEADER_LABEL);
	line->start = verb.end;
	begin_earlier(self, line);
}

/*
 * A chat's export starts a line with "[12/03/24, 10:15] Ann Lee:".  Teams has
 * no colon, and puts the message on the next line.
 */
static void
pass_speaker(wete_page *page, wete_line *line)
{
	wete_line rest = *line;
	field found;

	rest.start += strspn(rest.start, "0123456789[]()/.:,- ");
	if (wete_is_listed(" am pm ", (wete_string){rest.start, 2}) &&
		!wete_is_letter(rest.start[2]))
		rest.start += 2 + strspn(rest.start + 2, "])- ");
	if (rest.start >= rest.end ||
		!(date_signs(line->start, rest.start) & HAS_TIME))
		return;
	found = field_of(&rest);
	if (found.colon == NULL && *line->start == '[' &&
		line + 1 < page->lines + page->n_lines && *line[1].start != '[')
		found.colon = found.value = line->end;
	if (found.colon == NULL ||
		!wete_is_names(rest.start, found.colon, NAME_WORDS))
		return;
	wete_paint(page, line->start, rest.start, WETE_HEADER);
	wete_paint(page, rest.start, found.colon, WETE_PERSON);
	line->start = found.value;
	wete_find_non_answer(page, line, line + 1);
}

void
wete_find_headers(wete_page *page)
{
	reader self = {.page = page};
	wete_line *end = page->lines + page->n_lines;

	for (wete_line *line = page->lines; line < end; line++)
	{
		if (!line->is_taken && (wete_is_digit(*line->start) ||
								*line->start == '[' || *line->start == '('))
			pass_speaker(page, line);
		if (line == page->lines)
			pass_prefixes(page, line);
	}
	for (wete_line *line = page->lines, *last; line < end; line++)
	{
		block fields;

		if (line->is_taken)
			continue;
		if (page->n_lines > 1 && (last = take_reply_line(&self, line)) != NULL)
		{
			line = last;
			continue;
		}
		if (line->has_address)
			pass_run_on_reply(&self, line);
		fields = read_block(page, line);
		if (fields.n_fields == 0)
			self.own_lines += line->depth == 0;
		else if (is_mail(&fields))
			take_mail(&self, &fields);
		else
			take_form(&self, &fields);
		line = WETE_MAX(line, fields.end - (fields.n_fields > 0));
	}
	for (wete_line *line = self.earlier; line != NULL && line < end; line++)
		line->depth++;
	page->has_quote |= self.earlier != NULL;
}
