-- Dictionary learning.  The type and the aggregate are declared as wete and
-- wete_train are, for the same reasons.

CREATE TYPE wete_dictionary;

CREATE FUNCTION wete_dictionary_in(cstring) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_in IS 'I/O';

CREATE FUNCTION wete_dictionary_out(wete_dictionary) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_out IS 'I/O';

CREATE FUNCTION wete_dictionary_recv(internal) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_recv IS 'I/O';

CREATE FUNCTION wete_dictionary_send(wete_dictionary) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_send IS 'I/O';

CREATE TYPE wete_dictionary (
	INPUT = wete_dictionary_in,
	OUTPUT = wete_dictionary_out,
	RECEIVE = wete_dictionary_recv,
	SEND = wete_dictionary_send,
	ALIGNMENT = double,
	STORAGE = external
);
COMMENT ON TYPE wete_dictionary IS 'atoms, of which each vector combines a few';

CREATE FUNCTION wete_dictionary_final(internal) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_dictionary_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_dictionary_step(internal, real[], int, int)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_dictionary_step(internal, real[], int, int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_dictionary_train(v real[], atoms int, sparsity int) (
	SFUNC = wete_dictionary_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_dictionary_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_dictionary_train(real[], int, int) IS
	'learn a dictionary from vectors';

CREATE FUNCTION wete_dictionary_step(internal, real[], int, int, jsonb)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_dictionary_step(internal, real[], int, int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_dictionary_train(v real[], atoms int, sparsity int, options jsonb) (
	SFUNC = wete_dictionary_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_dictionary_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_dictionary_train(real[], int, int, jsonb) IS
	'learn a dictionary from vectors';

CREATE FUNCTION wete_atoms(dictionary wete_dictionary)
	RETURNS TABLE (atom int, vector real[], usage bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_atoms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000 ROWS 200;
COMMENT ON FUNCTION wete_atoms(wete_dictionary) IS
	'one row for each atom';

CREATE FUNCTION wete_sparse_code(dictionary wete_dictionary, v real[])
	RETURNS TABLE (atom int, coefficient real)
	AS 'MODULE_PATHNAME', 'wete_sql_sparse_code'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 4;
COMMENT ON FUNCTION wete_sparse_code(wete_dictionary, real[]) IS
	'atoms of a vector, strongest first';

CREATE FUNCTION wete_dictionary_info(dictionary wete_dictionary) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_dictionary_info(wete_dictionary) IS
	'sizes, options and fit of a dictionary';

