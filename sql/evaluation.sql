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
COMMENT ON TYPE wete_scores IS 'what wete_evaluate measures';

CREATE FUNCTION wete_evaluate_final(internal) RETURNS wete_scores
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_evaluate_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_evaluate_step(internal, wete, "any") RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_evaluate_step(internal, wete, "any") IS
	'aggregate transition function';

CREATE AGGREGATE wete_evaluate(model wete, body text) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(wete, text) IS
	'score a model on text';

CREATE FUNCTION wete_evaluate_step(internal, wete, "any", text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_evaluate_step(internal, wete, "any", text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_evaluate(model wete, body text, label text) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(wete, text, text) IS
	'score a model on text';

CREATE AGGREGATE wete_evaluate(model wete, body text[]) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(wete, text[]) IS
	'score a model on ready-made tokens';

CREATE AGGREGATE wete_evaluate(model wete, body text[], label text) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(wete, text[], text) IS
	'score a model on ready-made tokens';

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
	LANGUAGE C STABLE PARALLEL SAFE COST 1000000 ROWS 5;
COMMENT ON FUNCTION wete_choose_topics(wete_corpus, int[], jsonb) IS
	'train with each count of topics, and mark the best';

