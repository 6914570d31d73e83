-- The HTML report.

CREATE FUNCTION wete_report(model wete, documents text[] DEFAULT NULL)
	RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_report'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000000;
@comment one HTML page that shows a model

-- Stable, as the time zone decides a row's day.
@use sampler_step report_agg | wete, "any" | STABLE | 1000
@use combine_and_final report_agg | text | STABLE | 1000000

@for doc in text | wete_doc
@use sampler wete_report_agg | model wete, doc ${doc} | report_agg | report_agg | one HTML page about these rows
@end
