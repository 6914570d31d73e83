/*
 * pretrained.c
 *		Matching a table of word vectors to a vocabulary.
 *
 * Tables come in any order, and many spell a word in several ways.  Each term
 * keeps the closest spelling, with a hash to settle ties.
 */
#include <string.h>

#include "base/hash.h"
#include "model/topics.h"
#include "wordvectors/vectors.h"

wete_pretrained *
wete_pretrained_create(wete_heap *heap, const wete_vocabulary *vocabulary)
{
	wete_pretrained *self = WETE_NEW0(heap, wete_pretrained, 1);

	self->heap = heap;
	self->vocabulary = vocabulary;
	self->closeness = WETE_NEW0(heap, uint64_t, vocabulary->glossary.n_terms);
	return self;
}

uint32_t
wete_pretrained_term(const wete_pretrained *self, wete_string word)
{
	const wete_vocabulary *vocabulary = self->vocabulary;
	uint32_t term = wete_lexicon_find(&vocabulary->terms, word);
	char spaced[WETE_MAX_WORD];

	if (term != WETE_NONE || word.length > sizeof(spaced))
		return term;

	/* Another case will do, or "new_york"; but not "tulip's" or "the_tulip". */
	for (size_t i = 0; i < word.length; i++)
		spaced[i] = (char) (word.data[i] == '_' ? ' ' : word.data[i]);
	term = wete_find_term(self->heap, vocabulary,
						  (wete_string){spaced, word.length});
	if (term != WETE_NONE &&
		wete_string_at(&vocabulary->terms.strings, term).length != word.length)
		return WETE_NONE;
	return term;
}

void
wete_pretrained_offer(wete_pretrained *self, uint32_t term, wete_string word,
					  const float *vector, size_t dimensions)
{
	wete_word_table *vectors = &self->vectors;
	size_t bytes = dimensions * sizeof(float);
	wete_string name = wete_string_at(&self->vocabulary->terms.strings, term);
	uint64_t same = 1;
	uint64_t closeness;

	for (size_t i = 0; i < word.length; i++)
		same += word.data[i] == name.data[i];
	closeness = same << 48 | XXH3_64bits(vector, bytes) >> 16;
	if (vectors->rows == NULL)
		*vectors = (wete_word_table){
			dimensions, dimensions,
			WETE_NEW0(self->heap, float,
					  dimensions * self->vocabulary->glossary.n_terms)};
	if (closeness > self->closeness[term])
	{
		self->n_found += self->closeness[term] == 0;
		self->closeness[term] = closeness;
		memcpy(vectors->rows + term * dimensions, vector, bytes);
	}
}
