/*
 * adjusted.c
 *		The aggregate wete_effect(theta, x, adjust [, cluster]).
 */
#include "pg/wete.h"

#include "utils/lsyscache.h"

#include "pg/aggregates/aggregate.h"
#include "pg/aggregates/effect.h"
#include "pg/aggregates/sums.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/settings.h"

/* Rows that are independent all go under one empty name. */
typedef struct clusters
{
	wete_heap *heap;
	wete_moments_shape shape;
	wete_lexicon names;
	double *moments; /* of each, end to end */
	Oid x_type;		 /* once a row has been added */
} clusters;

static void
require_length(uint32 length, uint32 other, const char *what, const char *hint)
{
	if (length != other)
		ereport(ERROR, (errcode(ERRCODE_DATA_EXCEPTION),
						errmsg("arrays differ in length"),
						errdetail("One %s has %u elements, and another %u.",
								  what, length, other),
						errhint("%s", hint)));
}

static clusters *
clusters_of(wete_group *group, wete_moments_shape shape)
{
	clusters *self = group->collected;

	if (self == NULL)
	{
		group->heap.advice = "Use fewer clusters or fewer variables, or raise "
							 "\"wete.memory_limit\".";
		self = group->collected = WETE_NEW(&group->heap, clusters, 1);
		*self = (clusters){.heap = &group->heap, .shape = shape};
	}
	require_length(self->shape.topics, shape.topics, "theta",
				   "Pass the thetas of one model at a time.");
	require_length(self->shape.variables - 2, shape.variables - 2, "adjust",
				   "Give every row the same variables. To skip a row, make one "
				   "of them NULL.");
	if (self->shape.degree != shape.degree)
		ereport(ERROR,
				(errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				 errmsg("cluster is NULL in only some rows"),
				 errhint("Leave those rows out with WHERE, or give each a "
						 "cluster of its own with coalesce().")));
	return self;
}

static double *
moments_of(clusters *self, wete_string name)
{
	return wete_record_of(self->heap, &self->names, &self->moments,
						  wete_moments_size(self->shape) * sizeof(double),
						  name);
}

/* Append adjust to the variables.  Returns false if it holds a NULL. */
static bool
read_adjust(ArrayType *adjust, double *z, uint32 *n)
{
	int length = ArrayGetNItems(ARR_NDIM(adjust), ARR_DIMS(adjust));

	if (length > WETE_MAX_ADJUST)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("adjust has %d elements", length),
						errhint("Give at most %d.", WETE_MAX_ADJUST)));
	if (array_contains_nulls(adjust))
		return false;
	memcpy(z + *n, wete_array_data(adjust), length * sizeof(double));
	*n += length;
	return true;
}

/* Clusters are told apart by their bytes, so they need no converting. */
static void
add(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	bool is_clustered = PG_NARGS() > n + 3 && !PG_ARGISNULL(n + 3);
	wete_moments_shape shape = {.variables = 1,
								.degree = is_clustered
											  ? WETE_DEGREE_FOR_CLUSTERS
											  : WETE_DEGREE_FOR_ROWS};
	double z[WETE_MAX_VARIABLES] = {1};
	wete_string name = {"", 0};
	ArrayType *theta;
	clusters *self;

	if (PG_ARGISNULL(n) || PG_ARGISNULL(n + 1))
		return;
	if (!PG_ARGISNULL(n + 2) &&
		!read_adjust(PG_GETARG_ARRAYTYPE_P(n + 2), z, &shape.variables))
		return;
	if (is_clustered)
	{
		text *cluster = PG_GETARG_TEXT_PP(n + 3);

		name = (wete_string){VARDATA_ANY(cluster), VARSIZE_ANY_EXHDR(cluster)};
	}
	theta = PG_GETARG_ARRAYTYPE_P(n);
	shape.topics = (uint32) wete_flat_length(theta);
	shape.variables++;
	self = clusters_of(group, shape);
	if (!OidIsValid(self->x_type))
	{
		Oid *types;
		int count;

		get_func_signature(fcinfo->flinfo->fn_oid, &types, &count);
		self->x_type = types[n + 1];
	}
	z[shape.variables - 1] = wete_x_of(PG_GETARG_DATUM(n + 1), self->x_type);
	wete_check_effect_row(shape, z, wete_array_data(theta));
	wete_add_to_moments(shape, moments_of(self, name), z,
						wete_array_data(theta));
}

static void
transfer(wete_archive *archive, void *value)
{
	clusters *self = value;

	wete_archive_struct(archive, "SHAP", &self->shape, sizeof(self->shape));
	wete_archive_strings(archive, "NAME", &self->names.strings);
	WETE_ARCHIVE_WIDE(archive, "SUMS", self->heap, self->moments,
					  self->names.strings.count *
						  wete_moments_size(self->shape));
}

static const wete_format_spec format = {
	.name = "wete moments", .magic = "WETF", .newest = 1, .transfer = transfer};

static void
merge(wete_group *group, wete_string stored)
{
	wete_heap heap = wete_call_heap();
	clusters other = {.heap = &heap};
	clusters *self;

	wete_archive_read(&format, &other, (char *) stored.data, stored.length);
	self = clusters_of(group, other.shape);
	for (size_t i = 0; i < other.names.strings.count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		wete_merge_moments(
			self->shape,
			moments_of(self, wete_string_at(&other.names.strings, i)),
			other.moments + i * wete_moments_size(self->shape));
	}
}

static void *
finish(wete_group *group)
{
	clusters *self = group->collected;

	return wete_effects_array(&group->heap, group->result_type, self->shape,
							  self->moments, self->names.strings.count);
}

static const wete_collection summing = {.format = &format, .merge = merge};
static const wete_aggregate aggregate = {
	.collection = &summing, .add = add, .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_adjusted, &aggregate);
