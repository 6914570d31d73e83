/*
 * options.c
 *		Options that depend on each other.
 */
#include "options/options.h"

void
wete_check_options(wete_options *options)
{
	bool paper = options->recipe == WETE_RECIPE_PAPER;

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
