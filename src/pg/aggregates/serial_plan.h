/*
 * serial_plan.h
 *		Keeping a training that reads a view of vectors out of parallel mode.
 */
#ifndef WETE_SERIAL_PLAN_H
#define WETE_SERIAL_PLAN_H

extern void wete_watch_plans(void);

#endif
