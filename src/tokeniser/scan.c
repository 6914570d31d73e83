/*
 * scan.c
 *		The words of a text, with their compounds and the breaks between them.
 *
 * This is for editions 2 and 3.  A plain ASCII word takes a fast path.  Any
 * other is read as a chain of words and of the signs that join them, such as
 * "wi-fi".
 */
#include <string.h>

#include "base/hash.h"
#include "tokeniser/block.h"
#include "tokeniser/run.h"
#include "tokeniser/scanner.h"

/*
 * The parts and bytes of a compound.  Names such as "x86_64-pc-linux-gnu" fit,
 * and most paths and generated ids do not.
 */
#define MAX_PARTS 6
#define MAX_COMPOUND 48

/*
 * Text wrapped at 80 columns has about 14 words a line.  So a line of this many
 * was not wrapped, and its end is a paragraph's.
 */
#define UNWRAPPED_LINE 18

typedef struct scanner
{
	const wete_tokeniser *tokeniser;
	wete_string text;
	wete_word_sink sink;
	void *arg;
	uint64_t digest;

	wete_roles roles;
	uint32_t n_words; /* so far */
	uint8_t role;	  /* of the last */

	/* For the next word. */
	uint32_t marks;
	const char *last_break;

	size_t line_words;

	/* Where the last word such as "Mr" ended: a stop there ends nothing. */
	const char *title_end;
} scanner;

static void
note_role(scanner *self, const char *at)
{
	wete_layout *layout = self->roles.of_word;
	wete_string text = self->text;
	const char *end = text.data + WETE_MIN(text.length, WETE_MAX_LAID_OUT);
	uint8_t role;

	/* A word may start with a mark that is not seen, and has no role. */
	while (at < end && wete_character_at(at).class == WETE_CHAR_MARK)
		at += wete_character_at(at).bytes;
	role = self->roles.of_byte[WETE_MIN(at, end) - text.data];
	if (role != self->role)
	{
		WETE_ITEM(self->roles.heap, layout->changes, layout->n) =
			self->n_words << 8 | role;
		layout->n++;
	}
	self->role = role;
}

static inline void
emit(scanner *self, wete_string word, uint32_t marks, const char *start)
{
	const char *place = self->marks & WETE_BREAK ? self->last_break : start;
	size_t offset = (size_t) (start - self->text.data);

	if (self->roles.of_byte != NULL &&
		(offset >= WETE_MAX_LAID_OUT || (*start & 0x80) ||
		 self->roles.of_byte[offset] != self->role))
		note_role(self, start);
	self->n_words++;
	self->sink(self->arg, word, self->marks | marks,
			   (size_t) (place - self->text.data));
	self->marks = WETE_ADJACENT;
	self->line_words++;
}

static uint32_t
label_at(const char *end)
{
	return end[0] == ':' && !wete_is_alnum(end[1]) && end[1] != ':' ? WETE_LABEL
																	: 0;
}

static bool
is_kept(const scanner *self, wete_string word)
{
	char folded[WETE_MAX_WORD];

	return self->tokeniser->kept.strings.count > 0 &&
		   wete_lexicon_find(&self->tokeniser->kept,
							 wete_fold(word.data, word.length, folded)) !=
			   WETE_NONE;
}

static void
offer(scanner *self, const wete_run *word, bool in_id, uint32_t marks,
	  const char *start, const char *end)
{
	wete_string text = wete_run_text(word);

	if (wete_is_word(word, in_id) ||
		(word->length <= WETE_MAX_WORD && is_kept(self, text)))
	{
		if (word->is_name || wete_is_acronym(word, self->text, start, end))
			marks |= WETE_NAME;
		emit(self, text, marks | label_at(end), start);
	}
	else if (word->length > 0)
	{
		self->marks &= ~WETE_ADJACENT;
		if (word->digits > 0 && word->length <= WETE_MAX_WORD)
		{
			self->marks |= WETE_AFTER_NUMBER;
			self->digest =
				XXH3_64bits_withSeed(text.data, text.length, self->digest);
		}
	}
	if (word->starts_with_capital && word->letters <= 2 && word->capitals == 1)
		self->title_end = end;
}

