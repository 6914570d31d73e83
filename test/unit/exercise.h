/*
 * exercise.h
 *		Read untrusted bytes and use whatever is accepted.
 *
 * The seeded tests and the fuzzers share these.  Each returns whether the
 * bytes were accepted, and aborts if what came of them is not valid.
 */
#ifndef EXERCISE_H
#define EXERCISE_H

#include "planted.h"

/* These put a valid checksum on the bytes first. */
extern bool exercise_model(wete_string bytes);
extern bool exercise_sample(wete_string bytes);

extern bool exercise_vectors(wete_string bytes);
extern bool exercise_tokeniser(wete_string bytes);

/* A wete_byte_reader over a wete_string, which it uses up. */
extern size_t read_string(void *arg, char *buffer, size_t size);

#endif
