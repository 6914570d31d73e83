/*
 * tensors.c
 *		Reading model.safetensors, and laying its weights out for the kernels.
 *
 * The file has the length of a header, the header in JSON, and then the
 * numbers.  No kernel that rounds in its own way is used here, so an image does
 * not depend on who prepared it.
 */
#include <math.h>

#include "encoder/reader.h"

/* The vectors of so many pieces are converted at a time. */
#define PIECES_AT_ONCE 256

/* Trained weights are far smaller, and halves hold nothing much larger. */
#define MAX_WEIGHT 6e4F

typedef struct tensors
{
	wete_preparer *reader;
	const wete_parsed *header;
	size_t start; /* of the numbers */
	size_t length;
} tensors;

typedef enum number_type
{
	F32,
	F16,
	BF16,
	N_TYPES
} number_type;

typedef struct tensor
{
	const tensors *file;
	number_type type;
	size_t at;
	size_t columns;
} tensor;

static size_t
size_of(number_type type)
{
	return type == F32 ? sizeof(float) : sizeof(uint16_t);
}

/* A vector is asked for as having no rows. */
static tensor
find(const tensors *self, const char *name, size_t rows, size_t columns)
{
	static const char *const types[] = {"F32", "F16", "BF16"};
	const wete_preparer *reader = self->reader;
	const wete_parsed *entry = wete_field(self->header, name);
	const wete_parsed *shape;
	const wete_parsed *offsets;
	tensor found = {self, .columns = columns};
	size_t end;

	if (entry->kind == WETE_JSON_NULL)
		entry = wete_field(self->header, WETE_FORMAT("bert.%s", name));
	if (entry->kind == WETE_JSON_NULL)
		wete_bad_file(reader, WETE_FORMAT("It has no tensor \"%s\".", name));
	while (found.type < N_TYPES &&
		   !wete_says(entry, "dtype", types[found.type]))
		found.type++;
	wete_require_support(reader, found.type < N_TYPES, "dtype",
						 wete_field(entry, "dtype"));

	shape = wete_field(entry, "shape");
	offsets = wete_field(entry, "data_offsets");
	if (wete_item(offsets, 1)->number > (double) self->length)
		wete_bad_file(reader,
					  WETE_FORMAT("It ends before tensor \"%s\" does.", name));
	end = wete_whole(reader, wete_item(offsets, 1), "data_offsets", 0,
					 self->length);
	found.at =
		wete_whole(reader, wete_item(offsets, 0), "data_offsets", 0, end);
	if (shape->n != 1U + (rows > 0) ||
		wete_item(shape, rows > 0)->number != (double) columns ||
		(rows > 0 && wete_item(shape, 0)->number != (double) rows) ||
		end - found.at != WETE_MAX(rows, 1) * columns * size_of(found.type))
		wete_bad_file(reader, WETE_FORMAT("Tensor \"%s\" is not of the size "
										  "that config.json gives.",
										  name));
	return found;
}

/* Read n rows as floats, which lie stride apart.  The rest is left alone. */
static void
read_rows(tensor from, size_t first, size_t n, float *out, size_t stride)
{
	wete_preparer *reader = from.file->reader;
	size_t size = from.columns * size_of(from.type);
	char *bytes = wete_alloc(reader->heap, n, size);
	bool sound = true;

	wete_check_interrupts();
	reader->folder->read(reader->folder, reader->file,
						 from.file->start + from.at + first * size, bytes,
						 n * size);
	for (size_t row = 0; row < n; row++, out += stride)
	{
		const uint16_t *halves = (const uint16_t *) (bytes + row * size);

		if (from.type == F32)
			memcpy(out, halves, size);
		else if (from.type == F16)
			wete_portable_kernels.from_half(out, halves, from.columns);
		else
			for (size_t i = 0; i < from.columns; i++)
				memcpy(&out[i], &(uint32_t){(uint32_t) halves[i] << 16},
					   sizeof(float));
		for (size_t i = 0; i < from.columns; i++)
			sound &= fabsf(out[i]) <= MAX_WEIGHT;
	}
	if (!sound)
		wete_bad_file(reader, "It has a weight that is huge or not a number.");
	wete_free(reader->heap, bytes);
}

