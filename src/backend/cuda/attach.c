/*
 * attach.c
 *		Loading wete_cuda.so, and getting the card ready for a job.
 *
 * The library is opened on first use and not linked: most servers lack CUDA,
 * and a CUDA context does not survive the fork that makes a backend.
 */
#include <dlfcn.h>

#include "base/blas.h"
#include "base/limits.h"
#include "backend/cuda/link.h"

/* For graphs, cuBLAS's code, and the rounding up of each allocation. */
#define SPARE_MEMORY ((size_t) 192 << 20)

static const wete_cuda_table *loaded;
static bool checked;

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

/*
 * About the most device memory that a training takes: the larger of what the
 * steps need and what the SVD, the search and k-means do.
 */
static size_t
estimate_memory(const wete_link *link, const wete_problem *problem)
{
	const wete_matrix *counts = &problem->counts;

	/* The SVD samples a few more dimensions than it keeps. */
	size_t width = wete_padded(problem->dimensions) + WETE_LANES;
	size_t svd_width = WETE_MIN(width, WETE_MAX_CORPUS_DIMENSIONS + WETE_LANES);
	size_t entries = wete_entries(counts);
	size_t rows =
		counts->n_rows + 2 * (counts->n_columns + wete_padded(problem->topics));

	/* Those of a product's parts, or a second copy of the documents' points. */
	size_t more_rows = WETE_MAX(counts->n_rows, counts->n_columns) +
					   entries / WETE_CUDA_LONGEST_ROW;

	/* A matrix and its transpose, beside the corpus's pattern. */
	size_t start =
		entries * (3 * sizeof(uint32_t) + 2 * sizeof(float)) +
		(rows + more_rows) * (width * sizeof(float) + 3 * sizeof(size_t)) +
		WETE_CUDA_GRAM_PARTS * svd_width * svd_width * sizeof(double) +
		WETE_CUDA_SCRATCH;
	size_t steps = wete_cuda_step_memory(link, problem);

	return WETE_MAX(start, steps);
}

static void
check_memory(wete_link *link, const wete_problem *problem)
{
	size_t needed = estimate_memory(link, problem) + SPARE_MEMORY;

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
				 const wete_problem *problem, wete_cuda_card *card)
{
	wete_link *link = wete_cuda_new_link(job);

	if (problem != NULL)
		link->corpus = problem->counts;
	if (loaded == NULL)
		load(link, library);
	if (loaded != NULL)
	{
		sigset_t signals;

		/*
		 * Loading OpenBLAS calls setenv(), so it comes before CUDA's threads.
		 */
		wete_blas_load(job->pool);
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
	if (link->status == WETE_CUDA_OK && problem != NULL)
		check_memory(link, problem);

	/* Free the card now: the job may go on for a long time on the CPU. */
	if (link->status != WETE_CUDA_OK)
		wete_cuda_close(link);
	*card = link->card;
	return link->status;
}

const wete_backend wete_cuda_backend = {"cuda", &wete_cuda_stepper,
										&wete_cuda_algebra};
