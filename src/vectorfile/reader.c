/*
 * reader.c
 *		Reading GloVe, word2vec and fastText .vec files, a row at a time.
 */
#include <math.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "tokeniser/markup.h"
#include "tokeniser/tokenise.h"
#include "vectorfile/reader.h"

/* Bytes that tell text from binary: a row of 1,000 floats. */
#define SNIFFED 4096

static const char *const formats_hint =
	"Give a GloVe, word2vec or fastText .vec file, plain or gzipped.";

/* Files that people mistake for vectors, by their first bytes. */
static const struct
{
	size_t offset;
	const char *magic;
	const char *what;
	const char *hint;
} impostors[] = {
	{0, "\xba\x16\x4f\x2f", "a fastText .bin model",
	 "Use the .vec file that is published beside it."},
	{0, "PK\x03\x04", "a zip archive", "Unpack it, and give the file inside."},
	{257, "ustar", "a tar archive", "Unpack it, and give the file inside."},
	{4, "1AY&SY", "compressed by bzip2", "Decompress it first."},
	{0,
	 "\xfd"
	 "7zXZ",
	 "compressed by xz", "Decompress it first."},
	{0, "\x28\xb5\x2f\xfd", "compressed by zstd", "Decompress it first."},
	{0, "\xff\xfe", "in the UTF-16 encoding", "Save it as UTF-8."},
	{0, "\xfe\xff", "in the UTF-16 encoding", "Save it as UTF-8."},
	{0, "<!DOCTYPE ", "a web page",
	 "Download the file that the page links to."},
	{0, "<!doctype ", "a web page",
	 "Download the file that the page links to."},
	{0, "\x93NUMPY", "a NumPy array", "Save the vectors in word2vec's format."},
};

static void
bad_row(const wete_vector_file *file, const char *problem)
{
	unsigned long long place =
		file->binary ? wete_input_offset(file->input) : file->line;

	wete_raise(
		WETE_BAD_FILE,
		WETE_FORMAT("invalid vector file at %s %llu",
					file->binary ? "offset" : "line", place),
		problem,
		"Correct that row, or download the file again if it was cut off.");
}

/* Step over white space, counting lines; false at the end of the file. */
static bool
skip_space(wete_vector_file *file)
{
	for (;;)
	{
		wete_string ahead = wete_input_peek(file->input, 2);

		if (ahead.length == 0 || !wete_is_space(ahead.data[0]))
			return ahead.length > 0;
		file->line += ahead.data[0] == '\n' ||
					  (ahead.data[0] == '\r' && ahead.data[1] != '\n');
		wete_input_skip(file->input, 1);
	}
}

/* The bytes up to the end of the line, or as many as the window holds. */
static wete_string
peek_line(wete_input *input)
{
	for (size_t wanted = 1;;)
	{
		wete_string ahead = wete_input_peek(input, wanted);
		size_t n = 0;

		while (n < ahead.length && ahead.data[n] != '\n' &&
			   ahead.data[n] != '\r')
			n++;
		if (n < ahead.length || ahead.length < wanted || wanted == WETE_WINDOW)
			return (wete_string){ahead.data, n};
		wanted = WETE_MIN(2 * n, WETE_WINDOW);
	}
}

/*
 * Take a number off the end of a line, unless it is the first field.  Rows are
 * read backwards because a word may have spaces in it.
 */
static bool
take_number(wete_string *line, float *number)
{
	size_t start;
	char *end;

	*line = wete_trimmed(*line);
	start = line->length;
	while (start > 0 && !wete_is_space(line->data[start - 1]))
		start--;
	if (start == 0)
		return false;
	*number = strtof(line->data + start, &end);
	if (end != line->data + line->length)
		return false;
	line->length = start;
	return true;
}

static size_t
count_numbers(wete_string line)
{
	size_t n = 0;
	float number;

	while (take_number(&line, &number))
		n++;
	return n;
}

/* A tab or a no-break space inside a word becomes a space. */
static void
set_word(wete_vector_file *file, wete_string word)
{
	size_t n = 0;

	if (word.length > sizeof(file->word_bytes))
		bad_row(file, WETE_FORMAT("Its word is longer than %zu bytes.",
								  sizeof(file->word_bytes)));
	for (size_t i = 0; i < word.length; i++)
	{
		bool no_break =
			i + 1 < word.length && memcmp(word.data + i, "\u00a0", 2) == 0;

		file->word_bytes[n++] =
			(char) (no_break || word.data[i] == '\t' ? ' ' : word.data[i]);
		i += no_break;
	}
	file->word = (wete_string){file->word_bytes, n};
}

/* Each of these two returns the length of the row. */
static size_t
read_text_row(wete_vector_file *file)
{
	wete_string line = peek_line(file->input);
	wete_string word = line;
	wete_string rest;
	size_t left = file->dimensions;
	float extra;

	if (line.length >= WETE_WINDOW)
		bad_row(file, "The line is longer than 1 MB.");
	while (left > 0 && take_number(&word, &file->vector[left - 1]))
		left--;
	rest = word;
	if (left > 0 || (take_number(&rest, &extra) && isfinite(extra)))
		bad_row(
			file,
			WETE_FORMAT("The line ends in %zu numbers, and should end in %zu.",
						count_numbers(line), file->dimensions));
	set_word(file, wete_trimmed(word));
	return line.length;
}

