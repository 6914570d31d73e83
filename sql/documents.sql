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

CREATE FUNCTION wete_explain(model wete, body text, top int DEFAULT 1)
	RETURNS TABLE (word text, count int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_explain'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 50;
COMMENT ON FUNCTION wete_explain(wete, text, int) IS
	'topics that each word of a document is transported to';

CREATE FUNCTION wete_explain(model wete, body text[], top int DEFAULT 1)
	RETURNS TABLE (word text, count int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_explain'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 50;
COMMENT ON FUNCTION wete_explain(wete, text[], int) IS
	'topics that each word of a document is transported to';

CREATE FUNCTION wete_similarity(model wete, a text, b text) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_similarity(wete, text, text) IS
	'overlap of the topics of two documents, from 0 to 1';

CREATE FUNCTION wete_similarity(model wete, a text[], b text[]) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_similarity(wete, text[], text[]) IS
	'overlap of the topics of two documents, from 0 to 1';

CREATE FUNCTION wete_nearest_topics(model wete, query text, top int DEFAULT 3)
	RETURNS TABLE (topic int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_nearest_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 3;
COMMENT ON FUNCTION wete_nearest_topics(wete, text, int) IS
	'topics nearest to the words of a query';

CREATE FUNCTION wete_nearest_topics(model wete, query text[], top int DEFAULT 3)
	RETURNS TABLE (topic int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_nearest_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 3;
COMMENT ON FUNCTION wete_nearest_topics(wete, text[], int) IS
	'topics nearest to the words of a query';

CREATE FUNCTION wete_mean_step(float8[], real[]) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_step'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_mean_step(float8[], real[]) IS
	'aggregate transition function';

CREATE FUNCTION wete_mean_combine(float8[], float8[]) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_combine'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_mean_combine(float8[], float8[]) IS
	'aggregate combine function';

CREATE FUNCTION wete_mean_final(float8[]) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_mean_final(float8[]) IS
	'aggregate final function';

CREATE AGGREGATE wete_mean(theta real[]) (
	SFUNC = wete_mean_step,
	STYPE = float8[],
	INITCOND = '{}',
	COMBINEFUNC = wete_mean_combine,
	FINALFUNC = wete_mean_final,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_mean(real[]) IS
	'mean of topic proportions';

