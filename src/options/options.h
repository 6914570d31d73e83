/*
 * options.h
 *		What users may set.  table.c states each option; docs/reference.md says
 *		what it means.
 */
#ifndef WETE_OPTIONS_H
#define WETE_OPTIONS_H

#include "corpus/corpus.h"

typedef enum wete_recipe_name
{
	WETE_RECIPE_DEFAULT,
	WETE_RECIPE_PAPER
} wete_recipe_name;

/* Where word vectors come from.  The last two go on being trained. */
typedef enum wete_vector_mode
{
	WETE_VECTORS_UNSET = -1,
	WETE_VECTORS_CORPUS,
	WETE_VECTORS_BLEND,
	WETE_VECTORS_FROZEN,
	WETE_VECTORS_FINETUNE,
	WETE_VECTORS_RANDOM
} wete_vector_mode;

/* Lists of words, end to end. */
typedef struct wete_word_lists
{
	size_t n_lists;
	wete_strings words;
	uint32_t *list_of; /* for each word, the list that it is in */
} wete_word_lists;

/* Categories, each with texts that describe it or are examples of it. */
typedef struct wete_categories
{
	wete_strings names;
	wete_word_lists texts; /* a list for each */
	bool *described;	   /* by a string, which is then its one text */
} wete_categories;

/* Topics by id, and the number of parts to split each into. */
typedef struct wete_splits
{
	size_t n;
	uint32_t (*pairs)[2];
} wete_splits;

/*
 * The options of every call.  Each call leaves at zero those it does not take.
 */
typedef struct wete_options
{
	int64_t seed;
	int64_t max_documents; /* 0 for all */
	wete_text_options text;
	wete_cutoffs cutoffs;
	const char *vectors; /* the host's name for the pretrained vectors */
	const char *encoder; /* and for a sentence encoder */
	int64_t encoder_tokens;
	wete_word_lists seed_words;
	int word_vectors;
	int recipe;
	int64_t steps;
	int64_t epochs;
	int64_t batch;
	double learning_rate;
	double epsilon;
	int64_t dimensions;
	int64_t hidden;

	/* Not an option: in an update, the max_words of the first training. */
	int64_t first_max_words;

	/* Of teaching. */
	bool learn_classes;
	wete_categories categories;
	int64_t max_new_topics; /* negative if it is left to be chosen */

	/* Of a retraining. */
	int64_t first_new_id;
	wete_splits split;
	bool relearn; /* only the host can tell false from not given */

	/* Of a report, in the host's encoding; or NULL. */
	const char *title;
	const char *link;
	const char *period;

	/* Of a dictionary. */
	int64_t iterations;
	bool center;

	/* Of a persistent model. */
	int64_t max_pairs;
	int64_t min_pair_count;
} wete_options;

/* The calls that take options.  Each is a bit, so that they form sets. */
typedef enum wete_call
{
	/* wete_train(), wete_sample(), wete_choose_topics() and wete_tokens() */
	WETE_CALL_TRAIN = 1 << 0,
	WETE_CALL_UPDATE = 1 << 1,
	WETE_CALL_DICTIONARY = 1 << 2,
	WETE_CALL_PERSISTENT = 1 << 3,
	WETE_CALL_RETRAIN = 1 << 4,
	WETE_CALL_REPORT = 1 << 5
} wete_call;

#define WETE_CALLS_OF_TOPIC_MODELS \
	(WETE_CALL_TRAIN | WETE_CALL_UPDATE | WETE_CALL_RETRAIN)

/* What an option's value is, and the type of its field. */
typedef enum wete_option_kind
{
	WETE_OPTION_INTEGER,	/* int64_t, from low to high */
	WETE_OPTION_BOUND,		/* the same, or null for no bound, which is 0 */
	WETE_OPTION_REAL,		/* double, from low to high */
	WETE_OPTION_BOOLEAN,	/* bool */
	WETE_OPTION_SWITCH,		/* the same, but not recorded while it is false */
	WETE_OPTION_CHOICE,		/* int, from low upward, given by name */
	WETE_OPTION_LANGUAGES,	/* wete_text_options: a choice, or a list of them */
	WETE_OPTION_NAME,		/* const char *, in the host's encoding */
	WETE_OPTION_SPLITS,		/* wete_splits, each into from low to high parts */
	WETE_OPTION_CATEGORIES, /* wete_categories */
	WETE_OPTION_WORDS,		/* wete_strings */
	WETE_OPTION_WORD_LISTS	/* wete_word_lists */
} wete_option_kind;

typedef struct wete_option
{
	const char *key;
	wete_option_kind kind;
	unsigned int calls; /* the set of wete_call that take it */
	size_t offset;		/* of its field in wete_options */
	double usual;		/* its default; one below low is settled later */
	double low;
	double high;
	const char *(*choice)(int value); /* NULL past the last */
} wete_option;

/* A call's option after this one, or its first for NULL; NULL past its last. */
extern const wete_option *wete_next_option(wete_call call,
										   const wete_option *option);

extern wete_options wete_default_options(wete_call call);

static inline bool
wete_needs_pretrained(int mode)
{
	return mode >= WETE_VECTORS_BLEND && mode <= WETE_VECTORS_FINETUNE;
}

static inline bool
wete_takes_categories(const wete_options *options)
{
	return options->learn_classes || options->categories.names.count > 0;
}

/* Resolve a topic model's tokeniser and word_vectors, and refuse conflicts. */
extern void wete_check_options(wete_options *options);

extern void wete_check_seed_lists(const wete_options *options, size_t topics);

#endif
