/*
 * device.h
 *		Choosing where a training runs.
 */
#ifndef WETE_DEVICE_H
#define WETE_DEVICE_H

#include "backend/cuda/cuda.h"
#include "train/train.h"

/* wete_cuda_attach(), with the library that was installed beside this one. */
extern wete_cuda_status wete_attach_card(const wete_job *job,
										 const wete_problem *problem,
										 wete_cuda_card *card);

/* Choose the CPU or the GPU for a training whose other fields are set. */
extern const wete_backend *wete_choose_backend(const wete_training *training);

#endif
