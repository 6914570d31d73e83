/*
 * run.c
 *		Putting one word of a text together.
 */
#include <string.h>

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "tokeniser/run.h"
#include "tokeniser/scanner.h"

#define MIDDLE_DOT 0xb7
#define DOT_ABOVE 0x307
#define SIGMA "σ"
#define FINAL_SIGMA "ς"
#define GERSHAYIM 0x5f4

/* What is cut from the start or the end of a word, at an apostrophe. */
static const char elided[] =
	" c d j l m n s t qu jusqu lorsqu puisqu quoiqu quelqu un all coll dall "
	"dell nell sull quell quest anch com cos dov senz tutt ";
static const char contracted[] = " s d m ll ve re em n ";

/* Turkish sets these off from a name. */
static const char suffixes[] =
	" a e ı i u ü ya ye yı yi yu yü na ne nı ni nu nü da de ta te nda nde dan "
	"den tan ten ndan nden "
	"daki deki taki teki ndaki ndeki ın in un ün nın nin nun nün la le yla yle "
	"lı li lu lü "
	"dır dir dur dür tır tir tur tür lar ler ları leri ların lerin ";

/* Abbreviations with full stops that are no names. */
static const char asides[] = " eg ie am pm ps nb aka wrt zb dh ua uu zt bzw ";

static void
append_bytes(wete_run *run, const char *bytes, size_t n)
{
	if (run->length + n <= WETE_MAX_WORD)
		memcpy(run->text + run->length, bytes, n);
	run->length += n;
}

static inline void
append(wete_run *run, UChar32 lower, bool capital, bool digit)
{
	size_t length = run->length;

	if (length == 0)
	{
		run->starts_with_capital = capital;
		run->starts_with_digit = digit;
	}
	if (length <= WETE_MAX_WORD)
		U8_APPEND_UNSAFE(run->text, length, lower);
	run->length = length;
	run->capitals += capital;
	run->digits += digit;
	run->letters += !digit;
}

/*
 * A Korean syllable can be a word.  Letters outside one are laughter or tears.
 */
static void
append_normalised(wete_run *run, UChar32 c)
{
	UChar32 lower = c == 'I' ? c : u_tolower(c);
	bool is_mark = U_GET_GC_MASK(c) & U_GC_M_MASK;

	if (is_mark ? run->length == 0 : !u_isalnum(c) && c != MIDDLE_DOT)
		return;
	if (c == DOT_ABOVE && run->length <= WETE_MAX_WORD &&
		run->text[run->length - 1] == 'i')
		return;
	if (c >= 0x1100 && c <= 0x11ff)
		return;
	append(run, lower, u_isupper(c), u_isdigit(c));
	run->letters += c >= 0xac00 && c <= 0xd7a3;
}

/* Korean letters run on into no others: "PC가" is two runs. */
static const char *
read_complex_run(const char *start, wete_run *run)
{
	bool korean = wete_character_at(start).class == WETE_CHAR_HANGUL;
	const char *end = start;
	char normalised[WETE_MAX_RUN];

	for (wete_character c = wete_character_at(end);
		 c.class == WETE_CHAR_MARK ||
		 (wete_starts_word(c) && korean == (c.class == WETE_CHAR_HANGUL));
		 c = wete_character_at(end))
	{
		wete_poll((size_t) (end - start) + 1);
		end += c.bytes;
	}
	if (end - start > WETE_MAX_RUN)
	{
		run->length += WETE_MAX_RUN;
		return end;
	}
	wete_normalise_run((wete_string){start, (size_t) (end - start)},
					   normalised);
	for (int32_t i = 0; normalised[i] != '\0';)
	{
		UChar32 c;

		U8_NEXT_UNSAFE(normalised, i, c);
		append_normalised(run, c);
	}
	return end;
}

static bool
ends_with(const wete_run *run, const char *ending)
{
	size_t n = strlen(ending);

	return run->length >= n && run->length <= WETE_MAX_WORD &&
		   memcmp(run->text + run->length - n, ending, n) == 0;
}

