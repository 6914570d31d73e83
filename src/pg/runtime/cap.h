/*
 * cap.h
 *		Settings that an administrator uses to bound what other roles can do.
 */
#ifndef WETE_CAP_H
#define WETE_CAP_H

#include "utils/guc.h"

typedef struct wete_cap
{
	int value; /* 0 for no cap */
	bool lost; /* the configured value is unknown, so the value is 1 */
} wete_cap;

/* Define the setting, which only a superuser may change. */
extern void wete_define_cap(wete_cap *cap, const char *name,
							const char *summary, int most, int flags);

/*
 * The default to define a string setting with: the usual one, unless a value
 * must be carried over as a cap's is.
 */
extern const char *wete_first_value(const char *name, const char *usual,
									GucContext context);

static inline int
wete_capped(int value, const wete_cap *cap)
{
	return cap->value > 0 ? Min(value, cap->value) : value;
}

#endif
