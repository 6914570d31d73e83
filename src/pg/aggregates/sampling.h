/*
 * sampling.h
 *		The collection of every aggregate that trains: a sample of its rows.
 */
#ifndef WETE_SAMPLING_H
#define WETE_SAMPLING_H

#include "pg/aggregates/aggregate.h"
#include "sample/sample.h"

/* A group's "collected" is then a wete_sample. */
extern const wete_collection wete_sampling;

/* Ways to add a row: text or text[], real[], and wete_corpus. */
extern void wete_add_document(wete_group *group, FunctionCallInfo fcinfo,
							  int n);
extern void wete_add_vector(wete_group *group, FunctionCallInfo fcinfo, int n);
extern void wete_add_stored_sample(wete_group *group, FunctionCallInfo fcinfo,
								   int n);

#endif