static wete_offset
emit_and_free(wete_preparer *reader, void *array, size_t length)
{
	wete_offset at = wete_emit(reader, array, length);

	wete_free(reader->heap, array);
	return at;
}

static wete_offset
emit_vector(const tensors *self, const char *name)
{
	size_t n = self->reader->encoder->dimensions;
	float *values = WETE_NEW0(self->reader->heap, float, wete_stripped(n));

	read_rows(find(self, name, 0, n), 0, 1, values, 0);
	return emit_and_free(self->reader, values,
						 wete_stripped(n) * sizeof(float));
}

static wete_norm
emit_norm(const tensors *self, const char *part)
{
	wete_offset gain =
		emit_vector(self, WETE_FORMAT("%s.LayerNorm.weight", part));

	return (wete_norm){
		gain, emit_vector(self, WETE_FORMAT("%s.LayerNorm.bias", part))};
}

/* A linear map in floats, with a row of weights for each output. */
typedef struct dense
{
	size_t depth;
	size_t width;
	float *weights;
	float *bias;
} dense;

static dense
empty_dense(const tensors *self, size_t depth, size_t width)
{
	wete_heap *heap = self->reader->heap;

	width = wete_stripped(width);
	depth = wete_padded(depth);
	return (dense){depth, width, WETE_NEW0(heap, float, width *depth),
				   WETE_NEW0(heap, float, width)};
}

static dense
read_dense(const tensors *self, const char *name, size_t depth, size_t width)
{
	tensor weights = find(self, WETE_FORMAT("%s.weight", name), width, depth);
	dense map = empty_dense(self, depth, width);

	read_rows(weights, 0, width, map.weights, map.depth);
	read_rows(find(self, WETE_FORMAT("%s.bias", name), 0, width), 0, 1,
			  map.bias, 0);
	return map;
}

static wete_linear
emit_dense(const tensors *self, dense map)
{
	wete_preparer *reader = self->reader;
	size_t cells = map.width * map.depth;
	int16_t *weights = WETE_NEW(reader->heap, int16_t, cells);
	float *steps = WETE_NEW(reader->heap, float, map.width);
	wete_linear linear = {.depth = map.depth, .width = map.width};

	for (size_t column = 0; column < map.width; column++)
	{
		const float *row = map.weights + column * map.depth;
		double squares = 1e-20;
		double scale;

		wete_check_interrupts();
		for (size_t k = 0; k < map.depth; k++)
			squares += (double) row[k] * row[k];
		scale = WETE_QUANTA / sqrt(squares);
		steps[column] = (float) (1 / scale);
		for (size_t k = 0; k < map.depth; k++)
			weights[wete_weight_place(column, k, map.depth)] =
				(int16_t) lrint(row[k] * scale);
	}
	wete_free(reader->heap, map.weights);
	linear.weights = emit_and_free(reader, weights, cells * sizeof(int16_t));
	linear.steps = emit_and_free(reader, steps, map.width * sizeof(float));
	linear.bias = emit_and_free(reader, map.bias, map.width * sizeof(float));
	return linear;
}

/*
 * The three maps become one, in which each head has its query, key and value
 * together and padded.  The queries take on attention's scale.
 */
static dense
read_heads(const tensors *self, const char *layer)
{
	static const char *const parts[] = {"query", "key", "value"};
	const wete_encoder *encoder = self->reader->encoder;
	size_t n = encoder->dimensions;
	size_t each = n / encoder->n_heads;
	size_t padded = wete_head_width(encoder);
	dense all = {0};

	for (size_t part = 0; part < 3; part++)
	{
		dense one = read_dense(
			self, WETE_FORMAT("%s.attention.self.%s", layer, parts[part]), n,
			n);
		float scale = part == 0 ? 1 / sqrtf((float) each) : 1;

		if (part == 0)
			all = empty_dense(self, n, 3 * encoder->n_heads * padded);
		for (size_t i = 0; i < n; i++)
		{
			size_t to = (i / each * 3 + part) * padded + i % each;

			all.bias[to] = scale * one.bias[i];
			for (size_t k = 0; k < n; k++)
				all.weights[to * all.depth + k] =
					scale * one.weights[i * one.depth + k];
		}
		wete_free(self->reader->heap, one.weights);
	}
	return all;
}

