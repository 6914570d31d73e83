/*
 * serial_plan.c
 *		Keeping a training that reads a view of vectors out of parallel mode.
 *
 * The aggregates that train are declared parallel safe, and are, unless their
 * "vectors" option names a view.  A view can do what parallel mode forbids,
 * such as start a subtransaction, and the planner cannot see into an option.
 * So a plan is looked at again just before it runs.  If it might read such a
 * view, it runs without workers, as any parallel plan does when none is free.
 *
 * Nothing less than this hook will do.  The server enters parallel mode before
 * it calls any function of an aggregate, so the view cannot be read earlier.
 * Another process could not see what this transaction has not committed.  And
 * a session's first query may be planned before the library is loaded.
 */
#include "pg/wete.h"

#include "executor/executor.h"
#include "executor/nodeAgg.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"

#include "pg/aggregates/serial_plan.h"
#include "pg/aggregates/train.h"
#include "pg/runtime/options.h"
#include "pg/runtime/vector_source.h"

#if PG_VERSION_NUM >= 180000
#define RUN_PARAMETERS QueryDesc *query, ScanDirection direction, uint64 count
#define RUN_ARGUMENTS query, direction, count
#else
#define RUN_PARAMETERS \
	QueryDesc *query, ScanDirection direction, uint64 count, bool once
#define RUN_ARGUMENTS query, direction, count, once
#endif

/* Of the arguments of wete_train() and of wete_retrain(), from 0. */
#define OPTIONS_ARGUMENT 2

static ExecutorRun_hook_type next_hook = NULL;

static bool
depends_on_rows(Node *node, void *context)
{
	if (node == NULL)
		return false;
	if (IsA(node, Var) || IsA(node, SubPlan) || IsA(node, AlternativeSubPlan) ||
		(IsA(node, Param) && ((Param *) node)->paramkind != PARAM_EXTERN))
		return true;
	return expression_tree_walker(node, depends_on_rows, context);
}

/*
 * A call that inherits options, from a sample or a model, may read vectors that
 * it does not name itself.
 */
static bool
may_read_view(AggState *node, const Aggref *call, bool inherits)
{
	const JsonbValue *name = NULL;

	if (list_length(call->args) > OPTIONS_ARGUMENT)
	{
		Expr *options =
			list_nth_node(TargetEntry, call->args, OPTIONS_ARGUMENT)->expr;
		Datum value;
		bool is_null;

		if (depends_on_rows((Node *) options, NULL) ||
			contain_volatile_functions((Node *) options))
			return wete_any_vector_source_runs_code();
		value = ExecEvalExprSwitchContext(ExecInitExpr(options, NULL),
										  node->tmpcontext, &is_null);
		name = is_null ? NULL : wete_member(DatumGetJsonbP(value), "vectors");
	}
	if (name == NULL || name->type != jbvString)
		return inherits && wete_any_vector_source_runs_code();
	return wete_vector_source_runs_code(
		pnstrdup(name->val.string.val, name->val.string.len));
}

static bool
must_be_serial(PlanState *node, void *context)
{
	AggState *aggregate = IsA(node, AggState) ? (AggState *) node : NULL;

	for (int i = 0; aggregate != NULL && i < aggregate->numtrans; i++)
	{
		const struct AggStatePerTransData *each = &aggregate->pertrans[i];
		PGFunction step = each->transfn.fn_addr;
		bool inherits = step == wete_sql_merge_step ||
						step == wete_sql_retrain_step ||
						step == wete_sql_remerge_step;

		if ((inherits || step == wete_sql_train_step) &&
			may_read_view(aggregate, each->aggref, inherits))
			return true;
	}
	return planstate_tree_walker(node, must_be_serial, context);
}

static void
run_plan(RUN_PARAMETERS)
{
	/*
	 * The plan may be cached, so only a copy is changed.  Other hooks read it
	 * after the executor's memory has gone, so it lives with the QueryDesc.
	 */
	if (query->plannedstmt->parallelModeNeeded)
	{
		MemoryContext caller =
			MemoryContextSwitchTo(query->estate->es_query_cxt);

		if (must_be_serial(query->planstate, NULL))
		{
			PlannedStmt *copy = MemoryContextAlloc(GetMemoryChunkContext(query),
												   sizeof(PlannedStmt));

			*copy = *query->plannedstmt;
			copy->parallelModeNeeded = false;
			query->plannedstmt = copy;
		}
		MemoryContextSwitchTo(caller);
	}
	next_hook(RUN_ARGUMENTS);
}

void
wete_watch_plans(void)
{
	next_hook = ExecutorRun_hook ? ExecutorRun_hook : standard_ExecutorRun;
	ExecutorRun_hook = run_plan;
}
