/*
 * device.c
 *		Choosing where a training runs.
 */
#include "pg/wete.h"

#include <float.h>

#include "utils/guc.h"

#include "pg/device.h"
#include "train/cuda.h"

typedef enum device_choice
{
	DEVICE_AUTO,
	DEVICE_CPU,
	DEVICE_CUDA
} device_choice;

static const struct config_enum_entry device_choices[] = {
	{"auto", DEVICE_AUTO, false},
	{"cpu", DEVICE_CPU, false},
	{"cuda", DEVICE_CUDA, false},
	{NULL, 0, false}};

static int wete_device = DEVICE_AUTO;
static double wete_gpu_above_work = 200;

void
wete_define_device_settings(void)
{
	DefineCustomEnumVariable(
		"wete.device", "Sets the device on which models are trained.",
		"\"auto\" takes a usable GPU for work above wete.gpu_above_work.",
		&wete_device, wete_device, device_choices, PGC_USERSET, 0, NULL, NULL,
		NULL);
	DefineCustomRealVariable(
		"wete.gpu_above_work",
		"Sets the work above which a training takes the GPU by itself.",
		"Work is counted in billions of multiplications.", &wete_gpu_above_work,
		wete_gpu_above_work, 0, DBL_MAX, PGC_USERSET, 0, NULL, NULL, NULL);
}

/* The multiplications in a training's steps, in billions. */
static double
estimate_work(const wete_training *training)
{
	const wete_options *options = training->options;
	const wete_matrix *counts = &training->corpus->counts;
	wete_recipe recipe = wete_recipe_for(options);
	double topics = (double) wete_padded(training->topics);
	double hidden = (double) options->hidden;
	double length = (double) wete_entries(counts) / (double) counts->n_rows;
	double document = length * (3 * hidden + 8 * topics) + 6 * hidden * topics;
	double vectors =
		(recipe.word_rate > 0 ? 3 : 2) * topics * (double) counts->n_columns *
		(double) wete_most_dimensions(options, training->pretrained);
	double step =
		(double) options->batch * document + vectors / recipe.vector_every;

	return (double) options->steps * step / 1e9;
}

static wete_cuda_status
attach(const wete_job *job, const wete_training *training, wete_cuda_card *card)
{
	return wete_cuda_attach(job, psprintf("%s/wete_cuda.so", pkglib_path),
							training, card);
}

const wete_backend *
wete_choose_backend(const wete_training *training)
{
	wete_cuda_status status;
	wete_cuda_card card;

	if (wete_device == DEVICE_CPU ||
		(wete_device == DEVICE_AUTO &&
		 estimate_work(training) <= wete_gpu_above_work))
		return &wete_cpu_backend;

	status = attach(training->job, training, &card);
	if (status == WETE_CUDA_OK)
		return &wete_cuda_backend;

	if (wete_device == DEVICE_CUDA)
		ereport(ERROR,
				(errcode(status == WETE_CUDA_NO_MEMORY
							 ? ERRCODE_OUT_OF_MEMORY
							 : ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				 errmsg("cannot train on the GPU"),
				 errdetail("%s", card.trouble),
				 errhint("Set \"wete.device\" to \"auto\" or \"cpu\".")));
	ereport(
		status == WETE_CUDA_ABSENT ? DEBUG1 : NOTICE,
		(errmsg("training on the CPU because the GPU cannot be used"),
		 errdetail("%s", card.trouble),
		 errhint("Set \"wete.device\" to \"cpu\" to leave the GPU alone.")));
	return &wete_cpu_backend;
}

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

	wete_add_row(fcinfo, values, nulls);
}

WETE_FUNCTION(wete_sql_devices)
{
	MemoryContext work = AllocSetContextCreate(
		CurrentMemoryContext, "wete devices", ALLOCSET_DEFAULT_SIZES);
	wete_heap heap = {.region = work};
	wete_job job = {&heap, wete_pool_start(&heap, 1),
					wete_choose_kernels(wete_simd_level)};
	int threads = wete_thread_budget();
	wete_cuda_card card;

	(void) attach(&job, NULL, &card);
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
