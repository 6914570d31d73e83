/*
 * sums.h
 *		The state of an aggregate over thetas: a float8[], which is empty at
 *		first.
 */
#ifndef WETE_SUMS_H
#define WETE_SUMS_H

/* Raises an error unless the array has one dimension and no NULL. */
extern size_t wete_flat_length(ArrayType *array);

/*
 * The state in argument 0, ready to be changed in place.  It is an array of
 * numbers: a head, and then a fixed number for each topic.
 */
extern ArrayType *wete_writable_sums(FunctionCallInfo fcinfo, size_t head,
									 size_t each, size_t topics);

#endif
