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
@comment one row for each topic

CREATE FUNCTION wete_top_words(
		model wete,
		top int DEFAULT 10,
		relevance float8 DEFAULT NULL,
		topic int DEFAULT NULL)
	RETURNS TABLE (topic int, rank int, word text, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_top_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000 ROWS 500;
@comment best words of each topic, or of one

CREATE FUNCTION wete_topic_similarity(model wete, a int, b int) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_topic_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
@comment cosine of two topic vectors

CREATE FUNCTION wete_topic_similarity(model wete)
	RETURNS TABLE (a int, b int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_topic_similarities'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000 ROWS 1225;
@comment cosine of every pair of topic vectors

CREATE FUNCTION wete_topic_vector(model wete, topic int) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_topic_vector'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
@comment vector of a topic

CREATE FUNCTION wete_word_vector(model wete, word text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_word_vector'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
@comment vector of a word

CREATE FUNCTION wete_vocabulary(model wete)
	RETURNS TABLE (word text, documents bigint, count bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_vocabulary'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100000 ROWS 10000;
@comment terms of a model, commonest first

CREATE FUNCTION wete_boilerplate(model wete)
	RETURNS TABLE (passage text, rows bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_boilerplate'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 20;
@comment repeated passages that a model leaves out, commonest first

CREATE FUNCTION wete_info(model wete) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
@comment sizes, options and training statistics of a model

CREATE FUNCTION wete_similar_words(model wete, word text, top int DEFAULT 10)
	RETURNS TABLE (word text, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_similar_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50000 ROWS 10;
@comment words nearest to a word

CREATE FUNCTION wete_hierarchy(model wete)
	RETURNS TABLE (
		node int,
		parent int,
		topics int[],
		height real,
		words text[])
	AS 'MODULE_PATHNAME', 'wete_sql_hierarchy'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100000 ROWS 99;
@comment topics joined two at a time into a tree

CREATE FUNCTION wete_map(model wete, top int DEFAULT 6)
	RETURNS TABLE (topic int, word text, x real, y real)
	AS 'MODULE_PATHNAME', 'wete_sql_map'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 500000 ROWS 350;
@comment topics and their words laid out on a plane

CREATE FUNCTION wete_align(a wete, b wete)
	RETURNS TABLE (topic_a int, topic_b int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_align'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500000 ROWS 50;
@comment topics of two models, paired one to one

CREATE FUNCTION wete_align(a wete, b wete, min_similarity float8)
	RETURNS TABLE (topic_a int, topic_b int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_align'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500000 ROWS 50;
@comment topics of two models, paired one to one where they are alike

CREATE FUNCTION wete_changes(old wete, new wete)
	RETURNS TABLE (
		topic int,
		change text,
		share_before real,
		share_after real,
		similarity real,
		name text)
	AS 'MODULE_PATHNAME', 'wete_sql_changes'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500000 ROWS 50;
@comment what became of each topic between two versions of a model

CREATE FUNCTION wete_rising_words(old wete, new wete, top int DEFAULT 20)
	RETURNS TABLE (word text, rows_before bigint, rows_after bigint, ratio real)
	AS 'MODULE_PATHNAME', 'wete_sql_rising_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000 ROWS 20;
@comment words in more rows than an old model would expect

CREATE FUNCTION wete_topic_name(model wete, topic int) RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_topic_name'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
@comment label of a topic, or else a short name for it

CREATE FUNCTION wete_node_name(model wete, node int) RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_node_name'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
@comment short name for a node of the hierarchy

CREATE FUNCTION wete_key_phrases(model wete, top int DEFAULT 5)
	RETURNS TABLE (topic int, rank int, phrase text)
	AS 'MODULE_PATHNAME', 'wete_sql_key_phrases'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000 ROWS 250;
@comment phrases that tell each topic from the others

CREATE FUNCTION wete_label(model wete, topic int, label text) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_label'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
@comment model with a topic named

CREATE FUNCTION wete_label(model wete, labels jsonb) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_label_many'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
@comment model with many topics named

CREATE FUNCTION wete_cut(model wete, topics int) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_cut'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 200000;
@comment model merged along its hierarchy, down to so many topics

CREATE FUNCTION wete_merge_topics(model wete, topics int[]) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_merge_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
@comment model with some topics made one

CREATE FUNCTION wete_merge_topics(model wete, topics int[], keep_ids boolean)
	RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_merge_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
@comment model with some topics made one, and maybe the same ids
