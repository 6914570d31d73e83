/*
 * block.h
 *		Looking at 16 bytes of text at once.
 */
#ifndef WETE_BLOCK_H
#define WETE_BLOCK_H

#include <stdint.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/*
 * Bytes are classed a block at a time, and a text has a window of them to
 * spare.
 */
#define BLOCK 16
#define WINDOW 64

typedef unsigned char bytes __attribute__((vector_size(BLOCK)));

/* One bit for each lane in which a comparison held. */
static inline uint32_t
lane_bits(bytes held)
{
#ifdef __SSE2__
	return (uint32_t) _mm_movemask_epi8((__m128i) held);
#else
	uint32_t bits = 0;

	for (int i = 0; i < BLOCK; i++)
		bits |= (uint32_t) (held[i] & 1) << i;
	return bits;
#endif
}

#endif
