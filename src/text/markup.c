/*
 * markup.c
 *		HTML and XML, as far as finding the words needs.
 *
 * A text column may hold a page, a fragment or prose with a stray "<", so
 * this recognises markup by its shape and leaves everything else alone.
 */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <unicode/utf8.h>

#include "text/markup.h"

#define MAX_REFERENCE 12

typedef struct reference
{
	const char *name;
	const char *text; /* no longer than the reference that it replaces */
} reference;

/* Only references that bear on words matter; the rest leave a gap. */
static const reference named[] = {
	{"amp", "&"},	 {"lt", "<"},	  {"gt", ">"},	   {"quot", "\""},
	{"apos", "'"},	 {"rsquo", "'"},  {"nbsp", " "},   {"ensp", " "},
	{"emsp", " "},	 {"thinsp", " "}, {"shy", ""},	   {"zwj", ""},
	{"zwnj", ""},	 {"szlig", "ß"},  {"aelig", "æ"},  {"oelig", "œ"},
	{"oslash", "ø"}, {"eth", "ð"},	  {"thorn", "þ"},  {"lstrok", "ł"},
	{"dstrok", "đ"}, {"imath", "ı"},  {"inodot", "ı"},
};

/* Most others are a letter and the name of an accent, as in "eacute". */
static const reference accents[] = {
	{"grave", "\u0300"}, {"acute", "\u0301"}, {"circ", "\u0302"},
	{"tilde", "\u0303"}, {"macr", "\u0304"},  {"breve", "\u0306"},
	{"dot", "\u0307"},	 {"uml", "\u0308"},	  {"ring", "\u030a"},
	{"dblac", "\u030b"}, {"caron", "\u030c"}, {"cedil", "\u0327"},
	{"ogon", "\u0328"},
};

static const char *
look_up(const reference *table, size_t n, const char *name)
{
	for (size_t i = 0; i < n; i++)
		if (strcasecmp(table[i].name, name) == 0)
			return table[i].text;
	return NULL;
}

static char *
write_numeric(char *out, const char *digits)
{
	bool hex = (digits[0] | 0x20) == 'x';
	long code = strtol(digits + hex, NULL, hex ? 16 : 10);
	int32_t length = 0;

	/* Pages use 146, Windows' own code, for an apostrophe. */
	if (code == 146)
		code = '\'';
	if (code < ' ' || code > 0x10ffff || U_IS_SURROGATE(code))
		code = ' ';
	U8_APPEND_UNSAFE(out, length, code);
	return out + length;
}

static char *
write_named(char *out, const char *name)
{
	const char *text = look_up(named, WETE_LENGTH(named), name);

	if (text == NULL)
	{
		text = look_up(accents, WETE_LENGTH(accents), name + 1);
		*out++ = (char) (text ? name[0] : WETE_GAP);
	}
	while (text != NULL && *text != '\0')
		*out++ = *text++;
	return out;
}

/* Copy the name of the reference that starts here; return its end, or NULL. */
static char *
read_reference(char *at, char *name)
{
	size_t n = 0;

	/* Text escaped twice, as "&amp;nbsp;", is common in feeds. */
	if (strncmp(at, "&amp;", 5) == 0 && at[5] != '&')
	{
		const char *end = at + 6;

		while (end < at + 5 + MAX_REFERENCE && end[-1] && wete_is_alnum(*end))
			end++;
		if (end[-1] && *end == ';' &&
			(end > at + 6 && (at[5] == '#' || (at[5] >= 'a' && at[5] <= 'z'))))
			at += 4;
	}
	for (at++; wete_is_alnum(*at) || (n == 0 && *at == '#'); at++)
	{
		if (n == MAX_REFERENCE)
			return NULL;
		name[n++] = *at;
	}
	name[n] = '\0';
	if (*at == ';' && n >= 2)
		return at + 1;
	return strcmp(name, "nbsp") == 0 ? at : NULL;
}

size_t
wete_decode_references(char *text, size_t length)
{
	char *end = text + length;
	char *in = memchr(text, '&', length);
	char *out = in;

	if (in == NULL)
		return length;
	for (size_t turn = 1; in < end; turn++)
	{
		char name[MAX_REFERENCE + 1];
		char *after = *in == '&' ? read_reference(in, name) : NULL;

		wete_poll(turn);
		if (after == NULL)
			*out++ = *in++;
		else
		{
			out = name[0] == '#' ? write_numeric(out, name + 1)
								 : write_named(out, name);
			in = after;
		}
	}
	*out = '\0';
	return (size_t) (out - text);
}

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

/* Markup whose contents are not prose either. */
static const struct
{
	const char *opening;
	const char *closing;
} containers[] = {
	{"<!--", "-->"}, {"<script", "</script>"}, {"<style", "</style>"}};

/* The end of whatever markup opens here, or NULL. */
static char *
markup_end(char *open, bool *unclosed)
{
	static const char cdata[] = "<![CDATA[";
	char *end = tag_end(open);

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
wete_erase_tags(char *text, size_t length)
{
	bool unclosed[WETE_LENGTH(containers)] = {false};
	char *open = memchr(text, '<', length);

	for (size_t turn = 1; open != NULL; turn++)
	{
		char *end = markup_end(open, unclosed);

		wete_poll(turn);
		if (end != NULL)
			memset(open, WETE_GAP, (size_t) (end - open));
		open = strchr(end ? end : open + 1, '<');
	}
}
