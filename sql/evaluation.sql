-- Judging a model.

CREATE TYPE wete_scores AS (
	documents bigint,
	coherence float8,
	diversity float8,
	quality float8,
	specificity float8,
	perplexity float8,
	purity float8,
	nmi float8
);
@comment what wete_evaluate measures

@for body in text | text[] | wete_doc
@use step evaluate | wete, ${body} | IMMUTABLE | 1000
@use step evaluate | wete, ${body}, text | IMMUTABLE | 1000
@end
@use combine_and_final evaluate | wete_scores | IMMUTABLE | 10000 | COST 10000

@for body in text | text[] | wete_doc
@for label in | , label text
@use aggregate wete_evaluate(model wete, body ${body}${label}) | evaluate | evaluate | 100000
@comment score a model on documents
@end
@end

-- Unsafe, because its options can name any view of vectors.
CREATE FUNCTION wete_choose_topics(
		corpus wete_corpus,
		candidates int[],
		options jsonb DEFAULT '{}')
	RETURNS TABLE (
		topics int,
		coherence float8,
		diversity float8,
		quality float8,
		specificity float8,
		perplexity float8,
		score float8,
		best boolean)
	AS 'MODULE_PATHNAME', 'wete_sql_choose_topics'
	LANGUAGE C STABLE PARALLEL UNSAFE COST 1000000 ROWS 5;
@comment train with each count of topics, and mark the best
