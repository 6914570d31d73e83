/*
 * cuda.c
 *		Loading wete_cuda.so, and a job's hold on the card.
 *
 * The library is opened on first use and not linked: most servers lack CUDA,
 * and a CUDA context does not survive the fork that makes a backend.
 */
#include <dlfcn.h>
#include <time.h>

#include "base/limits.h"
#include "train/cuda_link.h"

/* Bytes copied between checks for interrupts. */
#define COPY_GRAIN ((size_t) 64 << 20)

/* Most waits are shorter than any sleep, so poll this often before sleeping. */
#define EAGER_POLLS 200
#define SLEEP_NANOSECONDS 100000

/* For graphs, cuBLAS's code, and the rounding up of each allocation. */
#define SPARE_MEMORY ((size_t) 192 << 20)

static const wete_cuda_table *loaded;
static bool checked;

/* Of the jobs that hold the card, the newest first. */
static wete_link *links;

static void
load(wete_link *link, const char *path)
{
	const wete_cuda_table *table = NULL;
	sigset_t signals;
	void *library;

	wete_block_signals(&signals);
	library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
	wete_restore_signals(&signals);
	if (library != NULL)
		table = dlsym(library, WETE_CUDA_SYMBOL);

	if (table == NULL)
	{
		link->status = WETE_CUDA_ABSENT;
		wete_format(link->card.trouble,
					"The CUDA library could not be loaded: %s.", dlerror());
	}
	else if (table->version != WETE_CUDA_VERSION ||
			 table->problem_size != sizeof(wete_problem))
	{
		link->status = WETE_CUDA_FAILED;
		wete_format(link->card.trouble,
					"The CUDA library is from another version of wete.");
	}
	else
		loaded = table;

	if (loaded == NULL && library != NULL)
		dlclose(library);
}

static void
close_gpu(wete_link *link)
{
	sigset_t signals;

	if (link->gpu == NULL)
		return;
	wete_block_signals(&signals);
	link->table->close(link->gpu);
	wete_restore_signals(&signals);
	link->gpu = NULL;
}

static void
detach(void *arg)
{
	wete_link *link = arg;
	wete_link **at = &links;

	close_gpu(link);
	while (*at != link)
		at = &(*at)->next;
	*at = link->next;
}

static void
check_memory(wete_link *link, const wete_training *training)
{
	size_t needed = wete_cuda_memory(training) + SPARE_MEMORY;

	if (needed <= link->card.free_memory)
		return;
	link->status = WETE_CUDA_NO_MEMORY;
	wete_format(link->card.trouble,
				"The training needs about %zu MB of GPU memory, and %zu MB are "
				"free.",
				(needed >> 20) + 1, link->card.free_memory >> 20);
}

wete_cuda_status
wete_cuda_attach(const wete_job *job, const char *library,
				 const wete_training *training, wete_cuda_card *card)
{
	wete_link *link = WETE_NEW0(job->heap, wete_link, 1);

	wete_host_defer(job->heap->region, detach, link);
	link->job = job;
	link->next = links;
	links = link;

	if (loaded == NULL)
		load(link, library);
	if (loaded != NULL)
	{
		sigset_t signals;

		link->table = loaded;
		wete_block_signals(&signals);
		link->status = loaded->open(&link->gpu, &link->card);
		wete_restore_signals(&signals);
	}
	if (link->status == WETE_CUDA_OK && !checked)
	{
		wete_cuda_check(link);
		checked = link->status == WETE_CUDA_OK;
	}
	if (link->status == WETE_CUDA_OK && training != NULL)
		check_memory(link, training);

	/* The job may go on for long without the card. */
	if (link->status != WETE_CUDA_OK)
		close_gpu(link);
	*card = link->card;
	return link->status;
}

