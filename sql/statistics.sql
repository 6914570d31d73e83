-- Aggregates over thetas and over tags.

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

@use combine_and_final adjusted | wete_topic_effect[] | IMMUTABLE | 10000 | COST 10000

@for type in float8 | boolean | date | timestamp | timestamptz
@use step adjusted | real[], ${type}, float8[] | IMMUTABLE | 50
@use aggregate wete_effect(theta real[], x ${type}, adjust float8[]) | adjusted | adjusted | 20000
@comment least squares of the share of each topic on a variable, holding others constant

@use step adjusted | real[], ${type}, float8[], text | IMMUTABLE | 50
@use aggregate wete_effect(theta real[], x ${type}, adjust float8[], cluster text) | adjusted | adjusted | 1000000
@comment least squares of the share of each topic on a variable, for rows that come in clusters
@end

@since 1.2
CREATE TYPE wete_topic_trend AS (
	topic int,
	period timestamptz,
	rows bigint,
	expected float8,
	p float8,
	trend text,
	class text
);
@comment how a topic did in one period, against earlier ones
@end

-- Stable, as the time zone decides a row's period.
@use combine_and_final trends | wete_topic_trend[] | STABLE | 100000 | COST 10000

@use step trends | int, timestamptz, interval | STABLE | 5
@use aggregate wete_trends(topic int, at timestamptz, period interval) | trends | trends | 1000000
@comment which topics spike, rise, fall or are new in each period

@use step trends | int, timestamptz, interval, text | STABLE | 5
@use aggregate wete_trends(topic int, at timestamptz, period interval, class text) | trends | trends | 1000000
@comment which topics spike, rise, fall or are new in each period, within classes
