/*
 * links.c
 *		Web links and e-mail addresses in prose.
 */
#include <string.h>
#include <strings.h>

#include "tokeniser/markup.h"

/* Host names and the parts of an address are shorter than this. */
#define MAX_NAME 256

/* Endings that make a dotted name a host even with no scheme or path. */
static const char *const generic_domains[] = {"com", "org", "net", "edu",
											  "gov"};

static bool
in_host(char c)
{
	return wete_is_alnum(c) || c == '-' || c == '.';
}

static bool
in_address(char c)
{
	return in_host(c) || c == '_' || c == '+' || c == '%';
}

static char *
extend_left(const char *text, char *at, bool (*belongs)(char))
{
	const char *from = at;

	while (at > text && from - at < MAX_NAME && belongs(at[-1]))
		at--;
	return at;
}

/* The end of a host name, less any full stop after it. */
static char *
host_end(char *at)
{
	while (in_host(*at) && (*at != '.' || wete_is_alnum(at[1])))
		at++;
	return at;
}

/*
 * A link runs to white space or a delimiter.  Chinese, Japanese and Thai put
 * no space after one, so their letters end it too, as does any punctuation
 * past ASCII: these are the characters of three bytes, and the no-break space.
 */
static char *
link_end(char *at)
{
	while ((unsigned char) *at > ' ' && (unsigned char) *at < 0xe0 &&
		   *at != '\xc2' && strchr("<>\"|", *at) == NULL)
		at++;
	return at;
}

static char *
erase(char *start, char *end)
{
	memset(start, WETE_GAP, (size_t) (end - start));
	return end;
}

static char *
erase_address(char *start, char *end, bool trace)
{
	erase(start, end);
	if (trace)
		end[-1] = WETE_TRACE_ADDRESS;
	return end;
}

/*
 * Is this "Node.js/Express" or "ASP.net", and no host?  It runs from start to
 * end, and has its first dot and its ending where they are said to be.
 */
static bool
is_name(const wete_tokeniser *tokeniser, const char *start, const char *dot,
		const char *ending, const char *end)
{
	char folded[WETE_MAX_WORD];
	wete_string last = {ending, (size_t) (end - ending)};

	if (tokeniser->edition == 1 || strncasecmp(start, "www.", 4) == 0)
		return false;
	if (end - start <= WETE_MAX_WORD &&
		wete_lexicon_find(&tokeniser->kept,
						  wete_fold(start, (size_t) (end - start), folded)) !=
			WETE_NONE)
		return true;
	if (ending - 1 != dot)
		return false;
	if (wete_is_listed(" asp vb ado ",
					   (wete_string){start, (size_t) (dot - start)}))
		return true;
	if (wete_is_listed(" com org net edu gov ", last))
		return false;
	if (last.length == 2)
		return *start < 'a' ||
			   wete_is_listed(" js ts py rb md cs hs db ", last);
	return !wete_is_listed(
		" info biz app dev int mil xyz site blog shop news wiki ", last);
}

/* Archives of mailing lists write an address as "ann at example.org". */
static char *
disguised_start(const char *text, char *host, const char *end)
{
	char *start;

	if (host - text < 5 || strncmp(host - 4, " at ", 4) != 0)
		return NULL;
	start = extend_left(text, host - 4, in_address);
	return start > text && start[-1] == '<' && *end == '>' ? start : NULL;
}

/*
 * These three look at one character that may be part of a link, erase the
 * link if so, and return where to go on from.
 */
static char *
at_colon(char *text, char *colon, bool trace)
{
	char *scheme;

	if (colon[1] == '\0' || wete_is_space(colon[1]))
		return colon + 1;
	scheme = extend_left(text, colon, wete_is_letter);
	if ((scheme < colon && strncmp(colon, "://", 3) == 0) ||
		strncasecmp(scheme, "mailto:", 7) == 0 ||
		strncmp(scheme, "data:image/", 11) == 0)
		return erase_address(scheme, link_end(colon),
							 trace && strncasecmp(scheme, "mailto:", 7) == 0);
	return colon + 1;
}

static char *
at_at_sign(char *text, char *sign, bool trace)
{
	char *start = extend_left(text, sign, in_address);
	char *end = host_end(sign + 1);

	if (start < sign && memchr(sign, '.', (size_t) (end - sign)) != NULL)
		return erase_address(start, end, trace);
	return sign + 1;
}

static char *
at_dot(char *text, char *dot, const wete_tokeniser *tokeniser, bool trace)
{
	char *start;
	char *end;
	char *ending;

	if (dot == text || !wete_is_alnum(dot[-1]) || !wete_is_alnum(dot[1]))
		return dot + 1;
	start = extend_left(text, dot, wete_is_alnum);
	end = host_end(dot);
	if (*end == '@')
		return end;
	for (ending = end; wete_is_letter(ending[-1]);)
		ending--;
	if (ending[-1] != '.' || end - ending < 2)
		return end;

	if (tokeniser->edition > 1)
	{
		char *address =
			disguised_start(text, extend_left(text, start, in_host), end);

		if (address != NULL)
			return erase_address(address, end, trace);
	}
	if (is_name(tokeniser, start, dot, ending, end))
		return end;
	if (strncasecmp(start, "www.", 4) == 0 ||
		(end[0] == '/' && end - ending <= 4 && *ending >= 'a'))
		return erase(extend_left(text, start, in_host), link_end(end));

	/* "Amazon.com" is a name in prose, so only its ending goes. */
	for (size_t i = 0; i < WETE_LENGTH(generic_domains); i++)
		if (end - ending == 3 && strncmp(ending, generic_domains[i], 3) == 0)
			return erase(ending - 1 == dot && *start < 'a'
							 ? dot
							 : extend_left(text, start, in_host),
						 end);
	return end;
}

void
wete_erase_links(char *text, size_t length, const wete_tokeniser *tokeniser,
				 bool trace)
{
	char *at = text;

	for (size_t turn = 1; at < text + length; turn++)
	{
		wete_poll(turn);
		at += strcspn(at, ":@.");
		if (*at == ':')
			at = at_colon(text, at, trace);
		else if (*at == '@')
			at = at_at_sign(text, at, trace);
		else if (*at == '.')
			at = at_dot(text, at, tokeniser, trace);
		else
			break;
	}
}
