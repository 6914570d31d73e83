/*
 * device.c
 *		Choosing where a training runs.
 */
#include "pg/wete.h"

#include "pg/runtime/device.h"
#include "pg/runtime/settings.h"
#include "train/work.h"

wete_cuda_status
wete_attach_card(const wete_job *job, const wete_problem *problem,
				 wete_cuda_card *card)
{
	return wete_cuda_attach(job, psprintf("%s/wete_cuda.so", pkglib_path),
							problem, card);
}

const wete_backend *
wete_choose_backend(const wete_training *training)
{
	double work = wete_training_work(training);
	wete_cuda_status status;
	wete_cuda_card card;
	wete_problem problem;

	elog(DEBUG1, "wete has %.1f billion multiplications for a GPU", work);
	if (wete_device == WETE_DEVICE_CPU ||
		(wete_device == WETE_DEVICE_AUTO && work <= wete_gpu_above_work))
		return &wete_cpu_backend;

	problem = wete_pose_problem(training);
	status = wete_attach_card(training->job, &problem, &card);
	if (status == WETE_CUDA_OK)
		return &wete_cuda_backend;

	if (wete_device == WETE_DEVICE_CUDA)
		ereport(ERROR,
				(errcode(status == WETE_CUDA_NO_MEMORY
							 ? ERRCODE_OUT_OF_MEMORY
							 : ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				 errmsg("cannot train on the GPU"),
				 errdetail("%s", card.trouble),
				 errhint("Set \"wete.device\" to \"auto\" or \"cpu\".")));
	ereport(
		status == WETE_CUDA_ABSENT ? DEBUG1 : NOTICE,
		(errmsg("training on the CPU because the GPU cannot be used"),
		 errdetail("%s", card.trouble),
		 errhint("Set \"wete.device\" to \"cpu\" to leave the GPU alone.")));
	return &wete_cpu_backend;
}
