-- The model and the sample.  Storage is external, without compression, so that
-- a header can be read without fetching the rest.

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

CREATE TYPE wete_corpus;

CREATE FUNCTION wete_corpus_in(cstring) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_in IS 'I/O';

CREATE FUNCTION wete_corpus_out(wete_corpus) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_out IS 'I/O';

CREATE FUNCTION wete_corpus_recv(internal) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_recv IS 'I/O';

CREATE FUNCTION wete_corpus_send(wete_corpus) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_send IS 'I/O';

CREATE TYPE wete_corpus (
	INPUT = wete_corpus_in,
	OUTPUT = wete_corpus_out,
	RECEIVE = wete_corpus_recv,
	SEND = wete_corpus_send,
	ALIGNMENT = double,
	STORAGE = external
);
COMMENT ON TYPE wete_corpus IS 'a tokenised sample of documents';

