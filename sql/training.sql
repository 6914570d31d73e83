-- Training.  The large SSPACE keeps the planner from hashing many groups, so
-- that one sample at a time is in memory.

CREATE FUNCTION wete_sample_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_combine'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_combine(internal, internal) IS
	'aggregate combine function';

CREATE FUNCTION wete_sample_serialize(internal) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_sample_serialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_serialize(internal) IS
	'aggregate serial function';

CREATE FUNCTION wete_sample_deserialize(bytea, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_deserialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_deserialize(bytea, internal) IS
	'aggregate deserial function';

CREATE FUNCTION wete_sample_final(internal) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_sample_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_train_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_train_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_train_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_update_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_update_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_update_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_train_step(internal, text, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text, int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text, topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text, int) IS
	'train a topic model on text';

CREATE FUNCTION wete_train_step(internal, text, int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text, int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text, topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text, int, jsonb) IS
	'train a topic model on text';

CREATE FUNCTION wete_train_step(internal, text[], int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text[], int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text[], topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text[], int) IS
	'train a topic model on ready-made tokens';

CREATE FUNCTION wete_train_step(internal, text[], int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text[], int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text[], topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text[], int, jsonb) IS
	'train a topic model on ready-made tokens';

CREATE FUNCTION wete_train_step(internal, wete_corpus, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_train_step(internal, wete_corpus, int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(corpus wete_corpus, topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(wete_corpus, int) IS
	'train a topic model on the union of samples';

CREATE FUNCTION wete_train_step(internal, wete_corpus, int, jsonb)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_train_step(internal, wete_corpus, int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(corpus wete_corpus, topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(wete_corpus, int, jsonb) IS
	'train a topic model on the union of samples';

CREATE FUNCTION wete_sample_step(internal, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_sample(body text) (
	SFUNC = wete_sample_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample(text) IS
	'draw a sample of text';

CREATE FUNCTION wete_sample_step(internal, text, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, text, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_sample(body text, options jsonb) (
	SFUNC = wete_sample_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample(text, jsonb) IS
	'draw a sample of text';

CREATE FUNCTION wete_sample_step(internal, text[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, text[]) IS
	'aggregate transition function';

CREATE AGGREGATE wete_sample(body text[]) (
	SFUNC = wete_sample_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample(text[]) IS
	'draw a sample of ready-made tokens';

CREATE FUNCTION wete_sample_step(internal, text[], jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, text[], jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_sample(body text[], options jsonb) (
	SFUNC = wete_sample_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample(text[], jsonb) IS
	'draw a sample of ready-made tokens';

CREATE FUNCTION wete_update_step(internal, wete, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_update(model wete, body text) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(wete, text) IS
	'teach a model new text';

CREATE FUNCTION wete_update_step(internal, wete, text, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, text, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_update(model wete, body text, options jsonb) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(wete, text, jsonb) IS
	'teach a model new text';

CREATE FUNCTION wete_update_step(internal, wete, text[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, text[]) IS
	'aggregate transition function';

CREATE AGGREGATE wete_update(model wete, body text[]) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(wete, text[]) IS
	'teach a model new ready-made tokens';

CREATE FUNCTION wete_update_step(internal, wete, text[], jsonb)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, text[], jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_update(model wete, body text[], options jsonb) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(wete, text[], jsonb) IS
	'teach a model new ready-made tokens';

CREATE FUNCTION wete_progress()
	RETURNS TABLE (pid int, phase text, done bigint, total bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_progress'
	LANGUAGE C STABLE STRICT PARALLEL RESTRICTED ROWS 5;
COMMENT ON FUNCTION wete_progress() IS
	'rows of the view wete_progress';

CREATE VIEW wete_progress AS SELECT * FROM wete_progress();
COMMENT ON VIEW wete_progress IS 'how far each running training is';
GRANT SELECT ON wete_progress TO PUBLIC;
