/*
 * affinity.h
 *		The affinity of each word for each component: A in docs/method.md.
 *
 * The table can be far larger than the model, and is not stored.  A word's row
 * is computed when a document first needs it, and can be dropped again.  So a
 * connection's first answer comes quickly, its memory follows the words that it
 * meets, and scoring needs no BLAS.  A row does not depend on when it is made.
 *
 * Once all the rows are ready nothing here changes the model, and threads may
 * share it.
 */
#ifndef WETE_AFFINITY_H
#define WETE_AFFINITY_H

#include "model/model.h"

/*
 * Make sure that n words have their rows, and return where those lie in
 * model->cache.affinity, using the space given if need be.  They stay there
 * until the next call.
 */
extern const uint32_t *wete_need_rows(wete_model *model, const uint32_t *words,
									  size_t n, uint32_t *space);

/* One word's row, good until the next call. */
extern const float *wete_affinities(wete_model *model, uint32_t word);

extern void wete_need_all_rows(wete_model *model);

/* Free the rows computed so far. */
extern void wete_drop_rows(wete_model *model);

/* Compute z, which a new model lacks, and with it all the rows. */
extern void wete_model_normalise(const wete_job *job, wete_model *model);

#endif
