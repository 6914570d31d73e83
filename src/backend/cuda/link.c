/*
 * link.c
 *		A job's hold on the card, and the copies between it and the host.
 */
#include <time.h>

#include "backend/cuda/link.h"

/* Bytes copied between checks for interrupts. */
#define COPY_GRAIN ((size_t) 64 << 20)

/* Most waits are shorter than any sleep, so poll this often before sleeping. */
#define EAGER_POLLS 200
#define SLEEP_NANOSECONDS 100000

/* The links of the jobs that hold the card, the newest first. */
static wete_link *links;

void
wete_cuda_close(wete_link *link)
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

	wete_cuda_close(link);
	while (*at != link)
		at = &(*at)->next;
	*at = link->next;
}

wete_link *
wete_cuda_new_link(const wete_job *job)
{
	wete_link *link = WETE_NEW0(job->heap, wete_link, 1);

	wete_host_defer(job->heap->region, detach, link);
	link->job = job;
	link->next = links;
	links = link;
	return link;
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
