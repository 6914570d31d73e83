/*
 * document.c
 *		Reading a document a passage at a time, for its theta and its fit.
 *
 * infer.c and fit.c each work on one passage's counts.  One reading of the text
 * serves both.
 */
#include <math.h>

#include "model/stages.h"

wete_sparse
wete_count_body(wete_heap *heap, wete_scorer *scorer, const wete_body *body)
{
	wete_bag *bag = &scorer->bag;

	/* A cancelled call leaves part of its document behind. */
	wete_bag_take(bag);
	wete_read_terms(heap, &scorer->model->vocabulary.glossary, body,
					wete_bag_add, bag);
	return (wete_sparse){wete_bag_take(bag), bag->terms, bag->counts};
}

bool
wete_check_body(const wete_model *model, const wete_body *body)
{
	if (!wete_has_embedding(body))
		return false;
	wete_check_model_takes(body->dimensions, model->landmarks.space.given);
	return true;
}

/* The meaning of a document's embedding; NULL if it has none that counts. */
static const float *
read_meaning(wete_scorer *scorer, const wete_body *body)
{
	const wete_model *model = scorer->model;
	int16_t reduced[WETE_MAX_REDUCED];

	if (!wete_check_body(model, body) || model->landmarks.space.meaning == 0)
		return NULL;
	wete_reduce_embedding(body, reduced);
	wete_find_meaning(model->kernels, &model->landmarks, reduced,
					  scorer->meaning);
	return scorer->meaning;
}

/* What is gathered over the passages of one document. */
typedef struct scoring
{
	wete_scorer *scorer;
	const float *meaning; /* of its embedding, or NULL */
	bool wants_theta;
	bool wants_fit;
	size_t n_passages;
	size_t n_thetas; /* a passage with no known word has none */
	double fits;
} scoring;

static void
add_term(void *arg, uint32_t term)
{
	wete_bag_add(&((scoring *) arg)->scorer->bag, term);
}

static void
add_fit(scoring *self, wete_sparse counts, size_t unknown, const float *meaning)
{
	wete_scorer *scorer = self->scorer;
	wete_fit_evidence evidence = {counts, (float) unknown, NAN,
								  .own = WETE_NONE};

	wete_fetch_words(scorer->model, counts, true);
	if (meaning != NULL && scorer->model->fit.calibrations[1].n_bins > 0)
	{
		if (!self->wants_theta)
			wete_follow_landmarks(scorer, counts, meaning);
		evidence.closeness = scorer->closeness;
	}
	self->fits += wete_calibrated_fit(scorer->model, &evidence, scorer->prior);
}

/*
 * An embedding is of a whole document, so it does not describe one passage of
 * several.  A lone passage leaves its theta in the scorer, and not in the sums.
 */
static void
add_passage(void *arg, bool whole, size_t unknown)
{
	scoring *self = arg;
	wete_scorer *scorer = self->scorer;
	wete_bag *bag = &scorer->bag;
	wete_sparse counts = {wete_bag_take(bag), bag->terms, bag->counts};
	const float *meaning = whole ? self->meaning : NULL;

	wete_check_interrupts();
	if (self->wants_theta &&
		wete_infer_components(scorer, counts, meaning) != NULL)
	{
		wete_correct_theta(scorer, scorer->opening.words, scorer->opening.n,
						   meaning);
		for (size_t c = 0; !whole && c < scorer->model->shape.n_components; c++)
			scorer->sums[c] =
				(self->n_thetas > 0 ? scorer->sums[c] : 0) + scorer->theta[c];
		self->n_thetas++;
	}
	if (self->wants_fit)
		add_fit(self, counts, unknown, meaning);
	self->n_passages++;
}

static scoring
read_document(wete_heap *heap, wete_scorer *scorer, const wete_body *body,
			  bool wants_theta, bool wants_fit)
{
	scoring self = {scorer, read_meaning(scorer, body), wants_theta,
					.wants_fit = wants_fit};

	/* A cancelled call leaves part of its document behind. */
	wete_bag_take(&scorer->bag);
	scorer->opening.n = 0;

	/* The embedding of "No comment" gives it no topic either. */
	if (!wete_read_passages(heap, &scorer->model->vocabulary.glossary, body,
							add_term, add_passage,
							wants_theta &&
									wete_is_taught(&scorer->model->teaching)
								? &scorer->opening
								: NULL,
							&self))
		self.meaning = NULL;
	if (self.n_passages == 0)
		add_passage(&self, true, 0);
	return self;
}

const float *
wete_score_and_fit(wete_heap *heap, wete_scorer *scorer, const wete_body *body,
				   float *fit)
{
	scoring self = read_document(heap, scorer, body, true, fit != NULL);

	if (fit != NULL)
		*fit = (float) (self.fits / (double) self.n_passages);
	if (self.n_thetas == 0)
		return wete_theta_by_topic(
			scorer,
			wete_infer_components(scorer, (wete_sparse){0}, self.meaning));
	for (size_t c = 0;
		 self.n_passages > 1 && c < scorer->model->shape.n_components; c++)
		scorer->theta[c] = (float) (scorer->sums[c] / (double) self.n_thetas);
	return wete_theta_by_topic(scorer, scorer->theta);
}

float
wete_fit(wete_heap *heap, wete_scorer *scorer, const wete_body *body)
{
	scoring self = read_document(heap, scorer, body, false, true);

	return (float) (self.fits / (double) self.n_passages);
}
