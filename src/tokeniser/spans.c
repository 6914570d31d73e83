/*
 * spans.c
 *		The parts of a text that marks give away, wherever in a line they stand.
 */
#include <strings.h>

#include "tokeniser/characters.h"
#include "tokeniser/page.h"

/*
 * In bytes: the longest handle, emoji code or id that the big services allow.
 */
#define MAX_HANDLE 40

/* In bytes: a file's name or an image's caption, in its brackets. */
#define MAX_BRACKET 120

/* A pair of marks that is open. */
typedef struct enclosure
{
	const char *start;
	size_t depth;
} enclosure;

typedef struct finder
{
	wete_page *page;
	const char *fence;	  /* the start of one that is open */
	const char *code_end; /* of the last emoji code */
	enclosure quote;
	enclosure paste;
	enclosure person;
	enclosure heading;
} finder;

static void
enclose(finder *self, enclosure *pair, wete_role role, const char *at,
		bool opens)
{
	if (opens && pair->depth++ == 0)
		pair->start = at;
	else if (!opens && pair->depth > 0 && --pair->depth == 0)
		wete_paint(self->page, pair->start, at, role);
}

/* A fence closes with the marks that opened it. */
static const char *
at_fence(finder *self, const char *at, size_t length)
{
	if (self->fence == NULL)
		self->fence = at;
	else if (*self->fence == *at)
	{
		wete_paint(self->page, self->fence, at + length, WETE_PASTED);
		self->fence = NULL;
	}
	return at + length;
}

static const char *
closing(const char *at, char bracket, size_t most)
{
	while (most-- > 0 && *at != bracket && *at != '\n' && *at != '\0')
		at++;
	return *at == bracket ? at + 1 : NULL;
}

static bool
starts_with(const char *at, const char *prefix)
{
	return strncasecmp(at, prefix, strlen(prefix)) == 0;
}

/* Slack and Discord write "<@U02ABCDEF>", or a name in place of the id. */
static const char *
at_chat_id(finder *self, const char *at)
{
	const char *end = closing(at, '>', 2 * MAX_HANDLE);
	bool is_id = *at == '#';

	if (end == NULL || wete_is_space(at[1]))
		return at + 1;
	for (const char *c = at; c < end; c++)
		is_id |= wete_is_digit(*c);
	wete_paint(self->page, at - 1, end, is_id ? WETE_CHAT_CODE : WETE_PERSON);
	return end;
}

/* "@ann_lee", but not "ann@work", "@types/node" or "@import(...)". */
static const char *
at_mention(finder *self, const char *at)
{
	wete_word word = {.end = at + 1};
	const char *end = at + 1;

	if (at > self->page->text && (wete_is_alnum(at[-1]) || at[-1] == '`'))
		return end;
	for (wete_character c = wete_character_at(end);
		 end - at <= MAX_HANDLE &&
		 (c.class <= WETE_CHAR_UNSPACED || *end == '_' ||
		  ((*end == '.' || *end == '-') && wete_is_alnum(end[1])));
		 c = wete_character_at(end))
		end += c.bytes;
	if (end == at + 1 || end - at > MAX_HANDLE || *end == '(' ||
		(*end == '/' && end[1] != '@'))
		return end;
	wete_paint(self->page, at, end, WETE_PERSON);

	/* A retweet's "RT", and the surname of "@Ann Lee". */
	if (at - self->page->text == 3 && strncmp(at - 3, "RT ", 3) == 0)
		wete_paint(self->page, at - 3, at, WETE_CHAT_CODE);
	word.end = end;
	if (at[1] >= 'A' && at[1] <= 'Z' && *end == ' ' &&
		wete_next_word(&word, self->page->end) && word.start == end + 1 &&
		word.may_be_name)
		wete_paint(self->page, word.start, word.end, WETE_MAYBE_PERSON);
	return end;
}

/* ":smile:", but not "std::vector::size" or "error:timeout: retrying". */
static const char *
at_colon(finder *self, const char *at)
{
	const char *end = at + 1;
	char before = at > self->page->text ? at[-1] : ' ';
	bool has_underscore = false;

	self->page->has_colon = true;
	for (; end - at <= MAX_HANDLE && *end != '\0' &&
		   (wete_is_alnum(*end) || strchr("_+-", *end) != NULL);
		 end++)
		has_underscore |= *end == '_';
	if (*end != ':' || end - at < 3 ||
		(before == ':' && at != self->code_end) ||
		(wete_is_alnum(before) && !has_underscore) ||
		(wete_is_alnum(end[1]) && before != '<'))
		return at + 1;
	wete_paint(self->page, at, end + 1, WETE_CHAT_CODE);
	return self->code_end = end + 1;
}

