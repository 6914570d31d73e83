\echo Use "CREATE EXTENSION wete" to load this file. \quit

-- The model and the sample.  Storage is external, without compression, so that
-- a header can be read without fetching the rest.

CREATE TYPE wete;

CREATE FUNCTION wete_in(cstring) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_in IS 'I/O';

CREATE FUNCTION wete_out(wete) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_out IS 'I/O';

CREATE FUNCTION wete_recv(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_recv IS 'I/O';

CREATE FUNCTION wete_send(wete) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_send IS 'I/O';

CREATE TYPE wete (
	INPUT = wete_in,
	OUTPUT = wete_out,
	RECEIVE = wete_recv,
	SEND = wete_send,
	ALIGNMENT = double,
	STORAGE = external
);
COMMENT ON TYPE wete IS 'a topic model';

CREATE TYPE wete_corpus;

CREATE FUNCTION wete_corpus_in(cstring) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_in IS 'I/O';

CREATE FUNCTION wete_corpus_out(wete_corpus) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_out IS 'I/O';

CREATE FUNCTION wete_corpus_recv(internal) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_recv IS 'I/O';

CREATE FUNCTION wete_corpus_send(wete_corpus) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_send IS 'I/O';

CREATE TYPE wete_corpus (
	INPUT = wete_corpus_in,
	OUTPUT = wete_corpus_out,
	RECEIVE = wete_corpus_recv,
	SEND = wete_corpus_send,
	ALIGNMENT = double,
	STORAGE = external
);
COMMENT ON TYPE wete_corpus IS 'a tokenised sample of documents';

-- Samples, whose state the training aggregates share.
--
-- The large SSPACE keeps the planner from hashing many groups, so that one
-- sample at a time is in memory.  A transition function's "any" is text or
-- text[]; only the aggregates can call it.

CREATE FUNCTION wete_sample_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_combine'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_combine(internal, internal) IS
	'aggregate combine function';

CREATE FUNCTION wete_sample_serialize(internal) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_sample_serialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_serialize(internal) IS
	'aggregate serial function';

CREATE FUNCTION wete_sample_deserialize(bytea, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_deserialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_deserialize(bytea, internal) IS
	'aggregate deserial function';

CREATE FUNCTION wete_sample_final(internal) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_sample_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_sample_step(internal, "any") RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, "any") IS
	'aggregate transition function';

CREATE AGGREGATE wete_sample(body text) (
	SFUNC = wete_sample_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample(text) IS
	'draw a sample of text';

CREATE FUNCTION wete_sample_step(internal, "any", jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, "any", jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_sample(body text, options jsonb) (
	SFUNC = wete_sample_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample(text, jsonb) IS
	'draw a sample of text';

CREATE AGGREGATE wete_sample(body text[]) (
	SFUNC = wete_sample_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample(text[]) IS
	'draw a sample of ready-made tokens';

CREATE AGGREGATE wete_sample(body text[], options jsonb) (
	SFUNC = wete_sample_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample(text[], jsonb) IS
	'draw a sample of ready-made tokens';

-- Where a training can run.

-- Restricted, because it makes a CUDA context in the process that calls it.
CREATE FUNCTION wete_devices()
	RETURNS TABLE (
		device text,
		usable boolean,
		description text,
		memory bigint,
		reason text)
	AS 'MODULE_PATHNAME', 'wete_sql_devices'
	LANGUAGE C VOLATILE PARALLEL RESTRICTED COST 10000 ROWS 2;
COMMENT ON FUNCTION wete_devices() IS
	'devices that can train a model, and why one cannot';

-- Dictionary learning.  The type and the aggregate are declared as wete and
-- wete_train are, for the same reasons.

CREATE TYPE wete_dictionary;

CREATE FUNCTION wete_dictionary_in(cstring) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_in IS 'I/O';

CREATE FUNCTION wete_dictionary_out(wete_dictionary) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_out IS 'I/O';

CREATE FUNCTION wete_dictionary_recv(internal) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_recv IS 'I/O';

CREATE FUNCTION wete_dictionary_send(wete_dictionary) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_send IS 'I/O';

CREATE TYPE wete_dictionary (
	INPUT = wete_dictionary_in,
	OUTPUT = wete_dictionary_out,
	RECEIVE = wete_dictionary_recv,
	SEND = wete_dictionary_send,
	ALIGNMENT = double,
	STORAGE = external
);
COMMENT ON TYPE wete_dictionary IS 'atoms, of which each vector combines a few';

CREATE FUNCTION wete_dictionary_final(internal) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_dictionary_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_dictionary_step(internal, real[], int, int)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_dictionary_step(internal, real[], int, int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_dictionary_train(v real[], atoms int, sparsity int) (
	SFUNC = wete_dictionary_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_dictionary_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_dictionary_train(real[], int, int) IS
	'learn a dictionary from vectors';

CREATE FUNCTION wete_dictionary_step(internal, real[], int, int, jsonb)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_dictionary_step(internal, real[], int, int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_dictionary_train(v real[], atoms int, sparsity int, options jsonb) (
	SFUNC = wete_dictionary_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_dictionary_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_dictionary_train(real[], int, int, jsonb) IS
	'learn a dictionary from vectors';

CREATE FUNCTION wete_atoms(dictionary wete_dictionary)
	RETURNS TABLE (atom int, vector real[], usage bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_atoms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000 ROWS 200;
COMMENT ON FUNCTION wete_atoms(wete_dictionary) IS
	'one row for each atom';

CREATE FUNCTION wete_sparse_code(dictionary wete_dictionary, v real[])
	RETURNS TABLE (atom int, coefficient real)
	AS 'MODULE_PATHNAME', 'wete_sql_sparse_code'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 4;
COMMENT ON FUNCTION wete_sparse_code(wete_dictionary, real[]) IS
	'atoms of a vector, strongest first';

CREATE FUNCTION wete_dictionary_info(dictionary wete_dictionary) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_dictionary_info(wete_dictionary) IS
	'sizes, options and fit of a dictionary';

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

-- Persistent topics.  The type and the aggregate are declared as wete and
-- wete_train are, for the same reasons.

CREATE TYPE wete_persistent;

CREATE FUNCTION wete_persistent_in(cstring) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_in IS 'I/O';

CREATE FUNCTION wete_persistent_out(wete_persistent) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_out IS 'I/O';

CREATE FUNCTION wete_persistent_recv(internal) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_recv IS 'I/O';

CREATE FUNCTION wete_persistent_send(wete_persistent) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_send IS 'I/O';

CREATE TYPE wete_persistent (
	INPUT = wete_persistent_in,
	OUTPUT = wete_persistent_out,
	RECEIVE = wete_persistent_recv,
	SEND = wete_persistent_send,
	ALIGNMENT = double,
	STORAGE = external
);
COMMENT ON TYPE wete_persistent IS 'a topic model in which each pair of words shares a topic';

CREATE FUNCTION wete_persistent_final(internal) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_persistent_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_persistent_step(internal, "any", int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_persistent_step(internal, "any", int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_persistent_train(body text, topics int) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(text, int) IS
	'train persistent topics on text';

CREATE FUNCTION wete_persistent_step(internal, "any", int, jsonb)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_persistent_step(internal, "any", int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_persistent_train(body text, topics int, options jsonb) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(text, int, jsonb) IS
	'train persistent topics on text';

CREATE AGGREGATE wete_persistent_train(body text[], topics int) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(text[], int) IS
	'train persistent topics on ready-made tokens';

CREATE AGGREGATE wete_persistent_train(body text[], topics int, options jsonb) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(text[], int, jsonb) IS
	'train persistent topics on ready-made tokens';

CREATE FUNCTION wete_persistent_words(model wete_persistent, top int DEFAULT 10)
	RETURNS TABLE (topic int, rank int, word text, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 10000 ROWS 500;
COMMENT ON FUNCTION wete_persistent_words(wete_persistent, int) IS
	'heaviest words of each persistent topic';

CREATE FUNCTION wete_persistent_theta(model wete_persistent, body text)
	RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION wete_persistent_theta(wete_persistent, text) IS
	'persistent topic proportions of a text';

CREATE FUNCTION wete_persistent_theta(model wete_persistent, body text[])
	RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION wete_persistent_theta(wete_persistent, text[]) IS
	'persistent topic proportions of ready-made tokens';

CREATE FUNCTION wete_persistent_info(model wete_persistent) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_persistent_info(wete_persistent) IS
	'sizes, options and fit of a persistent model';

-- How far each training is.

CREATE FUNCTION wete_progress()
	RETURNS TABLE (pid int, phase text, done bigint, total bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_progress'
	LANGUAGE C STABLE STRICT PARALLEL RESTRICTED ROWS 5;
COMMENT ON FUNCTION wete_progress() IS
	'rows of the view wete_progress';

CREATE VIEW wete_progress AS SELECT * FROM wete_progress();
COMMENT ON VIEW wete_progress IS 'how far each running training is';
GRANT SELECT ON wete_progress TO PUBLIC;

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

CREATE FUNCTION wete_similar_words(model wete, word text, top int DEFAULT 10)
	RETURNS TABLE (word text, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_similar_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50000 ROWS 10;
COMMENT ON FUNCTION wete_similar_words(wete, text, int) IS
	'words nearest to a word';

CREATE FUNCTION wete_hierarchy(model wete)
	RETURNS TABLE (
		node int,
		parent int,
		topics int[],
		height real,
		words text[])
	AS 'MODULE_PATHNAME', 'wete_sql_hierarchy'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100000 ROWS 99;
COMMENT ON FUNCTION wete_hierarchy(wete) IS
	'topics joined two at a time into a tree';

CREATE FUNCTION wete_map(model wete, top int DEFAULT 6)
	RETURNS TABLE (topic int, word text, x real, y real)
	AS 'MODULE_PATHNAME', 'wete_sql_map'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 500000 ROWS 350;
COMMENT ON FUNCTION wete_map(wete, int) IS
	'topics and their words laid out on a plane';

CREATE FUNCTION wete_align(a wete, b wete)
	RETURNS TABLE (topic_a int, topic_b int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_align'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500000 ROWS 50;
COMMENT ON FUNCTION wete_align(wete, wete) IS
	'topics of two models, paired one to one';

CREATE FUNCTION wete_label(model wete, topic int, label text) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_label'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_label(wete, int, text) IS
	'model with a topic named';

CREATE FUNCTION wete_merge_topics(model wete, topics int[]) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_merge_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_merge_topics(wete, int[]) IS
	'model with some topics made one';

CREATE FUNCTION wete_report(model wete, documents text[] DEFAULT NULL)
	RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_report'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_report(wete, text[]) IS
	'one HTML page that shows a model';

-- Training, on documents or on samples.

CREATE FUNCTION wete_train_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_train_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_train_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_train_step(internal, "any", int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, "any", int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text, topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text, int) IS
	'train a topic model on text';

CREATE FUNCTION wete_train_step(internal, "any", int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, "any", int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(body text, topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text, int, jsonb) IS
	'train a topic model on text';

CREATE AGGREGATE wete_train(body text[], topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text[], int) IS
	'train a topic model on ready-made tokens';

CREATE AGGREGATE wete_train(body text[], topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(text[], int, jsonb) IS
	'train a topic model on ready-made tokens';

CREATE FUNCTION wete_merge_step(internal, wete_corpus, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_merge_step(internal, wete_corpus, int) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(corpus wete_corpus, topics int) (
	SFUNC = wete_merge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(wete_corpus, int) IS
	'train a topic model on the union of samples';

CREATE FUNCTION wete_merge_step(internal, wete_corpus, int, jsonb)
	RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_merge_step(internal, wete_corpus, int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_train(corpus wete_corpus, topics int, options jsonb) (
	SFUNC = wete_merge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(wete_corpus, int, jsonb) IS
	'train a topic model on the union of samples';

-- Teaching a model new rows.

CREATE FUNCTION wete_update_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_update_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_update_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_update_step(internal, wete, "any") RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, "any") IS
	'aggregate transition function';

CREATE AGGREGATE wete_update(model wete, body text) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(wete, text) IS
	'teach a model new text';

CREATE FUNCTION wete_update_step(internal, wete, "any", jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, "any", jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_update(model wete, body text, options jsonb) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(wete, text, jsonb) IS
	'teach a model new text';

CREATE AGGREGATE wete_update(model wete, body text[]) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(wete, text[]) IS
	'teach a model new ready-made tokens';

CREATE AGGREGATE wete_update(model wete, body text[], options jsonb) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(wete, text[], jsonb) IS
	'teach a model new ready-made tokens';

-- Files of pretrained word vectors.

CREATE FUNCTION wete_read_vectors(path text)
	RETURNS TABLE (word text, vector real[])
	AS 'MODULE_PATHNAME', 'wete_sql_read_vectors'
	LANGUAGE C VOLATILE STRICT PARALLEL SAFE COST 1000 ROWS 100000;
COMMENT ON FUNCTION wete_read_vectors(text) IS
	'word vectors in a file on the server';

CREATE FUNCTION wete_parse_vectors(data bytea)
	RETURNS TABLE (word text, vector real[])
	AS 'MODULE_PATHNAME', 'wete_sql_parse_vectors'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 10000;
COMMENT ON FUNCTION wete_parse_vectors(bytea) IS
	'word vectors in the bytes of a file';

