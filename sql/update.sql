-- Teaching a model new rows.

CREATE FUNCTION wete_update_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_update_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_update_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_update_step(internal, wete, "any") RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, "any") IS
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

CREATE FUNCTION wete_update_step(internal, wete, "any", jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, "any", jsonb) IS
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

