/*
 * input.c
 *		A window onto a stream of bytes, which may be gzipped.
 */
#include <string.h>

#include <zlib.h>

#include "vectorfile/input.h"

/* Bytes read or inflated at a time, between checks for interrupts. */
#define BLOCK 65536
#define GZIP_MAGIC "\x1f\x8b"
#define GZIP_ONLY (MAX_WBITS + 16)

struct wete_input
{
	wete_byte_reader source;
	void *arg;
	bool gzipped;
	bool in_member; /* a gzip file is one or more members */
	bool padding;	/* what is left follows the last of them */
	z_stream zlib;	/* its next_in and avail_in serve plain streams too */
	char block[BLOCK];

	char *window;
	size_t begin;
	size_t end;
	uint64_t offset;
};

static void *
zlib_alloc(void *heap, unsigned int count, unsigned int size)
{
	return wete_alloc(heap, count, size);
}

static void
zlib_free(void *heap, void *pointer)
{
	wete_free(heap, pointer);
}

static void
bad_gzip(const wete_input *input, const char *cause)
{
	wete_raise(WETE_BAD_FILE, "could not decompress the file",
			   WETE_FORMAT("At offset %llu of its contents: %s.",
						   (unsigned long long) (input->offset + input->end -
												 input->begin),
						   cause ? cause : "zlib failed"),
			   "Download or copy the file again.");
}

/* False at the end of the stream. */
static bool
have_block(wete_input *input)
{
	if (input->zlib.avail_in == 0)
	{
		input->zlib.next_in = (Bytef *) input->block;
		input->zlib.avail_in =
			(uInt) input->source(input->arg, input->block, BLOCK);
	}
	return input->zlib.avail_in > 0;
}

wete_input *
wete_input_open(wete_heap *heap, wete_byte_reader source, void *arg)
{
	wete_input *input = WETE_NEW0(heap, wete_input, 1);

	input->source = source;
	input->arg = arg;
	input->window = WETE_NEW(heap, char, WETE_WINDOW + BLOCK + 1);
	input->zlib =
		(z_stream){.zalloc = zlib_alloc, .zfree = zlib_free, .opaque = heap};
	input->gzipped =
		have_block(input) && memcmp(input->block, GZIP_MAGIC, 2) == 0;
	if (input->gzipped && inflateInit2(&input->zlib, GZIP_ONLY) != Z_OK)
		bad_gzip(input, input->zlib.msg);
	return input;
}

/* Add up to a block to the window; false at the end of the stream. */
static bool
extend(wete_input *input)
{
	z_stream *zlib = &input->zlib;
	int status;

	wete_check_interrupts();
	if (input->padding || (!have_block(input) && !input->in_member))
		return false;
	if (!input->gzipped)
	{
		memcpy(input->window + input->end, zlib->next_in, zlib->avail_in);
		input->end += zlib->avail_in;
		zlib->avail_in = 0;
		return true;
	}

	/*
	 * As gzread() does, ignore whatever follows a member and starts no other.
	 */
	input->padding = !input->in_member && zlib->next_in[0] != GZIP_MAGIC[0];
	if (input->padding)
		return false;

	zlib->next_out = (Bytef *) input->window + input->end;
	zlib->avail_out = BLOCK;
	status = inflate(zlib, Z_NO_FLUSH);
	input->end += BLOCK - zlib->avail_out;
	input->in_member = status != Z_STREAM_END;
	if (status == Z_STREAM_END)
		inflateReset(zlib);
	else if (status != Z_OK)
		bad_gzip(input,
				 status == Z_BUF_ERROR ? "the file is cut off" : zlib->msg);
	return true;
}

wete_string
wete_input_peek(wete_input *input, size_t n)
{
	if (input->end - input->begin < n)
	{
		input->end -= input->begin;
		memmove(input->window, input->window + input->begin, input->end);
		input->begin = 0;
		while (input->end < WETE_MIN(n, WETE_WINDOW) && extend(input))
			;
		input->window[input->end] = '\0';
	}
	return (wete_string){input->window + input->begin,
						 input->end - input->begin};
}

void
wete_input_skip(wete_input *input, size_t n)
{
	input->begin += n;
	input->offset += n;
}

uint64_t
wete_input_offset(const wete_input *input)
{
	return input->offset;
}
