/*
 * module.c
 *		The module's entry point.
 */
#include "pg/wete.h"

#include "pg/aggregates/serial_plan.h"
#include "pg/encoder/encoders.h"
#include "pg/runtime/planner.h"
#include "pg/runtime/settings.h"

PG_MODULE_MAGIC;

PGDLLEXPORT void _PG_init(void);

void
_PG_init(void)
{
	wete_define_encoder_settings();
	wete_define_settings();
	wete_watch_plans();
	wete_watch_scans();
}
