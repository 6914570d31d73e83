/*
 * overcomplete.h
 *		Small dictionaries and persistent models, and their use when forged.
 */
#ifndef OVERCOMPLETE_H
#define OVERCOMPLETE_H

#include "exercise.h"
#include "overcomplete/dictionary.h"
#include "overcomplete/persistent.h"

extern wete_dictionary *planted_dictionary(const wete_job *job);
extern wete_persistent *planted_persistent(const wete_job *job);

/* As in exercise.h; these put a valid checksum on the bytes first. */
extern bool exercise_dictionary(wete_string bytes);
extern bool exercise_persistent(wete_string bytes);

#endif
