-- The HTML report, and the rows that it quotes.

CREATE FUNCTION wete_report(model wete, documents text[] DEFAULT NULL)
	RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_report'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000000;
@comment one HTML page that shows a model

-- Stable, as the time zone decides a row's day.
@for doc in text | wete_doc
@use sampler_step report_agg | wete, ${doc} | STABLE | 1000
@end
@use combine_and_final report_agg | text | STABLE | 1000000 | COST 10000

@for doc in text | wete_doc
@use sampler wete_report_agg | model wete, doc ${doc} | report_agg | report_agg | one HTML page about these rows
@end

@since 1.2
CREATE TYPE wete_example AS (
	topic int,
	rank int,
	id text,
	excerpt text,
	weight real
);
@comment a typical row or passage of a topic
@end

@for doc in text | wete_doc
@use step examples | wete, ${doc} | STABLE | 1000
@use step examples | wete, ${doc}, int | STABLE | 1000
@end
@use combine_and_final examples | wete_example[] | STABLE | 10000 | COST 10000

@for doc in text | wete_doc
@for top in | , top int
@use aggregate wete_examples(model wete, doc ${doc}${top}) | examples | examples | 10000000
@comment the most typical rows or passages of each topic
@end
@end
