/*
 * describe.c
 *		The order in which a new model's topics are measured.
 */
#include "describe/describe.h"

static void
measure_coherence(const wete_job *job, wete_model *model,
				  const wete_corpus *corpus, wete_best *leaders)
{
	wete_heap *heap = job->heap;
	wete_top_index index =
		wete_index_words(heap, model, leaders, WETE_COHERENCE_WORDS);
	wete_coherence counts =
		wete_count_pairs(job, &index, &corpus->counts, corpus->counts.n_rows);

	model->coherence = WETE_NEW(heap, float, index.n_topics);
	for (size_t k = 0; k < index.n_topics; k++)
		model->coherence[k] = wete_topic_coherence(&counts, k);
}

void
wete_describe_topics(const wete_job *job, wete_model *model,
					 const wete_corpus *corpus, float cohesion,
					 const float *closeness)
{
	wete_tagging *tags = WETE_NEW(job->heap, wete_tagging, 1);
	wete_ranker ranker = wete_ranker_create(
		job->heap, model, WETE_LEADING_WORDS, model->shape.relevance);
	wete_top_index leaders =
		wete_index_top_words(job->heap, &ranker, WETE_LEADING_WORDS);

	if (cohesion > 0)
		wete_lift_words(job, model, corpus, cohesion, &leaders);
	measure_coherence(job, model, corpus, leaders.words);
	model->component_share = wete_measure_shares(job, model, corpus, tags);
	model->tags = tags;
	wete_calibrate_fit(job, model, corpus, tags, closeness);
	wete_group_components(job->heap, model);
	if (corpus->wording.tokens != NULL)
		wete_find_key_phrases(job, model, corpus, tags, leaders.words);
}
