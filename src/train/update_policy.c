/*
 * update_policy.c
 *		Which words an update learns, and for how long it trains.
 *
 * Every night brings new ids and misspellings, so a vocabulary that only grew
 * would grow for ever.  Past the max_words of the first training, it grows by a
 * twentieth at a time, up to twice that number.  From then on, new words take
 * the places of the rarest ones that earlier updates added.
 */
#include "base/limits.h"
#include "base/sort.h"
#include "model/edit.h"
#include "train/update.h"

/* The length of an update, unless the options give one. */
#define MIN_STEPS 40
#define EPOCHS 2

void
wete_update_defaults(wete_options *options, const wete_model *old)
{
	options->text.language = old->vocabulary.glossary.language;
	options->text.tokeniser = old->editions.tokeniser;
	options->hidden = old->shape.hidden;
	options->dimensions = old->shape.dimensions;
	options->batch = wete_default_options(WETE_CALL_UPDATE).batch;
	options->steps = options->epochs = 0;
	options->cutoffs.min_df = WETE_MAX(options->cutoffs.min_df, 1);

	/*
	 * A max_words given to the update is a plain bound, and replaces all this.
	 */
	options->first_max_words = options->cutoffs.max_words;
	options->cutoffs.max_words = 0;
}

/*
 * Mark up to so many words to drop, the rarest and then the oldest first.  The
 * first training's words stay, and so does any word of the new rows.
 */
static bool *
words_to_drop(wete_heap *heap, const wete_model *old, const wete_corpus *corpus,
			  size_t first, size_t wanted)
{
	size_t n = old->shape.n_words;
	bool *dropped = WETE_NEW0(heap, bool, n);
	bool *lifted = WETE_NEW0(heap, bool, n);
	wete_keyed *idle = WETE_NEW(heap, wete_keyed, n);
	size_t n_idle = 0;

	for (size_t i = 0; i < old->shape.n_components * old->shape.n_lifted; i++)
		lifted[old->lifts[i].id] = true;
	for (size_t v = first; v < n; v++)
		if (corpus->vocabulary.rows[v] == 0 && !lifted[v])
			idle[n_idle++] = (wete_keyed){old->vocabulary.rows[v], v};
	wete_sort(heap, idle, n_idle);
	for (size_t i = 0; i < WETE_MIN(wanted, n_idle); i++)
		dropped[idle[i].index] = true;
	wete_free(heap, idle);
	wete_free(heap, lifted);
	return dropped;
}

static wete_corpus *
grow_within_ceiling(const wete_job *job, const wete_sample *sample,
					wete_model *old, const wete_options *options)
{
	int64_t words = old->shape.n_words;
	int64_t first = options->first_max_words;

	/* A model that is larger already keeps its size. */
	int64_t ceiling = WETE_MAX(WETE_MIN(2 * first, WETE_MAX_WORDS), words);
	wete_cutoffs cutoffs = options->cutoffs;
	wete_corpus *corpus;
	int64_t excess;

	cutoffs.max_words = WETE_MAX(first, words + words / 20);
	corpus = wete_grow_corpus(job->heap, job->pool, sample, &old->vocabulary,
							  &options->text, cutoffs);
	excess = (int64_t) corpus->counts.n_columns - ceiling;
	if (excess <= 0)
		return corpus;

	wete_free_counts(job->heap, corpus);
	*old = wete_without_words(
		job->heap, old,
		words_to_drop(job->heap, old, corpus, (size_t) first, (size_t) excess));
	wete_model_prepare(job->heap, old, job->kernels);
	cutoffs.max_words = ceiling;
	return wete_grow_corpus(job->heap, job->pool, sample, &old->vocabulary,
							&options->text, cutoffs);
}

wete_corpus *
wete_update_corpus(const wete_job *job, const wete_sample *sample,
				   wete_model *old, wete_options *options)
{
	wete_corpus *corpus =
		options->cutoffs.max_words == 0
			? grow_within_ceiling(job, sample, old, options)
			: wete_grow_corpus(job->heap, job->pool, sample, &old->vocabulary,
							   &options->text, options->cutoffs);

	if (corpus->n_documents == 0)
		return corpus;
	if (options->steps == 0 && options->epochs == 0)
		options->steps =
			WETE_MAX(MIN_STEPS,
					 EPOCHS * (int64_t) corpus->counts.n_rows / options->batch);
	wete_resolve_options(options, corpus, old->shape.n_components);

	/* The stored weights decide this, whatever the stored options say. */
	options->hidden = old->shape.hidden;
	return corpus;
}
