/*
 * untaught.c
 *		What the start calls only for rows that have categories.
 *
 * The benchmark's rows have none.  The real functions need the libraries that
 * gpu/bare.mk does without, so these take their place for the linker.
 */
#include <stdlib.h>

#define NEVER_CALLED(name) \
	extern void name(void); \
	void name(void) \
	{ \
		abort(); \
	} \
	extern int no_such_variable

NEVER_CALLED(wete_found_categories);
NEVER_CALLED(wete_guess_categories);
NEVER_CALLED(wete_inherit_categories);
NEVER_CALLED(wete_leave_room);
NEVER_CALLED(wete_place_taught_landmarks);
