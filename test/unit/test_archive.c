/*
 * test_archive.c
 *		The two ways in which a format grows, as three releases would see them.
 *
 * The second release adds an optional section.  The third widens a field, and
 * takes a new version for the values that need it.
 */
#include <string.h>

#include "base/editions.h"
#include "planted.h"

typedef struct thing
{
	uint64_t size;
	uint32_t colour; /* 0 for none */
	wete_unknown_sections unknown;
} thing;

static wete_heap *heap;

static void
transfer_size(wete_archive *archive, thing *self)
{
	wete_archive_struct(archive, "SIZE", &self->size,
						archive->version == 1 ? sizeof(uint32_t)
											  : sizeof(uint64_t));
}

static void
transfer_plain(wete_archive *archive, void *value)
{
	thing *self = value;

	transfer_size(archive, self);
	wete_archive_unknown(archive, &self->unknown);
}

static void
transfer_coloured(wete_archive *archive, void *value)
{
	thing *self = value;

	transfer_size(archive, self);
	if (wete_archive_optional(archive, "COLR", self->colour != 0))
		wete_archive_struct(archive, "COLR", &self->colour,
							sizeof(self->colour));
	wete_archive_unknown(archive, &self->unknown);
}

static uint32_t
version_of(const void *value)
{
	return ((const thing *) value)->size > UINT32_MAX ? 2 : 1;
}

static const wete_format_spec first = {"thing", "THNG", 1, transfer_plain,
									   NULL};
static const wete_format_spec second = {"thing", "THNG", 1, transfer_coloured,
										NULL};
static const wete_format_spec third = {"thing", "THNG", 2, transfer_coloured,
									   version_of};

typedef struct reading
{
	const wete_format_spec *format;
	void *value;
	wete_string bytes;
} reading;

static void
read_value(void *arg)
{
	reading *self = arg;

	wete_archive_read(self->format, self->value, (char *) self->bytes.data,
					  self->bytes.length);
}

/* Write with one release and read with another, and return the error. */
static int
pass(const wete_format_spec *writer, thing given,
	 const wete_format_spec *reader, thing *read)
{
	*read = (thing){0};
	return attempt(read_value,
				   &(reading){reader, read, stored_form(heap, writer, &given)});
}

static void
test_growth(void)
{
	const uint64_t wide = (uint64_t) 1 << 40;
	thing read;
	thing again;

	ok(pass(&first, (thing){7}, &third, &read) == NO_ERROR && read.size == 7 &&
		   read.colour == 0,
	   "the last release reads the first's values");
	ok(pass(&second, (thing){7, 3}, &first, &read) == NO_ERROR &&
		   read.size == 7 && read.unknown.count == 1,
	   "the first passes over a section that it does not know");
	read.size = 8;
	ok(pass(&first, read, &second, &again) == NO_ERROR && again.size == 8 &&
		   again.colour == 3 && again.unknown.count == 0,
	   "and keeps it through an edit");
	ok(pass(&third, (thing){7, 3}, &second, &read) == NO_ERROR &&
		   read.colour == 3,
	   "a value that fits the old version is written in it");
	ok(pass(&third, (thing){wide}, &third, &read) == NO_ERROR &&
		   read.size == wide,
	   "one that does not takes the new");
	ok(pass(&third, (thing){wide}, &second, &read) == WETE_UNSUPPORTED,
	   "which an older release refuses");
}

static void
transfer_editions(wete_archive *archive, void *value)
{
	wete_archive_editions(archive, value, (wete_editions){2, 2});
}

static uint32_t
version_of_editions(const void *value)
{
	return wete_version_for(*(const wete_editions *) value);
}

static void
test_editions(void)
{
	static const wete_format_spec format = {
		"model", "MODL", 2, transfer_editions, version_of_editions};
	wete_editions read = {0};
	reading self = {&format, &read,
					stored_form(heap, &format, &(wete_editions){1, 1, true})};

	ok(self.bytes.length == sizeof(wete_archive_header) &&
		   attempt(read_value, &self) == NO_ERROR && read.tokeniser == 1 &&
		   read.scoring == 1 && read.implied,
	   "a model that records no editions has the first");
	self.bytes = stored_form(heap, &format, &(wete_editions){1, 2});
	ok(self.bytes.data[4] == 2 && attempt(read_value, &self) == NO_ERROR &&
		   read.scoring == 2,
	   "a later edition takes a version that release 1.0 refuses");
	((char *) self.bytes.data)[4] = 1;
	ok(attempt(read_value, &self) == WETE_CORRUPT,
	   "and cannot pass for the first version");
	self.bytes = stored_form(heap, &format, &(wete_editions){3, 1});
	ok(attempt(read_value, &self) == WETE_UNSUPPORTED,
	   "an unknown edition is refused");
}

int
main(void)
{
	heap = heap_open();
	test_growth();
	test_editions();
	heap_close(heap);
	return done();
}
