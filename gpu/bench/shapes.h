/*
 * shapes.h
 *		The made-up corpora that the benchmarks train on, and their clock.
 */
#ifndef SHAPES_H
#define SHAPES_H

#include <stdint.h>

#define SEEDS 3
#define MAX_LENGTH 2000

typedef struct shape
{
	const char *name;
	uint32_t documents;
	uint32_t words;
	uint32_t topics;
	uint32_t length; /* of a document, on average */
} shape;

/* NULL, with a message that lists the names, if there is no such shape. */
extern const shape *find_shape(const char *name);

/* Fill in a document's words, at most MAX_LENGTH, and return their number. */
extern uint32_t draw_document(const shape *s, uint32_t document,
							  uint32_t *words);

extern double seconds(void);

#endif
