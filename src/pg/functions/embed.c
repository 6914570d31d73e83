/*
 * embed.c
 *		wete_embed() and wete_encoders().
 */
#include "pg/wete.h"

#include <sys/stat.h>

#include "access/xact.h"
#include "storage/fd.h"

#include "pg/encoder/encoders.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"

/* A thread takes about as long to start and to wake as a few tokens do. */
#define TOKENS_PER_THREAD 8

static const char *
encoder_arg(FunctionCallInfo fcinfo, int n)
{
	if (PG_NARGS() > n)
		return text_to_cstring(PG_GETARG_TEXT_PP(n));
	if (wete_usual_encoder[0] == '\0' ||
		strcmp(wete_usual_encoder, WETE_NO_ENCODER) == 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("no encoder is chosen"),
						errhint("Set \"wete.encoder\", or name one as the "
								"second argument. wete_encoders() lists those "
								"installed.")));
	return wete_usual_encoder;
}

WETE_FUNCTION(wete_sql_embed)
{
	const wete_encoder *encoder = wete_open_encoder(encoder_arg(fcinfo, 1));
	size_t n = wete_encoder_dimensions(encoder);
	float *embedding = palloc(n * sizeof(float));
	wete_heap call = wete_call_heap();
	wete_string body = wete_body_arg(&call, fcinfo, 0).text;
	wete_heap heap = wete_begin_heap(&call);
	wete_texts texts = {0};
	int threads;

	/* A parallel plan has the cores busy already. */
	wete_add_text(&heap, encoder, &texts, body, SIZE_MAX);
	threads = (int) wete_slices(wete_count_tokens(&texts), TOKENS_PER_THREAD);
	threads = IsInParallelMode() ? 1 : Min(threads, wete_thread_budget());
	wete_embed(&(wete_job){&heap, wete_pool_start(&heap, threads),
						   wete_session_kernels()},
			   encoder, &texts, embedding);
	wete_end_heap(&heap);
	PG_RETURN_DATUM(wete_float_array(embedding, n));
}

static int
by_name(const ListCell *a, const ListCell *b)
{
	return strcmp(lfirst(a), lfirst(b));
}

/* Bytes past ASCII are in no known encoding, so they are shown as escapes. */
static List *
list_folders(const char *path)
{
	DIR *folder = AllocateDir(path);
	List *names = NIL;
	struct dirent *entry;
	struct stat status;

	if (folder == NULL && errno == ENOENT)
		return NIL;
	while ((entry = ReadDir(folder, path)) != NULL)
		if (entry->d_name[0] != '.' &&
			stat(psprintf("%s/%s", path, entry->d_name), &status) == 0 &&
			S_ISDIR(status.st_mode))
			names = lappend(
				names, TextDatumGetCString(DirectFunctionCall2(
						   binary_encode, CStringGetTextDatum(entry->d_name),
						   CStringGetTextDatum("escape"))));
	FreeDir(folder);
	list_sort(names, by_name);
	return names;
}

WETE_FUNCTION(wete_sql_encoders)
{
	List *names = list_folders(wete_encoders_path());
	ListCell *cell;

	wete_begin_rows(fcinfo);
	foreach (cell, names)
	{
		char *reason = "";
		const wete_encoder *encoder = wete_try_encoder(lfirst(cell), &reason);
		bool usable = encoder != NULL;

		wete_add_row_and_free(
			fcinfo,
			(Datum[]){
				CStringGetTextDatum(lfirst(cell)),
				Int32GetDatum(usable ? wete_encoder_dimensions(encoder) : 0),
				BoolGetDatum(usable), CStringGetTextDatum(reason)},
			(bool[]){false, !usable, false, usable});
	}
	PG_RETURN_VOID();
}