/*
 * The length of any sign here that joins the n-th word of a chain to another.
 */
static size_t
joiner_at(const char *at, const wete_run *last, size_t n)
{
	wete_character c = wete_character_at(at);
	size_t length = c.code == '_' ? strspn(at, "_") : c.bytes;
	wete_character next;
	size_t letters = 0;

	if (c.class != WETE_CHAR_HYPHEN && c.code != '_' && c.code != '.' &&
		c.code != '/')
		return 0;
	next = wete_character_at(at + length);
	if (next.class > WETE_CHAR_COMPLEX)
		return 0;
	if (c.code != '.' && c.code != '/')
		return length;
	if (next.class == WETE_CHAR_DIGIT)
		return length;

	/* "Node.js" and "TCP/IP"; but not "left.Then" or "and/or". */
	while (letters < 5 && wete_is_letter(at[1 + letters]) &&
		   (c.code == '.' || at[1 + letters] < 'a'))
		letters++;
	if (n > 1 || letters == 0 || letters > 3 ||
		wete_starts_word(wete_character_at(at + 1 + letters)))
		return 0;
	if (c.code == '.')
		return at[1] >= 'a' || (letters > 1 && at[2] < 'a');
	return last->capitals == last->length && last->length <= 3;
}

static bool
emit_compound(scanner *self, const wete_run *parts, const char *const *starts,
			  const char *const *ends, size_t n)
{
	char text[MAX_COMPOUND];
	size_t length = 0;
	uint32_t marks = self->marks;

	for (size_t i = 0; i < n; i++)
	{
		if (length + parts[i].length + 1 > sizeof(text))
			return false;
		if (i > 0)
			text[length++] = (char) (*ends[i - 1] & 0x80 ? '-' : *ends[i - 1]);
		memcpy(text + length, parts[i].text, parts[i].length);
		length += parts[i].length;
	}
	if (!wete_is_compound(parts, n) &&
		!is_kept(self, (wete_string){text, length}))
		return false;
	emit(self, (wete_string){text, length},
		 WETE_COMPOUND | label_at(ends[n - 1]), starts[0]);

	/* Its first part stands where it does. */
	self->marks = marks;
	return true;
}

static const char *
read_chain(scanner *self, const char *at)
{
	wete_run parts[MAX_PARTS];
	const char *starts[MAX_PARTS];
	const char *ends[MAX_PARTS];
	size_t n = 0;
	uint32_t marks = 0;

	/* What follows these is a code, as in "%2C" and "=3D". */
	bool in_id = at > self->text.data && strchr("%=#$\\", at[-1]) != NULL;

	ends[0] = wete_read_abbreviation(at, &parts[0]);
	if (ends[0] != NULL)
	{
		offer(self, &parts[0], false, 0, at, ends[0]);
		return ends[0];
	}
	for (size_t joiner = 1; joiner > 0 && n < MAX_PARTS; n++)
	{
		starts[n] = at;
		ends[n] = wete_read_word(at, &parts[n]);
		in_id |= wete_is_id(&parts[n]);
		joiner = joiner_at(ends[n], &parts[n], n + 1);
		at = ends[n] + joiner;
	}
	if (n > 1 && emit_compound(self, parts, starts, ends, n))
		marks = WETE_PART;
	for (size_t i = 0; i < n; i++)
	{
		if (i > 0 && wete_character_at(ends[i - 1]).class != WETE_CHAR_HYPHEN)
			self->marks &= ~WETE_ADJACENT;
		offer(self, &parts[i], in_id, marks, starts[i], ends[i]);
	}
	return ends[n - 1];
}

/* A stretch of a script without spaces, which ICU's dictionaries divide. */
typedef struct stretch
{
	scanner *scanner;
	const char *at;
	size_t n_words;
} stretch;

