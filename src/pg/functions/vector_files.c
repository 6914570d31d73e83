/*
 * vector_files.c
 *		wete_read_vectors() and wete_parse_vectors().
 *
 * They return a row for each call, so that a file of any size streams.
 */
#include "pg/wete.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "access/htup_details.h"
#include "catalog/pg_authid.h"
#include "storage/fd.h"
#include "utils/acl.h"

#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "vectorfile/reader.h"

#if PG_VERSION_NUM < 140000
#define ROLE_PG_READ_SERVER_FILES DEFAULT_ROLE_READ_SERVER_FILES
#endif

typedef struct server_file
{
	char *path;
	int descriptor;
} server_file;

static void
unreadable(const char *path)
{
	ereport(
		ERROR,
		(errcode_for_file_access(),
		 errmsg("could not read file \"%s\": %m", path),
		 errhint(
			 "The path must be a file on the server that its operating-system "
			 "user can read. For a file on the client, pass its bytes to "
			 "wete_parse_vectors().")));
}

static size_t
read_file(void *arg, char *buffer, size_t size)
{
	server_file *file = arg;
	size_t length = 0;

	while (length < size)
	{
		ssize_t n = read(file->descriptor, buffer + length, size - length);

		if (n < 0)
			unreadable(file->path);
		if (n == 0)
			break;
		length += n;
	}
	return length;
}

static void
close_file(void *arg)
{
	server_file *file = arg;

	if (file->descriptor >= 0)
		close(file->descriptor);
}

static wete_vector_file *
open_path(wete_heap *heap, FunctionCallInfo fcinfo)
{
	server_file *file = palloc(sizeof(server_file));
	struct stat status;

	if (!has_privs_of_role(GetUserId(), ROLE_PG_READ_SERVER_FILES))
		ereport(
			ERROR,
			(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
			 errmsg("permission denied to read a file on the server"),
			 errdetail(
				 "That takes the privileges of the role pg_read_server_files."),
			 errhint(
				 "Pass the file's bytes to wete_parse_vectors() instead.")));

	/* A pipe or a device could block where no cancel reaches. */
	*file = (server_file){text_to_cstring(PG_GETARG_TEXT_PP(0)), -1};
	wete_host_defer(heap->region, close_file, file);
	file->descriptor =
		BasicOpenFile(file->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
		unreadable(file->path);
	if (!S_ISREG(status.st_mode))
		ereport(ERROR, (errcode(ERRCODE_WRONG_OBJECT_TYPE),
						errmsg("\"%s\" is not a regular file", file->path),
						errhint("Give the path of one file of word vectors.")));
	return wete_vector_file_open(heap, read_file, file);
}

static size_t
read_bytes(void *arg, char *buffer, size_t size)
{
	wete_string *rest = arg;

	size = Min(size, rest->length);
	memcpy(buffer, rest->data, size);
	*rest = (wete_string){rest->data + size, rest->length - size};
	return size;
}

static wete_vector_file *
open_bytes(wete_heap *heap, FunctionCallInfo fcinfo)
{
	bytea *bytes = wete_detoast(heap, PG_GETARG_DATUM(0));
	wete_string *rest = palloc(sizeof(wete_string));

	*rest = (wete_string){VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes)};
	return wete_vector_file_open(heap, read_bytes, rest);
}

static Datum
next_row(FunctionCallInfo fcinfo,
		 wete_vector_file *(*open_source)(wete_heap *, FunctionCallInfo))
{
	FuncCallContext *call;
	wete_vector_file *file;

	if (SRF_IS_FIRSTCALL())
	{
		MemoryContext caller;
		wete_heap *heap;

		call = SRF_FIRSTCALL_INIT();
		caller = MemoryContextSwitchTo(call->multi_call_memory_ctx);
		heap = palloc(sizeof(wete_heap));
		*heap = wete_call_heap();
		call->tuple_desc = wete_result_columns(fcinfo);
		call->user_fctx = open_source(heap, fcinfo);
		MemoryContextSwitchTo(caller);
	}
	call = SRF_PERCALL_SETUP();
	file = call->user_fctx;
	if (wete_vector_file_next(file))
		SRF_RETURN_NEXT(
			call,
			HeapTupleGetDatum(heap_form_tuple(
				call->tuple_desc,
				(Datum[]){wete_text_datum(file->word),
						  wete_float_array(file->vector, file->dimensions)},
				(bool[]){false, false})));

	if (file->n_skipped > 0)
		ereport(
			WARNING,
			(errcode(ERRCODE_CHARACTER_NOT_IN_REPERTOIRE),
			 errmsg("skipped " UINT64_FORMAT " of " UINT64_FORMAT
					" words, which are not valid UTF-8",
					(uint64) file->n_skipped, (uint64) file->n_read),
			 errhint(
				 "If the file is in another encoding, convert it to UTF-8.")));
	SRF_RETURN_DONE(call);
}

WETE_FUNCTION(wete_sql_read_vectors)
{
	return next_row(fcinfo, open_path);
}

WETE_FUNCTION(wete_sql_parse_vectors)
{
	return next_row(fcinfo, open_bytes);
}
