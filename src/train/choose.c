/*
 * choose.c
 *		Trying several numbers of topics on one corpus.
 */
#include "train/choose.h"

/* The judging is on a tenth of the documents, up to this many. */
#define MAX_HELD_OUT 5000

/* Documents lie in the order of their hashes, so the last are a fair sample. */
static wete_corpus
training_part(const wete_corpus *whole, size_t topics)
{
	wete_corpus part = *whole;
	size_t held = WETE_MIN(whole->n_documents / 10, MAX_HELD_OUT);

	assert(topics <= whole->n_documents);
	for (held = WETE_MIN(held, whole->n_documents - topics); held > 0;)
		if (whole->copies[--part.counts.n_rows] > 0)
		{
			part.n_documents--;
			held--;
		}
	return part;
}

/*
 * Train on the training's corpus, and score on the rest of the whole; or on all
 * of it, if none could be spared.  Coherence needs every document it can get.
 */
static wete_scores
try_candidate(wete_training training, wete_backend_chooser choose_backend,
			  const wete_corpus *whole)
{
	wete_heap heap = wete_begin_heap(training.job->heap);
	wete_job job = {&heap, training.job->pool, training.job->kernels};
	size_t trained = training.corpus->counts.n_rows;
	wete_scorer scorer;
	wete_judge *judge;
	wete_tally *tally;
	wete_scores scores;

	training.job = &job;
	training.backend = choose_backend(&training);
	scorer = wete_scorer_create(&heap, wete_train(&training));
	judge = wete_judge_create(&heap, &heap, &scorer);
	tally = wete_tally_create(&heap, judge->scores, judge->index.n_topics,
							  judge->index.top);
	for (size_t d = 0; d < whole->counts.n_rows; d++)
	{
		wete_sparse counts = wete_row(&whole->counts, d);

		if (d >= trained || trained == whole->counts.n_rows)
			wete_evaluate(judge, tally, counts);
		else
			wete_coherence_add(&tally->coherence, &judge->index, counts);
	}
	scores = wete_tally_scores(tally);
	wete_end_heap(&heap);
	return scores;
}

size_t
wete_choose_topics(wete_training training, wete_options *options,
				   wete_backend_chooser choose_backend,
				   wete_candidate *candidates, size_t n)
{
	const wete_corpus *whole = training.corpus;
	wete_corpus part = training_part(whole, training.topics);
	wete_word_table words;
	size_t best = 0;

	assert(options == training.options);
	training.corpus = &part;
	training.encoder = NULL; /* no title of these models is read */
	wete_resolve_options(options, &part, training.topics);

	/* Refuse the largest candidate now, if it is too large. */
	(void) wete_pose_problem(&training);
	words = wete_word_vectors(training.job, wete_cpu_backend.algebra, &part,
							  options, training.pretrained);
	training.words = &words;
	for (size_t i = 0; i < n; i++)
	{
		training.topics = candidates[i].topics;
		candidates[i].scores = try_candidate(training, choose_backend, whole);
		if (candidates[i].scores.merit > candidates[best].scores.merit)
			best = i;
	}
	return best;
}
