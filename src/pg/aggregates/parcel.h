/*
 * parcel.h
 *		A group on its way from a parallel worker to the leader.
 */
#ifndef WETE_PARCEL_H
#define WETE_PARCEL_H

#include "pg/aggregates/aggregate.h"

typedef struct wete_parcel
{
	int32 sizes[WETE_MAX_SIZES];
	wete_identity model_identity;
	Jsonb *given;
	bytea *model; /* or NULL */
	wete_string
		collected; /* in its collection's format; empty if no row counted */
} wete_parcel;

/* Unpack what the deserial function returned.  The parcel points into it. */
extern wete_parcel wete_open_parcel(Datum sent);

#endif