static size_t
read_binary_row(wete_vector_file *file)
{
	size_t bytes = file->dimensions * sizeof(float);
	wete_string ahead =
		wete_input_peek(file->input, sizeof(file->word_bytes) + 1 + bytes);
	const char *space = memchr(ahead.data, ' ', ahead.length);
	size_t length = space ? (size_t) (space - ahead.data) : ahead.length;

	set_word(file, (wete_string){ahead.data, length});
	if (length + 1 + bytes > ahead.length)
		bad_row(file, "The file is cut off inside a row.");
	memcpy(file->vector, ahead.data + length + 1, bytes);
	return length + 1 + bytes;
}

/*
 * GloVe ends its files with a row for unknown words, which it does not count.
 */
static bool
ends_with_uncounted_row(const wete_vector_file *file)
{
	return file->n_read > 0 && file->n_read - 1 == file->n_promised &&
		   file->word.length == strlen("<unk>") &&
		   memcmp(file->word.data, "<unk>", file->word.length) == 0;
}

static void
check_count(const wete_vector_file *file)
{
	if (file->has_header && file->n_read != file->n_promised &&
		!ends_with_uncounted_row(file))
		wete_raise(
			WETE_BAD_FILE,
			file->n_read < file->n_promised ? "vector file is cut off"
											: "vector file has too many rows",
			WETE_FORMAT("Its first line promises %llu words, and it ends at "
						"offset %llu after %llu.",
						(unsigned long long) file->n_promised,
						(unsigned long long) wete_input_offset(file->input),
						(unsigned long long) file->n_read),
			"Download it again; or, if it was edited, correct its first line.");
}

bool
wete_vector_file_next(wete_vector_file *file)
{
	while (skip_space(file))
	{
		size_t length =
			file->binary ? read_binary_row(file) : read_text_row(file);

		for (size_t i = 0; i < file->dimensions; i++)
			if (!isfinite(file->vector[i]))
				bad_row(file,
						WETE_FORMAT("Number %zu is NaN or infinite.", i + 1));
		wete_input_skip(file->input, length);
		file->n_read++;
		if (wete_is_text(file->word))
			return true;
		file->n_skipped++;
	}
	check_count(file);
	return false;
}

static void
not_vectors(const char *detail, const char *hint)
{
	wete_raise(WETE_BAD_FILE, "not a word-vector file", detail, hint);
}

static void
refuse_impostors(wete_string start)
{
	for (size_t i = 0; i < WETE_LENGTH(impostors); i++)
	{
		size_t n = strlen(impostors[i].magic);
		size_t at = impostors[i].offset;

		/* A tar file's name field is padded with zeros; "mustard" is a word. */
		if (at + n <= start.length &&
			memcmp(start.data + at, impostors[i].magic, n) == 0 &&
			(at < 100 || memchr(start.data, '\0', 100) != NULL))
			not_vectors(WETE_FORMAT("It is %s.", impostors[i].what),
						impostors[i].hint);
	}
}

/* A header is two whole numbers. */
static bool
read_header(wete_vector_file *file, wete_string line)
{
	char *end;

	if (strspn(line.data, "0123456789 \t") < line.length ||
		count_numbers(line) != 1)
		return false;
	file->n_promised = strtoull(line.data, &end, 10);
	file->dimensions = strtoull(end, NULL, 10);
	wete_input_skip(file->input, line.length);
	return true;
}

/*
 * A file is binary if its first row is not a line of numbers and its start is
 * not UTF-8.  The bytes of floats are very unlikely to pass for either.
 */
static bool
is_binary(wete_vector_file *file)
{
	wete_string start;

	if (!skip_space(file) ||
		count_numbers(peek_line(file->input)) == file->dimensions)
		return false;
	start = wete_input_peek(file->input, SNIFFED);
	if (start.length > SNIFFED)
		for (start.length = SNIFFED; start.length > SNIFFED - 4 &&
									 U8_IS_TRAIL(start.data[start.length]);)
			start.length--;
	return !wete_is_text(start);
}

wete_vector_file *
wete_vector_file_open(wete_heap *heap, wete_byte_reader source, void *arg)
{
	wete_vector_file *file = WETE_NEW0(heap, wete_vector_file, 1);
	wete_string line;

	file->input = wete_input_open(heap, source, arg);
	file->line = 1;
	refuse_impostors(wete_input_peek(file->input, SNIFFED));
	if (strncmp(wete_input_peek(file->input, 3).data, "\ufeff", 3) == 0)
		wete_input_skip(file->input, 3);
	if (!skip_space(file))
		not_vectors("It is empty.", formats_hint);

	line = peek_line(file->input);
	file->has_header = read_header(file, line);
	if (!file->has_header)
		file->dimensions = count_numbers(line);
	if (file->dimensions == 0)
		not_vectors(WETE_FORMAT("Line %llu is not a word followed by numbers, "
								"with spaces between "
								"them and a point before any decimals.",
								(unsigned long long) file->line),
					formats_hint);
	if (file->dimensions > WETE_MAX_PRETRAINED_DIMENSIONS)
		wete_raise(WETE_PAST_LIMIT, "word vectors have too many dimensions",
				   WETE_FORMAT("They have %zu, and the limit is %d.",
							   file->dimensions,
							   WETE_MAX_PRETRAINED_DIMENSIONS),
				   "Use vectors of fewer dimensions.");
	file->binary = file->has_header && is_binary(file);
	return file;
}