static void
emit_unspaced(void *arg, wete_string word, uint32_t marks, size_t place)
{
	stretch *self = arg;

	(void) place;
	if (!(marks & WETE_ADJACENT))
		self->scanner->marks &= ~WETE_ADJACENT;
	emit(self->scanner, word, self->n_words++ > 0 && marks ? WETE_PART : 0,
		 self->at);
	self->at = WETE_MIN(self->at + word.length,
						self->scanner->text.data + self->scanner->text.length);
}

static const char *
read_unspaced(scanner *self, const char *start)
{
	stretch words = {self, start, 0};
	wete_scanner inner = {emit_unspaced, &words, true};
	const char *end = start;

	for (wete_character c = wete_character_at(end);
		 (c.class == WETE_CHAR_UNSPACED || c.class == WETE_CHAR_MARK) &&
		 end + c.bytes - start <= WETE_MAX_SPAN;
		 c = wete_character_at(end))
		end += c.bytes;
	wete_scan_unicode(&inner, (wete_string){start, (size_t) (end - start)});
	if (!inner.adjacent)
		self->marks &= ~WETE_ADJACENT;
	return end;
}

/* The longest of the kept words that are matched as they stand, or NULL. */
static const char *
read_literal(scanner *self, const char *at)
{
	const wete_tokeniser *tokeniser = self->tokeniser;
	size_t most = WETE_MIN(WETE_MAX_WORD,
						   (size_t) (self->text.data + self->text.length - at));
	char folded[WETE_MAX_WORD];

	if (!tokeniser
			 ->literal_starts[(unsigned char) wete_fold(at, 1, folded).data[0]])
		return NULL;
	wete_fold(at, most, folded);
	for (size_t n = most; n > 0; n--)
		if (tokeniser->literal_lengths[n] &&
			!(wete_is_alnum(at[n - 1]) && wete_is_alnum(at[n])) &&
			wete_lexicon_find(&tokeniser->kept, (wete_string){folded, n}) !=
				WETE_NONE)
		{
			emit(self, (wete_string){folded, n}, WETE_NAME, at);
			return at + n;
		}
	return NULL;
}

/* Does this character, before the next, end a word of so many letters? */
static inline bool
ends_plainly(const char *at, size_t letters)
{
	/* 1: whatever follows.  2: before a space, unless the word may be "Mr". */
	static const uint8_t endings[256] = {
		['\0'] = 1, ['\t'] = 1,		['\n'] = 1, ['\r'] = 1,
		[' '] = 1,	['!'] = 1,		['('] = 1,	[')'] = 1,
		[','] = 1,	[';'] = 1,		['>'] = 1,	['?'] = 1,
		[']'] = 1,	[WETE_GAP] = 1, ['.'] = 2,	['"'] = 2};
	uint8_t ending = endings[(unsigned char) at[0]];

	return ending == 1 || (ending == 2 && letters > 2 &&
						   (at[1] == ' ' || at[1] == '\n' || at[1] == '\0'));
}

/*
 * Read a word of n ASCII letters, if nothing joins it to more and it could be
 * no acronym.
 */
static inline bool
read_plain_word(scanner *self, const char *at, size_t n)
{
	bytes block;

	if (n >= BLOCK || !ends_plainly(at + n, n))
		return false;
	if ((n == 1) | ((n <= 3) & (at[1] < 'a')))
	{
		if (n > 1 || self->tokeniser->kept.strings.count > 0)
			return false;
		self->marks &= ~WETE_ADJACENT;
		return true;
	}
	block = block_at(at);
	block |= (bytes) ((block - 'A' < 26) & (block != 'I')) & 0x20;
	emit(self, (wete_string){(const char *) &block, n}, 0, at);
	return true;
}

/* A rule or a gap is one sign many times over, which says no more than once. */
static inline const char *
past_sign(const scanner *self, const char *at, wete_character c)
{
	if (c.code >= 0x80 || c.bytes > 1 || self->tokeniser->any_literal)
		return at + c.bytes;
	return at + count_ones(lane_bits((bytes) (block_at(at) == (uint8_t) *at)));
}

static void
note_break(scanner *self, uint32_t marks, const char *after)
{
	self->marks |= marks;
	self->last_break = after;
}

