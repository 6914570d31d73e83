/*
 * run.c
 *		The memory, threads and messages of one training.
 */
#include "pg/wete.h"

#include "model/topics.h"
#include "pg/run.h"
#include "pg/vector_table.h"

void
wete_begin_run(wete_run *run, wete_sampling *state)
{
	MemoryContext context = AllocSetContextCreate(
		CurrentMemoryContext, "wete training", ALLOCSET_DEFAULT_SIZES);

	run->caller = MemoryContextSwitchTo(context);
	run->heap = (wete_heap){context, wete_memory_budget(), state->heap.used};
	run->job =
		(wete_job){&run->heap, NULL, wete_choose_kernels(wete_simd_level)};
	run->training = (wete_training){
		.job = &run->job, .options = &state->options, .topics = state->topics};
	wete_begin_progress(context);
	wete_progress(WETE_PHASE_VOCABULARY, 0, 1);
}

void
wete_use_corpus(wete_run *run, wete_sampling *state, const wete_corpus *corpus)
{
	if (wete_sample_is_partial(state->sample))
		wete_notice_sample(corpus->rows_used, corpus->rows_seen,
						   "max_documents");
	MemoryContextDelete(state->heap.region);
	state->sample = NULL;
	run->heap.used -= state->heap.used;
	run->training.corpus = corpus;
	run->job.pool = wete_pool_start(&run->heap, wete_thread_budget());
}

static wete_seeds *
find_seeds(wete_heap *heap, const wete_word_lists *lists,
		   const wete_vocabulary *vocabulary)
{
	wete_seeds *seeds = WETE_NEW(heap, wete_seeds, 1);
	StringInfoData missing;

	*seeds = (wete_seeds){0, WETE_NEW(heap, uint32_t, lists->words.count),
						  WETE_NEW(heap, uint32_t, lists->words.count)};
	initStringInfo(&missing);
	for (size_t i = 0; i < lists->words.count; i++)
	{
		wete_string word = wete_string_at(&lists->words, i);

		CHECK_FOR_INTERRUPTS();
		seeds->terms[seeds->n] = wete_find_term(heap, vocabulary, word);
		if (seeds->terms[seeds->n] != WETE_NONE)
			seeds->topics[seeds->n++] = lists->list_of[i];
		else
			appendStringInfo(&missing, "%s\"%s\"", missing.len ? ", " : "",
							 wete_from_utf8(word));
	}
	if (missing.len > 0)
		ereport(WARNING, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						  errmsg("seed words are not in the vocabulary: %s",
								 missing.data),
						  errhint("They were left out. Choose among those that "
								  "wete_vocabulary() lists.")));
	return seeds;
}

void
wete_prepare_run(wete_run *run, wete_sampling *state)
{
	const wete_options *options = &state->options;
	wete_training *training = &run->training;
	const wete_corpus *corpus =
		wete_build_corpus(&run->heap, state->sample, &options->text,
						  options->cutoffs, training->topics);

	wete_use_corpus(run, state, corpus);
	training->seeds =
		find_seeds(&run->heap, &options->seed_words, &corpus->vocabulary);
	if (options->vectors != NULL)
		training->pretrained = wete_read_vector_table(
			&run->heap, options->vectors, &corpus->vocabulary);
}

bytea *
wete_end_run(wete_run *run, const wete_model *model)
{
	bytea *stored = NULL;

	MemoryContextSwitchTo(run->caller);
	if (model != NULL)
	{
		size_t size = wete_archive_write(&wete_model_format, model, NULL);

		wete_check_model_size(size);
		wete_expect_memory(&run->heap, size);
		stored = wete_store(&wete_model_format, model);
	}
	MemoryContextDelete(run->heap.region);
	return stored;
}
