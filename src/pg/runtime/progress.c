/*
 * progress.c
 *		Telling how far a training is: the wete_progress view, and notices.
 *
 * Each backend has a few counters in shared memory for the progress of
 * commands.  We borrow the last three, which no command of PostgreSQL's uses,
 * and mark them as ours, so wete needs no shared memory of its own.
 */
#include "pg/wete.h"

#include "access/parallel.h"
#include "catalog/pg_authid.h"
#include "pgstat.h"
#include "utils/acl.h"
#include "utils/timestamp.h"

#include "pg/runtime/progress.h"
#include "pg/runtime/rows.h"

#if PG_VERSION_NUM < 140000
#define ROLE_PG_READ_ALL_STATS DEFAULT_ROLE_READ_ALL_STATS
#endif
#if PG_VERSION_NUM < 160000
#define pgstat_get_local_beentry_by_index pgstat_fetch_stat_local_beentry
#endif

#define PHASE_SLOT (PGSTAT_NUM_PROGRESS_PARAM - 3)
#define DONE_SLOT (PHASE_SLOT + 1)
#define TOTAL_SLOT (PHASE_SLOT + 2)

/* Before the first notice, and between notices. */
#define QUIET_MILLISECONDS 5000

static const char *const phases[] = {
	[WETE_PHASE_SAMPLING] = "reading rows",
	[WETE_PHASE_VOCABULARY] = "building the vocabulary",
	[WETE_PHASE_EMBEDDING] = "embedding rows",
	[WETE_PHASE_WORD_VECTORS] = "deriving word vectors",
	[WETE_PHASE_FIRST_TOPICS] = "placing the first topics",
	[WETE_PHASE_STEPS] = "training",
	[WETE_PHASE_FINISHING] = "describing the topics",
	[WETE_PHASE_MOMENTS] = "counting pairs of words",
	[WETE_PHASE_WAITING] = "waiting for other transactions",
	[WETE_PHASE_TAGGING] = "tagging rows",
};

static int n_running = 0;
static TimestampTz last_notice;
static wete_phase last_phase;

/* The phase is added to this.  A slot's next backend has another pid. */
static int64
mark(int pid)
{
	return (int64) pid << 32 | 0x57455400;
}

static void
end_progress(void *arg)
{
	(void) arg;
	if (--n_running == 0)
		pgstat_progress_update_param(PHASE_SLOT, 0);
}

void
wete_begin_progress(MemoryContext context)
{
	wete_host_defer(context, end_progress, NULL);
	if (n_running++ == 0)
	{
		last_notice = GetCurrentTimestamp();
		last_phase = WETE_PHASE_SAMPLING;
		wete_progress(WETE_PHASE_SAMPLING, 0, 0);
	}
}

void
wete_progress(wete_phase phase, uint64_t done, uint64_t total)
{
	TimestampTz now = GetCurrentTimestamp();

	if (n_running == 0)
		return;
	pgstat_progress_update_multi_param(
		3, (int[]){PHASE_SLOT, DONE_SLOT, TOTAL_SLOT},
		(int64[]){mark(MyProcPid) + phase, (int64) done, (int64) total});
	if (phase != last_phase)
		ereport(DEBUG1, (errmsg_internal("wete starts %s", phases[phase])));
	last_phase = phase;

	/* This is called before a wait, which most often takes no time. */
	if (IsParallelWorker() || phase == WETE_PHASE_WAITING ||
		!TimestampDifferenceExceeds(last_notice, now, QUIET_MILLISECONDS))
		return;
	last_notice = now;
	if (total == 0)
		ereport(NOTICE, (errmsg("wete is %s: " UINT64_FORMAT " so far",
								phases[phase], (uint64) done)));
	else
		ereport(NOTICE, (errmsg("wete is %s: %d%%", phases[phase],
								(int) (100 * done / total))));
}

/* A role sees the trainings whose queries pg_stat_activity would show it. */
WETE_FUNCTION(wete_sql_progress)
{
	bool sees_all = has_privs_of_role(GetUserId(), ROLE_PG_READ_ALL_STATS);

	wete_begin_rows(fcinfo);
	for (int i = 1; i <= pgstat_fetch_stat_numbackends(); i++)
	{
		const PgBackendStatus *backend =
			&pgstat_get_local_beentry_by_index(i)->backendStatus;
		const int64 *slots = backend->st_progress_param;
		uint64 phase =
			(uint64) slots[PHASE_SLOT] - (uint64) mark(backend->st_procpid);

		if (phase < lengthof(phases) &&
			(sees_all || has_privs_of_role(GetUserId(), backend->st_userid)))
			wete_add_row_and_free(
				fcinfo,
				(Datum[]){Int32GetDatum(backend->st_procpid),
						  CStringGetTextDatum(phases[phase]),
						  Int64GetDatum(slots[DONE_SLOT]),
						  Int64GetDatum(slots[TOTAL_SLOT])},
				(bool[]){false, false, false, slots[TOTAL_SLOT] == 0});
	}
	PG_RETURN_VOID();
}
