/*
 * devices.c
 *		wete_devices(): where a training could run.
 */
#include "pg/wete.h"

#include "pg/runtime/device.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"

/* An empty description or reason, and a memory of zero, are null. */
static void
add_device(FunctionCallInfo fcinfo, const wete_backend *backend,
		   const char *description, size_t memory, const char *reason)
{
	Datum values[] = {
		CStringGetTextDatum(backend->name), BoolGetDatum(reason[0] == '\0'),
		CStringGetTextDatum(description), Int64GetDatum((int64) memory),
		CStringGetTextDatum(reason)};
	bool nulls[] = {false, false, description[0] == '\0', memory == 0,
					reason[0] == '\0'};

	wete_add_row_and_free(fcinfo, values, nulls);
}

WETE_FUNCTION(wete_sql_devices)
{
	MemoryContext work = AllocSetContextCreate(
		CurrentMemoryContext, "wete devices", ALLOCSET_DEFAULT_SIZES);
	wete_heap heap = {.region = work};
	wete_job job = {&heap, wete_pool_start(&heap, 1), wete_session_kernels()};
	int threads = wete_thread_budget();
	wete_cuda_card card;

	(void) wete_attach_card(&job, NULL, &card);
	MemoryContextDelete(work);

	wete_begin_rows(fcinfo);
	add_device(fcinfo, &wete_cpu_backend,
			   psprintf("%s, %d %s", job.kernels->name, threads,
						threads == 1 ? "thread" : "threads"),
			   0, "");
	add_device(fcinfo, &wete_cuda_backend, card.name, card.memory,
			   card.trouble);
	PG_RETURN_VOID();
}
