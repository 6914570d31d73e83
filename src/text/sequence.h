/*
 * sequence.h
 *		The steps from a row's tokens to the words that count, in their order.
 */
#ifndef WETE_SEQUENCE_H
#define WETE_SEQUENCE_H

#include <string.h>

#include "text/glossary.h"

/* A row's tokens, which each step changes in place. */
typedef struct wete_sequence
{
	size_t n;
	uint32_t *tokens;
	uint32_t
		marks; /* any that its tokens have, so that a step can be skipped */
	uint8_t *roles; /* of each; NULL if all are prose */
	size_t *places; /* of each; NULL if they are not wanted */

	/* Scratch space for a wete_cover of each; NULL to leave boilerplate in. */
	uint8_t *covered;

	/* If not NULL, this is shown the row before its covered words go. */
	void (*watch)(void *arg, const struct wete_sequence *row);
	void *arg;
} wete_sequence;

/*
 * The order of reading, for training and scoring alike.  Training learns what
 * each step needs from the rows as the step before left them.
 */
typedef enum wete_step
{
	WETE_STEP_COMPOUNDS,
	WETE_STEP_JOIN,
	WETE_STEP_JOIN_AGAIN, /* for a Chinese word in three pieces */
	WETE_STEP_FORMALITIES,
	WETE_STEP_REPEATS,
	WETE_STEP_BORROWED,
	WETE_STEP_STOP_WORDS,
	WETE_N_STEPS
} wete_step;

/*
 * Cues are taken before this step.  A template or a quote makes no topic, but
 * it does tell a row's category.  Stored models' answers depend on this.
 */
#define WETE_STEP_OF_CUES WETE_STEP_REPEATS

static inline void
wete_move_token(wete_sequence *row, size_t to, size_t from)
{
	row->tokens[to] = row->tokens[from];
	if (row->roles != NULL)
		row->roles[to] = row->roles[from];
	if (row->places != NULL)
		row->places[to] = row->places[from];
}

/* Move n tokens to an earlier place, or the same one. */
static inline void
wete_move_tokens(wete_sequence *row, size_t to, size_t from, size_t n)
{
	if (to == from)
		return;
	memmove(row->tokens + to, row->tokens + from, n * sizeof(*row->tokens));
	if (row->roles != NULL)
		memmove(row->roles + to, row->roles + from, n);
	if (row->places != NULL)
		memmove(row->places + to, row->places + from, n * sizeof(*row->places));
}

/* compounds.c */

/* Leave either a compound or its parts. */
extern void wete_choose_compounds(const wete_glossary *glossary,
								  wete_sequence *row);

/* Put together two Chinese words that make one. */
extern void wete_join_words(const wete_glossary *glossary, wete_sequence *row);

/* The two tokens' spellings end to end, or no data if they cannot be joined. */
extern wete_string wete_joined_spelling(const wete_glossary *glossary,
										const uint32_t *pair,
										wete_word_buffer buffer);

/* boilerplate.c */

/*
 * A long repeat is known by every run of this many words in it.  Shorter runs
 * recur in any prose, and longer ones miss a template with many blanks.
 */
#define WETE_SHINGLE 5

/*
 * A short repeat is a whole sentence or line, of up to this many words.  It
 * overlaps WETE_LONG_RUN, so that no length falls between the two kinds.
 */
#define WETE_MAX_SEGMENT 9

/*
 * "On Monday, ... wrote:" with a full name and date fits in this many words.  A
 * longer line that ends or starts with a label is prose.
 */
#define WETE_MAX_LABELLED_LINE 16

typedef enum wete_cover
{
	WETE_NOT_COVERED,
	WETE_REPEATED,
	WETE_FILLED_IN, /* a name or the like, within a repeat */
	WETE_LINE_LABEL /* the word that gives a whole line away */
} wete_cover;

/* The kinds of repeat.  Each starts its hash from another number. */
typedef enum wete_repeat
{
	WETE_REPEAT_SHINGLE = 1,
	WETE_REPEAT_SEGMENT,
	WETE_REPEAT_FIRST_LABEL, /* edition 2: a line that starts "Signed-off-by:"
							  */
	WETE_REPEAT_LAST_LABEL,	 /* edition 2: a line that ends "wrote:" */
	WETE_REPEAT_TEMPLATE
} wete_repeat;

static inline uint64_t
wete_hash_tokens(const wete_glossary *glossary, wete_repeat kind,
				 const uint32_t *tokens, size_t n)
{
	uint64_t hash = (uint64_t) kind << 32;

	for (size_t i = 0; i < n; i++)
		hash = wete_extend_hash(hash, wete_traits_of(glossary, tokens[i]).hash);
	return hash;
}

