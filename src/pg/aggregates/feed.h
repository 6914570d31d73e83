/*
 * feed.h
 *		Training on rows that come from no query.
 *
 * Make a group with wete_create_group(), give it its size or its model, add the
 * rows, and finish it.
 */
#ifndef WETE_FEED_H
#define WETE_FEED_H

#include "pg/aggregates/aggregate.h"

extern const wete_aggregate wete_train_on_documents;
extern const wete_aggregate wete_retrain_on_documents;

extern void wete_add_body(wete_group *group, const wete_body *body);

/*
 * Add the rows of a wete_corpus that was drawn with the options of the group.
 */
extern void wete_add_sample(wete_group *group, Datum sample);

/* The result is in the current context; or NULL, if there was no text. */
extern void wete_finish_group(wete_group *group);

#endif