/* This does what append() would, but keeps its counts in registers. */
static const char *
read_simple_run(const char *at, wete_run *run)
{
	wete_character c = wete_character_at(at);
	size_t length = run->length;
	size_t characters = 0;
	size_t digits = 0;
	size_t capitals = 0;

	if (length == 0 && c.class <= WETE_CHAR_DIGIT)
	{
		run->starts_with_capital = c.lower != c.code;
		run->starts_with_digit = c.class == WETE_CHAR_DIGIT;
	}
	for (; c.class <= WETE_CHAR_DIGIT; c = wete_character_at(at), characters++)
	{
		if (length <= WETE_MAX_WORD)
			U8_APPEND_UNSAFE(run->text, length, c.code == 'I' ? 'I' : c.lower);
		digits += c.class == WETE_CHAR_DIGIT;
		capitals += c.lower != c.code;
		at += c.bytes;
	}
	run->length = length;
	run->letters += characters - digits;
	run->digits += digits;
	run->capitals += capitals;
	return at;
}

/* Most runs need no normalising, so try without, and start again if need be. */
const char *
wete_read_run(const char *at, wete_run *run)
{
	const char *start = at;
	size_t before[] = {run->length, run->letters, run->digits, run->capitals};
	wete_character c;

	at = read_simple_run(at, run);
	c = wete_character_at(at);
	if (c.class <= WETE_CHAR_MARK ||
		(c.class == WETE_CHAR_HANGUL && at == start))
	{
		run->length = before[0];
		run->letters = before[1];
		run->digits = before[2];
		run->capitals = before[3];
		at = read_complex_run(start, run);
	}
	if (ends_with(run, SIGMA))
		memcpy(run->text + run->length - strlen(SIGMA), FINAL_SIGMA,
			   strlen(SIGMA));
	return at;
}

static void
join(wete_run *word, const char *mark, const wete_run *next)
{
	append_bytes(word, mark, strlen(mark));
	append_bytes(word, next->text, next->length);
	word->letters += next->letters;
	word->digits += next->digits;
	word->capitals += next->capitals;
}

static bool
is_one_of(const char *list, const wete_run *run)
{
	return run->length <= WETE_MAX_WORD &&
		   wete_is_listed(list, wete_run_text(run));
}

/* The run here, if it starts with a letter; otherwise NULL. */
static const char *
read_letters(const char *at, wete_run *run)
{
	memset(run, 0, offsetof(wete_run, text));
	if (wete_character_at(at).class > WETE_CHAR_MARK)
		return NULL;
	at = wete_read_run(at, run);
	return run->length > 0 && !run->starts_with_digit ? at : NULL;
}

/*
 * Each of the next four looks at what follows a word.  If that belongs to the
 * word it is taken in, and the result is its end; otherwise that is NULL.
 */

/* An apostrophe is part of a word, unless one side is a word of its own. */
static const char *
past_apostrophe(const char *after, wete_run *word)
{
	wete_run next;
	const char *end = read_letters(after, &next);

	if (end == NULL || is_one_of(elided, word))
		return NULL;
	if (is_one_of(" t ", &next) && ends_with(word, "n"))
		join(word, "", &next);
	else if (!is_one_of(contracted, &next) &&
			 !(word->starts_with_capital && is_one_of(suffixes, &next)))
		join(word, "'", &next);
	return end;
}

/* A line may break a word after a hyphen, as in text from a PDF. */
static const char *
past_line_end(const char *at, bool soft, wete_run *word)
{
	wete_run next;
	const char *end;

	at += strspn(at, " \t\r");
	if (*at != '\n' || word->digits > 0 || word->letters < 2)
		return NULL;
	at += 1 + strspn(at + 1, " \t");
	end = read_letters(at, &next);
	if (end == NULL)
		return NULL;

	/* Not "Anglo-/Saxon", nor "pre-/and post-war". */
	if (!soft &&
		((next.starts_with_capital && word->capitals < word->letters) ||
		 is_one_of(" and or und oder en of ", &next)))
		return NULL;
	join(word, "", &next);
	return end;
}

static bool
is_hebrew(const char *character)
{
	return *character == '\xd7';
}

