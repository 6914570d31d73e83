/*
 * format.c
 *		The stored form of a model.  docs/format.md describes it.
 *
 * Whatever passes the checks here is safe to score with.  Measuring a model
 * reads none of its weights, so its size can be known before it is trained.
 */
#include <float.h>
#include <string.h>

#include "base/limits.h"
#include "model/model.h"

static bool
is_name(const char *name, size_t size)
{
	size_t length = strnlen(name, size);

	return length < size &&
		   strspn(name, "abcdefghijklmnopqrstuvwxyz") == length;
}

static void
transfer_shape(wete_archive *archive, wete_model *model)
{
	const wete_shape *shape = &model->shape;
	wete_glossary *glossary = &model->vocabulary.glossary;

	wete_archive_struct(archive, "SHAP", &model->shape, sizeof(model->shape));
	wete_archive_require(
		archive, "SHAP",
		shape->n_words >= 1 && shape->n_words <= WETE_MAX_WORDS &&
			shape->n_topics >= 1 && shape->n_topics <= shape->n_components &&
			shape->n_components <= WETE_MAX_TOPICS &&
			shape->n_words * wete_padded(shape->n_components) <=
				WETE_MAX_CELLS &&
			shape->dimensions >= 1 &&
			shape->dimensions <= WETE_MAX_DIMENSIONS && shape->hidden >= 1 &&
			shape->hidden <= WETE_MAX_HIDDEN && shape->em_steps <= 16 &&
			shape->n_lifted <= WETE_LIFTED_WORDS && shape->relevance >= 0 &&
			shape->relevance <= 1 &&
			is_name(shape->language, sizeof(shape->language)) &&
			wete_find_language(shape->language) >= 0);
	glossary->n_terms = shape->n_words;
	glossary->language = wete_find_language(shape->language);
}

static void
transfer_history(wete_archive *archive, wete_history *history)
{
	wete_archive_struct(archive, "HIST", history, sizeof(*history));
	wete_archive_require(
		archive, "HIST",
		history->n_losses <= WETE_LOSS_POINTS && history->matrix_rows >= 1 &&
			history->matrix_rows <= 1e18 && history->matrix_total >= 0.5 &&
			history->matrix_total <= 1e18 &&
			is_name(history->device, sizeof(history->device)));
	for (size_t i = 0; i < history->n_losses; i++)
		wete_archive_require(archive, "HIST",
							 __builtin_isfinite(history->losses[i]));
}

/* Any value is safe: a unit past the terms is one that does not count. */
static void
transfer_map(wete_archive *archive, const char *keys_tag,
			 const char *values_tag, wete_map *map)
{
	wete_archive_strings(archive, keys_tag, &map->keys.strings);
	WETE_ARCHIVE_ARRAY(archive, values_tag, map->values,
					   map->keys.strings.count);
}

static void
transfer_vocabulary(wete_archive *archive, wete_vocabulary *vocabulary)
{
	wete_glossary *glossary = &vocabulary->glossary;
	size_t n = glossary->n_terms;

	wete_archive_text(archive, "TERM", &vocabulary->terms.strings, n);
	WETE_ARCHIVE_ARRAY(archive, "ROWS", vocabulary->rows, n);
	WETE_ARCHIVE_ARRAY(archive, "CNTS", vocabulary->counts, n);
	wete_archive_floats(archive, "FREQ", &vocabulary->frequency, n, 1e-20F, 1);
	wete_archive_floats(archive, "IDFS", &vocabulary->idf, n, 1e-12F, 100);
	transfer_map(archive, "SPLK", "SPLV", &glossary->spellings);
	transfer_map(archive, "STMK", "STMV", &glossary->stems);
	transfer_map(archive, "PHRK", "PHRV", &glossary->phrases);
}

