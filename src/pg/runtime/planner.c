/*
 * planner.c
 *		Letting "FROM articles, models" score a large table in parallel.
 *
 * A parallel join reads the table that holds the model again for each row.
 * Its one page is in the cache, but the planner charges for it every time, and
 * rules the plan out before it looks at the cost of the select list.  So no
 * COST can bring it back.  This waives that one page, and the costs and the
 * settings then decide as usual.
 *
 * From PostgreSQL 18 a parallel join can materialise the table instead, so no
 * hook is needed.  PostgreSQL 19 no longer has this one.
 */
#include "pg/wete.h"

#include "nodes/nodeFuncs.h"
#include "nodes/supportnodes.h"
#include "optimizer/plancat.h"
#include "parser/parsetree.h"

#include "pg/runtime/planner.h"

#if PG_VERSION_NUM >= 180000

WETE_FUNCTION(wete_sql_scoring_support)
{
	(void) fcinfo;
	PG_RETURN_POINTER(NULL);
}

void
wete_watch_scans(void)
{
}

#else

static get_relation_info_hook_type next_hook = NULL;

/*
 * The range table entries that scoring calls take their models from, in the
 * plannings now under way.  They are only compared, and never followed.
 */
static List *holders = NIL;

static void
forget(void *entry)
{
	holders = list_delete_ptr(holders, entry);
}

/* The planner offers to simplify each call before it looks at any table. */
WETE_FUNCTION(wete_sql_scoring_support)
{
	const SupportRequestSimplify *request = (void *) PG_GETARG_POINTER(0);
	PlannerInfo *root =
		IsA(request, SupportRequestSimplify) ? request->root : NULL;
	const Var *model;

	if (root == NULL || root->parse == NULL || root->planner_cxt == NULL)
		PG_RETURN_POINTER(NULL);
	model = (Var *) strip_implicit_coercions(linitial(request->fcall->args));
	if (IsA(model, Var) && model->varlevelsup == 0 && model->varno >= 1 &&
		(int) model->varno <= list_length(root->parse->rtable))
	{
		RangeTblEntry *entry = rt_fetch(model->varno, root->parse->rtable);
		MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);

		wete_host_defer(root->planner_cxt, forget, entry);
		holders = lappend(holders, entry);
		MemoryContextSwitchTo(caller);
	}
	PG_RETURN_POINTER(NULL);
}

static void
look_at_table(PlannerInfo *root, Oid table, bool is_parent, RelOptInfo *rel)
{
	if (next_hook != NULL)
		next_hook(root, table, is_parent, rel);
	if (rel->pages == 1 &&
		list_member_ptr(holders, planner_rt_fetch(rel->relid, root)))
		rel->pages = 0;
}

void
wete_watch_scans(void)
{
	next_hook = get_relation_info_hook;
	get_relation_info_hook = look_at_table;
}

#endif
