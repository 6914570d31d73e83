/*
 * landmarks.c
 *		Letting the landmarks near a point vote, and their stored form.
 */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "model/landmarks.h"

/* The cells that are looked at. */
#define PROBES WETE_BLOCKS
static_assert(WETE_CELL == WETE_LANES, "a cell is one block");
static_assert(WETE_MAX_CELLS_OF_LANDMARKS <= WETE_MAX_RANKED,
			  "the cells are ranked at once");

/*
 * A landmark's vote is its size times exp(SHARPNESS * cosine).  So it halves
 * with each 0.05 of cosine: a few near landmarks outvote many far ones, but no
 * single one decides.
 */
#define SHARPNESS 15.0F

void
wete_find_meaning(const wete_kernels *kernels, const wete_landmarks *self,
				  const int16_t *reduced, float *meaning)
{
	size_t n = wete_reduced_dimensions(self->space.given);
	float centred[WETE_MAX_REDUCED];

	for (size_t i = 0; i < n; i++)
		centred[i] = (float) reduced[i] - self->mean[i];
	memset(meaning, 0, self->space.meaning * sizeof(float));
	kernels->combine_half(meaning, self->space.meaning, self->directions,
						  self->space.meaning, centred, n);
}

void
wete_join_parts(const wete_kernels *kernels, wete_space space, float *point,
				size_t width)
{
	size_t words = width - space.meaning;

	if (space.meaning > 0)
	{
		wete_set_length(kernels, point, words, sqrtf(1 - space.meaning_part));
		wete_set_length(kernels, point + words, space.meaning,
						sqrtf(space.meaning_part));
	}
	wete_set_length(kernels, point, width, 1);
}

/* Returns how many there are. */
static size_t
nearest_cells(const wete_kernels *kernels, const wete_landmarks *self,
			  const float *point, size_t used, uint32_t *cells)
{
	size_t n_cells = self->space.n_cells;
	size_t padded = wete_padded(n_cells);
	float cosines[WETE_MAX_CELLS_OF_LANDMARKS];

	memset(cosines, 0, padded * sizeof(float));
	kernels->combine_half(cosines, padded, self->centres, padded, point, used);
	for (size_t cell = n_cells; cell < padded; cell++)
		cosines[cell] = -INFINITY;
	kernels->rank(cells, cosines, padded);
	for (size_t i = 0; i < PROBES; i++)
		cells[i] = WETE_MIN(cells[i], n_cells - 1);
	return WETE_MIN(PROBES, n_cells);
}

float
wete_vote(const wete_kernels *kernels, const wete_landmarks *self,
		  const float *point, size_t width, uint32_t skipped, float *votes,
		  size_t components)
{
	uint32_t cells[PROBES];
	float weights[PROBES * WETE_CELL];
	float absent[PROBES * WETE_CELL];
	float sizes[PROBES * WETE_CELL];
	uint32_t voted[PROBES * WETE_CELL];
	size_t used = width;
	size_t n;
	float nearest;

	/* The padding adds nothing to a cosine. */
	while (used > 0 && point[used - 1] == 0)
		used--;
	n = nearest_cells(kernels, self, point, used, cells) * WETE_CELL;
	for (size_t i = 0; i < n; i += WETE_CELL)
	{
		size_t first = (size_t) cells[i / WETE_CELL] * WETE_CELL;

		memcpy(sizes + i, self->sizes + first, WETE_CELL * sizeof(*sizes));
		memcpy(voted + i, self->component + first, WETE_CELL * sizeof(*voted));
		for (size_t j = i; j < i + WETE_CELL; j++)
			absent[j] = sizes[j] > 0 ? 0 : -INFINITY;
		if (skipped - first < WETE_CELL)
			absent[i + skipped - first] = -INFINITY;
	}
	kernels->combine_blocks(weights, self->points, width, cells, point, used);
	nearest = weights[kernels->argmax(weights, absent, n)];
	for (size_t i = 0; i < n; i++)
		weights[i] = (weights[i] - nearest) * SHARPNESS;
	kernels->affinity(weights, 1, n, &(float){1}, NULL);

	memset(votes, 0, wete_padded(components) * sizeof(float));
	for (size_t i = 0; i < n; i++)
		votes[voted[i]] += weights[i] * sizes[i];
	return nearest;
}

void
wete_transfer_landmarks(wete_archive *archive, wete_landmarks *self,
						size_t words, size_t dimensions, size_t components)
{
	const wete_space *space = &self->space;
	size_t width;
	size_t n;

	wete_archive_struct(archive, "SPAC", &self->space, sizeof(self->space));
	wete_archive_require(
		archive, "SPAC",
		space->n_cells <= WETE_MAX_CELLS_OF_LANDMARKS &&
			space->given <= WETE_MAX_EMBEDDING &&
			space->meaning <= WETE_MAX_MEANING &&
			space->meaning % WETE_LANES == 0 &&
			(space->meaning == 0 || (space->given > 0 && space->n_cells > 0)) &&
			space->meaning_part >= 0 && space->meaning_part <= 1);
	if (space->meaning > 0)
	{
		size_t reduced = wete_reduced_dimensions(space->given);

		wete_archive_floats(archive, "EMEA", &self->mean, reduced,
							-2 * WETE_REDUCED_LENGTH, 2 * WETE_REDUCED_LENGTH);
		wete_archive_halves(archive, "EDIR", &self->directions,
							reduced * space->meaning);
		wete_archive_word_rows(archive, "EMAP", &self->map,
							   words * space->meaning);
	}
	if (space->n_cells == 0)
		return;
	width = wete_point_width(*space, dimensions);
	n = (size_t) space->n_cells * WETE_CELL;
	wete_archive_halves(archive, "CELL", &self->centres,
						width * wete_padded(space->n_cells));
	wete_archive_halves(archive, "LAND", &self->points, width * n);
	wete_archive_halves(archive, "HOME", &self->homes, width * components);
	WETE_ARCHIVE_ARRAY(archive, "LCMP", self->component, n);
	wete_archive_floats(archive, "LSIZ", &self->sizes, n, 0, 1e9F);
	for (size_t i = 0; archive->reading && i < n; i++)
	{
		wete_archive_require(archive, "LCMP", self->component[i] < components);
		wete_archive_require(archive, "LSIZ",
							 self->sizes[i] >= 1 ||
								 (self->sizes[i] == 0 && i % WETE_CELL > 0));
	}
}
