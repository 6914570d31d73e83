/*
 * planner.c
 *		Letting the planner weigh a parallel plan for a query that scores.
 *
 * PostgreSQL rules such plans out before it looks at the cost of the select
 * list, so no COST can bring them back.  Two estimates are therefore changed,
 * in a query that scores and in no other.  The costs then decide as usual.
 */
#include "pg/wete.h"

#include "nodes/supportnodes.h"
#include "optimizer/paths.h"
#include "optimizer/plancat.h"

#include "pg/runtime/planner.h"

static get_relation_info_hook_type next_hook = NULL;

/* The planning in which a scoring call was last met, or NULL. */
static PlannerGlobal *scoring = NULL;

static void
forget(void *planning)
{
	if (scoring == planning)
		scoring = NULL;
}

/* The planner offers to simplify each call before it looks at any table. */
WETE_FUNCTION(wete_sql_scoring_support)
{
	const SupportRequestSimplify *request = (void *) PG_GETARG_POINTER(0);

	if (IsA(request, SupportRequestSimplify) && request->root != NULL &&
		request->root->glob != NULL && request->root->planner_cxt != NULL)
	{
		scoring = request->root->glob;
		wete_host_defer(request->root->planner_cxt, forget, scoring);
	}
	PG_RETURN_POINTER(NULL);
}

static void
look_at_table(PlannerInfo *root, Oid table, bool is_parent, RelOptInfo *rel)
{
	BlockNumber least = (BlockNumber) min_parallel_table_scan_size;

	if (next_hook != NULL)
		next_hook(root, table, is_parent, rel);
	if (root->glob != scoring)
		return;

	/*
	 * No table under min_parallel_table_scan_size gets a worker.  Yet scoring
	 * half that much text takes far longer than starting one.
	 */
	if (rel->rel_parallel_workers == -1 && rel->pages >= least / 2 &&
		rel->pages < least)
		rel->rel_parallel_workers = 1;

	/*
	 * A parallel join reads the table that holds the model again for each row.
	 * Its one page is in the cache, but would be charged for every time.
	 */
	if (rel->pages == 1 && rel->tuples == 1)
		rel->pages = 0;
}

void
wete_watch_scans(void)
{
	next_hook = get_relation_info_hook;
	get_relation_info_hook = look_at_table;
}
