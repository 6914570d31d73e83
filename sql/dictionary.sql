-- Dictionary learning.

@use sampler_step dictionary | real[], int, int | IMMUTABLE | 150
@use combine_and_final dictionary | wete_dictionary | STABLE | 1000000 | SUPPORT wete_merging_support
@use sampler wete_dictionary_train | v real[], atoms int, sparsity int | dictionary | dictionary | learn a dictionary from vectors

CREATE FUNCTION wete_atoms(dictionary wete_dictionary)
	RETURNS TABLE (atom int, vector real[], usage bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_atoms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000 ROWS 200;
@comment one row for each atom

CREATE FUNCTION wete_sparse_code(dictionary wete_dictionary, v real[])
	RETURNS TABLE (atom int, coefficient real)
	AS 'MODULE_PATHNAME', 'wete_sql_sparse_code'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 4;
@comment atoms of a vector, strongest first

CREATE FUNCTION wete_dictionary_info(dictionary wete_dictionary) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
@comment sizes, options and fit of a dictionary
