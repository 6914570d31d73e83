/*
 * fit.c
 *		A document's raw score of fit, and its place among ordinary ones.
 */
#include <math.h>
#include <string.h>

#include "model/infer.h"

/*
 * A stored model's quantiles were measured with these three, so a change to any
 * is a new edition of scoring.  The first is the odds that a word comes from
 * its document's component, and not from the corpus at large.
 */
#define ODDS 2.0F

/*
 * A rare word is a sign of a foreign document, but a weaker one than a
 * misplaced word.
 */
#define RARITY_WEIGHT 0.5F

/* What a cosine of 1 counts for, against a mean of logarithms. */
#define CLOSENESS_WEIGHT 30.0F

float
wete_raw_fit(const wete_model *model, const wete_fit_evidence *evidence,
			 float *scratch, float *length)
{
	const wete_vocabulary *vocabulary = &model->vocabulary;
	wete_sparse counts = evidence->counts;
	bool left_out = evidence->min_df > 0;
	float once = (float) (1 / model->history.matrix_total);
	float unknown = evidence->unknown;
	float rarity = 0;
	float score;

	memset(scratch, 0, model->shape.n_components * sizeof(float));
	for (size_t i = 0; i < counts.n; i++)
	{
		const wete_word_uses *uses = &model->fit.uses[counts.index[i]];
		float frequency = fmaxf(vocabulary->frequency[counts.index[i]] -
									(left_out ? counts.value[i] * once : 0),
								once);

		if (vocabulary->rows[counts.index[i]] <= evidence->min_df && left_out)
		{
			unknown += counts.value[i] - 1;
			rarity += logf(once);
			continue;
		}
		rarity += logf(frequency);
		for (size_t j = 0; j < WETE_USES && uses->documents[j] > 0; j++)
		{
			uint32_t c = uses->component[j];
			float others =
				(float) (uses->documents[j] - (left_out && c == evidence->own));

			scratch[c] +=
				logf(1 + ODDS * others / (model->fit.sizes[c] * frequency));
		}
	}
	*length = (float) counts.n + unknown;
	rarity += (*length - (float) counts.n) * logf(once);
	if (*length == 0)
	{
		*length = 1;
		rarity = logf(once);
	}
	score = (scratch[wete_largest(scratch, model->shape.n_components)] +
			 RARITY_WEIGHT * rarity) /
			*length;
	return isnan(evidence->closeness)
			   ? score
			   : score + CLOSENESS_WEIGHT * evidence->closeness;
}

/*
 * Between quantiles the share is interpolated.  Among equal ones it is their
 * middle.
 */
static float
share_below(const float *quantiles, float score)
{
	const float tolerance = 1e-5F;
	size_t below = 0;
	size_t equal = 0;

	for (size_t i = 0; i < WETE_QUANTILES; i++)
	{
		below += quantiles[i] < score - tolerance;
		equal += fabsf(quantiles[i] - score) <= tolerance;
	}
	if (equal > 0)
		return fminf(((float) below + (float) (equal - 1) / 2) /
						 (WETE_QUANTILES - 1),
					 1);
	if (below == 0 || below == WETE_QUANTILES)
		return below > 0 ? 1 : 0;
	return ((float) (below - 1) +
			fminf(fmaxf((score - quantiles[below - 1]) /
							(quantiles[below] - quantiles[below - 1]),
						0),
				  1)) /
		   (WETE_QUANTILES - 1);
}

float
wete_calibrated_fit(const wete_model *model, const wete_fit_evidence *evidence,
					float *scratch)
{
	const wete_calibration *calibration =
		&model->fit.calibrations[!isnan(evidence->closeness)];
	size_t bin = 0;
	float length;
	float score;

	if (evidence->counts.n == 0 && isnan(evidence->closeness))
		return 0;
	score = wete_raw_fit(model, evidence, scratch, &length);
	while (bin + 1 < calibration->n_bins && length > calibration->longest[bin])
		bin++;
	return share_below(calibration->quantiles[bin], score);
}

void
wete_transfer_fit(wete_archive *archive, wete_fit_tables *self, size_t words,
				  size_t components)
{
	bool valid = true;

	if (archive->source != NULL)
		self->uses =
			wete_archive_postpone(archive, "FUSE", words * sizeof(*self->uses));
	else
	{
		WETE_ARCHIVE_ARRAY(archive, "FUSE", self->uses, words);
		for (size_t v = 0; archive->reading && v < words; v++)
			valid &= wete_uses_are_valid(&self->uses[v], components);
	}
	wete_archive_require(archive, "FUSE", valid);
	wete_archive_floats(archive, "FSIZ", &self->sizes, components, 1, 1e12F);
	WETE_ARCHIVE_ARRAY(archive, "FCAL", self->calibrations, 2);
	wete_archive_require(archive, "FCAL",
						 !archive->reading ||
							 (self->calibrations[0].n_bins <= WETE_FIT_BINS &&
							  self->calibrations[1].n_bins <= WETE_FIT_BINS));
}
