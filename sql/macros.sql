-- What the types have in common, and what the aggregates do.  expand.awk
-- explains the lines that start with "@".

@define comparison name | operator | commutator | negator | estimates
CREATE FUNCTION ${type}_${name}(${type}, ${type}) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_${name}'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
@comment implementation of ${operator} operator

CREATE OPERATOR ${operator} (
	LEFTARG = ${type},
	RIGHTARG = ${type},
	FUNCTION = ${type}_${name},
	COMMUTATOR = ${commutator},
	NEGATOR = ${negator},
	${estimates}
);
@end

-- A stored type, whose C functions start with the prefix.  Storage is external,
-- without compression, so that a header can be read without fetching the rest.
@define stored_type type | prefix | description
CREATE TYPE ${type};

CREATE FUNCTION ${type}_in(cstring) RETURNS ${type}
	AS 'MODULE_PATHNAME', '${prefix}_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment I/O

CREATE FUNCTION ${type}_out(${type}) RETURNS cstring
	AS 'MODULE_PATHNAME', '${prefix}_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment I/O

CREATE FUNCTION ${type}_recv(internal) RETURNS ${type}
	AS 'MODULE_PATHNAME', '${prefix}_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment I/O

CREATE FUNCTION ${type}_send(${type}) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment I/O

CREATE TYPE ${type} (
	INPUT = ${type}_in,
	OUTPUT = ${type}_out,
	RECEIVE = ${type}_recv,
	SEND = ${type}_send,
	ALIGNMENT = double,
	STORAGE = external
);
@comment ${description}

@since 1.1
@use comparison eq | = | = | <> | RESTRICT = eqsel, JOIN = eqjoinsel, HASHES, MERGES
@use comparison ne | <> | <> | = | RESTRICT = neqsel, JOIN = neqjoinsel
@use comparison lt | < | > | >= | RESTRICT = scalarltsel, JOIN = scalarltjoinsel
@use comparison le | <= | >= | > | RESTRICT = scalarlesel, JOIN = scalarlejoinsel
@use comparison gt | > | < | <= | RESTRICT = scalargtsel, JOIN = scalargtjoinsel
@use comparison ge | >= | <= | < | RESTRICT = scalargesel, JOIN = scalargejoinsel

CREATE FUNCTION ${type}_cmp(${type}, ${type}) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_cmp'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
@comment less-equal-greater

CREATE FUNCTION ${type}_hash(${type}) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_hash'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
@comment hash

CREATE FUNCTION ${type}_hash_extended(${type}, bigint) RETURNS bigint
	AS 'MODULE_PATHNAME', 'wete_sql_hash_extended'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
@comment hash

CREATE OPERATOR CLASS ${type}_ops DEFAULT FOR TYPE ${type} USING btree AS
	OPERATOR 1 <,
	OPERATOR 2 <=,
	OPERATOR 3 =,
	OPERATOR 4 >=,
	OPERATOR 5 >,
	FUNCTION 1 ${type}_cmp(${type}, ${type});

CREATE OPERATOR CLASS ${type}_ops DEFAULT FOR TYPE ${type} USING hash AS
	OPERATOR 1 =,
	FUNCTION 1 ${type}_hash(${type}),
	FUNCTION 2 ${type}_hash_extended(${type}, bigint);
@end
@end

-- The functions that WETE_AGGREGATE_FUNCTIONS defines for a family of
-- aggregates.  A transition function declares its real types, since a caller
-- such as Citus may not say which it passes.
@define step family | types | volatility | cost
CREATE FUNCTION wete_${family}_step(internal, ${types}) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_${family}_step'
	LANGUAGE C ${volatility} PARALLEL SAFE COST ${cost};
@comment aggregate transition function
@end

@define combine_and_final family | result | volatility | cost | combining
CREATE FUNCTION wete_${family}_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_${family}_combine'
	LANGUAGE C STABLE PARALLEL SAFE ${combining};
@comment aggregate combine function

CREATE FUNCTION wete_${family}_final(internal) RETURNS ${result}
	AS 'MODULE_PATHNAME', 'wete_sql_${family}_final'
	LANGUAGE C ${volatility} STRICT PARALLEL SAFE COST ${cost};
@comment aggregate final function
@end

-- The space is the bytes that the planner expects a group to take.  For a
-- sample it is large, so that the planner prefers sorting the groups to hashing
-- them, and one sample at a time is in memory.
@define aggregate signature | step | family | space
CREATE AGGREGATE ${signature} (
	SFUNC = wete_${step}_step,
	STYPE = internal,
	SSPACE = ${space},
	FINALFUNC = wete_${family}_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_${family}_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
@end

-- An aggregate that samples its rows, without options and with them.
@define sampler name | arguments | step | family | description
@for options in | , options jsonb
@use aggregate ${name}(${arguments}${options}) | ${step} | ${family} | 1000000000
@comment ${description}
@end
@end

@define sampler_step family | row_types | volatility | cost
@use step ${family} | ${row_types} | ${volatility} | ${cost}
@use step ${family} | ${row_types}, jsonb | ${volatility} | ${cost}
@end
