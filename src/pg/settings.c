/*
 * settings.c
 *		The module's entry point and its settings.
 */
#include "pg/wete.h"

#include "utils/guc.h"

#include "base/limits.h"
#include "pg/device.h"

PG_MODULE_MAGIC;

/* Sizes are in kilobytes, and a cap of zero is none. */
static int wete_threads = 0;
static int wete_max_threads = 0;
static int wete_memory_limit = 2 * 1024 * 1024;
static int wete_max_memory = 0;
static int wete_cache_size = 256 * 1024;
int wete_simd_level = WETE_SIMD_AVX512;

static const struct config_enum_entry simd_levels[] = {
	{"auto", WETE_SIMD_AVX512, false},
	{"avx2", WETE_SIMD_AVX2, false},
	{"portable", WETE_SIMD_PORTABLE, false},
	{NULL, 0, false}};

static int
capped(int value, int cap)
{
	return cap > 0 ? Min(value, cap) : value;
}

int
wete_thread_budget(void)
{
	return capped(wete_threads ? wete_threads : wete_default_threads(),
				  wete_max_threads);
}

size_t
wete_memory_budget(void)
{
	return (size_t) capped(wete_memory_limit, wete_max_memory) * 1024;
}

size_t
wete_cache_budget(void)
{
	return (size_t) capped(wete_cache_size, wete_max_memory) * 1024;
}

PGDLLEXPORT void _PG_init(void);

void
_PG_init(void)
{
	DefineCustomIntVariable(
		"wete.threads", "Sets the number of threads of one training.",
		"Zero uses the usable cores, at most 8.", &wete_threads, wete_threads,
		0, WETE_MAX_THREADS, PGC_USERSET, 0, NULL, NULL, NULL);
	DefineCustomIntVariable(
		"wete.memory_limit", "Sets the most memory that one training may use.",
		NULL, &wete_memory_limit, wete_memory_limit, 1024, MAX_KILOBYTES,
		PGC_USERSET, GUC_UNIT_KB, NULL, NULL, NULL);
	DefineCustomIntVariable("wete.max_threads", "Caps wete.threads.",
							"Zero sets no cap.", &wete_max_threads, 0, 0,
							WETE_MAX_THREADS, PGC_SUSET, 0, NULL, NULL, NULL);
	DefineCustomIntVariable(
		"wete.max_memory", "Caps wete.memory_limit and wete.cache_size.",
		"Zero sets no cap.", &wete_max_memory, 0, 0, MAX_KILOBYTES, PGC_SUSET,
		GUC_UNIT_KB, NULL, NULL, NULL);
	DefineCustomIntVariable("wete.cache_size",
							"Sets the memory in which a backend keeps models.",
							"The model used last is kept whatever its size.",
							&wete_cache_size, wete_cache_size, 0, MAX_KILOBYTES,
							PGC_USERSET, GUC_UNIT_KB, NULL, NULL, NULL);
	DefineCustomEnumVariable(
		"wete.simd",
		"Sets the widest vector instructions that wete's kernels use.", NULL,
		&wete_simd_level, wete_simd_level, simd_levels, PGC_USERSET, 0, NULL,
		NULL, NULL);
	wete_define_device_settings();

#if PG_VERSION_NUM >= 150000
	MarkGUCPrefixReserved("wete");
#else
	EmitWarningsOnPlaceholders("wete");
#endif
}
