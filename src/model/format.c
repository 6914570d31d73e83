/*
 * format.c
 *		The stored form of a model.  docs/format.md describes it.
 *
 * Whatever passes the checks here is safe to score with.  Measuring a model
 * reads none of its weights, so its size can be known before it is trained.
 * One that is read in part lacks the sections that scoring never uses.
 */
#include <float.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "model/model.h"
#include "text/families.h"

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
			shape->dimensions <= WETE_MAX_DIMENSIONS &&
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

	if (archive->source == NULL)
		wete_archive_text(archive, "TERM", &vocabulary->terms.strings, n);
	WETE_ARCHIVE_ARRAY(archive, "ROWS", vocabulary->rows, n);
	WETE_ARCHIVE_ARRAY(archive, "CNTS", vocabulary->counts, n);
	wete_archive_floats(archive, "FREQ", &vocabulary->frequency, n, 1e-20F, 1);
	wete_archive_floats(archive, "IDFS", &vocabulary->idf, n, 1e-12F, 100);
	transfer_map(archive, "SPLK", "SPLV", &glossary->spellings);
	transfer_map(archive, "STMK", "STMV", &glossary->stems);
	transfer_map(archive, "PHRK", "PHRV", &glossary->phrases);
}

typedef struct stored_language
{
	char name[16];
	float share;
} stored_language;

WETE_DISK_LAYOUT(stored_language, 20);

static void
transfer_languages(wete_archive *archive, wete_reading *reading)
{
	stored_language stored[WETE_MAX_MIXED] = {0};

	for (size_t i = 0; !archive->reading && i < reading->n_languages; i++)
	{
		(void) snprintf(stored[i].name, sizeof(stored[i].name), "%s",
						wete_languages[reading->languages[i]].name);
		stored[i].share = reading->shares[i];
	}
	wete_archive_struct(archive, "LANG", stored,
						reading->n_languages * sizeof(*stored));
	for (size_t i = 0; i < reading->n_languages; i++)
	{
		wete_archive_require(archive, "LANG",
							 is_name(stored[i].name, sizeof(stored[i].name)) &&
								 wete_find_language(stored[i].name) >= 0 &&
								 stored[i].share >= 0 && stored[i].share <= 1);
		reading->languages[i] = wete_find_language(stored[i].name);
		reading->shares[i] = stored[i].share;
	}
}

static bool
is_in_ring(const uint32_t *next, size_t n, uint32_t term)
{
	uint32_t at = next[term];

	for (size_t size = 1; size < WETE_MAX_FAMILY && at < n && at != term;
		 size++)
		at = next[at];
	return at == term;
}

/* What the tokeniser reads by, from edition 2 on.  Any traits are safe. */
static void
transfer_reading(wete_archive *archive, wete_vocabulary *vocabulary)
{
	wete_glossary *glossary = &vocabulary->glossary;
	wete_reading *reading = &glossary->reading;
	uint32_t sizes[2] = {reading->passage, reading->n_languages};

	wete_archive_struct(archive, "READ", sizes, sizeof(sizes));
	wete_archive_require(archive, "READ",
						 sizes[0] <= WETE_MAX_PASSAGE && sizes[1] >= 1 &&
							 sizes[1] <= WETE_MAX_MIXED);
	reading->passage = sizes[0];
	reading->n_languages = sizes[1];
	transfer_languages(archive, reading);
	wete_archive_text(archive, "KEEP", &reading->keep_words, WETE_ANY_COUNT);
	wete_archive_require(archive, "SPLK",
						 glossary->spellings.keys.strings.count <=
							 WETE_MAX_FORMS);
	WETE_ARCHIVE_ARRAY(archive, "TRAI", glossary->traits,
					   glossary->spellings.keys.strings.count);
	wete_archive_strings(archive, "REPT", &reading->repeats.strings);
	transfer_map(archive, "STPK", "STPV", &reading->stop_phrases);
	wete_archive_text(archive, "BOIL", &reading->listed, WETE_ANY_COUNT);
	WETE_ARCHIVE_ARRAY(archive, "BROW", reading->listed_rows,
					   reading->listed.count);

	if (wete_edition_of(glossary) >= 3)
	{
		uint32_t flags[4] = {reading->keeps_boilerplate,
							 reading->keeps_mentions, reading->knows_people,
							 reading->heeds_quotes};

		wete_archive_struct(archive, "ROLE", flags, sizeof(flags));
		reading->keeps_boilerplate = flags[0];
		reading->keeps_mentions = flags[1];
		reading->knows_people = flags[2];
		reading->heeds_quotes = flags[3];
	}

	if (archive->source != NULL)
		return;
	WETE_ARCHIVE_ARRAY(archive, "FAMI", vocabulary->next_form,
					   glossary->n_terms);
	for (uint32_t v = 0; archive->reading && v < glossary->n_terms; v++)
	{
		wete_poll(v);
		wete_archive_require(
			archive, "FAMI",
			is_in_ring(vocabulary->next_form, glossary->n_terms, v));
	}
}

