/*
 * layout.c
 *		Telling what each line of a text is.
 *
 * The rules paint roles over the bytes, and a line that one rule has taken is
 * left alone by the later ones.  Most texts are plain prose, so each rule looks
 * first for a sign that costs little to find.
 */
#include "tokeniser/page.h"

/* Most texts have no more lines than this, and need no allocation. */
#define STACK_LINES 128

/*
 * A machine's line has a symbol in every so many bytes.  Prose has one in
 * hundreds, and a line of a log or a stack trace one in about ten.
 */
#define BYTES_PER_SYMBOL 20

/* Prose may have a path or a formula on a line or two, but seldom on more. */
#define MACHINE_LINES 3

/* A reply this short under a heading may be one of the template's choices. */
#define CHOICE_WORDS 3

/*
 * A full name, in bytes; and the lines within which a speaker has another turn.
 */
#define MAX_SPEAKER 28
#define TURN_LINES 8

/* Three turns, each of a name and a line. */
#define TRANSCRIPT_LINES 6

uint8_t *
wete_expand_layout(wete_layout layout, uint8_t *roles, size_t n)
{
	uint8_t role = WETE_PROSE;
	size_t done = 0;

	if (layout.n == 0)
		return NULL;
	for (size_t i = 0; i < layout.n; i++)
	{
		size_t until = WETE_MAX(done, WETE_MIN(layout.changes[i] >> 8, n));

		memset(roles + done, role, until - done);
		done = until;
		role = layout.changes[i] % (2 * WETE_QUOTED);
	}
	memset(roles + done, role, n - done);
	return roles;
}

static bool
is_filler(char c)
{
	return wete_is_space(c) || c == WETE_GAP;
}

/* Past white space, gaps, no-break spaces, and marks of direction or order. */
static const char *
past_filler(const char *at, const char *end)
{
	while (at < end && !wete_is_letter(*at))
	{
		if (is_filler(*at))
			at++;
		else if (at[0] == '\xc2' && at[1] == '\xa0')
			at += 2;
		else if (memcmp(at, "\u200e", 3) == 0 || memcmp(at, "\u200f", 3) == 0 ||
				 memcmp(at, "\ufeff", 3) == 0)
			at += 3;
		else
			break;
	}
	return WETE_MIN(at, end);
}

/*
 * ">5 days" and ">= 2" are no quotes.  Nor is the bracket after an address, or
 * a prompt in pasted code.
 */
static void
read_line(wete_page *page, wete_line *line, bool after_quote)
{
	const char *address_end = NULL;

	for (char *trace = page->text + (line->start - page->text);
		 page->has_address &&
		 (trace = memchr(trace, WETE_TRACE_ADDRESS,
						 (size_t) (line->end - trace))) != NULL;)
	{
		address_end = line->has_address ? address_end : trace + 1;
		line->has_address = true;
		*trace = WETE_GAP;
	}
	line->start = past_filler(line->start, line->end);
	while (line->start < line->end && line->start[0] == '>' &&
		   line->start[1] != '=' && line->start != address_end &&
		   (after_quote || (!wete_is_digit(line->start[1]) &&
							wete_role_at(page, line->start) != WETE_PASTED)))
	{
		line->depth++;
		line->start = past_filler(line->start + 1, line->end);
	}
	while (line->end > line->start && is_filler(line->end[-1]))
		line->end--;
	if (page->roles != NULL && line->start < line->end)
	{
		line->depth += page->roles[line->start - page->text] >= WETE_QUOTED;
		line->is_taken = wete_role_at(page, line->start) == WETE_PASTED &&
						 wete_role_at(page, line->end - 1) == WETE_PASTED;
	}
	page->has_quote |= line->depth > 0;
}

static void
split_lines(wete_page *page)
{
	wete_line *on_stack = page->lines;
	wete_line line = {.after_blank = true};

	for (const char *at = page->text; at < page->end;)
	{
		const char *end = memchr(at, '\n', (size_t) (page->end - at));
		bool after_quote = line.depth > 0;

		line = (wete_line){at, end ? end : page->end,
						   .after_blank = line.start == line.end};
		at = line.end + 1;
		read_line(page, &line, after_quote);
		if (line.start == line.end && !line.has_address)
			continue;
		if (page->n_lines == STACK_LINES)
			page->lines = WETE_COPY(page->heap, on_stack, STACK_LINES);
		if (page->n_lines >= STACK_LINES)
			WETE_GROW(page->heap, page->lines, page->n_lines + 1);
		page->lines[page->n_lines++] = line;
	}
}

/* A stop or a colon is a symbol only inside a name, as in "main.c:12". */
static bool
is_machine_line(const wete_line *line)
{
	size_t symbols = 0;

	if (line->is_taken)
		return false;
	for (const char *at = line->start; at < line->end; at += BLOCK)
	{
		bytes c = block_at(at);
		bytes next = block_at(at + 1);
		uint32_t found;

		found = lane_bits((bytes) ((c - ';' <= '>' - ';') | (c == '/') |
								   (c - '[' <= '_' - '[') | (c == '{') |
								   (c == '}') | ((c == ':') & (next > ' ')) |
								   ((c == '(') & (next == ')')) |
								   ((c == '.') & ((next | 0x20) - 'a' < 26))));
		if (line->end - at < BLOCK)
			found &= (1U << (line->end - at)) - 1;
		for (; found != 0; found &= found - 1)
			symbols++;
	}
	return symbols > 0 &&
		   symbols * BYTES_PER_SYMBOL >= (size_t) (line->end - line->start);
}

