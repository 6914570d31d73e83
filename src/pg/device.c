/*
 * device.c
 *		Choosing where a training runs.
 */
#include "pg/wete.h"

#include "pg/device.h"

const wete_backend *
wete_choose_backend(const wete_training *training)
{
	(void) training;
	return &wete_cpu_backend;
}