/* Release 1.0 would give the wrong ids, so these take version 2. */
static void
transfer_ids(wete_archive *archive, wete_model *model)
{
	size_t topics = model->shape.n_topics;

	if (archive->version == 1 ||
		!wete_archive_optional(archive, "NIDS", model->ids != NULL))
		return;
	wete_archive_struct(archive, "NIDS", &model->n_ids, sizeof(model->n_ids));
	WETE_ARCHIVE_ARRAY(archive, "TIDS", model->ids, topics);
	wete_archive_require(archive, "NIDS",
						 model->n_ids <= WETE_MAX_IDS &&
							 model->n_ids >= model->ids[topics - 1]);
	for (size_t k = 0; k < topics; k++)
		wete_archive_require(archive, "TIDS",
							 model->ids[k] > (k > 0 ? model->ids[k - 1] : 0));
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
	transfer_ids(archive, model);
	wete_archive_struct(archive, "NOLD", &model->n_former,
						sizeof(model->n_former));
	WETE_ARCHIVE_ARRAY(archive, "MERG", model->became, model->n_former);
	for (size_t k = 0; k < model->n_former; k++)
		wete_archive_require(archive, "MERG",
							 k < WETE_MAX_IDS &&
								 (model->became[k] < wete_count_ids(model) ||
								  model->became[k] == WETE_NONE));
	if (wete_archive_optional(archive, "STAY", model->stayed != NULL))
	{
		wete_archive_floats(archive, "STAY", &model->stayed, components, 0, 1);
		wete_archive_struct(archive, "PRNT", &model->parent,
							sizeof(model->parent));
	}
}

