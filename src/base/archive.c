/*
 * archive.c
 *		The container of every stored value.
 *
 * Anyone can send any bytes with a valid checksum, so a reader trusts nothing.
 */
#include "base/archive.h"
#include "base/hash.h"
#include "base/utf8.h"

typedef struct section
{
	char tag[4];
	uint32_t length; /* of the contents, which follow, padded to 4 bytes */
} section;

WETE_DISK_LAYOUT(section, 8);

static size_t
span(size_t length)
{
	return sizeof(section) + (length + 3) / 4 * 4;
}

void
wete_damaged(const wete_format_spec *format, const char *detail)
{
	wete_raise(WETE_CORRUPT, WETE_FORMAT("invalid %s", format->name), detail,
			   "Use the whole value exactly as wete wrote it, or build it "
			   "again.");
}

void
wete_archive_require(const wete_archive *archive, const char *tag,
					 bool condition)
{
	if (archive->reading && !condition)
		wete_damaged(archive->format,
					 WETE_FORMAT("Its section \"%s\" is malformed.", tag));
}

static wete_archive_header
header_for(const wete_archive *archive)
{
	wete_archive_header header = {.version = archive->version};
	XXH128_canonical_t checksum;

	XXH128_canonicalFromHash(&checksum,
							 XXH3_128bits(archive->bytes + sizeof(header),
										  archive->length - sizeof(header)));
	memcpy(header.magic, archive->format->magic, sizeof(header.magic));
	memcpy(header.checksum, &checksum, sizeof(header.checksum));
	return header;
}

uint32_t
wete_archive_version(const wete_format_spec *format, const void *value)
{
	return format->version_of != NULL ? format->version_of(value) : 1;
}

size_t
wete_archive_write(const wete_format_spec *format, const void *value, char *out)
{
	wete_archive archive = {.format = format,
							.version = wete_archive_version(format, value),
							.bytes = out,
							.length = sizeof(wete_archive_header)};

	assert((uintptr_t) out % 4 == 0);
	format->transfer(&archive, (void *) value);
	if (out != NULL)
	{
		wete_archive_header header = header_for(&archive);

		memcpy(out, &header, sizeof(header));
	}
	return archive.length;
}

static void
fetch(const wete_archive *archive, size_t at, size_t length)
{
	if (archive->source != NULL)
		archive->source->fetch(archive->source, at, length);
}

static void
read_value(const wete_format_spec *format, void *value, char *bytes,
		   size_t length, wete_source *source)
{
	wete_archive archive = {.format = format,
							.reading = true,
							.bytes = bytes,
							.length = length,
							.source = source};
	wete_archive_header header;
	wete_archive_header expected;
	size_t at = sizeof(header);

	assert((uintptr_t) bytes % 4 == 0);
	fetch(&archive, 0, sizeof(header));
	if (length < sizeof(header) ||
		memcmp(bytes, format->magic, sizeof(header.magic)) != 0)
		wete_damaged(format, "It does not start as such a value does.");
	memcpy(&header, bytes, sizeof(header));
	if (header.version > format->newest)
		wete_raise(WETE_UNSUPPORTED,
				   WETE_FORMAT("%s has a newer format", format->name),
				   WETE_FORMAT("Its format version is %u, and this release "
							   "reads versions up to %u.",
							   header.version, format->newest),
				   "Install a later release of wete.");

	archive.version = header.version;
	expected = source != NULL ? header : header_for(&archive);
	if (header.version == 0 || memcmp(&header, &expected, sizeof(header)) != 0)
		wete_damaged(
			format,
			"Its header or checksum is wrong: it was cut short or changed.");
	for (; archive.n_sections < WETE_MAX_SECTIONS &&
		   at + sizeof(section) <= length;
		 archive.n_sections++)
	{
		fetch(&archive, at, sizeof(section));
		at += span(((const section *) (bytes + at))->length);
	}
	if (at != length)
		wete_damaged(format, "Its sections do not add up to its length.");
	format->transfer(&archive, value);

	/* The checksum does not cover the version. */
	if (archive.version < wete_archive_version(format, value))
		wete_damaged(format, "Its format version is too low for its contents.");
}

