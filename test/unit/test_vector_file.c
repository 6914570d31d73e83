/*
 * test_vector_file.c
 *		Random vectors, written in every accepted way, read back the same.
 */
#include <stdio.h>
#include <string.h>

#include <zlib.h>

#include "exercise.h"
#include "vectorfile/reader.h"

#define MAX_FILE 400000

static const char *const words[] = {"tulip", "2031", "crème", "<s>",
									"nan",	 ".",	 "车票",  "mustard"};
static wete_heap *heap;

static const char *
one_of(const char *a, const char *b, const char *c)
{
	return (const char *[]){a, b, c}[random_below(3)];
}

static wete_string
written(size_t rows, size_t dimensions, const float *values)
{
	static char file[MAX_FILE];
	bool binary = random_below(3) == 0;
	const char *gap = one_of(" ", "\t", "  ");
	const char *newline =
		binary ? one_of("\n", "", "") : one_of("\n", " \r\n", "\r\r");
	char *end = stpcpy(file, binary ? "" : one_of("", "\ufeff", "\n"));

	if (binary || random_below(2))
		end += sprintf(end, "%zu %zu%s", rows, dimensions,
					   binary ? "\n" : newline);
	for (size_t i = 0; i < rows; i++, values += dimensions)
	{
		end = stpcpy(end, words[i % WETE_LENGTH(words)]);
		if (binary)
			end = mempcpy(stpcpy(end, " "), values, dimensions * sizeof(float));
		for (size_t j = 0; !binary && j < dimensions; j++)
			end += sprintf(end, j % 2 ? "%s%.9g" : "%s%+.8E", gap, values[j]);
		end = stpcpy(end, i + 1 < rows || random_below(2) ? newline : "");
	}
	return (wete_string){file, (size_t) (end - file)};
}

/* As two members, like a file that was appended to. */
static wete_string
gzipped(wete_string plain)
{
	static char file[MAX_FILE];
	size_t cuts[] = {0, random_below(plain.length), plain.length};
	z_stream zlib = {.next_out = (Bytef *) file, .avail_out = MAX_FILE};

	for (int i = 0; i < 2; i++)
	{
		deflateInit2(&zlib, 1, Z_DEFLATED, MAX_WBITS + 16, 8,
					 Z_DEFAULT_STRATEGY);
		zlib.next_in = (Bytef *) plain.data + cuts[i];
		zlib.avail_in = (uInt) (cuts[i + 1] - cuts[i]);
		deflate(&zlib, Z_FINISH);
		deflateEnd(&zlib);
	}
	return (wete_string){file, MAX_FILE - zlib.avail_out};
}

static bool
reads_back(wete_string bytes, size_t rows, size_t dimensions,
		   const float *values)
{
	wete_vector_file *file = wete_vector_file_open(heap, read_string, &bytes);
	size_t n = 0;

	for (; wete_vector_file_next(file); n++)
	{
		const char *word = words[n % WETE_LENGTH(words)];

		if (n == rows || file->dimensions != dimensions ||
			file->word.length != strlen(word) ||
			memcmp(file->word.data, word, strlen(word)) != 0 ||
			memcmp((const void *) file->vector, values + n * dimensions,
				   dimensions * sizeof(float)) != 0)
			return false;
	}
	return n == rows;
}

int
main(void)
{
	int wrong = 0;
	int cut_accepted = 0;
	int changed_refused = 0;

	for (int trial = 0; trial < 300; trial++)
	{
		size_t rows = 2 + random_below(trial % 10 ? 10 : 400);
		size_t dimensions = 1 + random_below(50);
		float *values;
		wete_string plain;
		wete_string packed;

		heap = heap_open();
		values = random_floats(heap, rows * dimensions, -3, 3);
		plain = written(rows, dimensions, values);
		packed = gzipped(plain);
		wrong += !reads_back(plain, rows, dimensions, values);
		wrong += !reads_back(packed, rows, dimensions, values);
		cut_accepted += exercise_vectors(
			(wete_string){packed.data, packed.length - 1 - random_below(15)});
		((char *) plain.data)[random_below(plain.length)] =
			(char) random_below(256);
		changed_refused += !exercise_vectors(plain);
		heap_close(heap);
	}
	ok(wrong == 0, "text and binary, plain and gzipped, tidy or not");
	ok(cut_accepted == 0, "a gzip file that is cut off is refused");
	ok(changed_refused > 100, "a changed byte is harmless or refused (%d)",
	   changed_refused);
	return done();
}