static void
emit_layer(const tensors *self, const char *name, wete_layer *layer)
{
	size_t n = self->reader->encoder->dimensions;
	size_t inner = self->reader->encoder->n_inner;

	layer->heads = emit_dense(self, read_heads(self, name));
	layer->mix = emit_dense(
		self,
		read_dense(self, WETE_FORMAT("%s.attention.output.dense", name), n, n));
	layer->mix_norm = emit_norm(self, WETE_FORMAT("%s.attention.output", name));
	layer->up = emit_dense(
		self,
		read_dense(self, WETE_FORMAT("%s.intermediate.dense", name), n, inner));
	layer->down = emit_dense(
		self, read_dense(self, WETE_FORMAT("%s.output.dense", name), inner, n));
	layer->down_norm = emit_norm(self, WETE_FORMAT("%s.output", name));
}

static wete_offset
emit_pieces(const tensors *self)
{
	wete_preparer *reader = self->reader;
	size_t pieces = reader->encoder->n_pieces;
	size_t width = wete_stripped(reader->encoder->dimensions);
	tensor vectors = find(self, "embeddings.word_embeddings.weight", pieces,
						  reader->encoder->dimensions);
	float *rows = WETE_NEW0(reader->heap, float, PIECES_AT_ONCE *width);
	wete_half *halves =
		WETE_NEW(reader->heap, wete_half, PIECES_AT_ONCE * width);
	wete_offset at = wete_reserve(reader, pieces * width * sizeof(wete_half));

	for (size_t first = 0; first < pieces; first += PIECES_AT_ONCE)
	{
		size_t n = WETE_MIN(PIECES_AT_ONCE, pieces - first);

		read_rows(vectors, first, n, rows, width);
		wete_choose_kernels(WETE_SIMD_AVX512)->to_half(halves, rows, n * width);
		reader->folder->write(reader->folder,
							  at + first * width * sizeof(wete_half), halves,
							  n * width * sizeof(wete_half));
	}
	return at;
}

/* Every token is of the first type, whose vector is added in here. */
static wete_offset
emit_positions(const tensors *self)
{
	static const char types[] = "embeddings.token_type_embeddings.weight";
	wete_preparer *reader = self->reader;
	size_t n = reader->encoder->dimensions;
	size_t used = reader->encoder->most_tokens;
	size_t width = wete_stripped(n);
	tensor vectors = find(self, "embeddings.position_embeddings.weight",
						  reader->encoder->n_positions, n);
	float *rows = WETE_NEW0(reader->heap, float, (used + 1) * width);

	read_rows(vectors, 0, used, rows, width);
	read_rows(find(self, types, reader->encoder->n_types, n), 0, 1,
			  rows + used * width, 0);
	for (size_t i = 0; i < used * width; i++)
		rows[i] += rows[used * width + i % width];
	return emit_and_free(reader, rows, used * width * sizeof(float));
}

void
wete_read_tensors(wete_preparer *reader)
{
	wete_encoder *encoder = reader->encoder;
	size_t size = wete_open_file(reader, WETE_FILE_WEIGHTS);
	uint64_t header = 0;
	tensors self = {.reader = reader};

	if (size >= sizeof(header))
		reader->folder->read(reader->folder, reader->file, 0, &header,
							 sizeof(header));
	if (header == 0 || header > size - sizeof(header))
		wete_bad_file(reader, "It does not start with a whole header. It may "
							  "be cut short, or only a pointer of Git LFS.");
	self.header = wete_read_json(reader, sizeof(header), header);
	self.start = sizeof(header) + header;
	self.length = size - self.start;

	for (size_t i = 0; i < encoder->n_layers; i++)
		emit_layer(&self, WETE_FORMAT("encoder.layer.%zu", i),
				   &encoder->layers[i]);
	encoder->norm = emit_norm(&self, "embeddings");
	encoder->positions = emit_positions(&self);
	encoder->pieces = emit_pieces(&self);
}
