/*
 * glossary.h
 *		From a document's words to a model's terms.
 *
 * A term is an entry of the vocabulary: a word, a stem or a phrase of two.
 * Each spelling met in training maps straight to a "unit", so a model reads
 * text alike on any server, whatever its stop lists.  The first units are the
 * terms themselves; the rest are words that count only as part of a phrase.
 */
#ifndef WETE_GLOSSARY_H
#define WETE_GLOSSARY_H

#include "text/language.h"
#include "text/tokenise.h"

typedef struct wete_glossary
{
	uint32_t n_terms;
	int language;
	wete_map spellings; /* to a unit; to WETE_NONE if it was ruled out */
	wete_map stems;		/* to a unit, for spellings not met in training */
	wete_map phrases;	/* from two units, as wete_pair_key(), to a term */
} wete_glossary;

#define wete_pair_key(first, second) \
	((wete_string){(const char *) (uint32_t[]){first, second}, \
				   2 * sizeof(uint32_t)})

typedef void (*wete_term_sink)(void *arg, uint32_t term);

/* Turns units into terms, joining phrases from left to right. */
typedef struct wete_term_stream
{
	const wete_glossary *glossary;
	wete_term_sink sink;
	void *arg;
	uint32_t held; /* a unit that may start a phrase; WETE_NONE at first */
} wete_term_stream;

/* Push WETE_NONE for an unknown word, and once more to end the document. */
static inline void
wete_push_unit(wete_term_stream *stream, uint32_t unit, bool adjacent)
{
	const wete_glossary *glossary = stream->glossary;
	uint32_t done = stream->held;

	stream->held = unit;
	if (glossary->phrases.keys.strings.count > 0 && adjacent &&
		done != WETE_NONE && unit != WETE_NONE)
	{
		uint32_t phrase =
			wete_map_get(&glossary->phrases, wete_pair_key(done, unit));

		if (phrase != WETE_NONE)
		{
			done = phrase;
			stream->held = WETE_NONE;
		}
	}
	if (done < glossary->n_terms)
		stream->sink(stream->arg, done);
}

/* The unit of a spelling, or WETE_NONE. */
extern uint32_t wete_unit_of(const wete_glossary *glossary,
							 wete_string spelling);

/*
 * A copy of a glossary for a vocabulary that now has n_terms.  Old term v has
 * become new_term[v], or has gone if that is WETE_NONE.  With new_term NULL,
 * the old terms keep their numbers.
 */
extern wete_glossary wete_renumber_glossary(wete_heap *heap,
											const wete_glossary *old,
											uint32_t n_terms,
											const uint32_t *new_term);

/* Give the sink each term of a document, in order. */
extern void wete_read_terms(wete_heap *heap, const wete_glossary *glossary,
							const wete_body *body, wete_term_sink sink,
							void *arg);

#endif
