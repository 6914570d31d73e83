/*
 * random.h
 *		Random numbers without state.
 *
 * Each number is a function of the seed and of what it is for, such as (step,
 * document, topic).  It is then the same whichever thread or device draws it.
 * The arithmetic is 32-bit so that the kernels can repeat it lane by lane.
 */
#ifndef WETE_RANDOM_H
#define WETE_RANDOM_H

#include <stdint.h>

/* Marks a function that device code calls too. */
#ifdef __CUDACC__
#define WETE_SHARED static inline __host__ __device__
#else
#define WETE_SHARED static inline
#endif

/* What a sequence of random numbers is for. */
typedef enum wete_stream
{
	WETE_STREAM_BASIS = 1,
	WETE_STREAM_CENTRES,
	WETE_STREAM_WORDS,
	WETE_STREAM_FIRST_LAYER,
	WETE_STREAM_SECOND_LAYER,
	WETE_STREAM_ORDER,
	WETE_STREAM_THETA,
	WETE_STREAM_TREES,
	WETE_STREAM_LANDMARKS,
	WETE_STREAM_LESSONS
} wete_stream;

#define WETE_RANDOM_STRIDE 0x9e3779b9U

/* MurmurHash3's finaliser, in place, on an integer or a vector of them. */
#define WETE_SCRAMBLE(x) \
	((x) ^= (x) >> 16, (x) *= 0x85ebca6bU, (x) ^= (x) >> 13, \
	 (x) *= 0xc2b2ae35U, (x) ^= (x) >> 16)

/* The i-th number of a key's sequence.  It can serve as a key in turn. */
WETE_SHARED uint32_t
wete_random(uint32_t key, uint32_t i)
{
	uint32_t x = key + (i + 1) * WETE_RANDOM_STRIDE;

	WETE_SCRAMBLE(x);
	return x;
}

WETE_SHARED uint32_t
wete_random_key(uint64_t seed, wete_stream stream)
{
	uint32_t key = wete_random((uint32_t) stream, (uint32_t) (seed >> 32));

	return wete_random(key, (uint32_t) seed);
}

/* Uniform in (0, 1), ends excluded. */
WETE_SHARED float
wete_uniform(uint32_t key, uint32_t i)
{
	return ((float) (wete_random(key, i) >> 9) + 0.5F) / 8388608.0F;
}

/*
 * Where a random permutation of 0 .. n - 1 sends i: a Feistel network over the
 * next even power of two, repeated until it lands in range.
 */
WETE_SHARED uint32_t
wete_shuffle(uint32_t key, uint32_t i, uint32_t n)
{
	uint32_t bits = 1;

	while (((uint64_t) 1 << (2 * bits)) < n)
		bits++;
	do
	{
		uint32_t mask = (1U << bits) - 1;
		uint32_t left = i >> bits;
		uint32_t right = i & mask;

		for (uint32_t round = 0; round < 4; round++)
		{
			uint32_t mixed =
				left ^ (wete_random(key, 4 * right + round) & mask);

			left = right;
			right = mixed;
		}
		i = left << bits | right;
	} while (i >= n);
	return i;
}

#endif
