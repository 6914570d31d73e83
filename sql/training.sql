-- Training.  The large SSPACE keeps the planner from hashing many groups, so
-- that one sample at a time is in memory.

CREATE FUNCTION wete_train_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_train_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_train_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_train_step(internal, text, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text, int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text, topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text, int) IS
	'train a topic model on text';

CREATE FUNCTION wete_train_step(internal, text, int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text, int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text, topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text, int, jsonb) IS
	'train a topic model on text';

CREATE FUNCTION wete_train_step(internal, text[], int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text[], int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text[], topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text[], int) IS
	'train a topic model on ready-made tokens';

CREATE FUNCTION wete_train_step(internal, text[], int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text[], int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text[], topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text[], int, jsonb) IS
	'train a topic model on ready-made tokens';

