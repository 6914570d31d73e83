-- Functions of a model alone.

CREATE FUNCTION wete_topics(
		model wete,
		top int DEFAULT 10,
		relevance float8 DEFAULT NULL)
	RETURNS TABLE (
		topic int,
		label text,
		share real,
		coherence real,
		words text[])
	AS 'MODULE_PATHNAME', 'wete_sql_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000 ROWS 50;
COMMENT ON FUNCTION wete_topics(wete, int, float8) IS
	'one row for each topic';

CREATE FUNCTION wete_top_words(
		model wete,
		top int DEFAULT 10,
		relevance float8 DEFAULT NULL,
		topic int DEFAULT NULL)
	RETURNS TABLE (topic int, rank int, word text, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_top_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000 ROWS 500;
COMMENT ON FUNCTION wete_top_words(wete, int, float8, int) IS
	'best words of each topic, or of one';

CREATE FUNCTION wete_topic_similarity(model wete, a int, b int) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_topic_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_topic_similarity(wete, int, int) IS
	'cosine of two topic vectors';

CREATE FUNCTION wete_topic_similarity(model wete)
	RETURNS TABLE (a int, b int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_topic_similarities'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000 ROWS 1225;
COMMENT ON FUNCTION wete_topic_similarity(wete) IS
	'cosine of every pair of topic vectors';

CREATE FUNCTION wete_topic_vector(model wete, topic int) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_topic_vector'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_topic_vector(wete, int) IS
	'vector of a topic';

CREATE FUNCTION wete_word_vector(model wete, word text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_word_vector'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_word_vector(wete, text) IS
	'vector of a word';

CREATE FUNCTION wete_vocabulary(model wete)
	RETURNS TABLE (word text, documents bigint, count bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_vocabulary'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100000 ROWS 10000;
COMMENT ON FUNCTION wete_vocabulary(wete) IS
	'terms of a model, commonest first';

CREATE FUNCTION wete_info(model wete) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_info(wete) IS
	'sizes, options and training statistics of a model';

