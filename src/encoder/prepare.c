/*
 * prepare.c
 *		From an encoder's folder to its image: the files of settings.
 */
#include "base/limits.h"
#include "encoder/reader.h"

/* These are several times those of any published model of BERT's shape. */
#define MAX_INNER 16384
#define MAX_POSITIONS 2048
#define MAX_PIECES 1000000

static size_t
size_in(const wete_preparer *self, const wete_parsed *object, const char *key,
		size_t least, size_t most)
{
	return wete_whole(self, wete_field(object, key), key, least, most);
}

/* A setting that is absent has the usual value. */
static void
require_usual(const wete_preparer *self, const wete_parsed *object,
			  const char *key, const char *usual)
{
	const wete_parsed *value = wete_field(object, key);

	wete_require_support(self,
						 value->kind == WETE_JSON_NULL ||
							 (value->kind == WETE_JSON_FALSE && !usual[0]) ||
							 (usual[0] && strcmp(value->text, usual) == 0),
						 key, value);
}

static void
read_modules(wete_preparer *self)
{
	static const char *const classes[] = {".Transformer", ".Pooling",
										  ".Normalize"};
	const wete_parsed *modules = wete_open_json(self, WETE_FILE_MODULES, false);

	if (modules->n < 2)
		wete_bad_file(self, "It must list a transformer and its pooling.");
	for (size_t i = 0; i < modules->n; i++)
	{
		const wete_parsed *module = wete_item(modules, i);
		const wete_parsed *type = wete_field(module, "type");
		const char *class = strrchr(type->text, '.');

		wete_require_support(self,
							 i < WETE_LENGTH(classes) && class != NULL &&
								 strcmp(class, classes[i]) == 0,
							 "type", type);
		if (i < 2)
			wete_require_support(
				self, wete_says(module, "path", i ? "1_Pooling" : ""), "path",
				wete_field(module, "path"));
	}
	self->encoder->normalises = modules->n == 3;
}

static void
read_shape(wete_preparer *self)
{
	const wete_parsed *config = wete_open_json(self, WETE_FILE_CONFIG, false);
	const wete_parsed *epsilon = wete_field(config, "layer_norm_eps");
	wete_encoder *encoder = self->encoder;

	require_usual(self, config, "model_type", "bert");
	require_usual(self, config, "hidden_act", "gelu");
	require_usual(self, config, "position_embedding_type", "absolute");
	require_usual(self, config, "is_decoder", "");
	encoder->dimensions =
		size_in(self, config, "hidden_size", 1, WETE_MAX_EMBEDDING);
	encoder->n_heads =
		size_in(self, config, "num_attention_heads", 1, encoder->dimensions);
	if (encoder->dimensions % encoder->n_heads != 0)
		wete_bad_file(self, "\"hidden_size\" must be a multiple of "
							"\"num_attention_heads\".");
	encoder->n_inner = size_in(self, config, "intermediate_size", 1, MAX_INNER);
	encoder->n_layers =
		size_in(self, config, "num_hidden_layers", 1, WETE_MAX_LAYERS);
	encoder->n_pieces = size_in(self, config, "vocab_size", 1, MAX_PIECES);
	if (epsilon->kind != WETE_JSON_NULL &&
		!(epsilon->number >= 1e-30 && epsilon->number <= 1))
		wete_bad_file(self, "\"layer_norm_eps\" must be from 1e-30 to 1.");
	encoder->epsilon = epsilon->number > 0 ? (float) epsilon->number : 1e-12F;
	encoder->n_types = size_in(self, config, "type_vocab_size", 1, MAX_PIECES);
	encoder->n_positions =
		size_in(self, config, "max_position_embeddings", 2, MAX_POSITIONS);
}

/* Older files have a flag for each kind, and newer ones name it. */
static void
read_pooling(wete_preparer *self)
{
	static const char *const kinds[][2] = {
		[WETE_POOL_FIRST] = {"pooling_mode_cls_token", "cls"},
		[WETE_POOL_MAX] = {"pooling_mode_max_tokens", "max"},
		[WETE_POOL_MEAN] = {"pooling_mode_mean_tokens", "mean"},
		[WETE_POOL_ROOT] = {"pooling_mode_mean_sqrt_len_tokens",
							"mean_sqrt_len_tokens"}};
	const wete_parsed *config = wete_open_json(self, WETE_FILE_POOLING, false);
	size_t n = 0;

	require_usual(self, config, "pooling_mode_weightedmean_tokens", "");
	require_usual(self, config, "pooling_mode_lasttoken", "");
	for (wete_pooling kind = 0; kind < WETE_POOLINGS; kind++)
		if (wete_is_set(config, kinds[kind][0]) ||
			wete_says(config, "pooling_mode", kinds[kind][1]))
		{
			self->encoder->pooling = kind;
			n++;
		}
	wete_require_support(self, n == 1, "pooling_mode",
						 wete_field(config, "pooling_mode"));
}

/* Newer releases of Sentence Transformers keep the length in the tokeniser. */
static void
read_reading(wete_preparer *self)
{
	size_t positions = self->encoder->n_positions;
	const wete_parsed *config =
		wete_open_json(self, WETE_FILE_SENTENCES, false);
	const wete_parsed *length = wete_field(config, "max_seq_length");
	wete_splitting *splitting = &self->encoder->splitting;

	splitting->lowers |= wete_is_set(config, "do_lower_case");
	if (length->kind == WETE_JSON_NULL)
		length =
			wete_field(wete_open_json(self, WETE_FILE_TOKENISER_CONFIG, false),
					   "model_max_length");
	self->encoder->most_tokens =
		length->kind == WETE_JSON_NULL || length->number > (double) positions
			? positions
			: wete_whole(self, length, length->key, 2, positions);
	require_usual(self, wete_open_json(self, WETE_FILE_PROMPTS, true),
				  "default_prompt_name", "");
}

void
wete_prepare_encoder(wete_heap *heap, wete_folder *folder)
{
	wete_heap work = wete_begin_heap(heap);
	wete_preparer self = {&work, folder,
						  .encoder = WETE_NEW0(&work, wete_encoder, 1),
						  .written = sizeof(wete_encoder)};

	read_shape(&self);
	read_modules(&self);
	read_pooling(&self);
	wete_read_tokeniser(&self);
	read_reading(&self);
	wete_read_tensors(&self);
	folder->write(folder, 0, self.encoder, sizeof(wete_encoder));
	wete_end_heap(&work);
}

size_t
wete_encoder_dimensions(const wete_encoder *encoder)
{
	return encoder->dimensions;
}

size_t
wete_encoder_tokens(const wete_encoder *encoder)
{
	return encoder->most_tokens;
}
