/*
 * attempt.c
 *		Errors and interrupts, which reach the host except in an attempt.
 */
#include <setjmp.h>

#include "base/attempt.h"

static _Thread_local jmp_buf *way_out;

bool
wete_attempt_work(void (*work)(void *), void *arg)
{
	jmp_buf here;

	assert(way_out == NULL);
	if (setjmp(here) != 0)
	{
		way_out = NULL;
		return false;
	}
	way_out = &here;
	work(arg);
	way_out = NULL;
	return true;
}

bool
wete_is_attempting(void)
{
	return way_out != NULL;
}

void
wete_raise(wete_code code, const char *message, const char *detail,
		   const char *hint)
{
	if (way_out != NULL)
		longjmp(*way_out, 1);
	wete_host_raise(code, message, detail, hint);
}

void
wete_check_interrupts(void)
{
	if (way_out == NULL)
		wete_host_check_interrupts();
}
