/*
 * folder.c
 *		Finding an encoder's folder, and reading its files.
 *
 * A superuser says where the folders are, any role may name one of them, and
 * the names of the files in it are fixed.  Messages leave the paths out.
 */
#include "pg/wete.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base64.h"
#include "mb/pg_wchar.h"
#include "storage/fd.h"
#include "utils/guc.h"

#include "base/hash.h"
#include "base/limits.h"
#include "pg/encoder/encoders.h"
#include "pg/runtime/cap.h"

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

char *wete_usual_encoder;
static char *encoders_path;

static bool
is_name(const char *name)
{
	for (const char *c = name; *c != '\0'; c++)
		if (*c < ' ' || *c > '~' || *c == '/' || *c == '\\')
			return false;
	return name[0] != '.' && strlen(name) <= WETE_MAX_ENCODER_NAME;
}

void
wete_define_encoder_settings(void)
{
	DefineCustomStringVariable(
		"wete.encoder_path", "Sets the folder that holds sentence encoders.",
		"A relative path starts from the server's share folder.",
		&encoders_path,
		wete_first_value("wete.encoder_path", "wete/encoders", PGC_SUSET),
		PGC_SUSET, 0, NULL, NULL, NULL);
	DefineCustomStringVariable(
		"wete.encoder",
		"Sets the sentence encoder of trainings and calls that name none.",
		NULL, &wete_usual_encoder,
		wete_first_value("wete.encoder", "", PGC_USERSET), PGC_USERSET, 0, NULL,
		NULL, NULL);
}

char *
wete_encoders_path(void)
{
	char share[MAXPGPATH];

	if (is_absolute_path(encoders_path))
		return pstrdup(encoders_path);
	get_share_path(my_exec_path, share);
	return psprintf("%s/%s", share,
					encoders_path[0] ? encoders_path : "wete/encoders");
}

void
wete_check_encoder_name(const char *name)
{
	if (name[0] == '\0' || !is_name(name))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("invalid name for an encoder: \"%.*s\"",
							   pg_mbcliplen(name, (int) strlen(name),
											WETE_MAX_ENCODER_NAME),
							   name),
						errdetail("A name is that of one folder, in ASCII, "
								  "such as all-MiniLM-L6-v2."),
						errhint("wete_encoders() lists those installed.")));
}

static void __attribute__((noreturn))
unreadable(const wete_folder *folder, wete_encoder_file file)
{
	ereport(
		ERROR,
		(errcode_for_file_access(),
		 errmsg("could not read file \"%s\" of encoder \"%s\": %m",
				wete_encoder_files[file], folder->name),
		 errhint(
			 "The server's operating-system user must be able to read it.")));
	pg_unreachable();
}

static char *
path_of(const wete_server_folder *self, wete_encoder_file file)
{
	return psprintf("%s/%s", self->path, wete_encoder_files[file]);
}

/* A file is read, and not mapped: one that shrank would then kill us. */
static void
read_file(wete_folder *folder, wete_encoder_file file, size_t at, void *bytes,
		  size_t length)
{
	wete_server_folder *self = (wete_server_folder *) folder;
	int *descriptor = &self->descriptors[file];

	if (*descriptor < 0)
		*descriptor = BasicOpenFile(path_of(self, file),
									O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (*descriptor < 0)
		unreadable(folder, file);
	errno = EIO; /* for a file that ends early */
	if (pread(*descriptor, bytes, length, (off_t) at) != (ssize_t) length)
		unreadable(folder, file);
}

static wete_string
decode(wete_heap *heap, const char *text)
{
	int length = (int) strlen(text);
	char *bytes = WETE_NEW(heap, char, length);

	length = pg_b64_decode(text, length, (void *) bytes, length);
	return (wete_string){bytes, Max(length, 0)};
}

static void
close_files(void *arg)
{
	const wete_server_folder *self = arg;

	for (size_t i = 0; i < WETE_ENCODER_FILES; i++)
		if (self->descriptors[i] >= 0)
			close(self->descriptors[i]);
}

/* A pipe or a device could block where no cancel reaches. */
static void
look_at(wete_server_folder *self, wete_encoder_file file)
{
	struct stat status = {0};
	bool exists = stat(path_of(self, file), &status) == 0;

	if (!exists && errno != ENOENT)
		unreadable(&self->folder, file);
	if (exists && !S_ISREG(status.st_mode))
		ereport(
			ERROR,
			(errcode(ERRCODE_WRONG_OBJECT_TYPE),
			 errmsg("\"%s\" of encoder \"%s\" is not a regular file",
					wete_encoder_files[file], self->folder.name),
			 errhint("Download the encoder again with \"wete-encoder get\".")));
	self->folder.sizes[file] = exists ? (size_t) status.st_size : WETE_NO_FILE;
	self->descriptors[file] = -1;
	self->stamp = XXH3_64bits_withSeed((uint64[]){status.st_ino, status.st_size,
												  status.st_ctim.tv_sec,
												  status.st_ctim.tv_nsec},
									   4 * sizeof(uint64), self->stamp);
}

wete_server_folder *
wete_find_folder(const char *name)
{
	wete_server_folder *self = palloc(sizeof(wete_server_folder));
	struct stat status;

	wete_check_encoder_name(name);
	*self = (wete_server_folder){{.name = name,
								  .read = read_file,
								  .parse = wete_parse_file,
								  .decode = decode},
								 psprintf("%s/%s", wete_encoders_path(), name),
								 .stamp = WETE_IMAGE_VERSION};
	if (stat(self->path, &status) != 0 && errno == ENOENT)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_FILE),
						errmsg("encoder \"%s\" is not installed", name),
						errdetail("There is no folder of that name in "
								  "\"wete.encoder_path\"."),
						errhint("Run \"wete-encoder get\" on the server. "
								"wete_encoders() lists those installed.")));
	for (wete_encoder_file file = 0; file < WETE_ENCODER_FILES; file++)
		look_at(self, file);
	wete_host_defer(CurrentMemoryContext, close_files, self);
	return self;
}
