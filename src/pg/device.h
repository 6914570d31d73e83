/*
 * device.h
 *		Choosing where a training runs.
 */
#ifndef WETE_DEVICE_H
#define WETE_DEVICE_H

#include "train/train.h"

extern void wete_define_device_settings(void);

/* For a training that lacks only its back end. */
extern const wete_backend *wete_choose_backend(const wete_training *training);

#endif
