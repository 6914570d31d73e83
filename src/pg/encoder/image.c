/*
 * image.c
 *		The prepared encoders that all connections share.
 *
 * The first backend to want an encoder writes its image among the server's
 * temporary files, and every backend maps that file.  So the images are in no
 * backup, and go at a restart.  A file gets its name only when it is whole, and
 * never changes afterwards.  It ends with the stamp of the folder that it was
 * made from, and is replaced when the folder's stamp is another.
 */
#include "pg/wete.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "catalog/pg_tablespace.h"
#if PG_VERSION_NUM >= 170000
#include "common/file_utils.h"
#endif
#include "storage/fd.h"

#include "base/hash.h"
#include "pg/encoder/encoders.h"
#include "pg/runtime/settings.h"

#define WAIT_MICROSECONDS 10000L

/* An image that this backend has mapped.  It stays until it is outdated. */
typedef struct mapping
{
	uint64 key; /* of its folder's path */
	uint64 stamp;
	void *start; /* or NULL */
	size_t length;
	struct mapping *next;
} mapping;

static mapping *mappings;

static void __attribute__((noreturn)) failed(const wete_folder *folder)
{
	ereport(ERROR,
			(errcode_for_file_access(),
			 errmsg("could not prepare encoder \"%s\": %m", folder->name),
			 errhint("That takes a temporary file in the data "
					 "directory, half as large as the weights.")));
	pg_unreachable();
}

static void
close_descriptor(void *arg)
{
	if (*(int *) arg >= 0)
		close(*(int *) arg);
}

/* It is closed with the current memory context. */
static int
open_file(const char *path, int flags)
{
	int *descriptor = palloc(sizeof(int));

	*descriptor = -1;
	wete_host_defer(CurrentMemoryContext, close_descriptor, descriptor);
	return *descriptor = BasicOpenFile(path, flags | O_CLOEXEC);
}

/* Map the file, if it is there and up to date. */
static bool
map_image(mapping *self, const char *path, const wete_server_folder *source)
{
	int file = open_file(path, O_RDONLY);
	off_t length = file < 0 ? 0 : lseek(file, 0, SEEK_END);
	uint64 stamp;
	void *start;

	if (length <= (off_t) sizeof(stamp) ||
		pread(file, &stamp, sizeof(stamp), length - (off_t) sizeof(stamp)) !=
			sizeof(stamp) ||
		stamp != source->stamp)
		return false;
	start = mmap(NULL, length, PROT_READ, MAP_SHARED, file, 0);
	if (start == MAP_FAILED)
		failed(&source->folder);
	if (self->start != NULL)
		munmap(self->start, self->length);
	*self = (mapping){self->key, stamp, start, length, self->next};
	return true;
}

static void
write_image(wete_folder *folder, size_t at, const void *bytes, size_t length)
{
	errno = ENOSPC; /* for a write that ends early */
	if (pwrite(((wete_server_folder *) folder)->image, bytes, length,
			   (off_t) at) != (ssize_t) length)
		failed(folder);
}

static void
remove_file(void *path)
{
	unlink(path);
}

static void
prepare_image(wete_server_folder *source, const char *path)
{
	char *unfinished = psprintf("%s.%d", path, MyProcPid);
	wete_heap heap = wete_call_heap();

	wete_host_defer(CurrentMemoryContext, remove_file, unfinished);
	source->image = open_file(unfinished, O_WRONLY | O_CREAT | O_TRUNC);
	if (source->image < 0)
		failed(&source->folder);
	source->folder.write = write_image;
	wete_prepare_encoder(&heap, &source->folder);
	write_image(&source->folder, lseek(source->image, 0, SEEK_END),
				&source->stamp, sizeof(source->stamp));
	if (rename(unfinished, path) != 0)
		failed(&source->folder);
}

/*
 * Backends take turns, so that those of a parallel plan do not each prepare an
 * image of their own.  PostgreSQL's locks would not keep them apart.
 */
static void
load(mapping *self, wete_server_folder *source)
{
	char folder[MAXPGPATH];
	char *path;
	int lock;

	TempTablespacePath(folder, DEFAULTTABLESPACE_OID);
	path = psprintf("%s/%s.wete." UINT64_FORMAT, folder, PG_TEMP_FILE_PREFIX,
					self->key);
	if (map_image(self, path, source))
		return;
	(void) MakePGDirectory(folder);
	lock = open_file(folder, O_RDONLY);
	while (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
	{
		CHECK_FOR_INTERRUPTS();
		pg_usleep(WAIT_MICROSECONDS);
	}
	if (map_image(self, path, source))
		return;
	prepare_image(source, path);
	if (!map_image(self, path, source))
		failed(&source->folder);
}

static mapping *
mapping_of(const char *path)
{
	uint64 key = XXH3_64bits(path, strlen(path));
	mapping *found = mappings;

	while (found != NULL && found->key != key)
		found = found->next;
	if (found == NULL)
	{
		found = MemoryContextAlloc(TopMemoryContext, sizeof(mapping));
		*found = (mapping){.key = key, .next = mappings};
		mappings = found;
	}
	return found;
}

const wete_encoder *
wete_open_encoder(const char *name)
{
	MemoryContext work = AllocSetContextCreate(
		CurrentMemoryContext, "wete encoder", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(work);
	mapping *volatile image = NULL;

	/* The lock must not wait for an aborted transaction to be cleaned up. */
	PG_TRY();
	{
		wete_server_folder *source = wete_find_folder(name);

		image = mapping_of(source->path);
		if (image->start == NULL || image->stamp != source->stamp)
			load(image, source);
	}
	PG_FINALLY();
	{
		MemoryContextSwitchTo(caller);
		MemoryContextDelete(work);
	}
	PG_END_TRY();
	return image->start;
}

/* Opening holds nothing that only a rollback would release. */
const wete_encoder *
wete_try_encoder(const char *name, char **reason)
{
	const wete_encoder *volatile encoder = NULL;

	PG_TRY();
	{
		encoder = wete_open_encoder(name);
	}
	PG_CATCH();
	{
		ErrorData *error = CopyErrorData();
		int category = ERRCODE_TO_CATEGORY(error->sqlerrcode);

		if (category == ERRCODE_OPERATOR_INTERVENTION ||
			category == ERRCODE_TRANSACTION_ROLLBACK)
			PG_RE_THROW();
		FlushErrorState();
		*reason = psprintf("%c%s.%s%s", pg_ascii_toupper(error->message[0]),
						   error->message + 1, error->detail ? " " : "",
						   error->detail ? error->detail : "");
	}
	PG_END_TRY();
	return encoder;
}