void
wete_archive_read(const wete_format_spec *format, void *value, char *bytes,
				  size_t length)
{
	read_value(format, value, bytes, length, NULL);
}

void
wete_archive_read_part(const wete_format_spec *format, void *value,
					   wete_source *source)
{
	read_value(format, value, source->bytes, source->length, source);
}

/* The first section with a tag, and its position among them all; or NULL. */
static section *
look_up(const wete_archive *archive, const char *tag, size_t *position)
{
	char *at = archive->bytes + sizeof(wete_archive_header);

	assert(archive->reading && strlen(tag) == 4);
	for (*position = 0; *position < archive->n_sections; ++*position)
	{
		section *found = (section *) at;

		if (memcmp(found->tag, tag, sizeof(found->tag)) == 0)
			return found;
		at += span(found->length);
	}
	return NULL;
}

bool
wete_archive_optional(const wete_archive *archive, const char *tag,
					  bool written)
{
	size_t position;

	return archive->reading ? look_up(archive, tag, &position) != NULL
							: written;
}

/* The place of the contents of a section that must be there. */
static char *
locate(wete_archive *archive, const char *tag, size_t *length)
{
	size_t position;
	section *found = look_up(archive, tag, &position);

	if (found == NULL)
		wete_damaged(archive->format,
					 WETE_FORMAT("It has no section \"%s\".", tag));
	archive->asked[position] = true;
	*length = found->length;
	return (char *) (found + 1);
}

static char *
find(wete_archive *archive, const char *tag, size_t *length)
{
	char *contents = locate(archive, tag, length);

	fetch(archive, (size_t) (contents - archive->bytes), *length);
	return contents;
}

void *
wete_archive_postpone(wete_archive *archive, const char *tag, size_t bytes)
{
	size_t length;
	char *contents = locate(archive, tag, &length);

	wete_archive_require(archive, tag, length == bytes);
	return contents;
}

/* Room for the contents of a new section, or NULL while measuring. */
static char *
append(wete_archive *archive, const char *tag, size_t length)
{
	size_t at = archive->length;
	section *added;

	if (++archive->n_sections > WETE_MAX_SECTIONS)
		wete_damaged(archive->format, "It has too many sections.");
	archive->length += span(length);
	if (archive->bytes == NULL)
		return NULL;
	memset(archive->bytes + archive->length - 4, 0, 4);
	added = (section *) (archive->bytes + at);
	memcpy(added->tag, tag, sizeof(added->tag));
	added->length = (uint32_t) length;
	return (char *) (added + 1);
}

void
wete_archive_unknown(wete_archive *archive, wete_unknown_sections *unknown)
{
	const char *at;

	if (archive->reading)
	{
		*unknown = (wete_unknown_sections){
			.source = archive->bytes + sizeof(wete_archive_header),
			.n_sections = archive->n_sections};
		memcpy(unknown->known, archive->asked, sizeof(unknown->known));
		for (size_t i = 0; i < archive->n_sections; i++)
			unknown->count += !unknown->known[i];
		return;
	}
	at = unknown->source;
	for (size_t i = 0; unknown->count > 0 && i < unknown->n_sections; i++)
	{
		const section *next = (const section *) at;
		char *copy =
			unknown->known[i] ? NULL : append(archive, next->tag, next->length);

		if (copy != NULL)
			memcpy(copy, next + 1, next->length);
		at += span(next->length);
	}
}

char *
wete_archive_bytes(wete_archive *archive, const char *tag, size_t *length)
{
	wete_check_interrupts();
	return archive->reading ? find(archive, tag, length)
							: append(archive, tag, *length);
}

char *
wete_archive_space(wete_archive *archive, const char *tag, size_t count,
				   size_t size)
{
	size_t length = count * size;
	char *contents = wete_archive_bytes(archive, tag, &length);

	wete_archive_require(archive, tag,
						 length % size == 0 && length / size == count);
	return contents;
}

