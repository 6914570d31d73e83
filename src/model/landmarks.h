/*
 * landmarks.h
 *		The space that documents lie in, and the landmarks that tell their
 *		topics.
 *
 * A document is a point.  Its first part is the sum of its words' vectors.  If
 * the model was trained with embeddings, its second part is its "meaning": the
 * M principal components of its embedding, or a guess at those from its words.
 *
 * A landmark is the mean of a few training documents of one component.  Those
 * near a new document vote for their components.  They are stored in cells, so
 * that only the nearest few cells need looking at.
 */
#ifndef WETE_LANDMARKS_H
#define WETE_LANDMARKS_H

#include "base/archive.h"
#include "base/best.h"
#include "kernels/kernels.h"
#include "sample/embedding.h"

/* The landmarks in a cell, which a kernel compares at once. */
#define WETE_CELL 16

/* Scoring compares a document with the centre of every cell. */
#define WETE_MAX_CELLS_OF_LANDMARKS 1024

/*
 * The most components kept of an embedding.  Each adds a number to every word
 * and landmark of a model.
 */
#define WETE_MAX_MEANING 128

/* Stored as it stands. */
typedef struct wete_space
{
	uint32_t n_cells;	/* 0 for a model with no landmarks */
	uint32_t given;		/* the dimensions of the user's embeddings, or 0 */
	uint32_t meaning;	/* M, padded; 0 if the embeddings are not used */
	float meaning_part; /* of a point's squared length */
} wete_space;

WETE_DISK_LAYOUT(wete_space, 16);

/*
 * An embedding has R dimensions once it is reduced, and a point has P = H' + M.
 */
typedef struct wete_landmarks
{
	wete_space space;
	float *mean;		   /* R */
	wete_half *directions; /* R x M */
	wete_half *map;		   /* V x M: what each word adds to the guess */

	wete_half *centres;	 /* P x the cells, padded */
	wete_half *points;	 /* for each cell, P x WETE_CELL */
	uint32_t *component; /* for each landmark */
	float *sizes;		 /* its documents; 0 for one that only fills its cell */

	/*
	 * K x P: the mean of each component's documents, once they have moved
	 * toward their neighbours.  So components that share neighbourhoods lie
	 * close, and the hierarchy goes by this.
	 */
	wete_half *homes;
} wete_landmarks;

static inline size_t
wete_point_width(wete_space space, size_t dimensions)
{
	return wete_padded(dimensions) + space.meaning;
}

/*
 * Project a reduced embedding on the model's principal components.  The result,
 * its "meaning", is not scaled to any length.
 */
extern void wete_find_meaning(const wete_kernels *kernels,
							  const wete_landmarks *self,
							  const int16_t *reduced, float *meaning);

/*
 * Scale a point to length 1, with meaning_part of its squared length in its
 * meaning and the rest in its words.  If either part is zero, the other takes
 * it all.
 */
extern void wete_join_parts(const wete_kernels *kernels, wete_space space,
							float *point, size_t width);

/*
 * Set each component's votes for a point, and return the cosine of the nearest
 * landmark, whose vote is at least 1.  The landmark "skipped" does not count as
 * the nearest; pass WETE_NONE to skip none.
 */
extern float wete_vote(const wete_kernels *kernels, const wete_landmarks *self,
					   const float *point, size_t width, uint32_t skipped,
					   float *votes, size_t components);

extern void wete_transfer_landmarks(wete_archive *archive, wete_landmarks *self,
									size_t words, size_t dimensions,
									size_t components);

#endif
