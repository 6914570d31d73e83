-- Persistent topics.

@for body in text | text[]
@use sampler_step persistent | ${body}, int | IMMUTABLE | 150
@end
@use combine_and_final persistent | wete_persistent | STABLE | 1000000 | SUPPORT wete_merging_support
@for body in text | text[]
@use sampler wete_persistent_train | body ${body}, topics int | persistent | persistent | train persistent topics
@end

CREATE FUNCTION wete_persistent_words(model wete_persistent, top int DEFAULT 10)
	RETURNS TABLE (topic int, rank int, word text, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 10000 ROWS 500;
@comment heaviest words of each persistent topic

@for body in text | text[]
CREATE FUNCTION wete_persistent_theta(model wete_persistent, body ${body})
	RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000;
@comment persistent topic proportions of a document
@end

CREATE FUNCTION wete_persistent_info(model wete_persistent) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
@comment sizes, options and fit of a persistent model
