/*
 * teacher.h
 *		Which sentence encoder, if any, a training uses.
 */
#ifndef WETE_TEACHER_H
#define WETE_TEACHER_H

#include "encoder/encoder.h"
#include "pg/aggregates/aggregate.h"

/* Raise an error if a new training's encoder cannot be used. */
extern void wete_check_teacher(const wete_group *group);

/*
 * The encoder for a group's corpus, or NULL.  This settles the option: as it
 * was asked for, it names the encoder that retrainings are to use, and as it is
 * in force, the one that this training does.
 */
extern const wete_encoder *wete_find_teacher(wete_group *group,
											 const wete_corpus *corpus);

#endif
