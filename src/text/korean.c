/*
 * korean.c
 *		Taking the particles off a Korean noun.
 *
 * With no dictionary, a noun that ends like a particle loses that ending too.
 * It does so in every form, so its forms still count together.
 */
#include <string.h>

#include "text/korean.h"

#define SYLLABLE_BYTES 3
#define FIRST_SYLLABLE 0xac00
#define LAST_SYLLABLE 0xd7a3

/* Syllables come in runs of 28: with no final consonant, and then with each. */
#define FINALS 28
#define FINAL_L 8

/* Many particles have one form after a vowel, and another after a consonant. */
typedef enum sound
{
	VOWEL = 1,
	L = 2,
	CONSONANT = 4,
	CLOSED = L | CONSONANT,
	ANY = VOWEL | CLOSED
} sound;

/* The longer of two that end alike comes first. */
static const struct
{
	const char *text;
	sound after;
	int shortest; /* noun, in syllables: many words of two end like a particle
				   */
} particles[] = {
	{"에서", ANY, 1},		{"에게", ANY, 1},	 {"한테", ANY, 1},
	{"께서", ANY, 1},		{"부터", ANY, 1},	 {"까지", ANY, 1},
	{"보다", ANY, 1},		{"처럼", ANY, 1},	 {"마다", ANY, 1},
	{"조차", ANY, 1},		{"밖에", ANY, 1},	 {"입니다", ANY, 1},
	{"으로", CONSONANT, 1}, {"이랑", CLOSED, 1}, {"이나", CLOSED, 1},
	{"이다", CLOSED, 1},	{"이", CLOSED, 1},	 {"가", VOWEL, 1},
	{"은", CLOSED, 1},		{"는", VOWEL, 1},	 {"을", CLOSED, 1},
	{"를", VOWEL, 1},		{"에", ANY, 1},		 {"의", ANY, 1},
	{"과", CLOSED, 1},		{"와", VOWEL, 1},	 {"로", VOWEL | L, 1},
	{"랑", VOWEL, 2},		{"도", ANY, 1},		 {"만", ANY, 1},
	{"들", ANY, 2}};

/* Its position among the syllables, or -1 if these bytes are something else. */
static int
syllable_at(const char *at)
{
	const unsigned char *bytes = (const unsigned char *) at;
	int code =
		(bytes[0] & 0x0f) << 12 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);

	return (bytes[0] & 0xf0) == 0xe0 && code >= FIRST_SYLLABLE &&
				   code <= LAST_SYLLABLE
			   ? code - FIRST_SYLLABLE
			   : -1;
}

bool
wete_is_korean(wete_string word)
{
	return word.length >= SYLLABLE_BYTES && syllable_at(word.data) >= 0;
}

/* The length of the word's last particle, or 0. */
static size_t
last_particle(wete_string word)
{
	for (size_t i = 0; i < WETE_LENGTH(particles); i++)
	{
		size_t n = strlen(particles[i].text);
		int final;

		if (word.length < n + (size_t) particles[i].shortest * SYLLABLE_BYTES ||
			memcmp(word.data + word.length - n, particles[i].text, n) != 0)
			continue;
		final =
			syllable_at(word.data + word.length - n - SYLLABLE_BYTES) % FINALS;
		if (particles[i].after & (final <= 0		 ? VOWEL
								  : final == FINAL_L ? L
													 : CONSONANT))
			return n;
	}
	return 0;
}

wete_string
wete_without_particles(wete_string word)
{
	for (size_t n = last_particle(word); n > 0; n = last_particle(word))
		word.length -= n;
	return word;
}
