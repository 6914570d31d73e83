-- Functions of a document: text, or ready-made tokens as text[].

CREATE FUNCTION wete_theta(model wete, body text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500;
COMMENT ON FUNCTION wete_theta(wete, text) IS
	'topic proportions of a document';

CREATE FUNCTION wete_theta(model wete, body text[]) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500;
COMMENT ON FUNCTION wete_theta(wete, text[]) IS
	'topic proportions of a document';

CREATE FUNCTION wete_topic(model wete, body text) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_topic'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500;
COMMENT ON FUNCTION wete_topic(wete, text) IS
	'largest topic of a document';

CREATE FUNCTION wete_topic(model wete, body text[]) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_topic'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500;
COMMENT ON FUNCTION wete_topic(wete, text[]) IS
	'largest topic of a document';

CREATE FUNCTION wete_doc_topics(model wete, body text, top int DEFAULT 3)
	RETURNS TABLE (topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_doc_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 500 ROWS 3;
COMMENT ON FUNCTION wete_doc_topics(wete, text, int) IS
	'largest topics of a document';

CREATE FUNCTION wete_doc_topics(model wete, body text[], top int DEFAULT 3)
	RETURNS TABLE (topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_doc_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 500 ROWS 3;
COMMENT ON FUNCTION wete_doc_topics(wete, text[], int) IS
	'largest topics of a document';

CREATE FUNCTION wete_terms(model wete, body text) RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_terms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_terms(wete, text) IS
	'terms of a model that a document holds';

CREATE FUNCTION wete_terms(model wete, body text[]) RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_terms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_terms(wete, text[]) IS
	'terms of a model that a document holds';

CREATE FUNCTION wete_tokens(body text, options jsonb DEFAULT '{}')
	RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_tokens'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_tokens(text, jsonb) IS
	'words of a document under these options';

CREATE FUNCTION wete_tokens(body text[], options jsonb DEFAULT '{}')
	RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_tokens'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_tokens(text[], jsonb) IS
	'words of a document under these options';

