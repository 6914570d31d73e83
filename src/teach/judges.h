/*
 * judges.h
 *		Several ways to guess a point's component from some examples.
 */
#ifndef WETE_JUDGES_H
#define WETE_JUDGES_H

#include "teach/stages.h"

#define WETE_JUDGES 5
static_assert(WETE_JUDGES <= WETE_MOST_MIXED, "a mix holds them all");

typedef struct wete_panel
{
	const wete_starter *starter;
	size_t components;
	wete_points points;
	wete_points smooth;
	wete_matrix links;
	wete_cue_matrix cues;

	/* What the judges are shown just now. */
	uint32_t *given;
	uint32_t *examples; /* the points that have one, less the copies */
	size_t n_examples;
	float *sizes; /* K: the examples of each */
} wete_panel;

/* Write K' scores for each of the points asked about. */
typedef void (*wete_judging)(const wete_panel *self, const uint32_t *asked,
							 size_t n, float *scores);

extern const wete_judging wete_judges[WETE_JUDGES];
extern const float wete_usual_weights[WETE_JUDGES];

/* It has been shown nothing yet, but takes its cues from all these examples. */
extern wete_panel wete_convene(const wete_starter *starter, wete_points points,
							   const wete_matrix *graph, const uint32_t *rows,
							   const uint32_t *given, size_t components);

#endif
