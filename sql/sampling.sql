-- Samples, whose state the training aggregates share.
--
-- The large SSPACE keeps the planner from hashing many groups, so that one
-- sample at a time is in memory.  A transition function's "any" is text or
-- text[]; only the aggregates can call it.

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

CREATE FUNCTION wete_sample_step(internal, "any") RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, "any") IS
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

CREATE FUNCTION wete_sample_step(internal, "any", jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, "any", jsonb) IS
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

