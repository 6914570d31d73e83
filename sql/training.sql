-- Training, on documents or on samples.

CREATE FUNCTION wete_train_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_train_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_train_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_train_step(internal, "any", int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, "any", int) IS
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

CREATE FUNCTION wete_train_step(internal, "any", int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, "any", int, jsonb) IS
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

CREATE FUNCTION wete_merge_step(internal, wete_corpus, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_merge_step(internal, wete_corpus, int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(corpus wete_corpus, topics int) (
	SFUNC = wete_merge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(wete_corpus, int) IS
	'train a topic model on the union of samples';

CREATE FUNCTION wete_merge_step(internal, wete_corpus, int, jsonb)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_merge_step(internal, wete_corpus, int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(corpus wete_corpus, topics int, options jsonb) (
	SFUNC = wete_merge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(wete_corpus, int, jsonb) IS
	'train a topic model on the union of samples';

