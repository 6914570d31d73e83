/*
 * reading.h
 *		What a model has learnt about reading its corpus.  Edition 1 has none of
 *		it.
 *
 * A token is a spelling's number with the tokeniser's marks.  Training and
 * scoring put a row's tokens through the same steps, which sequence.h lists.
 * Those need only what is here, so a model reads alike on any server.
 */
#ifndef WETE_READING_H
#define WETE_READING_H

#include "text/language.h"
#include "tokeniser/tokenise.h"

#define WETE_FORM(token) ((token) & ~WETE_MARKS)

/* The two highest numbers are for a word that is not known, and a stop word. */
#define WETE_UNKNOWN (~WETE_MARKS)
#define WETE_DROPPED (WETE_UNKNOWN - 1)
#define WETE_MAX_FORMS WETE_DROPPED

static inline void
wete_check_forms(size_t count)
{
	if (count > WETE_MAX_FORMS)
		wete_raise(WETE_PAST_LIMIT, "too many distinct words",
				   WETE_FORMAT("The limit is %u.", WETE_MAX_FORMS),
				   "Lower \"max_documents\", or pass less text.");
}

/* wete_lexicon_add(), for numbers that must leave room for a token's marks. */
static inline uint32_t
wete_add_form(wete_heap *heap, wete_lexicon *forms, wete_string form)
{
	uint32_t number = wete_lexicon_add(heap, forms, form);

	wete_check_forms(forms->strings.count);
	return number;
}

/* The languages of one model.  A set of them has a bit for each. */
#define WETE_MAX_MIXED 32

typedef enum wete_trait
{
	WETE_IS_COMMON = 1 << 0, /* in several rows, so it is no stray name or id */
	WETE_IS_WHOLE = 1 << 1,	 /* as a compound, it is not split */
	WETE_IS_JOINED = 1 << 2, /* its Chinese characters are put together */
	WETE_IS_JOINABLE = 1 << 3,	/* it is a piece of such a word */
	WETE_IS_REPEATED = 1 << 4,	/* it is in some boilerplate */
	WETE_IS_IN_PHRASE = 1 << 5, /* it is in a stop phrase */
	WETE_IS_KEPT = 1 << 6,		/* the user asked for it */
	WETE_IS_RULED_OUT = 1 << 7, /* by the user, or by max_df */
	WETE_IS_PERSON = 1 << 8,	/* it is often greeted, mentioned or signed */
	WETE_IS_SPOKEN = 1 << 9		/* many writers use it in their own prose */
} wete_trait;

/* What is known of a spelling.  Stored as it stands. */
typedef struct wete_traits
{
	uint32_t hash;
	uint32_t flags;
	uint32_t stop; /* the languages in whose rows it is dropped */
	uint32_t home; /* the languages that it is a sign of */
} wete_traits;

WETE_DISK_LAYOUT(wete_traits, 16);

/* Must a model keep a spelling that is no term, in order to read by it? */
static inline bool
wete_is_needed(wete_traits traits)
{
	return traits.stop != 0 ||
		   (traits.flags &
			(WETE_IS_JOINABLE | WETE_IS_REPEATED | WETE_IS_IN_PHRASE |
			 WETE_IS_RULED_OUT | WETE_IS_PERSON | WETE_IS_SPOKEN));
}

typedef struct wete_reading
{
	wete_tokeniser tokeniser;
	wete_strings keep_words;
	uint32_t passage; /* words in one, or 0 for whole documents */

	/* From edition 3 on. */
	bool keeps_boilerplate;
	bool keeps_mentions;
	bool heeds_quotes; /* they help to tell a reply's subject */
	bool knows_people; /* some spelling is a person's */

	uint32_t n_languages; /* the main one comes first */
	int languages[WETE_MAX_MIXED];
	float shares[WETE_MAX_MIXED]; /* of the rows */

	/* The keys of both are hashes of 8 bytes. */
	wete_lexicon repeats;
	wete_map
		stop_phrases; /* each start of one; to 1 if it is also a whole one */

	/* The boilerplate as it is shown, and the rows that had each piece. */
	wete_strings listed;
	uint32_t *listed_rows;
} wete_reading;

static inline uint32_t
wete_all_languages(const wete_reading *reading)
{
	return (uint32_t) (((uint64_t) 1 << reading->n_languages) - 1);
}

/* The hash of a run of words, from that of all but the last.  It is stored. */
static inline uint64_t
wete_extend_hash(uint64_t hash, uint32_t word)
{
	return (hash + word) * 0x9e3779b97f4a7c15U + (hash >> 29);
}

#endif
