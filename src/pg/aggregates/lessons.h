/*
 * lessons.h
 *		The server's side of teaching: its options, and what it has to say.
 */
#ifndef WETE_PG_LESSONS_H
#define WETE_PG_LESSONS_H

#include "pg/aggregates/aggregate.h"

/* Add the texts of "categories" to the group's sample, as labelled rows. */
extern void wete_add_descriptions(wete_group *group);

/* Warn of categories that there is nothing to learn from. */
extern void wete_report_lessons(const wete_corpus *corpus);

#endif