/* A stop ends a sentence if a space follows it, after any closing quote. */
static const char *
pass_stop(scanner *self, const char *at, wete_character stop)
{
	const char *after = at + stop.bytes;
	wete_character next = wete_character_at(after);

	self->marks &= ~WETE_ADJACENT;
	if (next.code == '"' || next.code == ')' || next.code == 0x201d ||
		next.code == 0xbb || next.class == WETE_CHAR_APOSTROPHE)
	{
		after += next.bytes;
		next = wete_character_at(after);
	}
	if (stop.code >= 0x3000 ||
		(at != self->title_end &&
		 (next.class == WETE_CHAR_SPACE || next.class == WETE_CHAR_NEWLINE ||
		  next.code == WETE_GAP)))
		note_break(self, WETE_NEW_SENTENCE, after);
	return at + stop.bytes;
}

/* ".NET" keeps its dot. */
static const char *
read_dot_name(scanner *self, const char *at)
{
	if (strncmp(at, ".NET", 4) != 0 || wete_is_alnum(at[4]))
		return NULL;
	emit(self, (wete_string){(char[WETE_READABLE]){".net"}, 4}, WETE_NAME, at);
	return at + 4;
}

static const char *
read_next(scanner *self, const char *at)
{
	wete_character c = wete_character_at(at);
	const char *end;

	switch (c.class)
	{
		case WETE_CHAR_UNSPACED:
			return read_unspaced(self, at);
		case WETE_CHAR_NEWLINE:
			/*
			 * A line with no words, or one that was not wrapped, ends a
			 * paragraph.
			 */
			note_break(self,
					   (self->marks & WETE_NEW_LINE) ||
							   self->line_words >= UNWRAPPED_LINE
						   ? WETE_BREAK
						   : WETE_NEW_LINE,
					   at + c.bytes);
			self->line_words = 0;
			return at + c.bytes;
		case WETE_CHAR_STOP:
			end = read_dot_name(self, at);
			return end != NULL ? end : pass_stop(self, at, c);
		case WETE_CHAR_SPACE:
		case WETE_CHAR_HYPHEN:
			return past_sign(self, at, c);
		case WETE_CHAR_APOSTROPHE:
		case WETE_CHAR_OTHER:
			self->marks &= ~WETE_ADJACENT;
			return past_sign(self, at, c);
		default:
			return read_chain(self, at);
	}
}

/*
 * Read what starts in one window of the text, and return where that ends.  One
 * look finds the starts and ends of all its plain words.
 */
static inline const char *
read_window(scanner *self, const char *window)
{
	size_t left = (size_t) (self->text.data + self->text.length - window);
	size_t size = WETE_MIN(left, WINDOW - BLOCK);
	uint64_t letters = 0;
	uint64_t spaces = 0;
	size_t i = 0;

	for (int j = 0; j < WINDOW; j += BLOCK)
	{
		bytes block = block_at(window + j);

		letters |= (uint64_t) letter_bits(block) << j;
		spaces |= (uint64_t) lane_bits((bytes) (block == ' ')) << j;
	}
	while (i < size && (i += count_ones(spaces >> i)) < size)
	{
		const char *at = window + i;
		const char *next =
			self->tokeniser->any_literal ? read_literal(self, at) : NULL;
		size_t n = count_ones(letters >> i);

		if (next == NULL)
			next = n > 0 && read_plain_word(self, at, n) ? at + n
														 : read_next(self, at);
		assert(next > at);
		i = (size_t) (next - window);
	}
	return window + i;
}

uint64_t
wete_scan(const wete_tokeniser *tokeniser, wete_string text, wete_roles roles,
		  wete_word_sink sink, void *arg)
{
	scanner self = {.tokeniser = tokeniser,
					.text = text,
					.sink = sink,
					.arg = arg,
					.roles = roles,
					.marks = WETE_BREAK,
					.last_break = text.data};
	const char *at = text.data;

	wete_load_characters();
	for (size_t turn = 1; at < text.data + text.length; turn++)
	{
		wete_poll(turn * WINDOW);
		at = read_window(&self, at);
	}
	return self.digest;
}
