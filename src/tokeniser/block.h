/*
 * block.h
 *		Looking at 16 bytes of text at once.
 */
#ifndef WETE_BLOCK_H
#define WETE_BLOCK_H

#include <stdint.h>
#include <string.h>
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

static inline bytes
block_at(const void *at)
{
	bytes block;

	memcpy(&block, at, BLOCK);
	return block;
}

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

static inline uint32_t
letter_bits(bytes block)
{
	return lane_bits((bytes) ((block | 0x20) - 'a' < 26));
}

/* How many of the lowest bits are set, up to 63. */
static inline size_t
count_ones(uint64_t bits)
{
	return (size_t) __builtin_ctzll(~bits | (uint64_t) 1 << 63);
}

#endif
