/*
 * describe.c
 *		The order in which a new model's topics are measured.
 */
#include "describe/describe.h"
#include "model/coherence.h"

static void
measure_coherence(wete_heap *heap, wete_model *model, const wete_corpus *corpus)
{
	wete_ranker ranker = wete_ranker_create(heap, model, WETE_COHERENCE_WORDS,
											model->shape.relevance);
	wete_top_index index =
		wete_index_top_words(heap, &ranker, WETE_COHERENCE_WORDS);
	wete_coherence counts =
		wete_coherence_create(heap, index.n_topics, index.top);

	for (size_t d = 0; d < corpus->counts.n_rows; d++)
		wete_coherence_add(&counts, &index, wete_row(&corpus->counts, d));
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

	assert(model->cache.all_ready);
	if (cohesion > 0)
		wete_lift_words(job, model, corpus, cohesion);
	measure_coherence(job->heap, model, corpus);
	model->component_share = wete_measure_shares(job, model, corpus, tags);
	model->tags = tags;
	wete_calibrate_fit(job->heap, model, corpus, tags, closeness);
	wete_group_components(job->heap, model);
	if (corpus->wording.tokens != NULL)
		wete_find_key_phrases(job, model, corpus, tags);
}
