/*
 * planner.h
 *		Letting the planner weigh a parallel plan for a query that scores.
 */
#ifndef WETE_PLANNER_H
#define WETE_PLANNER_H

extern void wete_watch_scans(void);

#endif
