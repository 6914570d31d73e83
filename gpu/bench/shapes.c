/*
 * shapes.c
 *		The made-up corpora that the benchmarks train on, and their clock.
 */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/heap.h"
#include "base/random.h"
#include "shapes.h"

static const shape shapes[] = {
	{"tiny", 100, 60, 4, 12}, /* to try the programs themselves */
	{"small", 3000, 5000, 20, 50},
	{"news", 11300, 20000, 100, 130},
	{"medium", 100000, 20000, 100, 100},
	{"large", 800000, 7000, 100, 75}}; /* as the paper's RCV2 */

const shape *
find_shape(const char *name)
{
	for (size_t i = 0; i < WETE_LENGTH(shapes); i++)
		if (strcmp(name, shapes[i].name) == 0)
			return &shapes[i];
	(void) fputs("The shapes are:", stderr);
	for (size_t i = 0; i < WETE_LENGTH(shapes); i++)
		(void) fprintf(stderr, " %s", shapes[i].name);
	(void) fputs("\n", stderr);
	return NULL;
}

/*
 * A word of a document's main topic, of its second or of the background.  Each
 * ranks the vocabulary in its own order, and draws ranks by Zipf's law.
 */
static uint32_t
draw_word(const shape *s, uint32_t document_key, uint32_t position)
{
	uint32_t key = wete_random(document_key, 3 + position);
	float source = wete_uniform(key, 0);
	uint32_t topic = source < 0.3F
						 ? s->topics
						 : wete_random(document_key, source < 0.5F) % s->topics;
	uint32_t rank =
		(uint32_t) (5 * powf(1 + (float) s->words / 5, wete_uniform(key, 1)) -
					5);

	return wete_shuffle(topic, WETE_MIN(rank, s->words - 1), s->words);
}

uint32_t
draw_document(const shape *s, uint32_t document, uint32_t *words)
{
	uint32_t key = wete_random(1, document);
	float spread = 0.25F - 0.75F * logf(wete_uniform(key, 2));
	uint32_t length = (uint32_t) fminf(spread * (float) s->length, MAX_LENGTH);

	for (uint32_t i = 0; i < length; i++)
		words[i] = draw_word(s, key, i);
	return length;
}

double
seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double) now.tv_sec + (double) now.tv_nsec * 1e-9;
}
