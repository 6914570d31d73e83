/*
 * host.c
 *		PostgreSQL as the core's host: see base/host.h.
 *
 * A region is a memory context.
 */
#include "pg/wete.h"

#include "storage/fd.h"
#include "tsearch/ts_public.h"

void
wete_host_raise(wete_code code, const char *message, const char *detail,
				const char *hint)
{
	static const int sqlstates[] = {
		[WETE_BAD_ARGUMENT] = ERRCODE_INVALID_PARAMETER_VALUE,
		[WETE_BAD_FILE] = ERRCODE_DATA_EXCEPTION,
		[WETE_CORRUPT] = ERRCODE_INVALID_BINARY_REPRESENTATION,
		[WETE_UNSUPPORTED] = ERRCODE_FEATURE_NOT_SUPPORTED,
		[WETE_PAST_LIMIT] = ERRCODE_PROGRAM_LIMIT_EXCEEDED,
		[WETE_PAST_BUDGET] = ERRCODE_CONFIGURATION_LIMIT_EXCEEDED,
		[WETE_NO_MEMORY] = ERRCODE_OUT_OF_MEMORY,
		[WETE_DIVERGED] = ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE,
		[WETE_SYSTEM] = ERRCODE_SYSTEM_ERROR,
	};

	ereport(ERROR, (errcode(sqlstates[code]), errmsg("%s", message),
					detail ? errdetail("%s", detail) : 0, errhint("%s", hint)));
	pg_unreachable();
}

bool
wete_interrupt_pending(void)
{
	return InterruptPending;
}

void
wete_host_check_interrupts(void)
{
	CHECK_FOR_INTERRUPTS();
}

void *
wete_host_alloc(void *region, size_t size)
{
	return MemoryContextAllocExtended(region, size,
									  MCXT_ALLOC_HUGE | MCXT_ALLOC_NO_OOM);
}

void
wete_host_free(void *pointer)
{
	pfree(pointer);
}

size_t
wete_host_size(void *pointer)
{
	return GetMemoryChunkSpace(pointer);
}

void *
wete_host_lasting_region(void)
{
	return TopMemoryContext;
}

void *
wete_host_begin_region(void *parent)
{
	return AllocSetContextCreate(parent, "wete work", ALLOCSET_DEFAULT_SIZES);
}

void
wete_host_end_region(void *region)
{
	MemoryContextDelete(region);
}

void
wete_host_defer(void *region, void (*release)(void *), void *arg)
{
	MemoryContextCallback *callback =
		MemoryContextAlloc(region, sizeof(*callback));

	callback->func = release;
	callback->arg = arg;
	MemoryContextRegisterResetCallback(region, callback);
}

/* The lists of full-text search, whose files are always UTF-8. */
const char *
wete_host_stop_list(const char *language)
{
	char *path = get_tsearch_config_filename(language, "stop");
	FILE *file = AllocateFile(path, PG_BINARY_R);
	StringInfoData list;
	char block[4096];
	size_t n;

	if (file == NULL && errno == ENOENT)
		return NULL;
	initStringInfo(&list);
	while (file != NULL && (n = fread(block, 1, sizeof(block), file)) > 0)
		appendBinaryStringInfo(&list, block, (int) n);
	if (file == NULL || ferror(file))
		ereport(ERROR,
				(errcode_for_file_access(),
				 errmsg("could not read stop-word file \"%s\": %m", path),
				 errhint("Check the server's installation.")));
	FreeFile(file);
	return list.data;
}