static void
transfer_phrases(wete_archive *archive, wete_phrases *phrases,
				 size_t components)
{
	size_t n = components * WETE_LISTED_PHRASES;

	if (archive->source != NULL ||
		!wete_archive_optional(archive, "KEYT", phrases->texts.count > 0))
		return;
	wete_archive_text(archive, "KEYT", &phrases->texts, WETE_ANY_COUNT);
	WETE_ARCHIVE_ARRAY(archive, "KEYF", phrases->facts, phrases->texts.count);
	WETE_ARCHIVE_ARRAY(archive, "KEYL", phrases->listed, n);
	for (size_t i = 0; archive->reading && i < phrases->texts.count; i++)
		wete_archive_require(archive, "KEYF",
							 phrases->facts[i].rows >= 0 &&
								 phrases->facts[i].rows <= 1);
	for (size_t i = 0; archive->reading && i < n; i++)
		wete_archive_require(archive, "KEYL",
							 phrases->listed[i].id < phrases->texts.count &&
								 phrases->listed[i].score >= 0 &&
								 phrases->listed[i].score <= 1);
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
	if (wete_archive_optional(archive, "ASKD", model->asked.count > 0))
		wete_archive_text(archive, "ASKD", &model->asked, 1);
	transfer_vocabulary(archive, &model->vocabulary);
	model->vocabulary.glossary.reading.tokeniser.edition =
		model->editions.tokeniser;
	if (model->editions.tokeniser > 1)
		transfer_reading(archive, &model->vocabulary);

	wete_archive_word_rows(archive, "WVEC", &model->word_vectors,
						   words * shape->dimensions);
	if (archive->reading && model->editions.scoring > 1)
		wete_archive_require(
			archive, "WVEC",
			(char *) (model->word_vectors + words * shape->dimensions +
					  WETE_LANES) <= archive->bytes + archive->length);
	wete_archive_floats(archive, "TVEC", &model->component_vectors,
						components * shape->dimensions, -WETE_MAX_WEIGHT,
						WETE_MAX_WEIGHT);
	wete_archive_floats(archive, "NORM", &model->z, components, 1e-14F, 1e20F);
	wete_archive_word_rows(archive, "LAY1", &model->first_layer,
						   words * wete_padded(shape->hidden));
	wete_archive_floats(archive, "LAY2", &model->dense,
						wete_dense_size(shape->hidden, components),
						-WETE_MAX_WEIGHT, WETE_MAX_WEIGHT);
	wete_archive_floats(archive, "MAIN", &model->popularity, components,
						WETE_MIN_POPULARITY, 0);
	transfer_topics(archive, model);
	if (model->editions.scoring > 1)
	{
		wete_transfer_landmarks(archive, &model->landmarks, words,
								shape->dimensions, components);
		wete_transfer_fit(archive, &model->fit, words, components);
		transfer_phrases(archive, &model->phrases, components);
	}
	wete_transfer_past(archive, &model->past, words, components);
	if (archive->version > 2 &&
		wete_archive_optional(archive, "TEAC",
							  wete_is_taught(&model->teaching)))
		wete_transfer_teaching(archive, &model->teaching, components,
							   model->landmarks.space.meaning);
	wete_archive_require(archive, "SHAP",
						 shape->hidden > 0 ||
							 model->landmarks.space.n_cells > 0);
	if (archive->reading)
		model->source = archive->source;
	wete_archive_unknown(archive, &model->unknown);
}

static uint32_t
version_of(const void *value)
{
	const wete_model *model = value;

	if (wete_is_taught(&model->teaching))
		return 3;
	return model->ids != NULL ? 2 : wete_version_for(model->editions);
}

const wete_format_spec wete_model_format = {.name = "wete model",
											.magic = "WETM",
											.newest = 3,
											.transfer = transfer,
											.version_of = version_of};

static void
fetch_row(wete_source *source, const void *row, size_t bytes)
{
	source->fetch(source, (size_t) ((const char *) row - source->bytes), bytes);
}

static bool
fetch_halves(wete_source *source, const wete_half *table, size_t word,
			 size_t width)
{
	if (width > 0)
		fetch_row(source, table + word * width, width * sizeof(wete_half));
	return width == 0 || wete_are_finite(table + word * width, width);
}

void
wete_fetch_words(const wete_model *model, wete_sparse counts, bool for_fit)
{
	wete_source *source = model->source;
	bool valid = true;

	for (size_t i = 0; source != NULL && i < counts.n; i++)
	{
		uint32_t v = counts.index[i];

		if (for_fit)
		{
			fetch_row(source, &model->fit.uses[v], sizeof(wete_word_uses));
			valid &= wete_uses_are_valid(&model->fit.uses[v],
										 model->shape.n_components);
		}
		valid &= fetch_halves(source, model->word_vectors, v,
							  model->shape.dimensions);
		valid &= fetch_halves(source, model->first_layer, v,
							  wete_padded(model->shape.hidden));
		valid &= fetch_halves(source, model->landmarks.map, v,
							  model->landmarks.space.meaning);
	}
	if (!valid)
		wete_damaged(&wete_model_format,
					 "The weights of a word are malformed.");
}
