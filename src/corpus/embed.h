/*
 * embed.h
 *		Giving a corpus the embeddings of its own rows, by a sentence encoder.
 */
#ifndef WETE_CORPUS_EMBED_H
#define WETE_CORPUS_EMBED_H

#include "corpus/corpus.h"
#include "encoder/encoder.h"

/*
 * Enough for the start of 10,000 long rows, or for 35,000 one-line ones, which
 * hold nearly all of a table's words.  A small encoder takes under a minute.
 */
#define WETE_ENCODER_TOKENS 500000

/* Add the start of a row of the counts, whose wording is known. */
extern void wete_add_row_text(wete_heap *heap, const wete_encoder *encoder,
							  wete_texts *texts, const wete_corpus *corpus,
							  size_t row, size_t most_tokens);

/*
 * A copy of a corpus, with embeddings that take at most so many tokens.  If it
 * has some already, or its wording is not known, it is returned as it is.
 */
extern const wete_corpus *wete_embed_corpus(const wete_job *job,
											const wete_encoder *encoder,
											const wete_corpus *corpus,
											size_t budget);

#endif
