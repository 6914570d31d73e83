/*
 * archive.h
 *		The container of every stored value: a header, then tagged sections.
 *
 * A format is one function that hands each of its parts to the functions
 * below.  Run on an archive being written it copies them in, and on one being
 * read it fetches them, so writer and reader cannot disagree.
 *
 * A format can grow in two ways.  A section that older releases may safely
 * ignore is added with wete_archive_optional().  Any other change takes a new
 * version, which older releases refuse; the function then looks at
 * archive->version to tell the layouts apart.  docs/format.md has the layouts.
 */
#ifndef WETE_ARCHIVE_H
#define WETE_ARCHIVE_H

#include "base/lexicon.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "stored values are little-endian, and are read in place"
#endif

typedef struct wete_archive_header
{
	char magic[4];
	uint32_t version;
	unsigned char checksum[16]; /* of all that follows; also an identity */
} wete_archive_header;

WETE_DISK_LAYOUT(wete_archive_header, 24);

/* Several times what a model has, to leave room for later releases. */
#define WETE_MAX_SECTIONS 256

typedef struct wete_archive wete_archive;

/* Stored bytes, of which each stretch must be fetched before it is read. */
typedef struct wete_source
{
	char *bytes;
	size_t length;
	void (*fetch)(struct wete_source *self, size_t at, size_t length);
} wete_source;

typedef struct wete_format_spec
{
	const char *name; /* for messages, such as "wete model" */
	const char *magic;
	uint32_t newest; /* this release reads the versions from 1 to this */
	void (*transfer)(wete_archive *archive, void *value);

	/*
	 * The lowest version that can hold a value, so that as many releases as
	 * possible can read it.  NULL if that is always 1.
	 */
	uint32_t (*version_of)(const void *value);
} wete_format_spec;

struct wete_archive
{
	const wete_format_spec *format;
	bool reading;
	uint32_t version; /* of the bytes being read or written */
	char *bytes;	  /* NULL while only measuring */
	size_t length;
	wete_source *source; /* NULL unless it is read in part */
	size_t n_sections;
	bool asked[WETE_MAX_SECTIONS]; /* which sections the reader has fetched */
};

/*
 * The sections of a stored value that this release does not know.  It points
 * into that value.  All zeros stands for none.
 */
typedef struct wete_unknown_sections
{
	size_t count;
	const char *source;
	size_t n_sections;
	bool known[WETE_MAX_SECTIONS];
} wete_unknown_sections;

/* The version that a value is stored as. */
extern uint32_t wete_archive_version(const wete_format_spec *format,
									 const void *value);

/* Store a value, and return its size.  With out NULL, only measure it. */
extern size_t wete_archive_write(const wete_format_spec *format,
								 const void *value, char *out);

/*
 * Verify stored bytes, which must be aligned to 4, and fill in a value that
 * points into them.
 */
extern void wete_archive_read(const wete_format_spec *format, void *value,
							  char *bytes, size_t length);

/*
 * The same, but only the sections that are asked for are fetched.  So the
 * checksum is not verified, and the value is good for less than a whole one.
 */
extern void wete_archive_read_part(const wete_format_spec *format, void *value,
								   wete_source *source);

/* For transfer functions.  A tag is four characters. */
extern void wete_archive_struct(wete_archive *archive, const char *tag,
								void *fields, size_t size);
extern void *wete_archive_array(wete_archive *archive, const char *tag,
								void *array, size_t count, size_t size);

/*
 * Is a section that may be missing to be transferred?  When reading, that is
 * whether the archive has it; when writing, it is what the caller says.
 */
extern bool wete_archive_optional(const wete_archive *archive, const char *tag,
								  bool written);

/*
 * Note the sections that were not asked for, or write them out again.  This
 * comes last, in a format whose values can be edited.
 */
extern void wete_archive_unknown(wete_archive *archive,
								 wete_unknown_sections *unknown);

/* A section's contents, for the caller to copy; NULL while only measuring. */
extern char *wete_archive_space(wete_archive *archive, const char *tag,
								size_t count, size_t size);
/* The same for bytes whose length a reader learns only from the section. */
extern char *wete_archive_bytes(wete_archive *archive, const char *tag,
								size_t *length);

extern void wete_archive_strings(wete_archive *archive, const char *tag,
								 wete_strings *strings);

#define WETE_ANY_COUNT SIZE_MAX

/* The same, and each is checked on reading; text must be UTF-8. */
extern void wete_archive_text(wete_archive *archive, const char *tag,
							  wete_strings *strings, size_t count);
extern void wete_archive_floats(wete_archive *archive, const char *tag,
								float **array, size_t count, float low,
								float high);
extern void wete_archive_halves(wete_archive *archive, const char *tag,
								uint16_t **halves, size_t n);

/*
 * For an archive that is read in part: find a section, and leave it to be
 * fetched and checked later.
 */
extern void *wete_archive_postpone(wete_archive *archive, const char *tag,
								   size_t bytes);

/* Halves with a row for each word, which are postponed if they can be. */
extern void wete_archive_word_rows(wete_archive *archive, const char *tag,
								   uint16_t **halves, size_t n);

extern bool wete_are_finite(const uint16_t *halves, size_t n);

/* Raise the error for a damaged value. */
extern void wete_damaged(const wete_format_spec *format, const char *detail)
	__attribute__((noreturn));

/* Raise it for a section, unless that section's condition holds. */
extern void wete_archive_require(const wete_archive *archive, const char *tag,
								 bool condition);

#define WETE_ARCHIVE_ARRAY(archive, tag, array, count) \
	((array) = wete_archive_array(archive, tag, array, count, sizeof(*(array))))

/* An archive is aligned only to 4, so a reader gets a copy of wider items. */
#define WETE_ARCHIVE_WIDE(archive, tag, heap, array, count) \
	((array) = (archive)->reading \
				   ? wete_copy(heap, \
							   wete_archive_space(archive, tag, count, \
												  sizeof(*(array))), \
							   count, sizeof(*(array))) \
				   : wete_archive_array(archive, tag, array, count, \
										sizeof(*(array))))

#endif
