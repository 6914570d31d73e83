/*
 * settings.c
 *		wete's settings, and the budgets that follow from them.
 */
#include "pg/wete.h"

#include <float.h>
#include <limits.h>

#include "utils/guc.h"

#include "base/limits.h"
#include "pg/runtime/cap.h"
#include "pg/runtime/settings.h"

int wete_device = WETE_DEVICE_AUTO;
double wete_gpu_above_work = 10;

/* Sizes are in kilobytes. */
static int threads = 0;
static int memory_limit = 2 * 1024 * 1024;
static int cache_size = 256 * 1024;
static int simd_level = WETE_SIMD_AVX512;
static wete_cap max_threads;
static wete_cap max_memory;
static bool is_cap_waived = false;

static const struct config_enum_entry simd_levels[] = {
	{"auto", WETE_SIMD_AVX512, false},
	{"avx2", WETE_SIMD_AVX2, false},
	{"portable", WETE_SIMD_PORTABLE, false},
	{NULL, 0, false}};

static const struct config_enum_entry device_choices[] = {
	{"auto", WETE_DEVICE_AUTO, false},
	{"cpu", WETE_DEVICE_CPU, false},
	{"cuda", WETE_DEVICE_CUDA, false},
	{NULL, 0, false}};

void
wete_define_settings(void)
{
	DefineCustomIntVariable(
		"wete.threads", "Sets the number of threads of one training.",
		"Zero uses the usable cores, at most 8.", &threads, threads, 0,
		WETE_MAX_THREADS, PGC_USERSET, 0, NULL, NULL, NULL);
	DefineCustomIntVariable(
		"wete.memory_limit", "Sets the most memory that one training may use.",
		NULL, &memory_limit, memory_limit, 1024, MAX_KILOBYTES, PGC_USERSET,
		GUC_UNIT_KB, NULL, NULL, NULL);
	DefineCustomIntVariable("wete.cache_size",
							"Sets the memory in which a backend keeps models.",
							"The model used last is kept whatever its size.",
							&cache_size, cache_size, 0, MAX_KILOBYTES,
							PGC_USERSET, GUC_UNIT_KB, NULL, NULL, NULL);
	wete_define_cap(&max_threads, "wete.max_threads", "Caps wete.threads.",
					WETE_MAX_THREADS, 0);
	wete_define_cap(
		&max_memory, "wete.max_memory",
		"Caps the memory of each training, each other call, and the cache.",
		MAX_KILOBYTES, GUC_UNIT_KB);
	DefineCustomEnumVariable(
		"wete.simd",
		"Sets the widest vector instructions that wete's kernels use.", NULL,
		&simd_level, simd_level, simd_levels, PGC_USERSET, 0, NULL, NULL, NULL);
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

#if PG_VERSION_NUM >= 150000
	MarkGUCPrefixReserved("wete");
#else
	EmitWarningsOnPlaceholders("wete");
#endif
}

const wete_kernels *
wete_session_kernels(void)
{
	return wete_choose_kernels(simd_level);
}

int
wete_thread_budget(void)
{
	return wete_capped(threads ? threads : wete_default_threads(),
					   &max_threads);
}

/* Nothing fits in a cap that was lost, so say why instead of trying. */
static const wete_cap *
memory_cap(void)
{
	if (max_memory.lost && !is_cap_waived)
		ereport(
			ERROR,
			(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
			 errmsg("permission denied to set parameter \"wete.max_memory\""),
			 errdetail("This connection set it before wete was loaded, which "
					   "hid the administrator's value."),
			 errhint("Connect again without that setting. "
					 "\"wete.memory_limit\" is open to every role.")));
	return &max_memory;
}

size_t
wete_cache_budget(void)
{
	return (size_t) wete_capped(cache_size, memory_cap()) * 1024;
}

wete_heap
wete_training_heap(MemoryContext context)
{
	return (wete_heap){
		.region = context,
		.limit = (size_t) wete_capped(memory_limit, memory_cap()) * 1024};
}

void
wete_waive_memory_cap(bool is_waived)
{
	is_cap_waived = is_waived;
}

wete_heap
wete_capped_heap(MemoryContext context)
{
	return (wete_heap){
		.region = context,
		.limit = is_cap_waived ? 0 : (size_t) memory_cap()->value * 1024,
		.advice = "Use a smaller model or text, or ask an "
				  "administrator to raise \"wete.max_memory\"."};
}
