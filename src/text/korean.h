/*
 * korean.h
 *		Taking the particles off a Korean noun.  libstemmer has no Korean.
 */
#ifndef WETE_KOREAN_H
#define WETE_KOREAN_H

#include "base/host.h"

/* Does a word start with a Korean syllable? */
extern bool wete_is_korean(wete_string word);

/* The start of the word. */
extern wete_string wete_without_particles(wete_string word);

#endif