static void
transfer_halves(wete_archive *archive, const char *tag, wete_half **halves,
				size_t n)
{
	const wete_half exponent = 0x7c00;
	const wete_half *read = WETE_ARCHIVE_ARRAY(archive, tag, *halves, n);
	wete_half carried = 0;

	/* Only the exponent of an infinity or a NaN carries into the sign. */
	if (archive->reading)
		for (size_t i = 0; i < n; i++)
			carried |= (wete_half) ((read[i] & exponent) + 0x400);
	wete_archive_require(archive, tag, !(carried & 0x8000));
}

static void
transfer_topics(wete_archive *archive, wete_model *model)
{
	size_t topics = model->shape.n_topics;
	size_t components = model->shape.n_components;
	size_t opened = 0;

	/* Topics are numbered by their first component, so none is empty. */
	WETE_ARCHIVE_ARRAY(archive, "GRUP", model->topic_of, components);
	for (size_t c = 0; archive->reading && c < components; c++)
	{
		wete_archive_require(archive, "GRUP", model->topic_of[c] <= opened);
		opened += model->topic_of[c] == opened;
	}
	wete_archive_require(archive, "GRUP", opened == topics);

	WETE_ARCHIVE_ARRAY(archive, "LIFT", model->lifts,
					   components * model->shape.n_lifted);
	for (size_t i = 0;
		 archive->reading && i < components * model->shape.n_lifted; i++)
		wete_archive_require(archive, "LIFT",
							 model->lifts[i].id < model->shape.n_words &&
								 model->lifts[i].score >= 0 &&
								 model->lifts[i].score <= WETE_MAX_LIFT);

	wete_archive_floats(archive, "SHAR", &model->component_share, components, 0,
						1);
	wete_archive_floats(archive, "COHE", &model->coherence, topics,
						WETE_UNMEASURED, 1);
	wete_archive_text(archive, "LABL", &model->labels, topics);
	wete_archive_struct(archive, "NOLD", &model->n_former,
						sizeof(model->n_former));
	WETE_ARCHIVE_ARRAY(archive, "MERG", model->became, model->n_former);
	for (size_t k = 0; k < model->n_former; k++)
		wete_archive_require(archive, "MERG",
							 k < components && model->became[k] < topics);
}

static void
transfer(wete_archive *archive, void *value)
{
	wete_model *model = value;
	const wete_shape *shape = &model->shape;
	size_t words;
	size_t components;

	wete_archive_editions(
		archive, &model->editions,
		(wete_editions){.tokeniser = WETE_TOKENISER, .scoring = WETE_SCORING});
	transfer_shape(archive, model);
	words = shape->n_words;
	components = shape->n_components;
	transfer_history(archive, &model->history);
	wete_archive_text(archive, "OPTS", &model->options, 1);
	transfer_vocabulary(archive, &model->vocabulary);

	transfer_halves(archive, "WVEC", &model->word_vectors,
					words * shape->dimensions);
	wete_archive_floats(archive, "TVEC", &model->component_vectors,
						components * shape->dimensions, -WETE_MAX_WEIGHT,
						WETE_MAX_WEIGHT);
	wete_archive_floats(archive, "NORM", &model->z, components, 1e-14F, 1e20F);
	transfer_halves(archive, "LAY1", &model->first_layer,
					words * wete_padded(shape->hidden));
	wete_archive_floats(archive, "LAY2", &model->dense,
						wete_dense_size(shape->hidden, components),
						-WETE_MAX_WEIGHT, WETE_MAX_WEIGHT);
	wete_archive_floats(archive, "MAIN", &model->popularity, components,
						WETE_MIN_POPULARITY, 0);
	transfer_topics(archive, model);
	wete_archive_unknown(archive, &model->unknown);
}

static uint32_t
version_of(const void *value)
{
	return wete_version_for(((const wete_model *) value)->editions);
}

const wete_format_spec wete_model_format = {.name = "wete model",
											.magic = "WETM",
											.newest = 2,
											.transfer = transfer,
											.version_of = version_of};