/* The larger of two phases.  The first bounds both the SVD and k-means. */
size_t
wete_cuda_memory(const wete_training *training)
{
	const wete_options *options = training->options;
	const wete_matrix *counts = &training->corpus->counts;
	wete_problem problem = {
		.counts = *counts,
		.topics = training->topics,
		.dimensions = wete_most_dimensions(options, training->pretrained),
		.hidden = (size_t) options->hidden,
		.batch = (uint32_t) options->batch,
		.word_rate = (float) wete_recipe_for(options).word_rate};

	/* The SVD samples a few more dimensions than it keeps. */
	size_t width = wete_padded(problem.dimensions) + WETE_LANES;
	size_t svd_width = WETE_MIN(width, WETE_MAX_CORPUS_DIMENSIONS + WETE_LANES);
	size_t rows =
		counts->n_rows + 2 * (counts->n_columns + wete_padded(problem.topics));
	size_t start =
		2 * wete_entries(counts) * (sizeof(uint32_t) + sizeof(float)) +
		rows * (width * sizeof(float) + 2 * sizeof(size_t)) +
		WETE_CUDA_GRAM_PARTS * svd_width * svd_width * sizeof(double) +
		WETE_CUDA_SCRATCH;
	size_t steps =
		wete_cuda_step_memory(wete_cuda_link(training->job), &problem);

	return WETE_MAX(start, steps);
}

wete_link *
wete_cuda_link(const wete_job *job)
{
	for (wete_link *link = links; link != NULL; link = link->next)
		if (link->job == job && link->gpu != NULL)
			return link;
	wete_raise(WETE_SYSTEM, "training has no hold on the GPU", NULL,
			   "Set \"wete.device\" to \"cpu\".");
}

void
wete_cuda_require(const wete_link *link)
{
	if (link->status == WETE_CUDA_NO_MEMORY)
		wete_raise(WETE_NO_MEMORY, "out of memory on the GPU",
				   link->card.trouble,
				   "Free memory on the GPU, or set \"wete.device\" to "
				   "\"cpu\".");
	if (link->status != WETE_CUDA_OK)
		wete_raise(WETE_SYSTEM, "training failed on the GPU",
				   link->card.trouble,
				   "Try again in a new connection, or set \"wete.device\" to "
				   "\"cpu\".");
}

/* CUDA's own ways to wait would not notice an interrupt. */
void
wete_cuda_wait(wete_link *link)
{
	bool busy = true;

	for (size_t polls = 0; busy && link->status == WETE_CUDA_OK; polls++)
	{
		wete_check_interrupts();
		if (polls >= EAGER_POLLS)
			nanosleep(&(struct timespec){.tv_nsec = SLEEP_NANOSECONDS}, NULL);
		WETE_CUDA_CALL(link, poll, &busy);
	}
}

void *
wete_cuda_put(wete_link *link, const void *host, size_t bytes)
{
	void *array;

	WETE_CUDA_CALL(link, allocate, bytes, &array);
	for (size_t at = 0; host != NULL && array != NULL && at < bytes;
		 at += COPY_GRAIN)
	{
		wete_check_interrupts();
		WETE_CUDA_CALL(link, upload, (char *) array + at,
					   (const char *) host + at,
					   WETE_MIN(COPY_GRAIN, bytes - at));
	}
	return array;
}

void
wete_cuda_get(wete_link *link, void *host, const void *array, size_t bytes)
{
	for (size_t at = 0; at < bytes && link->status == WETE_CUDA_OK;
		 at += COPY_GRAIN)
	{
		wete_cuda_wait(link);
		WETE_CUDA_CALL(link, download, (char *) host + at,
					   (const char *) array + at,
					   WETE_MIN(COPY_GRAIN, bytes - at));
	}
}

void
wete_cuda_drop(wete_link *link, const void *array)
{
	wete_cuda_wait(link);
	WETE_CUDA_CALL(link, release, array);
}

wete_matrix
wete_cuda_put_matrix(wete_link *link, const wete_matrix *matrix)
{
	size_t entries = wete_entries(matrix);
	wete_matrix copy = *matrix;

	copy.start = wete_cuda_put(link, matrix->start,
							   (matrix->n_rows + 1) * sizeof(size_t));
	copy.column =
		wete_cuda_put(link, matrix->column, entries * sizeof(uint32_t));
	copy.value = wete_cuda_put(link, matrix->value, entries * sizeof(float));
	return copy;
}

void
wete_cuda_drop_matrix(wete_link *link, wete_matrix matrix)
{
	wete_cuda_drop(link, matrix.start);
	wete_cuda_drop(link, matrix.column);
	wete_cuda_drop(link, matrix.value);
}

const wete_backend wete_cuda_backend = {"cuda", &wete_cuda_stepper,
										&wete_cuda_algebra};
