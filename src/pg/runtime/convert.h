/*
 * convert.h
 *		Between Datums and the core's types.
 */
#ifndef WETE_CONVERT_H
#define WETE_CONVERT_H

#include "base/lexicon.h"

/* The result may point into the argument. */
extern wete_string wete_to_utf8(const char *data, int length);
extern wete_string wete_text_to_utf8(Datum value);

/*
 * A word can hold characters that the database cannot, if its text had them
 * as HTML references or its model came from elsewhere.  They show as <U+4E2D>.
 */
extern char *wete_from_utf8(wete_string string);
extern Datum wete_text_datum(wete_string string);

/*
 * A text[] of the n strings that are picked, or of the first n if picks is
 * NULL.  It is made in the current context, but must fit in the heap's budget.
 */
extern Datum wete_text_array(const wete_heap *heap, const wete_strings *strings,
							 const uint32_t *picks, size_t n);
extern Datum wete_float_array(const float *values, size_t n);

/* ARR_DATA_PTR(), which -Wextra objects to. */
extern void *wete_array_data(ArrayType *array);

/* Copy a varlena without detoasting it. */
extern void *wete_copy_varlena(MemoryContext context, const void *value);

#endif
