/*
 * markup.c
 *		The tags of HTML and XML, as far as finding the words needs.
 *
 * A text column may hold a page, a fragment or prose with a stray "<", so
 * this recognises markup by its shape and leaves everything else alone.
 */
#include <string.h>
#include <strings.h>

#include "tokeniser/markup.h"

static char *
skip_name(char *at)
{
	while (wete_is_alnum(*at) || *at == '-' || *at == ':' || *at == '_')
		at++;
	return at;
}

/*
 * The end of the tag that opens here, or NULL if this is prose such as
 * "a<b and c>d".  A tag has at most one attribute before the first value.
 * The search stops at the next "<", which keeps the whole scan linear.
 */
static char *
tag_end(char *open)
{
	bool declaration = open[1] == '!' || open[1] == '?';
	char *at = open + 1 + (declaration || open[1] == '/');
	bool valued = declaration;
	int attributes = 0;
	char quote = 0;

	if (!wete_is_letter(*at))
		return NULL;
	at = skip_name(at);
	if (!wete_is_space(*at) && *at != '/' && *at != '>')
		return NULL;
	for (; *at != '<' && *at != '\0'; at++)
	{
		if (quote)
			quote = (char) (*at == quote ? 0 : quote);
		else if (*at == '>')
			return valued || attributes <= 1 ? at + 1 : NULL;
		else if (*at == '=')
			valued |= attributes <= 4;
		else if ((*at == '"' || *at == '\'') && at[-1] == '=')
			quote = *at;
		else if (wete_is_space(at[-1]) && wete_is_alnum(*at))
			attributes++;
	}
	return NULL;
}

/* Attributes that need no value. */
static const char flags[] =
	" allowfullscreen async autofocus autoplay border checked compact controls "
	"crossorigin defer disabled download hidden ismap itemscope loop multiple "
	"muted noshade novalidate nowrap open readonly required selected ";

/* Tags that set a paragraph off. */
static const char blocks[] =
	" p div li tr h1 h2 h3 h4 h5 h6 blockquote section article pre hr title ";

/*
 * Is this "stock<least and state=open ... most>" and no tag?  Prose has bare
 * words among what look like attributes, and no quoted value.
 */
static bool
is_comparison(char *open, const char *end)
{
	size_t bare = 0;
	char *at;

	if (!wete_is_letter(open[1]))
		return false;
	for (at = skip_name(open + 1); at < end; at++)
	{
		char *after = wete_is_space(at[-1]) ? skip_name(at) : at;
		wete_string name = {at, (size_t) (after - at)};

		if (at[0] == '=' && (at[1] == '"' || at[1] == '\''))
			return false;
		bare += name.length > 0 && after[strspn(after, " ")] != '=' &&
				!wete_is_listed(flags, name) &&
				memchr(name.data, '-', name.length) == NULL;
	}
	return bare > 0;
}

/* Tags that say what they enclose.  Teams puts a mention in "at". */
static const struct
{
	const char *tags;
	char trace;
} traced[] = {{" blockquote ", WETE_TRACE_QUOTE},
			  {" pre details ", WETE_TRACE_PASTE},
			  {" at ", WETE_TRACE_PERSON},
			  {" h1 h2 h3 h4 h5 h6 ", WETE_TRACE_HEADING}};

static void
erase_markup(char *open, char *end, uint32_t edition, bool trace)
{
	char *name = open + 1 + (open[1] == '/');
	wete_string tag = {name, (size_t) (skip_name(name) - name)};
	size_t breaks = 0;
	bool closes = open[1] == '/';
	char left = WETE_GAP;

	for (size_t i = 0; trace && i < WETE_LENGTH(traced); i++)
		if (wete_is_listed(traced[i].tags, tag))
			left = traced[i].trace;
	if (edition > 1)
		breaks = wete_is_listed(blocks, tag) ? 2 : wete_is_listed(" br ", tag);
	memset(open, WETE_GAP, (size_t) (end - open));
	memset(open + 1, '\n', breaks);
	if (left != WETE_GAP)
		end[-1] = left;
	if (closes && left != WETE_GAP)
		end[-2] = WETE_TRACE_CLOSING;
}

/* Markup whose contents are not prose either. */
static const struct
{
	const char *opening;
	const char *closing;
} containers[] = {
	{"<!--", "-->"}, {"<script", "</script>"}, {"<style", "</style>"}};

/* The end of whatever markup opens here, or NULL. */
static char *
markup_end(char *open, bool *unclosed, uint32_t edition)
{
	static const char cdata[] = "<![CDATA[";
	char *end = tag_end(open);

	if (end != NULL && edition > 1 && is_comparison(open, end))
		end = NULL;
	if (strncmp(open, cdata, strlen(cdata)) == 0)
		return open + strlen(cdata);
	for (size_t i = 0; i < WETE_LENGTH(containers); i++)
	{
		const char *closing = containers[i].closing;
		size_t n = strlen(containers[i].opening);

		if (unclosed[i] || strncasecmp(open, containers[i].opening, n) != 0 ||
			(open[1] != '!' && (end == NULL || wete_is_alnum(open[n]))))
			continue;
		for (char *at = strchr(open + n, closing[0]); at != NULL;
			 at = strchr(at + 1, closing[0]))
		{
			wete_poll((size_t) (at - open));
			if (strncasecmp(at, closing, strlen(closing)) == 0)
				return at + strlen(closing);
		}
		unclosed[i] = true;
	}
	return end;
}

void
wete_erase_tags(char *text, size_t length, uint32_t edition, bool trace)
{
	bool unclosed[WETE_LENGTH(containers)] = {false};
	char *open = memchr(text, '<', length);

	for (size_t turn = 1; open != NULL; turn++)
	{
		char *end = markup_end(open, unclosed, edition);

		wete_poll(turn);
		if (end != NULL)
			erase_markup(open, end, edition, trace);
		open = strchr(end ? end : open + 1, '<');
	}
}
