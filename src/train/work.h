/*
 * work.h
 *		The size of a training, by which a device is chosen for it.
 */
#ifndef WETE_WORK_H
#define WETE_WORK_H

#include "train/train.h"

/*
 * About how many billion multiplications a training gives its back end: those
 * of the SVD, the neighbour search, k-means and the steps.
 */
extern double wete_training_work(const wete_training *training);

#endif
