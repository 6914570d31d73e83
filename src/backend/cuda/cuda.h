/*
 * cuda.h
 *		The CUDA back end: wete_cuda.so, behind the interface of backend.h.
 */
#ifndef WETE_CUDA_H
#define WETE_CUDA_H

#include "backend/backend.h"
#include "backend/cuda/table.h"

/*
 * Get the card ready for a job: load the library, check a few steps against
 * the CPU unless that has been done, and see that there is memory for the
 * problem, if one is given.  A failure of the device raises no error:
 * the status and card->trouble tell of it.
 *
 * On success the job may use wete_cuda_backend until its heap's region ends,
 * which frees all that it holds on the device.  The pattern of the problem's
 * counts must not change or be freed while the job uses the back end.
 */
extern wete_cuda_status wete_cuda_attach(const wete_job *job,
										 const char *library,
										 const wete_problem *problem,
										 wete_cuda_card *card);

extern const wete_backend wete_cuda_backend;

#endif