/* An inline image, Jira's mention, or a forum's "[quote]" and "[code]". */
static const char *
at_bracket(finder *self, const char *at)
{
	const char *end = closing(at, ']', MAX_BRACKET);
	bool opens = at[1] != '/';
	const char *name = at + 1 + !opens;

	if (end == NULL)
		return at + 1;
	if (starts_with(name, "quote]") || starts_with(name, "quote="))
		enclose(self, &self->quote, WETE_QUOTED, at, opens);
	else if (starts_with(name, "code]"))
		enclose(self, &self->paste, WETE_PASTED, at, opens);
	else if (*name != '~' && !starts_with(name, "cid:") &&
			 !starts_with(name, "image:") &&
			 (at == self->page->text || at[-1] != '!'))
		return at + 1;
	wete_paint(self->page, at, end,
			   *name == '~' ? WETE_PERSON : WETE_CHAT_CODE);
	return end;
}

/* Slack's "<!subteam^S123|@ops>", and an agent's initials: "^JK". */
static const char *
at_caret(finder *self, const char *at)
{
	wete_page *page = self->page;
	const char *end = closing(at, '>', 2 * MAX_HANDLE);
	size_t initials = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");

	if (end != NULL && at - page->text >= 9 && starts_with(at - 9, "<!subteam"))
		wete_paint(page, at - 9, end, WETE_CHAT_CODE);
	else if (at > page->text && at[-1] == ' ' && at + 1 + initials == page->end)
		wete_paint(page, at, page->end, WETE_PERSON);
	return at + 1;
}

/* Jira's fences. */
static const char *
at_brace(finder *self, const char *at)
{
	const char *end = closing(at, '}', MAX_HANDLE);

	return end != NULL &&
				   (starts_with(at, "{code}") || starts_with(at, "{code:") ||
					starts_with(at, "{noformat}"))
			   ? at_fence(self, at, (size_t) (end - at))
			   : at + 1;
}

static void
at_trace(finder *self, char *at)
{
	bool opens = at == self->page->text || at[-1] != WETE_TRACE_CLOSING;

	if (*at == WETE_TRACE_QUOTE)
		enclose(self, &self->quote, WETE_QUOTED, at, opens);
	else if (*at == WETE_TRACE_PASTE)
		enclose(self, &self->paste, WETE_PASTED, at, opens);
	else if (*at == WETE_TRACE_PERSON)
		enclose(self, &self->person, WETE_PERSON, at, opens);
	else
		enclose(self, &self->heading, WETE_MAYBE_TEMPLATE, at, opens);
	at[0] = at[-!opens] = WETE_GAP;
}

static const char *
at_mark(finder *self, const char *at)
{
	wete_page *page = self->page;
	size_t run;

	switch (*at)
	{
		case '#':
		case '@':
			if (at > page->text && at[-1] == '<')
				return at_chat_id(self, at);
			return *at == '@' && self->fence == NULL ? at_mention(self, at)
													 : at + 1;
		case ':':
			return at_colon(self, at);
		case '\xef':
			page->has_colon |= at[1] == '\xbc' && at[2] == '\x9a';
			return at + 1;
		case '[':
			return at_bracket(self, at);
		case '{':
			return at_brace(self, at);
		case '^':
			return at_caret(self, at);
		case '`':
			run = strspn(at, "`");
			return run >= 3 ? at_fence(self, at, run) : at + run;
		case WETE_TRACE_ADDRESS:
			page->has_address = true;
			return at + 1;
		default:
			at_trace(self, page->text + (at - page->text));
			return at + 1;
	}
}

void
wete_find_spans(wete_page *page)
{
	/* The C library searches quickly for up to 16 bytes. */
	static const char marks[] = {'#',
								 '@',
								 ':',
								 '[',
								 '{',
								 '^',
								 '`',
								 '\xef',
								 WETE_TRACE_ADDRESS,
								 WETE_TRACE_QUOTE,
								 WETE_TRACE_PASTE,
								 WETE_TRACE_PERSON,
								 WETE_TRACE_HEADING,
								 '\0'};
	finder self = {.page = page};

	for (const char *at = page->text + strcspn(page->text, marks);
		 at < page->end && *at != '\0'; at += strcspn(at, marks))
		at = at_mark(&self, at);

	/* A text that was cut short ends inside its last fence or quote. */
	if (self.fence != NULL &&
		(self.fence == page->text || self.fence[-1] == '\n'))
		wete_paint(page, self.fence, page->end, WETE_PASTED);
	if (self.quote.depth > 0)
		wete_paint(page, self.quote.start, page->end, WETE_QUOTED);
}
