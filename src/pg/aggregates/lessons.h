/*
 * lessons.h
 *		The server's side of teaching: its options, and what it has to say.
 */
#ifndef WETE_PG_LESSONS_H
#define WETE_PG_LESSONS_H

#include "model/model.h"
#include "pg/aggregates/aggregate.h"

/* Add the texts of "categories" to the group's sample, as labelled rows. */
extern void wete_add_descriptions(wete_group *group);

/* Warn of categories that there is nothing to learn from. */
extern void wete_report_lessons(const wete_corpus *corpus);

/* Say which categories a retraining has ended, other than by renaming them. */
extern void wete_report_former(const wete_model *old, const wete_model *model);

#endif
