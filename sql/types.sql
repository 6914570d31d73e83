-- The model.  Storage is external, without compression, so that the cache can
-- read a header without fetching the rest.

CREATE TYPE wete;

CREATE FUNCTION wete_in(cstring) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_in IS 'I/O';

CREATE FUNCTION wete_out(wete) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_out IS 'I/O';

CREATE FUNCTION wete_recv(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_recv IS 'I/O';

CREATE FUNCTION wete_send(wete) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_send IS 'I/O';

CREATE TYPE wete (
	INPUT = wete_in,
	OUTPUT = wete_out,
	RECEIVE = wete_recv,
	SEND = wete_send,
	ALIGNMENT = double,
	STORAGE = external
);
COMMENT ON TYPE wete IS 'a topic model';