/* Catalan's "l·l", Hebrew's acronyms, and German's "Leser*innen". */
static const char *
past_inner_mark(wete_character mark, const char *after, wete_run *word)
{
	wete_run next;
	const char *end = read_letters(after, &next);

	if (end == NULL)
		return NULL;
	if (mark.code == MIDDLE_DOT && ends_with(word, "l") && next.text[0] == 'l')
		join(word, "·", &next);
	else if ((mark.code == '"' || mark.code == GERSHAYIM) &&
			 is_hebrew(word->text) && is_hebrew(next.text) && next.letters <= 2)
		join(word, "\"", &next);
	else if ((mark.code == '*' || mark.code == ':') &&
			 is_one_of(" innen ", &next))
		join(word, "", &next);
	else
		return NULL;
	return end;
}

/* "C++", "Notepad++", "F#" and "A+"; but not "apples+pears" or "item#4". */
static const char *
past_sign(const char *at, wete_run *word)
{
	size_t n = at[0] == '+' && at[1] == '+' ? 2 : 1;

	if (wete_is_letter(at[n]) || at[n] == at[0] || word->digits > 0)
		return NULL;
	if (n == 1 && (word->length > 1 || wete_is_digit(at[n]) ||
				   (at[0] == '+' && word->capitals == 0)))
		return NULL;
	append_bytes(word, at, n);
	word->is_name = true;
	return at + n;
}

const char *
wete_read_word(const char *at, wete_run *word)
{
	const char *start = at;

	memset(word, 0, offsetof(wete_run, text));
	at = wete_read_run(at, word);
	while (word->letters > 0 && word->length <= WETE_MAX_WORD && !word->is_name)
	{
		wete_character c = wete_character_at(at);
		const char *end = NULL;

		wete_poll((size_t) (at - start));
		if (at - start > 2 && at[-2] == '\xc2' && at[-1] == '\xad')
			end = past_line_end(at, true, word);
		else if (c.class == WETE_CHAR_APOSTROPHE)
			end = past_apostrophe(at + c.bytes, word);
		else if (c.class == WETE_CHAR_HYPHEN)
			end = past_line_end(at + c.bytes, false, word);
		else if (c.code == '+' || c.code == '#')
			end = past_sign(at, word);
		else if (c.code == MIDDLE_DOT || c.code == GERSHAYIM || c.code == '"' ||
				 c.code == '*' || c.code == ':')
			end = past_inner_mark(c, at + c.bytes, word);
		if (end == NULL)
			break;
		at = end;
	}
	return at;
}

static bool
is_lone_letter(const char *at)
{
	wete_character c = wete_character_at(at);

	return c.class == WETE_CHAR_LETTER &&
		   !wete_starts_word(wete_character_at(at + c.bytes));
}

static const char *
read_dotted(const char *at, wete_run *word)
{
	const char *end = at;

	while (word->length < 16 && is_lone_letter(end))
	{
		end = wete_read_run(end, word);
		if (*end != '.')
			break;
		end++;
	}
	if (word->letters < 2)
		return NULL;
	if (is_one_of(asides, word))
		word->length = 0;
	return end;
}

/* Each side of the ampersand is short, and one is a single letter. */
static const char *
read_with_ampersand(const char *at, size_t before, wete_run *word)
{
	size_t after = 0;

	while (after < 4 && wete_is_alnum(at[before + 1 + after]))
		after++;
	if (WETE_MIN(before, after) != 1 || after > 2 ||
		!wete_is_letter(at[before + 1]) || at[before + 1 + after] == '=')
		return NULL;
	wete_read_run(at, word);
	append_bytes(word, "&", 1);
	return wete_read_run(at + before + 1, word);
}

const char *
wete_read_abbreviation(const char *at, wete_run *word)
{
	size_t n = 0;

	memset(word, 0, offsetof(wete_run, text));
	word->is_name = true;
	if (at[wete_character_at(at).bytes] == '.')
		return read_dotted(at, word);
	while (n < 3 && wete_is_letter(at[n]))
		n++;
	return at[n] == '&' ? read_with_ampersand(at, n, word) : NULL;
}
