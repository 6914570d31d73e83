/*
 * planted.h
 *		Small corpora and models for tests of the whole core.
 */
#ifndef PLANTED_H
#define PLANTED_H

#include "train/train.h"
#include "unit.h"

/* The i-th of an endless series of documents on three themes. */
extern wete_body planted_body(size_t i);
extern wete_sample *planted_sample(wete_heap *heap, size_t documents,
								   uint32_t edition);

/* A quick, small model, with stems and phrases. */
extern wete_model *planted_model(const wete_job *job,
								 const wete_backend *backend);

/* The same with so many hidden units; 0 for no encoder. */
extern wete_model *planted_model_with(const wete_job *job,
									  const wete_backend *backend,
									  int64_t hidden);

/* Some rows of two of the themes have a category, and one row has a pin. */
extern wete_sample *labelled_sample(wete_heap *heap, size_t documents);
extern wete_model *taught_model(const wete_job *job);

/* A value's stored form, allocated in the heap. */
extern wete_string stored_form(wete_heap *heap, const wete_format_spec *format,
							   const void *value);

/* Give changed bytes a checksum that fits. */
extern void forge_checksum(char *bytes, size_t length);

#endif