/* Is this a machine's line, or a single other one between two of them? */
static bool
continues_output(const wete_page *page, size_t i)
{
	const wete_line *line = &page->lines[i];

	return is_machine_line(line) ||
		   (i + 1 < page->n_lines && !line->is_taken && !line->after_blank &&
			!line[1].after_blank && is_machine_line(line + 1));
}

/* Any run that is long enough takes in one of the lines that are tried. */
static void
find_output(wete_page *page)
{
	for (size_t i = MACHINE_LINES - 1; i < page->n_lines; i += MACHINE_LINES)
	{
		size_t first = i;
		size_t end = i + 1;
		size_t found = 0;

		if (!is_machine_line(&page->lines[i]))
			continue;
		while (first > 0 && is_machine_line(&page->lines[first - 1]))
			first--;
		for (found = end - first;
			 end < page->n_lines && continues_output(page, end); end++)
			found += is_machine_line(&page->lines[end]);
		for (; found >= MACHINE_LINES && first < end; first++)
			wete_take_line(page, &page->lines[first], WETE_PASTED);
		i = end - 1;
	}
}

/* Markdown's "## Steps", "**Steps**" and "- [x] I have searched". */
static bool
is_heading(const wete_page *page, const wete_line *line)
{
	const char *at = line->start;

	if (*at == '#')
		return at[strspn(at, "#")] == ' ';
	if (*at == '*' && at[1] == '*')
		return line->end - at > 4 && (line->end[-2] == '*');
	if (*at == '*' || *at == '-')
		return at[1] == ' ' && at[2] == '[' && at[4] == ']';
	return wete_role_at(page, at) == WETE_MAYBE_TEMPLATE &&
		   wete_role_at(page, line->end - 1) == WETE_MAYBE_TEMPLATE;
}

/* A chat's transcript puts a speaker's name on a line, time and again. */
static bool
is_speaker(const wete_page *page, const wete_line *line)
{
	size_t length = (size_t) (line->end - line->start);

	if (length > MAX_SPEAKER || page->n_lines < TRANSCRIPT_LINES)
		return false;
	for (const wete_line *other =
			 line - WETE_MIN(line - page->lines, TURN_LINES);
		 other < page->lines + page->n_lines && other <= line + TURN_LINES;
		 other++)
		if ((size_t) (other->end - other->start) == length && other != line &&
			other->depth == line->depth &&
			memcmp(other->start, line->start, length) == 0)
			return true;
	return false;
}

static void
find_headings(wete_page *page)
{
	bool after_heading = false;

	for (wete_line *line = page->lines; line < page->lines + page->n_lines;
		 line++)
	{
		bool heading = !line->is_taken && line->start < line->end &&
					   is_heading(page, line);

		if (heading ||
			(after_heading && !line->is_taken &&
			 wete_role_at(page, line->start) == WETE_PROSE &&
			 wete_count_words(line->start, line->end, CHOICE_WORDS).words <=
				 CHOICE_WORDS))
			wete_take_line(page, line, WETE_MAYBE_TEMPLATE);
		else if (!line->is_taken && is_speaker(page, line))
			wete_paint(page, line->start, line->end, WETE_MAYBE_TEMPLATE);
		after_heading = heading;
	}
}

/* One writer's lines run until the depth changes, or a header comes. */
static void
find_letters(wete_page *page)
{
	wete_line *end = page->lines + page->n_lines;

	for (wete_line *first = page->lines, *last; first < end; first = last)
	{
		for (last = first + 1; last < end && last->depth == first->depth &&
							   last->is_header == first->is_header;
			 last++)
			;
		if (!first->is_header)
		{
			wete_find_formalities(page, first, last);
			wete_find_non_answer(page, first, last);
		}
		if (first->depth > 0)
			wete_paint(page, first->start, last[-1].end, WETE_QUOTED);
	}
}

uint8_t *
wete_find_roles(wete_heap *heap, char *text, size_t length)
{
	wete_line on_stack[STACK_LINES];
	size_t n = WETE_MIN(length, WETE_MAX_LAID_OUT);
	wete_page page = {heap, text, text + n, .lines = on_stack};

	wete_load_stock();
	wete_find_spans(&page);
	split_lines(&page);
	if (page.has_colon)
		wete_find_headers(&page);
	if (page.n_lines > 1)
	{
		find_headings(&page);
		find_output(&page);
	}
	find_letters(&page);
	if (n < length && wete_role_at(&page, page.end - 1) == WETE_PASTED)
		page.roles[n] = WETE_PASTED;
	if (page.lines != on_stack)
		wete_free(heap, page.lines);
	return page.roles;
}
