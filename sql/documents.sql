-- Functions of a document: text, ready-made tokens as text[], or a wete_doc.

CREATE FUNCTION wete_scoring_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_scoring_support'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
@comment planner support for scoring

@for body in text | text[] | wete_doc

CREATE FUNCTION wete_theta(model wete, body ${body}) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
@comment topic proportions of a document

CREATE FUNCTION wete_topic(model wete, body ${body}) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_topic'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
@comment largest topic of a document

CREATE FUNCTION wete_confidence(model wete, body ${body}) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_confidence'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
@comment chance that the topic of a document is its true category

CREATE FUNCTION wete_fit(model wete, body ${body}) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_fit'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
@comment share of ordinary documents that fit a model worse than this one

CREATE FUNCTION wete_doc_topics(model wete, body ${body}, top int DEFAULT 3)
	RETURNS TABLE (topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_doc_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1500 ROWS 3;
@comment largest topics of a document

CREATE FUNCTION wete_terms(model wete, body ${body}) RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_terms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 200;
@comment terms of a model that a document holds

CREATE FUNCTION wete_tokens(body ${body}, options jsonb DEFAULT '{}')
	RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_tokens'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 200;
@comment words of a document under these options

CREATE FUNCTION wete_explain(model wete, body ${body}, top int DEFAULT 1)
	RETURNS TABLE (word text, count int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_explain'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 50;
@comment topics that each word of a document is transported to

CREATE FUNCTION wete_passages(model wete, body ${body})
	RETURNS TABLE (start int, length int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_passages'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000 ROWS 10;
@comment passages of a document, each with its largest topic

CREATE FUNCTION wete_similarity(model wete, a ${body}, b ${body}) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
@comment overlap of the topics of two documents, from 0 to 1

CREATE FUNCTION wete_nearest_topics(model wete, query ${body}, top int DEFAULT 3)
	RETURNS TABLE (topic int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_nearest_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 3;
@comment topics nearest to the words of a query

@end
