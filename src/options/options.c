/*
 * options.c
 *		Options that depend on each other.
 */
#include "options/options.h"

/* Edition 1 is release 1.0's reading, which had none of these. */
static void
check_text_options(const wete_text_options *text)
{
	const char *later = text->keep_words.count > 0	   ? "\"keep_words\""
						: text->passage > 0			   ? "\"passage\""
						: text->further_languages != 0 ? "a list of languages"
						: text->boilerplate == WETE_BOILERPLATE_DROP
							? "\"boilerplate\""
							: NULL;

	if (text->tokeniser == 1 && later != NULL)
		wete_raise(WETE_BAD_ARGUMENT,
				   WETE_FORMAT("tokeniser 1 cannot be used with %s", later),
				   "It reads text as release 1.0 did.",
				   "Leave out \"tokeniser\".");
	if (text->tokeniser < 3 && text->mentions == WETE_BOILERPLATE_DROP)
		wete_raise(WETE_BAD_ARGUMENT,
				   WETE_FORMAT("tokeniser %d cannot drop \"mentions\"",
							   (int) text->tokeniser),
				   "It reads text as an earlier release did.",
				   "Leave out \"tokeniser\", and draw any sample again.");
	if (__builtin_popcountll(text->further_languages) >= WETE_MAX_MIXED)
		wete_raise(WETE_PAST_LIMIT, "too many languages",
				   WETE_FORMAT("The limit is %d.", WETE_MAX_MIXED),
				   "List those of the table, or leave \"language\" out.");
}

void
wete_check_options(wete_options *options)
{
	bool paper = options->recipe == WETE_RECIPE_PAPER;

	if (options->text.tokeniser == 0)
		options->text.tokeniser = WETE_TOKENISER;
	check_text_options(&options->text);
	if (options->steps != 0 && options->epochs != 0)
		wete_raise(WETE_BAD_ARGUMENT,
				   "options \"steps\" and \"epochs\" cannot both be set", NULL,
				   "Give the length of training by one of them.");

	if (options->word_vectors == WETE_VECTORS_UNSET && options->vectors != NULL)
		options->word_vectors =
			paper ? WETE_VECTORS_FROZEN : WETE_VECTORS_BLEND;
	else if (options->word_vectors == WETE_VECTORS_UNSET)
		options->word_vectors =
			paper ? WETE_VECTORS_RANDOM : WETE_VECTORS_CORPUS;

	if (wete_takes_categories(options) && options->text.tokeniser == 1)
		wete_raise(WETE_BAD_ARGUMENT, "tokeniser 1 cannot learn categories",
				   "It reads text as release 1.0 did.",
				   "Leave out \"tokeniser\".");
	if (wete_takes_categories(options) &&
		(paper || options->hidden > 0 ||
		 options->word_vectors >= WETE_VECTORS_FINETUNE))
		wete_raise(WETE_BAD_ARGUMENT, "this recipe cannot learn categories",
				   "Its topics go where its encoder takes them.",
				   "Use the default \"recipe\", with no \"hidden\" and with "
				   "\"word_vectors\" that are not trained.");

	if (wete_needs_pretrained(options->word_vectors) &&
		options->vectors == NULL)
		wete_raise(WETE_BAD_ARGUMENT,
				   "this kind of \"word_vectors\" needs pretrained vectors",
				   NULL, "Set \"vectors\" to the name of a table of them.");
	if (!wete_needs_pretrained(options->word_vectors) &&
		options->vectors != NULL)
		wete_raise(WETE_BAD_ARGUMENT,
				   "this kind of \"word_vectors\" does not use \"vectors\"",
				   NULL,
				   "Set \"word_vectors\" to \"blend\", \"frozen\" or "
				   "\"finetune\", or leave out \"vectors\".");
}

void
wete_check_seed_lists(const wete_options *options, size_t topics)
{
	if (options->seed_words.n_lists > topics)
		wete_raise(WETE_BAD_ARGUMENT,
				   WETE_FORMAT("\"seed_words\" has %zu lists for %zu topics",
							   options->seed_words.n_lists, topics),
				   NULL, "Ask for at least as many topics as lists.");
}
