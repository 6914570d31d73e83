/*
 * seeds.c
 *		From the user's seed words and phrases to terms.
 */
#include "train/seeds.h"
#include "text/read.h"

typedef struct sowing
{
	wete_heap *heap;
	wete_seeds *seeds;
	uint32_t topic;
} sowing;

static void
add_term(void *arg, uint32_t term)
{
	sowing *self = arg;
	wete_seeds *seeds = self->seeds;

	WETE_ITEM(self->heap, seeds->terms, seeds->n) = term;
	WETE_ITEM(self->heap, seeds->topics, seeds->n) = self->topic;
	seeds->n++;
}

bool
wete_add_seed(wete_heap *heap, wete_seeds *seeds,
			  const wete_vocabulary *vocabulary, wete_string phrase,
			  uint32_t topic)
{
	sowing self = {heap, seeds, topic};
	uint32_t term = wete_lexicon_find(&vocabulary->terms, phrase);
	size_t before = seeds->n;

	if (term != WETE_NONE)
		add_term(&self, term);
	else
		wete_read_terms(heap, &vocabulary->glossary,
						&(wete_body){.text = phrase}, add_term, &self);
	return seeds->n > before;
}
