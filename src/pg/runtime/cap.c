/*
 * cap.c
 *		Settings that an administrator uses to bound what other roles can do.
 *
 * Until this library is loaded, PostgreSQL keeps each of its settings as a
 * placeholder that anyone may set.  A value given when connecting outranks the
 * administrator's, and takes its place.  Defining the setting then refuses that
 * value, but cannot bring the other back, and would leave no cap at all.  So in
 * that case the cap becomes the tightest possible.
 */
#include "pg/wete.h"

#include "access/parallel.h"
#include "access/xact.h"
#include "utils/guc_tables.h"

#include "pg/runtime/cap.h"

#define TIGHTEST 1

static struct config_generic *
find_setting(const char *name)
{
#if PG_VERSION_NUM >= 160000
	return find_option(name, false, true, ERROR);
#else
	for (int i = 0; i < GetNumConfigOptions(); i++)
		if (pg_strcasecmp(get_guc_variables()[i]->name, name) == 0)
			return get_guc_variables()[i];
	return NULL;
#endif
}

static bool
is_privileged(GucContext context)
{
	return context != PGC_USERSET && context != PGC_BACKEND;
}

/*
 * No setting can change during a parallel plan, so a library that is first
 * loaded in one takes no value from its placeholders.  A cap is carried over as
 * the default instead.  A worker is not told what its leader's SET replaced.
 */
static void
carry_over(wete_cap *cap, const struct config_generic *placeholder, int flags)
{
	const struct config_string *values =
		(const struct config_string *) placeholder;
	const char *value = NULL;

	if (is_privileged(placeholder->scontext))
		value = *values->variable;
	else if (is_privileged(placeholder->reset_scontext) && !IsParallelWorker())
		value = values->reset_val;
	else
		cap->lost = true;
	if (value != NULL && value[0] != '\0')
		cap->lost = !parse_int(value, &cap->value, flags, NULL);
	if (cap->lost)
		cap->value = TIGHTEST;
}

const char *
wete_first_value(const char *name, const char *usual, GucContext context)
{
	const struct config_generic *placeholder = find_setting(name);
	const char *value = NULL;

	if (placeholder != NULL && IsInParallelMode() &&
		(context == PGC_USERSET || is_privileged(placeholder->scontext)))
		value = *((const struct config_string *) placeholder)->variable;
	return value != NULL ? MemoryContextStrdup(TopMemoryContext, value) : usual;
}

void
wete_define_cap(wete_cap *cap, const char *name, const char *summary, int most,
				int flags)
{
	const struct config_generic *placeholder = find_setting(name);
	bool from_client =
		placeholder != NULL && placeholder->reset_source == PGC_S_CLIENT;

	if (placeholder != NULL && IsInParallelMode())
		carry_over(cap, placeholder, flags);
	cap->value = Max(0, Min(cap->value, most));
	DefineCustomIntVariable(name, summary, "Zero sets no cap.", &cap->value,
							cap->value, 0, most, PGC_SUSET, flags, NULL, NULL,
							NULL);

	/*
	 * Setting it, and not only the variable, passes it on to parallel workers.
	 */
	if (from_client && !IsInParallelMode() &&
		find_setting(name)->reset_source != PGC_S_CLIENT)
	{
		cap->lost = true;
		SetConfigOption(name, CppAsString2(TIGHTEST), PGC_SUSET,
						PGC_S_OVERRIDE);
	}
}
