/*
 * test_layout.c
 *		Properties of the roles of words, on random jumbles of mail and chat.
 */
#include <string.h>

#include "base/hash.h"
#include "tokeniser/tokenise.h"
#include "unit.h"

#define TRIALS 4000
#define MAX_TEXT 12000

static wete_heap *heap;

/* Spaces and line ends come in between. */
static const char *const pieces[] = {"tulip",
									 "Ann",
									 "Lee,",
									 "Hi",
									 "Thanks",
									 "Regards,",
									 "From:",
									 "Subject:",
									 "Fwd:",
									 "Signed-off-by:",
									 "Name:",
									 "主题：",
									 "田中様",
									 "wrote:",
									 ":",
									 "2024",
									 "10:15",
									 "[10:15]",
									 "1.2",
									 "ann@example.org",
									 "@ann",
									 "<@U01>",
									 ":smile:",
									 ">",
									 "> >",
									 "--",
									 "-----",
									 "```",
									 "{code}",
									 "[quote]",
									 "[/quote]",
									 "[cid:",
									 "]",
									 "<pre>",
									 "</pre>",
									 "<blockquote>",
									 "<h1>",
									 "</blockquote>",
									 "</h1>",
									 "<br>",
									 "##",
									 "**",
									 "- [x]",
									 "a=b/c;",
									 "no",
									 "comment",
									 "Sent from my",
									 "\1",
									 "\2",
									 "\6",
									 "\u200e",
									 "é",
									 "!"};

typedef struct reading
{
	uint64_t digest; /* of the words and their marks */
	size_t n_words;
	wete_layout layout;
} reading;

static void
record(void *arg, wete_string word, uint32_t marks, size_t place)
{
	reading *self = arg;

	(void) place;
	self->digest =
		XXH3_64bits_withSeed(word.data, word.length, self->digest + marks);
	self->n_words++;
}

static reading
read_by(uint32_t edition, const char *text)
{
	reading self = {0};

	wete_tokenise_with_roles(heap, &(wete_tokeniser){.edition = edition},
							 &(wete_body){.text = {text, strlen(text)}}, record,
							 &self, &self.layout);
	return self;
}

/* The same text with each kind of line end. */
static void
jumble(char *with_lf, char *with_crlf, size_t most)
{
	const char *end = with_crlf + random_below(most);

	*with_lf = *with_crlf = '\0';
	while (with_crlf < end)
	{
		const char *piece = pieces[random_below(WETE_LENGTH(pieces))];
		size_t gap = random_below(6);

		with_lf = stpcpy(stpcpy(with_lf, piece), gap > 1   ? " "
												 : gap > 0 ? "\n"
														   : "\n\n");
		with_crlf = stpcpy(stpcpy(with_crlf, piece), gap > 1   ? " "
													 : gap > 0 ? "\r\n"
															   : "\r\n\r\n");
	}
}

static bool
is_in_order(reading self)
{
	for (size_t i = 0; i < self.layout.n; i++)
		if (self.layout.changes[i] >> 8 >= self.n_words ||
			(i > 0 &&
			 self.layout.changes[i] >> 8 <= self.layout.changes[i - 1] >> 8))
			return false;
	return true;
}

static bool
same_layout(wete_layout a, wete_layout b)
{
	return a.n == b.n && (a.n == 0 || memcmp(a.changes, b.changes,
											 a.n * sizeof(uint32_t)) == 0);
}

int
main(void)
{
	static char with_lf[MAX_TEXT + 64];
	static char with_crlf[MAX_TEXT + 64];
	bool same_words = true;
	bool in_order = true;
	bool any_line_end = true;
	uint32_t roles_met = 0;

	heap = heap_open();
	for (int trial = 0; trial < TRIALS; trial++)
	{
		reading second;
		reading third;
		reading windows;

		jumble(with_lf, with_crlf, trial % 100 ? 200 : MAX_TEXT);
		second = read_by(2, with_lf);
		third = read_by(3, with_lf);
		windows = read_by(3, with_crlf);
		same_words &= second.digest == third.digest && second.layout.n == 0;
		in_order &= is_in_order(third);
		any_line_end &= same_layout(third.layout, windows.layout);
		for (size_t i = 0; i < third.layout.n; i++)
			roles_met |= 1U << WETE_ROLE(third.layout.changes[i] & 0xff);
		wete_free(heap, third.layout.changes);
		wete_free(heap, windows.layout.changes);
	}
	ok(roles_met == (2U << WETE_CHAT_CODE) - 1, "the jumbles have every role");
	ok(same_words, "edition 3 has the words and marks of edition 2");
	ok(in_order, "roles change at rising words");
	ok(any_line_end, "a line may end in either way");
	ok(heap->used == 0, "scratch space is freed");
	heap_close(heap);
	return done();
}
