/*
 * tokenise.c
 *		The order of the tokeniser's work: decode, erase markup and links, lay
 *		out, scan.
 */
#include <string.h>

#include "tokeniser/block.h"
#include "tokeniser/page.h"
#include "tokeniser/run.h"
#include "tokeniser/scanner.h"

/* Most texts have fewer bytes, and need no allocation. */
#define STACK_TEXT 8192

const wete_tokeniser wete_first_tokeniser = {.edition = 1};

static void
keep_word(wete_heap *heap, wete_tokeniser *tokeniser, wete_string word)
{
	static const char as_emoji[] = "\ufe0f";
	char text[WETE_MAX_WORD + BLOCK] = {0};
	wete_run run = {0};

	/* An emoji is the same with or without its selector. */
	word = wete_trimmed(word);
	if (word.length > 3 &&
		memcmp(word.data + word.length - 3, as_emoji, 3) == 0)
		word.length -= 3;
	if (word.length == 0)
		return;
	if (word.length > WETE_MAX_WORD)
		wete_raise(WETE_PAST_LIMIT, "an entry of \"keep_words\" is too long",
				   WETE_FORMAT("It has %zu bytes, and the limit is %d.",
							   word.length, WETE_MAX_WORD),
				   "Give single words, names or signs.");
	memcpy(text, word.data, word.length);
	if (wete_read_run(text, &run) == text + word.length && run.length > 0)
		word = wete_fold(run.text, run.length, text);
	else
	{
		word = wete_fold(text, word.length, text);
		tokeniser->any_literal = true;
		tokeniser->literal_starts[(unsigned char) text[0]] = true;
		tokeniser->literal_lengths[word.length] = true;
	}
	wete_lexicon_add(heap, &tokeniser->kept, word);
}

wete_tokeniser
wete_tokeniser_create(wete_heap *heap, uint32_t edition,
					  const wete_strings *kept)
{
	wete_tokeniser tokeniser = {.edition = edition};

	assert(edition >= 1 && edition <= WETE_TOKENISER);
	for (size_t i = 0; kept != NULL && i < kept->count; i++)
	{
		wete_poll(i);
		wete_load_characters();
		keep_word(heap, &tokeniser, wete_string_at(kept, i));
	}
	return tokeniser;
}

void
wete_load_tokeniser(void)
{
	wete_load_characters();
	wete_load_stock();
	wete_load_unicode();
}

uint64_t
wete_tokenise(wete_heap *heap, const wete_tokeniser *tokeniser,
			  const wete_body *body, wete_word_sink sink, void *arg)
{
	return wete_tokenise_with_roles(heap, tokeniser, body, sink, arg, NULL);
}

uint64_t
wete_tokenise_with_roles(wete_heap *heap, const wete_tokeniser *tokeniser,
						 const wete_body *body, wete_word_sink sink, void *arg,
						 wete_layout *layout)
{
	bool lays_out = layout != NULL && tokeniser->edition >= 3;
	wete_roles roles = {heap, NULL, layout};
	size_t length = body->text.length;
	char on_stack[STACK_TEXT + WINDOW + BLOCK];
	uint64_t digest = 0;
	char *text;

	if (body->ready_made)
	{
		for (size_t i = 0; i < body->n_tokens; i++)
		{
			wete_poll(i + 1);
			sink(arg, body->tokens[i], i > 0 ? WETE_ADJACENT : 0, i);
		}
		return digest;
	}

	text = length <= STACK_TEXT ? on_stack
								: WETE_NEW(heap, char, length + WINDOW + BLOCK);
	memcpy(text, body->text.data, length);
	text[length] = '\0';
	length = wete_decode(text, length, tokeniser->edition, NULL, 0);
	memset(text + length, 0, WINDOW + BLOCK);
	wete_erase_tags(text, length, tokeniser->edition, lays_out);
	wete_erase_links(text, length, tokeniser, lays_out);
	if (lays_out)
		roles.of_byte = wete_find_roles(heap, text, length);
	if (tokeniser->edition == 1)
		wete_scan_first_edition(&(wete_scanner){sink, arg, false}, text,
								length);
	else
		digest =
			wete_scan(tokeniser, (wete_string){text, length}, roles, sink, arg);
	if (roles.of_byte != NULL)
		wete_free(heap, roles.of_byte);
	if (text != on_stack)
		wete_free(heap, text);
	return digest;
}

void
wete_find_places(wete_heap *heap, wete_string text, size_t *places, size_t n)
{
	char *copy =
		memcpy(WETE_NEW(heap, char, text.length + 1), text.data, text.length);

	copy[text.length] = '\0';
	wete_decode(copy, text.length, WETE_TOKENISER, places, n);
	wete_free(heap, copy);

	/* In the scripts without spaces a place is only near its word. */
	for (size_t i = 0; i < n; i++)
		while (places[i] > 0 && places[i] < text.length &&
			   (text.data[places[i]] & 0xc0) == 0x80)
			places[i]--;
}

wete_string
wete_localise(wete_string word, bool dotless, wete_word_buffer buffer)
{
	size_t n = 0;

	if (word.length > WETE_MAX_WORD || !memchr(word.data, 'I', word.length))
		return word;
	for (size_t i = 0; i < word.length; i++)
	{
		if (word.data[i] != 'I')
			buffer[n++] = word.data[i];
		else if (!dotless)
			buffer[n++] = 'i';
		else
		{
			buffer[n++] = '\xc4';
			buffer[n++] = '\xb1';
		}
	}
	return (wete_string){buffer, n};
}

wete_string
wete_trimmed(wete_string text)
{
	while (text.length > 0 && wete_is_space(text.data[text.length - 1]))
		text.length--;
	for (; text.length > 0 && wete_is_space(text.data[0]); text.length--)
		text.data++;
	return text;
}