void *
wete_archive_array(wete_archive *archive, const char *tag, void *array,
				   size_t count, size_t size)
{
	char *contents = wete_archive_space(archive, tag, count, size);

	if (archive->reading)
		return contents;
	if (contents != NULL && count > 0)
		memcpy(contents, array, count * size);
	return array;
}

void
wete_archive_struct(wete_archive *archive, const char *tag, void *fields,
					size_t size)
{
	const void *contents = wete_archive_array(archive, tag, fields, 1, size);

	if (archive->reading)
		memcpy(fields, contents, size);
}

void
wete_archive_floats(wete_archive *archive, const char *tag, float **array,
					size_t count, float low, float high)
{
	size_t in_range = 0;

	WETE_ARCHIVE_ARRAY(archive, tag, *array, count);
	for (size_t i = 0; archive->reading && i < count; i++)
		in_range += (*array)[i] >= low && (*array)[i] <= high;
	wete_archive_require(archive, tag, in_range == count);
}

/* A count, then the count + 1 offsets, then the bytes. */
static void
write_strings(wete_archive *archive, const char *tag,
			  const wete_strings *strings)
{
	size_t n = strings->count;
	size_t n_bytes = n ? strings->offsets[n] : 0;
	uint32_t *numbers =
		(uint32_t *) append(archive, tag, (n + 2) * sizeof(uint32_t) + n_bytes);

	if (numbers == NULL)
		return;
	numbers[0] = strings->count;
	numbers[1] = 0;
	if (n > 0)
	{
		memcpy(numbers + 1, strings->offsets, (n + 1) * sizeof(uint32_t));
		memcpy(numbers + n + 2, strings->bytes, n_bytes);
	}
}

static void
read_strings(wete_archive *archive, const char *tag, wete_strings *strings)
{
	size_t length;
	uint32_t *numbers = (uint32_t *) find(archive, tag, &length);
	size_t n = length >= sizeof(uint32_t) ? numbers[0] : 0;
	size_t before_bytes = (n + 2) * sizeof(uint32_t);
	bool rising = true;

	wete_archive_require(archive, tag, before_bytes <= length);
	*strings = (wete_strings){numbers[0], numbers + 1,
							  (char *) numbers + before_bytes};
	for (size_t i = 0; i < n; i++)
		rising &= strings->offsets[i] <= strings->offsets[i + 1];
	wete_archive_require(archive, tag,
						 rising && strings->offsets[0] == 0 &&
							 strings->offsets[n] == length - before_bytes);
}

void
wete_archive_strings(wete_archive *archive, const char *tag,
					 wete_strings *strings)
{
	if (archive->reading)
		read_strings(archive, tag, strings);
	else
		write_strings(archive, tag, strings);
}

void
wete_archive_text(wete_archive *archive, const char *tag, wete_strings *strings,
				  size_t count)
{
	wete_archive_strings(archive, tag, strings);
	wete_archive_require(archive, tag,
						 count == WETE_ANY_COUNT || strings->count == count);
	for (size_t i = 0; archive->reading && i < strings->count; i++)
	{
		wete_poll(i);
		wete_archive_require(archive, tag,
							 wete_is_text(wete_string_at(strings, i)));
	}
}

/*
 * Adding 1 to the exponent overflows into the sign bit only for an infinity or
 * a NaN.
 */
bool
wete_are_finite(const uint16_t *halves, size_t n)
{
	const uint16_t exponent = 0x7c00;
	uint16_t carried = 0;

	for (size_t i = 0; i < n; i++)
		carried |= (uint16_t) ((halves[i] & exponent) + 0x400);
	return !(carried & 0x8000);
}

void
wete_archive_halves(wete_archive *archive, const char *tag, uint16_t **halves,
					size_t n)
{
	WETE_ARCHIVE_ARRAY(archive, tag, *halves, n);
	wete_archive_require(archive, tag,
						 !archive->reading || wete_are_finite(*halves, n));
}

void
wete_archive_word_rows(wete_archive *archive, const char *tag,
					   uint16_t **halves, size_t n)
{
	if (archive->source != NULL)
		*halves = wete_archive_postpone(archive, tag, n * sizeof(uint16_t));
	else
		wete_archive_halves(archive, tag, halves, n);
}
