-- Aggregates over thetas.

CREATE FUNCTION wete_mean_step(float8[], real[]) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_step'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
@comment aggregate transition function

CREATE FUNCTION wete_mean_combine(float8[], float8[]) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_combine'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
@comment aggregate combine function

CREATE FUNCTION wete_mean_final(float8[]) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
@comment aggregate final function

CREATE AGGREGATE wete_mean(theta real[]) (
	SFUNC = wete_mean_step,
	STYPE = float8[],
	INITCOND = '{}',
	COMBINEFUNC = wete_mean_combine,
	FINALFUNC = wete_mean_final,
	PARALLEL = SAFE
);
@comment mean of topic proportions

@since 1.1
CREATE TYPE wete_topic_effect AS (
	topic int,
	mean float8,
	slope float8,
	std_error float8,
	p float8
);
@comment how the share of a topic goes with a variable
@end

CREATE FUNCTION wete_effect_combine(float8[], float8[]) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_combine'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
@comment aggregate combine function

CREATE FUNCTION wete_effect_final(float8[]) RETURNS wete_topic_effect[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment aggregate final function

@define effect type | read_as
CREATE FUNCTION wete_effect_step(float8[], real[], ${type}) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_${read_as}'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 30;
@comment aggregate transition function

CREATE AGGREGATE wete_effect(theta real[], x ${type}) (
	SFUNC = wete_effect_step,
	STYPE = float8[],
	SSPACE = 4000,
	INITCOND = '{}',
	COMBINEFUNC = wete_effect_combine,
	FINALFUNC = wete_effect_final,
	PARALLEL = SAFE
);
@comment least squares of the share of each topic on a variable
@end

@use effect float8 | float8
@use effect boolean | boolean
@use effect date | date
@use effect timestamp | timestamp
@use effect timestamptz | timestamp
