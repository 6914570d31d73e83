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

#include "text/reading.h"

typedef struct wete_glossary
{
	uint32_t n_terms;
	int language;
	wete_map spellings; /* to a unit; to WETE_NONE if it was ruled out */
	wete_map stems;		/* to a unit, for spellings not met in training */
	wete_map phrases;	/* from two units, as wete_pair_key(), to a term */

	/* From edition 2 on. */
	wete_reading reading;
	wete_traits *traits; /* of each spelling */
} wete_glossary;

static inline uint32_t
wete_edition_of(const wete_glossary *glossary)
{
	return WETE_MAX(glossary->reading.tokeniser.edition, 1);
}

/* The traits of a token.  An unknown word and a dropped one have none. */
static inline wete_traits
wete_traits_of(const wete_glossary *glossary, uint32_t token)
{
	static const wete_traits none;

	return *(WETE_FORM(token) < glossary->spellings.keys.strings.count
				 ? &glossary->traits[WETE_FORM(token)]
				 : &none);
}

/*
 * Only so many words of a row are cues.  Its category shows by then, and
 * reading on would only cost time.  Stored models' answers depend on this.
 */
#define WETE_CUE_WORDS 512

/*
 * What stands for a token among the cues of model/teaching.h, in any model.  It
 * is 0 for a word that is unknown, or was ruled out.
 */
static inline uint32_t
wete_word_cue(const wete_glossary *glossary, uint32_t token)
{
	wete_traits traits = wete_traits_of(glossary, token);

	return traits.flags & WETE_IS_RULED_OUT ? 0 : traits.hash;
}

/* The language to stem a spelling in. */
static inline int
wete_language_of(const wete_glossary *glossary, wete_traits traits)
{
	uint32_t first = (uint32_t) __builtin_ffs((int) traits.home);

	return first > 1 && first <= glossary->reading.n_languages
			   ? glossary->reading.languages[first - 1]
			   : glossary->language;
}

/* The traits are NULL in edition 1. */
extern void wete_set_spelling(wete_heap *heap, wete_glossary *glossary,
							  wete_string spelling, uint32_t unit,
							  const wete_traits *traits);

/* Make the tables findable, after they were read from a stored value. */
extern void wete_index_glossary(wete_heap *heap, wete_glossary *glossary);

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

/*
 * The unit of a spelling that is not in the glossary, by its stem; or
 * WETE_NONE.
 */
extern uint32_t wete_unit_by_stem(const wete_glossary *glossary,
								  wete_string spelling);

/* The unit of any spelling, or WETE_NONE. */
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

#endif