extern bool wete_is_repeat(const wete_glossary *glossary, wete_repeat kind,
						   const uint32_t *tokens, size_t n);

/*
 * The next token after this one that has one of these marks, or the row's end.
 */
static inline size_t
wete_next_marked(const wete_sequence *row, size_t i, uint32_t marks)
{
	while (++i < row->n && !(row->tokens[i] & marks))
		;
	return i;
}

/*
 * Of n roles or covers, the first after this one that differs from it; or n.
 * Both come in long runs, so a step is quicker by the run than by the word.
 */
extern size_t wete_run_end(const uint8_t *values, size_t begin, size_t n);

/* Does a word say something, and in more than a row or two? */
static inline bool
wete_is_content(wete_traits traits)
{
	return traits.stop == 0 && (traits.flags & WETE_IS_COMMON);
}

/*
 * Given the words that shingles cover, fill small gaps between them, and
 * uncover the runs that are under so many words and could be common phrases.
 */
extern void wete_settle_runs(wete_sequence *row, size_t shortest);

/*
 * Repeated words within a sentence are boilerplate from this length on.  Set
 * phrases such as "at the end of the day" are shorter.
 */
#define WETE_LONG_RUN 8

/* Take out the row's repeats, unless it says almost nothing else. */
extern void wete_remove_repeats(const wete_glossary *glossary,
								wete_sequence *row);

/* The word after a gap gets these marks, and any break that was in the gap. */
extern void wete_remove_covered(wete_sequence *row, uint32_t marks);

/* roles.c */

/* Take out headers, greetings, people, chat codes and a template's headings. */
extern void wete_remove_formalities(const wete_glossary *glossary,
									wete_sequence *row);

/* Take out all or most of what is quoted or pasted. */
extern void wete_remove_borrowed(const wete_glossary *glossary,
								 wete_sequence *row);

/*
 * The end of what may be a template's line from here; the same place if none.
 */
extern size_t wete_template_end(const wete_sequence *row, size_t begin);

/* Spoken words, by hash.  In a row of 100, one in 40 passes for another. */
typedef struct wete_word_set
{
	uint64_t bits[64];
} wete_word_set;

/* The spoken words of a row's own prose. */
extern wete_word_set wete_own_words(const wete_glossary *glossary,
									const wete_sequence *row);

/* How many of those words the row quotes. */
extern size_t wete_count_echoes(const wete_glossary *glossary,
								const wete_sequence *row, wete_word_set words);

/* stop.c */

/* The position of the row's language among the glossary's. */
extern uint32_t wete_judge_language(const wete_glossary *glossary,
									const wete_sequence *row);

/* The other languages in which a fair part of the row is written. */
extern uint32_t wete_further_languages(const wete_glossary *glossary,
									   const wete_sequence *row, uint32_t main);

/*
 * Turn stop phrases, and the function words of the row's languages, into
 * WETE_DROPPED.
 */
extern void wete_drop_stop_words(const wete_glossary *glossary,
								 wete_sequence *row);

static inline uint64_t
wete_extend_phrase(uint64_t hash, uint32_t word, uint32_t marks)
{
	return wete_extend_hash(hash + (hash != 0 && (marks & WETE_ADJACENT)),
							word);
}

/* passages.c: the end of the passage of about so many words that begins here */
extern size_t wete_passage_end(const wete_sequence *row, size_t begin,
							   size_t size);

/* Most rows give most steps no work, and that is seen here. */
static inline void
wete_take_step(const wete_glossary *glossary, wete_sequence *row,
			   wete_step step)
{
	bool has_roles = row->roles != NULL;

	if (step == WETE_STEP_COMPOUNDS && (row->marks & WETE_COMPOUND))
		wete_choose_compounds(glossary, row);
	else if ((step == WETE_STEP_JOIN || step == WETE_STEP_JOIN_AGAIN) &&
			 (row->marks & WETE_PART))
		wete_join_words(glossary, row);
	else if (step == WETE_STEP_FORMALITIES &&
			 (has_roles || glossary->reading.knows_people))
		wete_remove_formalities(glossary, row);
	else if (step == WETE_STEP_REPEATS &&
			 glossary->reading.repeats.strings.count > 0)
		wete_remove_repeats(glossary, row);
	else if (step == WETE_STEP_BORROWED && has_roles)
		wete_remove_borrowed(glossary, row);
	else if (step == WETE_STEP_STOP_WORDS)
		wete_drop_stop_words(glossary, row);
}

#endif
