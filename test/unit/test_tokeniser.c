/*
 * test_tokeniser.c
 *		Properties of the tokeniser, on random text.
 */
#include <string.h>

#include "base/utf8.h"
#include "tokeniser/scanner.h"
#include "unit.h"

#define TRIALS 3000
#define MAX_TEXT 20000

typedef struct transcript
{
	bool all_words; /* valid, and of a word's length */
	size_t length;
	char text[20 * MAX_TEXT];
} transcript;

static transcript first;
static transcript second;
static wete_heap *heap;
static wete_tokeniser tokeniser;

static const char *const plain[] = {
	"a",	 "I",		   "Z",
	"7",	 "tulip",	   "MP",
	"Irmak", "0123456789", "abcdefghijklmnopqrstuvwxyz",
	" ",	 " ",		   "  ",
	"\n",	 "-",		   ",",
	"'",	 "_",		   "`",
	"{"};
static const char *const foreign[] = {
	"é",  "É", "e\u0301", "ß",		"İ",	  "Σ", "ж", "Ж", "ا",
	"क",  "ि", "한",	  "\u00a0", "\u00ad", "—", "’", "🌷", "ﬁ",
	"Ａ", "a", "I",		  "7",		" ",	  " ", "-", ","};
static const char *const awkward[] = {
	"<",   ">",		   "</",		"<a ",		 "b=",	"\"",	 "'",	 "<!--",
	"-->", "<script>", "</script>", "<![CDATA[", "&",	"&amp;", "&#",	 "x",
	"65",  ";",		   "nbsp",		"uml",		 "://", "www.",	 ".",	 "com",
	"/",   "@",		   ":",			"http",		 " ",	"é",	 "车票", "。",
	"ตั๋ว",  "ﷺ",		   "\u0301",	"𝐀",		 "-\n", "\\",	 "n",	 "u00",
	"+",   "#",		   "quot",		"U.",		 "_",	"’",	 "가",	 "ㅋ"};

static void
record(void *arg, wete_string word, uint32_t marks, size_t place)
{
	transcript *self = arg;

	(void) place;
	self->all_words &=
		word.length >= 2 && word.length <= WETE_MAX_WORD && wete_is_text(word);
	self->text[self->length++] = marks & WETE_ADJACENT ? ' ' : '|';
	memcpy(self->text + self->length, word.data, word.length);
	self->length += word.length;
}

static void
tokenise(transcript *out, wete_string text)
{
	out->length = 0;
	out->all_words = true;
	wete_tokenise(heap, &tokeniser, &(wete_body){.text = text}, record, out);
}

static wete_string
random_text(const char *const *pieces, size_t n, size_t most)
{
	static char text[MAX_TEXT + 64];
	size_t target = random_below(most);
	char *end = text;

	while (end < text + target)
		end = stpcpy(end, pieces[random_below(n)]);
	return (wete_string){text, (size_t) (end - text)};
}

static bool
transcripts_agree(void)
{
	return first.length == second.length &&
		   memcmp(first.text, second.text, first.length) == 0;
}

static bool
agrees_with_icu(const char *const *pieces, size_t n)
{
	size_t total = 0;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		wete_string text = random_text(pieces, n, 300);

		tokenise(&first, text);
		second.length = 0;
		wete_scan_unicode(&(wete_scanner){record, &second, false}, text);
		if (!transcripts_agree())
			return false;
		total += first.length;
	}
	return total > TRIALS;
}

static bool
gives_only_words(void)
{
	for (int trial = 0; trial < TRIALS; trial++)
	{
		tokenise(&first, random_text(awkward, WETE_LENGTH(awkward),
									 trial % 50 ? 60 : MAX_TEXT));
		if (!first.all_words)
			return false;
	}
	return true;
}

/* Text past ASCII goes to ICU in spans, whose ends must not show. */
static bool
long_text_is_read_whole(const char *unit)
{
	static char text[MAX_TEXT];
	size_t copies = MAX_TEXT / strlen(unit) - 1;

	for (size_t i = 0; i < copies; i++)
		stpcpy(text + i * strlen(unit), unit);
	tokenise(&first, (wete_string){text, strlen(unit)});
	tokenise(&second, (wete_string){text, strlen(text)});
	return first.length > 0 && second.length == copies * first.length;
}

/* The text with each of one piece replaced by another. */
static wete_string
replaced(wete_string text, const char *from, const char *to)
{
	static char out[8 * MAX_TEXT];
	char *end = out;

	for (size_t i = 0; i < text.length; i++)
		if (strncmp(text.data + i, from, strlen(from)) == 0)
		{
			end = stpcpy(end, to);
			i += strlen(from) - 1;
		}
		else
			*end++ = text.data[i];
	return (wete_string){out, (size_t) (end - out)};
}

/* A character past ASCII also takes its word off the fast path. */
static bool
reads_alike(const char *from, const char *to)
{
	static const char *const prose[] = {
		"a",  "tulip", "Irmak", "café", "abcdefghijklmnopq",
		"7",  " ",	   " ",		" ",	", ",
		". ", "\n",	   "-",		"'",	"?"};

	for (int trial = 0; trial < TRIALS; trial++)
	{
		wete_string text = random_text(prose, WETE_LENGTH(prose), 300);

		tokenise(&first, text);
		tokenise(&second, replaced(text, from, to));
		if (!transcripts_agree())
			return false;
	}
	return true;
}

int
main(void)
{
	heap = heap_open();
	tokeniser = wete_first_tokeniser;
	ok(agrees_with_icu(plain, WETE_LENGTH(plain)),
	   "edition 1's fast path gives ICU's words on ASCII");
	ok(agrees_with_icu(foreign, WETE_LENGTH(foreign)),
	   "and among other characters");
	for (; tokeniser.edition <= WETE_TOKENISER; tokeniser.edition++)
	{
		ok(gives_only_words(),
		   "in edition %u, any jumble of markup gives valid words",
		   tokeniser.edition);
		ok(long_text_is_read_whole("поезд вокзал "), "long Russian");
		ok(long_text_is_read_whole("火车站今天出售车票。"), "long Chinese");
	}
	tokeniser.edition = WETE_TOKENISER;
	ok(reads_alike("'", "’"), "a curly apostrophe is a straight one");
	ok(reads_alike("é", "e\u0301"), "an accent may be decomposed");
	ok(reads_alike(", ", ",\u00a0"), "a space may be a no-break one");
	ok(reads_alike("tulip", "tu\u00adlip"), "a soft hyphen is ignored");
	ok(reads_alike("\n", "\r\n"), "a line may end in either way");
	ok(heap->used == 0, "scratch space is freed");
	heap_close(heap);
	return done();
}
