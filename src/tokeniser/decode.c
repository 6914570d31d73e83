/*
 * decode.c
 *		HTML's character references, whole or damaged, and backslash escapes.
 */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "tokeniser/markup.h"

/* Longer than any name or number that is decoded here. */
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
write_code(char *out, long code)
{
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
write_numeric(char *out, const char *digits)
{
	bool hex = (digits[0] | 0x20) == 'x';

	return write_code(out, strtol(digits + hex, NULL, hex ? 16 : 10));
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

/* What is left of a reference after a cleaner has taken out its ampersand. */
static const char orphans[] =
	" quot amp lt gt nbsp apos lsquo rsquo ldquo rdquo ndash mdash hellip ";

/*
 * Exports write line breaks as "\n".  But "C:\new" and "\theta" are no escapes,
 * so a text has them only if every backslash in it could start one.
 */
static bool
has_escapes(const char *text)
{
	const char *at = strchr(text, '\\');

	if (at == NULL)
		return false;
	for (; at != NULL; at = strchr(at + 2, '\\'))
	{
		bool after_drive = at - text >= 2 && at[-1] == ':' &&
						   wete_is_letter(at[-2]) &&
						   (at - text == 2 || !wete_is_alnum(at[-3]));

		if (at[1] == '\0' || strchr("nrtu\"'/\\", at[1]) == NULL ||
			after_drive || (at > text && at[-1] == '$'))
			return false;
	}
	return true;
}

/* The code of "\uXXXX", or -1. */
static long
escaped_code(const char *at)
{
	char digits[5] = {0};

	if (at[0] != '\\' || at[1] != 'u')
		return -1;
	for (int i = 0; i < 4; i++)
	{
		digits[i] = at[2 + i];
		if (digits[i] == '\0' ||
			strchr("0123456789abcdefABCDEF", digits[i]) == NULL)
			return -1;
	}
	return strtol(digits, NULL, 16);
}

/*
 * These three decode what starts at *in, if they can, and move both pointers
 * on.
 */
static bool
decode_escape(char **in, char **out)
{
	char letter = (*in)[1];
	long code = escaped_code(*in);

	if (code < 0)
	{
		if (letter == 'u' || letter == '\0')
			return false;
		*(*out)++ = (char) (letter == 'n'					 ? '\n'
							: letter == 'r' || letter == 't' ? ' '
															 : letter);
		*in += 2;
		return true;
	}
	*in += 6;
	if (U16_IS_LEAD(code) && U16_IS_TRAIL(escaped_code(*in)))
	{
		code = U16_GET_SUPPLEMENTARY(code, escaped_code(*in));
		*in += 6;
	}
	*out = write_code(*out, code);
	return true;
}

static bool
decode_reference(char **in, char **out)
{
	char name[MAX_REFERENCE + 1];
	char *after = read_reference(*in, name);

	if (after == NULL)
		return false;
	*out = name[0] == '#' ? write_numeric(*out, name + 1)
						  : write_named(*out, name);
	*in = after;
	return true;
}

/* At the semicolon of "quot;" or "#39;", whose name has been copied already. */
static bool
decode_orphan(const char *text, char **in, char **out)
{
	char name[MAX_REFERENCE + 1] = {0};
	char *start = *out;

	while (start > text && *out - start < MAX_REFERENCE - 1 &&
		   wete_is_alnum(start[-1]))
		start--;
	memcpy(name, start, (size_t) (*out - start));
	if (start > text && start[-1] == '#' &&
		(strcmp(name, "39") == 0 || strcmp(name, "146") == 0))
	{
		/* A space stands where the ampersand did. */
		*out = start - 1 - (start - text > 1 && start[-2] == ' ');
		*(*out)++ = '\'';
	}
	else if (name[0] >= 'a' &&
			 wete_is_listed(orphans, (wete_string){name, strlen(name)}) &&
			 !(strcmp(name, "amp") == 0 && start - text > 1 &&
			   start[-2] >= 'a' && (*in)[1] == ' '))
		*out = write_named(start, name);
	else
		return false;
	++*in;
	return true;
}

size_t
wete_decode(char *text, size_t length, uint32_t edition, size_t *offsets,
			size_t n_offsets)
{
	const char *starts = edition == 1 ? "&" : has_escapes(text) ? "&;\\" : "&;";
	char *end = text + length;
	char *in = text;
	char *out = text;

	for (size_t turn = 1;; turn++)
	{
		size_t plain = strcspn(in, starts);
		bool decoded;

		wete_poll(turn);
		if (out != in)
			memmove(out, in, plain);
		in += plain;
		out += plain;
		for (;
			 n_offsets > 0 && (*offsets <= (size_t) (out - text) || in == end);
			 n_offsets--, offsets++)
			*offsets = WETE_MIN(*offsets + (size_t) (in - out), length);
		if (in == end)
			break;
		decoded = *in == '&'	? decode_reference(&in, &out)
				  : *in == '\\' ? decode_escape(&in, &out)
								: *in == ';' && decode_orphan(text, &in, &out);
		if (!decoded)
			*out++ = *in++;
	}
	*out = '\0';
	return (size_t) (out - text);
}

/* These mean nothing to the tokeniser, but a reader would miss them. */
static const reference punctuation[] = {
	{"lsquo", "‘"}, {"ldquo", "“"}, {"rdquo", "”"}, {"laquo", "«"},
	{"raquo", "»"}, {"ndash", "–"}, {"mdash", "—"}, {"hellip", "…"},
	{"bull", "•"},	{"euro", "€"},	{"pound", "£"}, {"copy", "©"},
	{"reg", "®"},	{"trade", "™"}, {"deg", "°"},
};

size_t
wete_decode_for_reader(char *text)
{
	bool escapes = has_escapes(text);
	char *out = text;

	for (char *in = text; *in != '\0';)
	{
		char name[MAX_REFERENCE + 1];
		char *after = *in == '&' ? read_reference(in, name) : NULL;
		const char *mark =
			after ? look_up(punctuation, WETE_LENGTH(punctuation), name) : NULL;

		if (mark != NULL)
		{
			out = mempcpy(out, mark, strlen(mark));
			in = after;
		}
		else if (after != NULL &&
				 (name[0] == '#' || look_up(named, WETE_LENGTH(named), name) ||
				  look_up(accents, WETE_LENGTH(accents), name + 1)))
			decode_reference(&in, &out);
		else if (!escapes || *in != '\\' || !decode_escape(&in, &out))
			*out++ = *in++;
	}
	return (size_t) (out - text);
}
