-- Persistent topics.  The type and the aggregate are declared as wete and
-- wete_train are, for the same reasons.

CREATE TYPE wete_persistent;

CREATE FUNCTION wete_persistent_in(cstring) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_in IS 'I/O';

CREATE FUNCTION wete_persistent_out(wete_persistent) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_out IS 'I/O';

CREATE FUNCTION wete_persistent_recv(internal) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_recv IS 'I/O';

CREATE FUNCTION wete_persistent_send(wete_persistent) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_send IS 'I/O';

CREATE TYPE wete_persistent (
	INPUT = wete_persistent_in,
	OUTPUT = wete_persistent_out,
	RECEIVE = wete_persistent_recv,
	SEND = wete_persistent_send,
	ALIGNMENT = double,
	STORAGE = external
);
COMMENT ON TYPE wete_persistent IS 'a topic model in which each pair of words shares a topic';

CREATE FUNCTION wete_persistent_final(internal) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_persistent_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_persistent_step(internal, "any", int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_persistent_step(internal, "any", int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_persistent_train(body text, topics int) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(text, int) IS
	'train persistent topics on text';

CREATE FUNCTION wete_persistent_step(internal, "any", int, jsonb)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_persistent_step(internal, "any", int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_persistent_train(body text, topics int, options jsonb) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(text, int, jsonb) IS
	'train persistent topics on text';

CREATE AGGREGATE wete_persistent_train(body text[], topics int) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(text[], int) IS
	'train persistent topics on ready-made tokens';

CREATE AGGREGATE wete_persistent_train(body text[], topics int, options jsonb) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(text[], int, jsonb) IS
	'train persistent topics on ready-made tokens';

CREATE FUNCTION wete_persistent_words(model wete_persistent, top int DEFAULT 10)
	RETURNS TABLE (topic int, rank int, word text, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 10000 ROWS 500;
COMMENT ON FUNCTION wete_persistent_words(wete_persistent, int) IS
	'heaviest words of each persistent topic';

CREATE FUNCTION wete_persistent_theta(model wete_persistent, body text)
	RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION wete_persistent_theta(wete_persistent, text) IS
	'persistent topic proportions of a text';

CREATE FUNCTION wete_persistent_theta(model wete_persistent, body text[])
	RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION wete_persistent_theta(wete_persistent, text[]) IS
	'persistent topic proportions of ready-made tokens';

CREATE FUNCTION wete_persistent_info(model wete_persistent) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_persistent_info(wete_persistent) IS
	'sizes, options and fit of a persistent model';

