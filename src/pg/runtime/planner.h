/*
 * planner.h
 *		Letting "FROM articles, models" score a large table in parallel.
 */
#ifndef WETE_PLANNER_H
#define WETE_PLANNER_H

extern void wete_watch_scans(void);

#endif
