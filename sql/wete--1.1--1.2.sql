-- Made by sql/expand.awk.  Do not edit.
\echo Use "ALTER EXTENSION wete UPDATE" to load this file. \quit

CREATE OR REPLACE FUNCTION wete_in(cstring) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_in(cstring) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_out(wete) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_out(wete) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_recv(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_recv(internal) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_send(wete) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_send(wete) IS
	'I/O';
COMMENT ON TYPE wete IS
	'a topic model';

CREATE OR REPLACE FUNCTION wete_eq(wete, wete) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_eq'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_eq(wete, wete) IS
	'implementation of = operator';

CREATE OR REPLACE FUNCTION wete_ne(wete, wete) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_ne'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_ne(wete, wete) IS
	'implementation of <> operator';

CREATE OR REPLACE FUNCTION wete_lt(wete, wete) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_lt'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_lt(wete, wete) IS
	'implementation of < operator';

CREATE OR REPLACE FUNCTION wete_le(wete, wete) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_le'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_le(wete, wete) IS
	'implementation of <= operator';

CREATE OR REPLACE FUNCTION wete_gt(wete, wete) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_gt'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_gt(wete, wete) IS
	'implementation of > operator';

CREATE OR REPLACE FUNCTION wete_ge(wete, wete) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_ge'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_ge(wete, wete) IS
	'implementation of >= operator';

CREATE OR REPLACE FUNCTION wete_cmp(wete, wete) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_cmp'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_cmp(wete, wete) IS
	'less-equal-greater';

CREATE OR REPLACE FUNCTION wete_hash(wete) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_hash'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_hash(wete) IS
	'hash';

CREATE OR REPLACE FUNCTION wete_hash_extended(wete, bigint) RETURNS bigint
	AS 'MODULE_PATHNAME', 'wete_sql_hash_extended'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_hash_extended(wete, bigint) IS
	'hash';

CREATE OR REPLACE FUNCTION wete_corpus_in(cstring) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_in(cstring) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_corpus_out(wete_corpus) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_out(wete_corpus) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_corpus_recv(internal) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_corpus_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_recv(internal) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_corpus_send(wete_corpus) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_corpus_send(wete_corpus) IS
	'I/O';
COMMENT ON TYPE wete_corpus IS
	'a tokenised sample of documents';

CREATE OR REPLACE FUNCTION wete_corpus_eq(wete_corpus, wete_corpus) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_eq'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_eq(wete_corpus, wete_corpus) IS
	'implementation of = operator';

CREATE OR REPLACE FUNCTION wete_corpus_ne(wete_corpus, wete_corpus) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_ne'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_ne(wete_corpus, wete_corpus) IS
	'implementation of <> operator';

CREATE OR REPLACE FUNCTION wete_corpus_lt(wete_corpus, wete_corpus) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_lt'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_lt(wete_corpus, wete_corpus) IS
	'implementation of < operator';

CREATE OR REPLACE FUNCTION wete_corpus_le(wete_corpus, wete_corpus) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_le'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_le(wete_corpus, wete_corpus) IS
	'implementation of <= operator';

CREATE OR REPLACE FUNCTION wete_corpus_gt(wete_corpus, wete_corpus) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_gt'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_gt(wete_corpus, wete_corpus) IS
	'implementation of > operator';

CREATE OR REPLACE FUNCTION wete_corpus_ge(wete_corpus, wete_corpus) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_ge'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_ge(wete_corpus, wete_corpus) IS
	'implementation of >= operator';

CREATE OR REPLACE FUNCTION wete_corpus_cmp(wete_corpus, wete_corpus) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_cmp'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_cmp(wete_corpus, wete_corpus) IS
	'less-equal-greater';

CREATE OR REPLACE FUNCTION wete_corpus_hash(wete_corpus) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_hash'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_hash(wete_corpus) IS
	'hash';

CREATE OR REPLACE FUNCTION wete_corpus_hash_extended(wete_corpus, bigint) RETURNS bigint
	AS 'MODULE_PATHNAME', 'wete_sql_hash_extended'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_corpus_hash_extended(wete_corpus, bigint) IS
	'hash';

CREATE OR REPLACE FUNCTION wete_dictionary_in(cstring) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_in(cstring) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_dictionary_out(wete_dictionary) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_out(wete_dictionary) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_dictionary_recv(internal) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_recv(internal) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_dictionary_send(wete_dictionary) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_dictionary_send(wete_dictionary) IS
	'I/O';
COMMENT ON TYPE wete_dictionary IS
	'atoms, of which each vector combines a few';

CREATE OR REPLACE FUNCTION wete_dictionary_eq(wete_dictionary, wete_dictionary) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_eq'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_eq(wete_dictionary, wete_dictionary) IS
	'implementation of = operator';

CREATE OR REPLACE FUNCTION wete_dictionary_ne(wete_dictionary, wete_dictionary) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_ne'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_ne(wete_dictionary, wete_dictionary) IS
	'implementation of <> operator';

CREATE OR REPLACE FUNCTION wete_dictionary_lt(wete_dictionary, wete_dictionary) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_lt'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_lt(wete_dictionary, wete_dictionary) IS
	'implementation of < operator';

CREATE OR REPLACE FUNCTION wete_dictionary_le(wete_dictionary, wete_dictionary) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_le'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_le(wete_dictionary, wete_dictionary) IS
	'implementation of <= operator';

CREATE OR REPLACE FUNCTION wete_dictionary_gt(wete_dictionary, wete_dictionary) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_gt'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_gt(wete_dictionary, wete_dictionary) IS
	'implementation of > operator';

CREATE OR REPLACE FUNCTION wete_dictionary_ge(wete_dictionary, wete_dictionary) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_ge'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_ge(wete_dictionary, wete_dictionary) IS
	'implementation of >= operator';

CREATE OR REPLACE FUNCTION wete_dictionary_cmp(wete_dictionary, wete_dictionary) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_cmp'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_cmp(wete_dictionary, wete_dictionary) IS
	'less-equal-greater';

CREATE OR REPLACE FUNCTION wete_dictionary_hash(wete_dictionary) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_hash'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_hash(wete_dictionary) IS
	'hash';

CREATE OR REPLACE FUNCTION wete_dictionary_hash_extended(wete_dictionary, bigint) RETURNS bigint
	AS 'MODULE_PATHNAME', 'wete_sql_hash_extended'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_dictionary_hash_extended(wete_dictionary, bigint) IS
	'hash';

CREATE OR REPLACE FUNCTION wete_persistent_in(cstring) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_in'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_in(cstring) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_persistent_out(wete_persistent) RETURNS cstring
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_out'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_out(wete_persistent) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_persistent_recv(internal) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_recv'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_recv(internal) IS
	'I/O';

CREATE OR REPLACE FUNCTION wete_persistent_send(wete_persistent) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_send'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_persistent_send(wete_persistent) IS
	'I/O';
COMMENT ON TYPE wete_persistent IS
	'a topic model in which each pair of words shares a topic';

CREATE OR REPLACE FUNCTION wete_persistent_eq(wete_persistent, wete_persistent) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_eq'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_eq(wete_persistent, wete_persistent) IS
	'implementation of = operator';

CREATE OR REPLACE FUNCTION wete_persistent_ne(wete_persistent, wete_persistent) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_ne'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_ne(wete_persistent, wete_persistent) IS
	'implementation of <> operator';

CREATE OR REPLACE FUNCTION wete_persistent_lt(wete_persistent, wete_persistent) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_lt'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_lt(wete_persistent, wete_persistent) IS
	'implementation of < operator';

CREATE OR REPLACE FUNCTION wete_persistent_le(wete_persistent, wete_persistent) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_le'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_le(wete_persistent, wete_persistent) IS
	'implementation of <= operator';

CREATE OR REPLACE FUNCTION wete_persistent_gt(wete_persistent, wete_persistent) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_gt'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_gt(wete_persistent, wete_persistent) IS
	'implementation of > operator';

CREATE OR REPLACE FUNCTION wete_persistent_ge(wete_persistent, wete_persistent) RETURNS boolean
	AS 'MODULE_PATHNAME', 'wete_sql_ge'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_ge(wete_persistent, wete_persistent) IS
	'implementation of >= operator';

CREATE OR REPLACE FUNCTION wete_persistent_cmp(wete_persistent, wete_persistent) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_cmp'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_cmp(wete_persistent, wete_persistent) IS
	'less-equal-greater';

CREATE OR REPLACE FUNCTION wete_persistent_hash(wete_persistent) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_hash'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_hash(wete_persistent) IS
	'hash';

CREATE OR REPLACE FUNCTION wete_persistent_hash_extended(wete_persistent, bigint) RETURNS bigint
	AS 'MODULE_PATHNAME', 'wete_sql_hash_extended'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_persistent_hash_extended(wete_persistent, bigint) IS
	'hash';
COMMENT ON TYPE wete_doc IS
	'a document, with its embedding and what a report says of it';

CREATE OR REPLACE FUNCTION wete_doc(
		body text,
		embedding real[] DEFAULT NULL,
		id text DEFAULT NULL,
		at timestamptz DEFAULT NULL,
		class text DEFAULT NULL)
	RETURNS wete_doc
	AS 'MODULE_PATHNAME', 'wete_sql_doc'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_doc(body text, embedding real[], id text, at timestamptz, class text) IS
	'a document, with its embedding and what a report says of it';

CREATE OR REPLACE FUNCTION wete_sample_serialize(internal) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_sample_serialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_serialize(internal) IS
	'aggregate serial function';

CREATE OR REPLACE FUNCTION wete_sample_deserialize(bytea, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_deserialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_deserialize(bytea, internal) IS
	'aggregate deserial function';

CREATE FUNCTION wete_merging_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merging_support'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION wete_merging_support(internal) IS
	'planner support for merging samples';

CREATE PROCEDURE wete_attach(
		relation regclass,
		body name,
		topics int DEFAULT NULL,
		embedding name DEFAULT NULL,
		options jsonb DEFAULT '{}',
		class name DEFAULT NULL,
		key name[] DEFAULT NULL,
		per name DEFAULT NULL,
		at name DEFAULT NULL,
		recent interval DEFAULT NULL,
		tagging text DEFAULT NULL,
		schema name DEFAULT NULL,
		upgrade boolean DEFAULT false)
	AS 'MODULE_PATHNAME', 'wete_sql_attach'
	LANGUAGE C;
COMMENT ON PROCEDURE wete_attach(relation regclass, body name, topics int, embedding name, options jsonb, class name, key name[], per name, at name, recent interval, tagging text, schema name, upgrade boolean) IS
	'train on a table, tag its rows, and keep the tags true';

CREATE PROCEDURE wete_refresh(
		relation regclass,
		version int DEFAULT NULL,
		model wete DEFAULT NULL,
		options jsonb DEFAULT '{}',
		topics int DEFAULT NULL,
		tenant text DEFAULT NULL)
	AS 'MODULE_PATHNAME', 'wete_sql_refresh'
	LANGUAGE C;
COMMENT ON PROCEDURE wete_refresh(relation regclass, version int, model wete, options jsonb, topics int, tenant text) IS
	'give an attached table a new version of its model, and tag it again';

DO $$
DECLARE
	path pg_catalog.text := pg_catalog.current_setting('search_path');
	each pg_catalog.record;
	grantee pg_catalog.text;
BEGIN
	PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
	FOR each IN
		WITH members AS (
			SELECT p.oid, proname, pronargs, proacl
			FROM pg_proc p
			JOIN pg_depend ON (classid, objid, deptype) = ('pg_proc'::regclass, p.oid, 'e')
			JOIN pg_extension e ON e.oid = refobjid
			WHERE extname = 'wete' AND prokind = 'p')
		SELECT a.oid::regprocedure AS before, b.oid::regprocedure AS after, a.proacl
		FROM members a JOIN members b ON a.proname = b.proname AND a.pronargs < b.pronargs
	LOOP
		IF each.proacl IS NOT NULL THEN
			EXECUTE format('REVOKE ALL ON PROCEDURE %s FROM PUBLIC', each.after);
		END IF;
		FOR grantee IN
			SELECT coalesce(nullif(g.grantee, 0)::regrole::text, 'PUBLIC')
				|| CASE WHEN is_grantable THEN ' WITH GRANT OPTION' ELSE '' END
			FROM aclexplode(each.proacl) g
		LOOP
			EXECUTE format('GRANT EXECUTE ON PROCEDURE %s TO %s', each.after, grantee);
		END LOOP;
		EXECUTE format('ALTER EXTENSION wete DROP PROCEDURE %s', each.before);
		EXECUTE format('DROP PROCEDURE %s', each.before);
	END LOOP;
	PERFORM set_config('search_path', path, true);
END
$$;

CREATE PROCEDURE wete_sync(relation regclass, since timestamptz DEFAULT NULL)
	AS 'MODULE_PATHNAME', 'wete_sql_sync'
	LANGUAGE C;
COMMENT ON PROCEDURE wete_sync(relation regclass, since timestamptz) IS
	'tag the rows of an attached relation that are new or changed';

CREATE OR REPLACE PROCEDURE wete_detach(relation regclass)
	AS 'MODULE_PATHNAME', 'wete_sql_detach'
	LANGUAGE C;
COMMENT ON PROCEDURE wete_detach(relation regclass) IS
	'stop tagging a table, and keep its tags and models';

CREATE OR REPLACE FUNCTION wete_current_model(relation regclass) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_current_model'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_current_model(relation regclass) IS
	'newest model of an attached table';

CREATE FUNCTION wete_current_model(relation regclass, tenant text) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_current_model'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_current_model(relation regclass, tenant text) IS
	'newest model of an attached table';

CREATE FUNCTION wete_attachments()
	RETURNS TABLE (relation regclass, tagging text, version int, trained_at timestamptz, problem text)
	AS 'MODULE_PATHNAME', 'wete_sql_attachments'
	LANGUAGE C STABLE STRICT PARALLEL UNSAFE ROWS 10;
COMMENT ON FUNCTION wete_attachments() IS
	'rows of the view wete_attachments';

CREATE VIEW wete_attachments AS SELECT * FROM wete_attachments();
COMMENT ON VIEW wete_attachments IS
	'each attached relation, and why its tags may be wrong';

GRANT SELECT ON wete_attachments TO PUBLIC;

CREATE FUNCTION wete_visible_rows(relation regclass, columns name[], is_counted boolean) RETURNS SETOF record
	AS 'MODULE_PATHNAME', 'wete_sql_visible_rows'
	LANGUAGE C STABLE STRICT PARALLEL UNSAFE ROWS 10;
COMMENT ON FUNCTION wete_visible_rows(relation regclass, columns name[], is_counted boolean) IS
	'rows of a table that the caller may see, even through another role''s view';

CREATE OR REPLACE FUNCTION wete_trigger() RETURNS trigger
	AS 'MODULE_PATHNAME', 'wete_sql_trigger'
	LANGUAGE C;
COMMENT ON FUNCTION wete_trigger() IS
	'trigger function of an attached table';

CREATE OR REPLACE FUNCTION wete_last_id(model wete) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_last_id'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_last_id(model wete) IS
	'highest topic id that a model has given';

CREATE OR REPLACE FUNCTION wete_tag(model wete, body text, OUT topic int, OUT fit real)
	AS 'MODULE_PATHNAME', 'wete_sql_tag'
	LANGUAGE C IMMUTABLE PARALLEL UNSAFE COST 1000;
COMMENT ON FUNCTION wete_tag(model wete, body text, OUT topic int, OUT fit real) IS
	'topic and fit that an attached table stores for a row';

CREATE OR REPLACE FUNCTION wete_tag(model wete, body text, embedding anyelement, OUT topic int, OUT fit real)
	AS 'MODULE_PATHNAME', 'wete_sql_tag'
	LANGUAGE C IMMUTABLE PARALLEL UNSAFE COST 1000;
COMMENT ON FUNCTION wete_tag(model wete, body text, embedding anyelement, OUT topic int, OUT fit real) IS
	'topic and fit that an attached table stores for a row';

CREATE OR REPLACE FUNCTION wete_usable_embedding(embedding anyelement) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_usable_embedding'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_usable_embedding(embedding anyelement) IS
	'embedding as real[], or NULL if a model could not take it';

CREATE OR REPLACE FUNCTION wete_usable_embedding(embedding anyelement, dimensions int) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_usable_embedding'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_usable_embedding(embedding anyelement, dimensions int) IS
	'embedding as real[], or NULL if a model could not take it';

CREATE FUNCTION wete_next_tag(
		tagged record, model wete, version int, keeps_before int, ids int[],
		is_due boolean, is_left boolean, is_exact boolean,
		OUT topic int, OUT fit real, OUT confidence real, OUT pinned boolean, OUT digest bytea)
	AS 'MODULE_PATHNAME', 'wete_sql_next_tag'
	LANGUAGE C IMMUTABLE PARALLEL UNSAFE COST 1000;
COMMENT ON FUNCTION wete_next_tag(tagged record, model wete, version int, keeps_before int, ids int[], is_due boolean, is_left boolean, is_exact boolean, OUT topic int, OUT fit real, OUT confidence real, OUT pinned boolean, OUT digest bytea) IS
	'tag that a sweep would store for a row, or NULL if it is right';

CREATE OR REPLACE FUNCTION wete_devices()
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

CREATE OR REPLACE FUNCTION wete_dictionary_step(internal, real[], int, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_dictionary_step(internal, real[], int, int) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_dictionary_step(internal, real[], int, int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_dictionary_step(internal, real[], int, int, jsonb) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_dictionary_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_combine'
	LANGUAGE C STABLE PARALLEL SAFE SUPPORT wete_merging_support;
COMMENT ON FUNCTION wete_dictionary_combine(internal, internal) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_dictionary_final(internal) RETURNS wete_dictionary
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_dictionary_final(internal) IS
	'aggregate final function';

CREATE OR REPLACE AGGREGATE wete_dictionary_train(v real[], atoms int, sparsity int) (
	SFUNC = wete_dictionary_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_dictionary_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_dictionary_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_dictionary_train(v real[], atoms int, sparsity int) IS
	'learn a dictionary from vectors';

CREATE OR REPLACE AGGREGATE wete_dictionary_train(v real[], atoms int, sparsity int, options jsonb) (
	SFUNC = wete_dictionary_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_dictionary_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_dictionary_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_dictionary_train(v real[], atoms int, sparsity int, options jsonb) IS
	'learn a dictionary from vectors';

CREATE OR REPLACE FUNCTION wete_atoms(dictionary wete_dictionary)
	RETURNS TABLE (atom int, vector real[], usage bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_atoms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000 ROWS 200;
COMMENT ON FUNCTION wete_atoms(dictionary wete_dictionary) IS
	'one row for each atom';

CREATE OR REPLACE FUNCTION wete_sparse_code(dictionary wete_dictionary, v real[])
	RETURNS TABLE (atom int, coefficient real)
	AS 'MODULE_PATHNAME', 'wete_sql_sparse_code'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 4;
COMMENT ON FUNCTION wete_sparse_code(dictionary wete_dictionary, v real[]) IS
	'atoms of a vector, strongest first';

CREATE OR REPLACE FUNCTION wete_dictionary_info(dictionary wete_dictionary) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_dictionary_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_dictionary_info(dictionary wete_dictionary) IS
	'sizes, options and fit of a dictionary';

CREATE OR REPLACE FUNCTION wete_scoring_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_scoring_support'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION wete_scoring_support(internal) IS
	'planner support for scoring';

CREATE OR REPLACE FUNCTION wete_theta(model wete, body text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_theta(model wete, body text) IS
	'topic proportions of a document';

CREATE OR REPLACE FUNCTION wete_topic(model wete, body text) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_topic'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_topic(model wete, body text) IS
	'largest topic of a document';

CREATE FUNCTION wete_confidence(model wete, body text) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_confidence'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_confidence(model wete, body text) IS
	'chance that the topic of a document is its true category';

CREATE OR REPLACE FUNCTION wete_fit(model wete, body text) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_fit'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_fit(model wete, body text) IS
	'share of ordinary documents that fit a model worse than this one';

CREATE OR REPLACE FUNCTION wete_doc_topics(model wete, body text, top int DEFAULT 3)
	RETURNS TABLE (topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_doc_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1500 ROWS 3;
COMMENT ON FUNCTION wete_doc_topics(model wete, body text, top int) IS
	'largest topics of a document';

CREATE OR REPLACE FUNCTION wete_terms(model wete, body text) RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_terms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_terms(model wete, body text) IS
	'terms of a model that a document holds';

CREATE OR REPLACE FUNCTION wete_tokens(body text, options jsonb DEFAULT '{}')
	RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_tokens'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_tokens(body text, options jsonb) IS
	'words of a document under these options';

CREATE OR REPLACE FUNCTION wete_explain(model wete, body text, top int DEFAULT 1)
	RETURNS TABLE (word text, count int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_explain'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 50;
COMMENT ON FUNCTION wete_explain(model wete, body text, top int) IS
	'topics that each word of a document is transported to';

CREATE OR REPLACE FUNCTION wete_passages(model wete, body text)
	RETURNS TABLE (start int, length int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_passages'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000 ROWS 10;
COMMENT ON FUNCTION wete_passages(model wete, body text) IS
	'passages of a document, each with its largest topic';

CREATE OR REPLACE FUNCTION wete_similarity(model wete, a text, b text) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_similarity(model wete, a text, b text) IS
	'overlap of the topics of two documents, from 0 to 1';

CREATE OR REPLACE FUNCTION wete_nearest_topics(model wete, query text, top int DEFAULT 3)
	RETURNS TABLE (topic int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_nearest_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 3;
COMMENT ON FUNCTION wete_nearest_topics(model wete, query text, top int) IS
	'topics nearest to the words of a query';

CREATE OR REPLACE FUNCTION wete_theta(model wete, body text[]) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_theta(model wete, body text[]) IS
	'topic proportions of a document';

CREATE OR REPLACE FUNCTION wete_topic(model wete, body text[]) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_topic'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_topic(model wete, body text[]) IS
	'largest topic of a document';

CREATE FUNCTION wete_confidence(model wete, body text[]) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_confidence'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_confidence(model wete, body text[]) IS
	'chance that the topic of a document is its true category';

CREATE OR REPLACE FUNCTION wete_fit(model wete, body text[]) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_fit'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_fit(model wete, body text[]) IS
	'share of ordinary documents that fit a model worse than this one';

CREATE OR REPLACE FUNCTION wete_doc_topics(model wete, body text[], top int DEFAULT 3)
	RETURNS TABLE (topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_doc_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1500 ROWS 3;
COMMENT ON FUNCTION wete_doc_topics(model wete, body text[], top int) IS
	'largest topics of a document';

CREATE OR REPLACE FUNCTION wete_terms(model wete, body text[]) RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_terms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_terms(model wete, body text[]) IS
	'terms of a model that a document holds';

CREATE OR REPLACE FUNCTION wete_tokens(body text[], options jsonb DEFAULT '{}')
	RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_tokens'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_tokens(body text[], options jsonb) IS
	'words of a document under these options';

CREATE OR REPLACE FUNCTION wete_explain(model wete, body text[], top int DEFAULT 1)
	RETURNS TABLE (word text, count int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_explain'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 50;
COMMENT ON FUNCTION wete_explain(model wete, body text[], top int) IS
	'topics that each word of a document is transported to';

CREATE OR REPLACE FUNCTION wete_passages(model wete, body text[])
	RETURNS TABLE (start int, length int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_passages'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000 ROWS 10;
COMMENT ON FUNCTION wete_passages(model wete, body text[]) IS
	'passages of a document, each with its largest topic';

CREATE OR REPLACE FUNCTION wete_similarity(model wete, a text[], b text[]) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_similarity(model wete, a text[], b text[]) IS
	'overlap of the topics of two documents, from 0 to 1';

CREATE OR REPLACE FUNCTION wete_nearest_topics(model wete, query text[], top int DEFAULT 3)
	RETURNS TABLE (topic int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_nearest_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 3;
COMMENT ON FUNCTION wete_nearest_topics(model wete, query text[], top int) IS
	'topics nearest to the words of a query';

CREATE OR REPLACE FUNCTION wete_theta(model wete, body wete_doc) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_theta(model wete, body wete_doc) IS
	'topic proportions of a document';

CREATE OR REPLACE FUNCTION wete_topic(model wete, body wete_doc) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_topic'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_topic(model wete, body wete_doc) IS
	'largest topic of a document';

CREATE FUNCTION wete_confidence(model wete, body wete_doc) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_confidence'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_confidence(model wete, body wete_doc) IS
	'chance that the topic of a document is its true category';

CREATE OR REPLACE FUNCTION wete_fit(model wete, body wete_doc) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_fit'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1500 SUPPORT wete_scoring_support;
COMMENT ON FUNCTION wete_fit(model wete, body wete_doc) IS
	'share of ordinary documents that fit a model worse than this one';

CREATE OR REPLACE FUNCTION wete_doc_topics(model wete, body wete_doc, top int DEFAULT 3)
	RETURNS TABLE (topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_doc_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1500 ROWS 3;
COMMENT ON FUNCTION wete_doc_topics(model wete, body wete_doc, top int) IS
	'largest topics of a document';

CREATE OR REPLACE FUNCTION wete_terms(model wete, body wete_doc) RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_terms'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_terms(model wete, body wete_doc) IS
	'terms of a model that a document holds';

CREATE OR REPLACE FUNCTION wete_tokens(body wete_doc, options jsonb DEFAULT '{}')
	RETURNS text[]
	AS 'MODULE_PATHNAME', 'wete_sql_tokens'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION wete_tokens(body wete_doc, options jsonb) IS
	'words of a document under these options';

CREATE OR REPLACE FUNCTION wete_explain(model wete, body wete_doc, top int DEFAULT 1)
	RETURNS TABLE (word text, count int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_explain'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 50;
COMMENT ON FUNCTION wete_explain(model wete, body wete_doc, top int) IS
	'topics that each word of a document is transported to';

CREATE OR REPLACE FUNCTION wete_passages(model wete, body wete_doc)
	RETURNS TABLE (start int, length int, topic int, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_passages'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000 ROWS 10;
COMMENT ON FUNCTION wete_passages(model wete, body wete_doc) IS
	'passages of a document, each with its largest topic';

CREATE OR REPLACE FUNCTION wete_similarity(model wete, a wete_doc, b wete_doc) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_similarity(model wete, a wete_doc, b wete_doc) IS
	'overlap of the topics of two documents, from 0 to 1';

CREATE OR REPLACE FUNCTION wete_nearest_topics(model wete, query wete_doc, top int DEFAULT 3)
	RETURNS TABLE (topic int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_nearest_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000 ROWS 3;
COMMENT ON FUNCTION wete_nearest_topics(model wete, query wete_doc, top int) IS
	'topics nearest to the words of a query';

CREATE FUNCTION wete_embed(body text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_embed'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_embed(body text) IS
	'sentence embedding of a text, by wete.encoder';

CREATE FUNCTION wete_embed(body text, encoder text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_embed'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_embed(body text, encoder text) IS
	'sentence embedding of a text';

CREATE FUNCTION wete_encoders()
	RETURNS TABLE (name text, dimensions int, usable boolean, reason text)
	AS 'MODULE_PATHNAME', 'wete_sql_encoders'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000 ROWS 3;
COMMENT ON FUNCTION wete_encoders() IS
	'installed sentence encoders, and why one cannot be used';
COMMENT ON TYPE wete_scores IS
	'what wete_evaluate measures';

CREATE FUNCTION wete_evaluate_step(internal, wete, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_evaluate_step(internal, wete, text) IS
	'aggregate transition function';

CREATE FUNCTION wete_evaluate_step(internal, wete, text, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_evaluate_step(internal, wete, text, text) IS
	'aggregate transition function';

CREATE FUNCTION wete_evaluate_step(internal, wete, text[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_evaluate_step(internal, wete, text[]) IS
	'aggregate transition function';

CREATE FUNCTION wete_evaluate_step(internal, wete, text[], text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_evaluate_step(internal, wete, text[], text) IS
	'aggregate transition function';

CREATE FUNCTION wete_evaluate_step(internal, wete, wete_doc) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_evaluate_step(internal, wete, wete_doc) IS
	'aggregate transition function';

CREATE FUNCTION wete_evaluate_step(internal, wete, wete_doc, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_evaluate_step(internal, wete, wete_doc, text) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_evaluate_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_combine'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_evaluate_combine(internal, internal) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_evaluate_final(internal) RETURNS wete_scores
	AS 'MODULE_PATHNAME', 'wete_sql_evaluate_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_evaluate_final(internal) IS
	'aggregate final function';

CREATE OR REPLACE AGGREGATE wete_evaluate(model wete, body text) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 100000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_evaluate_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(model wete, body text) IS
	'score a model on documents';

CREATE OR REPLACE AGGREGATE wete_evaluate(model wete, body text, label text) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 100000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_evaluate_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(model wete, body text, label text) IS
	'score a model on documents';

CREATE OR REPLACE AGGREGATE wete_evaluate(model wete, body text[]) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 100000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_evaluate_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(model wete, body text[]) IS
	'score a model on documents';

CREATE OR REPLACE AGGREGATE wete_evaluate(model wete, body text[], label text) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 100000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_evaluate_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(model wete, body text[], label text) IS
	'score a model on documents';

CREATE OR REPLACE AGGREGATE wete_evaluate(model wete, body wete_doc) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 100000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_evaluate_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(model wete, body wete_doc) IS
	'score a model on documents';

CREATE OR REPLACE AGGREGATE wete_evaluate(model wete, body wete_doc, label text) (
	SFUNC = wete_evaluate_step,
	STYPE = internal,
	SSPACE = 100000,
	FINALFUNC = wete_evaluate_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_evaluate_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_evaluate(model wete, body wete_doc, label text) IS
	'score a model on documents';

CREATE OR REPLACE FUNCTION wete_choose_topics(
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
COMMENT ON FUNCTION wete_choose_topics(corpus wete_corpus, candidates int[], options jsonb) IS
	'train with each count of topics, and mark the best';

CREATE FUNCTION wete_persistent_step(internal, text, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_persistent_step(internal, text, int) IS
	'aggregate transition function';

CREATE FUNCTION wete_persistent_step(internal, text, int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_persistent_step(internal, text, int, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_persistent_step(internal, text[], int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_persistent_step(internal, text[], int) IS
	'aggregate transition function';

CREATE FUNCTION wete_persistent_step(internal, text[], int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_persistent_step(internal, text[], int, jsonb) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_persistent_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_combine'
	LANGUAGE C STABLE PARALLEL SAFE SUPPORT wete_merging_support;
COMMENT ON FUNCTION wete_persistent_combine(internal, internal) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_persistent_final(internal) RETURNS wete_persistent
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_persistent_final(internal) IS
	'aggregate final function';

CREATE OR REPLACE AGGREGATE wete_persistent_train(body text, topics int) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_persistent_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(body text, topics int) IS
	'train persistent topics';

CREATE OR REPLACE AGGREGATE wete_persistent_train(body text, topics int, options jsonb) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_persistent_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(body text, topics int, options jsonb) IS
	'train persistent topics';

CREATE OR REPLACE AGGREGATE wete_persistent_train(body text[], topics int) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_persistent_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(body text[], topics int) IS
	'train persistent topics';

CREATE OR REPLACE AGGREGATE wete_persistent_train(body text[], topics int, options jsonb) (
	SFUNC = wete_persistent_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_persistent_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_persistent_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_persistent_train(body text[], topics int, options jsonb) IS
	'train persistent topics';

CREATE OR REPLACE FUNCTION wete_persistent_words(model wete_persistent, top int DEFAULT 10)
	RETURNS TABLE (topic int, rank int, word text, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 10000 ROWS 500;
COMMENT ON FUNCTION wete_persistent_words(model wete_persistent, top int) IS
	'heaviest words of each persistent topic';

CREATE OR REPLACE FUNCTION wete_persistent_theta(model wete_persistent, body text)
	RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION wete_persistent_theta(model wete_persistent, body text) IS
	'persistent topic proportions of a document';

CREATE OR REPLACE FUNCTION wete_persistent_theta(model wete_persistent, body text[])
	RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_theta'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION wete_persistent_theta(model wete_persistent, body text[]) IS
	'persistent topic proportions of a document';

CREATE OR REPLACE FUNCTION wete_persistent_info(model wete_persistent) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_persistent_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_persistent_info(model wete_persistent) IS
	'sizes, options and fit of a persistent model';

CREATE OR REPLACE FUNCTION wete_progress()
	RETURNS TABLE (pid int, phase text, done bigint, total bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_progress'
	LANGUAGE C STABLE STRICT PARALLEL RESTRICTED ROWS 5;
COMMENT ON FUNCTION wete_progress() IS
	'rows of the view wete_progress';
COMMENT ON VIEW wete_progress IS
	'how far each running training is';

CREATE OR REPLACE FUNCTION wete_report(model wete, documents text[] DEFAULT NULL)
	RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_report'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_report(model wete, documents text[]) IS
	'one HTML page that shows a model';

CREATE FUNCTION wete_report_agg_step(internal, wete, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_report_agg_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_report_agg_step(internal, wete, text) IS
	'aggregate transition function';

CREATE FUNCTION wete_report_agg_step(internal, wete, text, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_report_agg_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_report_agg_step(internal, wete, text, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_report_agg_step(internal, wete, wete_doc) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_report_agg_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_report_agg_step(internal, wete, wete_doc) IS
	'aggregate transition function';

CREATE FUNCTION wete_report_agg_step(internal, wete, wete_doc, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_report_agg_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_report_agg_step(internal, wete, wete_doc, jsonb) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_report_agg_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_report_agg_combine'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_report_agg_combine(internal, internal) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_report_agg_final(internal) RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_report_agg_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_report_agg_final(internal) IS
	'aggregate final function';

CREATE OR REPLACE AGGREGATE wete_report_agg(model wete, doc text) (
	SFUNC = wete_report_agg_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_report_agg_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_report_agg_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_report_agg(model wete, doc text) IS
	'one HTML page about these rows';

CREATE OR REPLACE AGGREGATE wete_report_agg(model wete, doc text, options jsonb) (
	SFUNC = wete_report_agg_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_report_agg_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_report_agg_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_report_agg(model wete, doc text, options jsonb) IS
	'one HTML page about these rows';

CREATE OR REPLACE AGGREGATE wete_report_agg(model wete, doc wete_doc) (
	SFUNC = wete_report_agg_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_report_agg_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_report_agg_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_report_agg(model wete, doc wete_doc) IS
	'one HTML page about these rows';

CREATE OR REPLACE AGGREGATE wete_report_agg(model wete, doc wete_doc, options jsonb) (
	SFUNC = wete_report_agg_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_report_agg_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_report_agg_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_report_agg(model wete, doc wete_doc, options jsonb) IS
	'one HTML page about these rows';

CREATE TYPE wete_example AS (
	topic int,
	rank int,
	id text,
	excerpt text,
	weight real
);
COMMENT ON TYPE wete_example IS
	'a typical row or passage of a topic';

CREATE FUNCTION wete_examples_step(internal, wete, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_examples_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_examples_step(internal, wete, text) IS
	'aggregate transition function';

CREATE FUNCTION wete_examples_step(internal, wete, text, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_examples_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_examples_step(internal, wete, text, int) IS
	'aggregate transition function';

CREATE FUNCTION wete_examples_step(internal, wete, wete_doc) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_examples_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_examples_step(internal, wete, wete_doc) IS
	'aggregate transition function';

CREATE FUNCTION wete_examples_step(internal, wete, wete_doc, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_examples_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_examples_step(internal, wete, wete_doc, int) IS
	'aggregate transition function';

CREATE FUNCTION wete_examples_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_examples_combine'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_examples_combine(internal, internal) IS
	'aggregate combine function';

CREATE FUNCTION wete_examples_final(internal) RETURNS wete_example[]
	AS 'MODULE_PATHNAME', 'wete_sql_examples_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_examples_final(internal) IS
	'aggregate final function';

CREATE AGGREGATE wete_examples(model wete, doc text) (
	SFUNC = wete_examples_step,
	STYPE = internal,
	SSPACE = 10000000,
	FINALFUNC = wete_examples_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_examples_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_examples(model wete, doc text) IS
	'the most typical rows or passages of each topic';

CREATE AGGREGATE wete_examples(model wete, doc text, top int) (
	SFUNC = wete_examples_step,
	STYPE = internal,
	SSPACE = 10000000,
	FINALFUNC = wete_examples_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_examples_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_examples(model wete, doc text, top int) IS
	'the most typical rows or passages of each topic';

CREATE AGGREGATE wete_examples(model wete, doc wete_doc) (
	SFUNC = wete_examples_step,
	STYPE = internal,
	SSPACE = 10000000,
	FINALFUNC = wete_examples_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_examples_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_examples(model wete, doc wete_doc) IS
	'the most typical rows or passages of each topic';

CREATE AGGREGATE wete_examples(model wete, doc wete_doc, top int) (
	SFUNC = wete_examples_step,
	STYPE = internal,
	SSPACE = 10000000,
	FINALFUNC = wete_examples_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_examples_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_examples(model wete, doc wete_doc, top int) IS
	'the most typical rows or passages of each topic';

CREATE OR REPLACE FUNCTION wete_mean_step(float8[], real[]) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_step'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_mean_step(float8[], real[]) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_mean_combine(float8[], float8[]) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_combine'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_mean_combine(float8[], float8[]) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_mean_final(float8[]) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_mean_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_mean_final(float8[]) IS
	'aggregate final function';

CREATE OR REPLACE AGGREGATE wete_mean(theta real[]) (
	SFUNC = wete_mean_step,
	STYPE = float8[],
	INITCOND = '{}',
	COMBINEFUNC = wete_mean_combine,
	FINALFUNC = wete_mean_final,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_mean(theta real[]) IS
	'mean of topic proportions';
COMMENT ON TYPE wete_topic_effect IS
	'how the share of a topic goes with a variable';

CREATE OR REPLACE FUNCTION wete_effect_combine(float8[], float8[]) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_combine'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_effect_combine(float8[], float8[]) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_effect_final(float8[]) RETURNS wete_topic_effect[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_effect_final(float8[]) IS
	'aggregate final function';

CREATE OR REPLACE FUNCTION wete_effect_step(float8[], real[], float8) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_float8'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION wete_effect_step(float8[], real[], float8) IS
	'aggregate transition function';

CREATE OR REPLACE AGGREGATE wete_effect(theta real[], x float8) (
	SFUNC = wete_effect_step,
	STYPE = float8[],
	SSPACE = 4000,
	INITCOND = '{}',
	COMBINEFUNC = wete_effect_combine,
	FINALFUNC = wete_effect_final,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x float8) IS
	'least squares of the share of each topic on a variable';

CREATE OR REPLACE FUNCTION wete_effect_step(float8[], real[], boolean) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_boolean'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION wete_effect_step(float8[], real[], boolean) IS
	'aggregate transition function';

CREATE OR REPLACE AGGREGATE wete_effect(theta real[], x boolean) (
	SFUNC = wete_effect_step,
	STYPE = float8[],
	SSPACE = 4000,
	INITCOND = '{}',
	COMBINEFUNC = wete_effect_combine,
	FINALFUNC = wete_effect_final,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x boolean) IS
	'least squares of the share of each topic on a variable';

CREATE OR REPLACE FUNCTION wete_effect_step(float8[], real[], date) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_date'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION wete_effect_step(float8[], real[], date) IS
	'aggregate transition function';

CREATE OR REPLACE AGGREGATE wete_effect(theta real[], x date) (
	SFUNC = wete_effect_step,
	STYPE = float8[],
	SSPACE = 4000,
	INITCOND = '{}',
	COMBINEFUNC = wete_effect_combine,
	FINALFUNC = wete_effect_final,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x date) IS
	'least squares of the share of each topic on a variable';

CREATE OR REPLACE FUNCTION wete_effect_step(float8[], real[], timestamp) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_timestamp'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION wete_effect_step(float8[], real[], timestamp) IS
	'aggregate transition function';

CREATE OR REPLACE AGGREGATE wete_effect(theta real[], x timestamp) (
	SFUNC = wete_effect_step,
	STYPE = float8[],
	SSPACE = 4000,
	INITCOND = '{}',
	COMBINEFUNC = wete_effect_combine,
	FINALFUNC = wete_effect_final,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x timestamp) IS
	'least squares of the share of each topic on a variable';

CREATE OR REPLACE FUNCTION wete_effect_step(float8[], real[], timestamptz) RETURNS float8[]
	AS 'MODULE_PATHNAME', 'wete_sql_effect_timestamp'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION wete_effect_step(float8[], real[], timestamptz) IS
	'aggregate transition function';

CREATE OR REPLACE AGGREGATE wete_effect(theta real[], x timestamptz) (
	SFUNC = wete_effect_step,
	STYPE = float8[],
	SSPACE = 4000,
	INITCOND = '{}',
	COMBINEFUNC = wete_effect_combine,
	FINALFUNC = wete_effect_final,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x timestamptz) IS
	'least squares of the share of each topic on a variable';

CREATE FUNCTION wete_adjusted_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_combine'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_adjusted_combine(internal, internal) IS
	'aggregate combine function';

CREATE FUNCTION wete_adjusted_final(internal) RETURNS wete_topic_effect[]
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_adjusted_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_adjusted_step(internal, real[], float8, float8[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], float8, float8[]) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x float8, adjust float8[]) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 20000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x float8, adjust float8[]) IS
	'least squares of the share of each topic on a variable, holding others constant';

CREATE FUNCTION wete_adjusted_step(internal, real[], float8, float8[], text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], float8, float8[], text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x float8, adjust float8[], cluster text) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 1000000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x float8, adjust float8[], cluster text) IS
	'least squares of the share of each topic on a variable, for rows that come in clusters';

CREATE FUNCTION wete_adjusted_step(internal, real[], boolean, float8[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], boolean, float8[]) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x boolean, adjust float8[]) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 20000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x boolean, adjust float8[]) IS
	'least squares of the share of each topic on a variable, holding others constant';

CREATE FUNCTION wete_adjusted_step(internal, real[], boolean, float8[], text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], boolean, float8[], text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x boolean, adjust float8[], cluster text) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 1000000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x boolean, adjust float8[], cluster text) IS
	'least squares of the share of each topic on a variable, for rows that come in clusters';

CREATE FUNCTION wete_adjusted_step(internal, real[], date, float8[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], date, float8[]) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x date, adjust float8[]) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 20000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x date, adjust float8[]) IS
	'least squares of the share of each topic on a variable, holding others constant';

CREATE FUNCTION wete_adjusted_step(internal, real[], date, float8[], text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], date, float8[], text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x date, adjust float8[], cluster text) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 1000000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x date, adjust float8[], cluster text) IS
	'least squares of the share of each topic on a variable, for rows that come in clusters';

CREATE FUNCTION wete_adjusted_step(internal, real[], timestamp, float8[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], timestamp, float8[]) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x timestamp, adjust float8[]) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 20000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x timestamp, adjust float8[]) IS
	'least squares of the share of each topic on a variable, holding others constant';

CREATE FUNCTION wete_adjusted_step(internal, real[], timestamp, float8[], text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], timestamp, float8[], text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x timestamp, adjust float8[], cluster text) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 1000000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x timestamp, adjust float8[], cluster text) IS
	'least squares of the share of each topic on a variable, for rows that come in clusters';

CREATE FUNCTION wete_adjusted_step(internal, real[], timestamptz, float8[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], timestamptz, float8[]) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x timestamptz, adjust float8[]) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 20000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x timestamptz, adjust float8[]) IS
	'least squares of the share of each topic on a variable, holding others constant';

CREATE FUNCTION wete_adjusted_step(internal, real[], timestamptz, float8[], text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_adjusted_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION wete_adjusted_step(internal, real[], timestamptz, float8[], text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_effect(theta real[], x timestamptz, adjust float8[], cluster text) (
	SFUNC = wete_adjusted_step,
	STYPE = internal,
	SSPACE = 1000000,
	FINALFUNC = wete_adjusted_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_adjusted_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_effect(theta real[], x timestamptz, adjust float8[], cluster text) IS
	'least squares of the share of each topic on a variable, for rows that come in clusters';

CREATE TYPE wete_topic_trend AS (
	topic int,
	period timestamptz,
	rows bigint,
	expected float8,
	p float8,
	trend text,
	class text
);
COMMENT ON TYPE wete_topic_trend IS
	'how a topic did in one period, against earlier ones';

CREATE FUNCTION wete_trends_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_trends_combine'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_trends_combine(internal, internal) IS
	'aggregate combine function';

CREATE FUNCTION wete_trends_final(internal) RETURNS wete_topic_trend[]
	AS 'MODULE_PATHNAME', 'wete_sql_trends_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_trends_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_trends_step(internal, int, timestamptz, interval) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_trends_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION wete_trends_step(internal, int, timestamptz, interval) IS
	'aggregate transition function';

CREATE AGGREGATE wete_trends(topic int, at timestamptz, period interval) (
	SFUNC = wete_trends_step,
	STYPE = internal,
	SSPACE = 1000000,
	FINALFUNC = wete_trends_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_trends_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_trends(topic int, at timestamptz, period interval) IS
	'which topics spike, rise, fall or are new in each period';

CREATE FUNCTION wete_trends_step(internal, int, timestamptz, interval, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_trends_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION wete_trends_step(internal, int, timestamptz, interval, text) IS
	'aggregate transition function';

CREATE AGGREGATE wete_trends(topic int, at timestamptz, period interval, class text) (
	SFUNC = wete_trends_step,
	STYPE = internal,
	SSPACE = 1000000,
	FINALFUNC = wete_trends_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_trends_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_trends(topic int, at timestamptz, period interval, class text) IS
	'which topics spike, rise, fall or are new in each period, within classes';

CREATE OR REPLACE FUNCTION wete_topics(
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
COMMENT ON FUNCTION wete_topics(model wete, top int, relevance float8) IS
	'one row for each topic';

CREATE OR REPLACE FUNCTION wete_top_words(
		model wete,
		top int DEFAULT 10,
		relevance float8 DEFAULT NULL,
		topic int DEFAULT NULL)
	RETURNS TABLE (topic int, rank int, word text, weight real)
	AS 'MODULE_PATHNAME', 'wete_sql_top_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000 ROWS 500;
COMMENT ON FUNCTION wete_top_words(model wete, top int, relevance float8, topic int) IS
	'best words of each topic, or of one';

CREATE OR REPLACE FUNCTION wete_topic_similarity(model wete, a int, b int) RETURNS real
	AS 'MODULE_PATHNAME', 'wete_sql_topic_similarity'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_topic_similarity(model wete, a int, b int) IS
	'cosine of two topic vectors';

CREATE OR REPLACE FUNCTION wete_topic_similarity(model wete)
	RETURNS TABLE (a int, b int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_topic_similarities'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000 ROWS 1225;
COMMENT ON FUNCTION wete_topic_similarity(model wete) IS
	'cosine of every pair of topic vectors';

CREATE OR REPLACE FUNCTION wete_topic_vector(model wete, topic int) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_topic_vector'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_topic_vector(model wete, topic int) IS
	'vector of a topic';

CREATE OR REPLACE FUNCTION wete_word_vector(model wete, word text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_word_vector'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION wete_word_vector(model wete, word text) IS
	'vector of a word';

CREATE OR REPLACE FUNCTION wete_vocabulary(model wete)
	RETURNS TABLE (word text, documents bigint, count bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_vocabulary'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100000 ROWS 10000;
COMMENT ON FUNCTION wete_vocabulary(model wete) IS
	'terms of a model, commonest first';

CREATE OR REPLACE FUNCTION wete_boilerplate(model wete)
	RETURNS TABLE (passage text, rows bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_boilerplate'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 20;
COMMENT ON FUNCTION wete_boilerplate(model wete) IS
	'repeated passages that a model leaves out, commonest first';

CREATE OR REPLACE FUNCTION wete_info(model wete) RETURNS jsonb
	AS 'MODULE_PATHNAME', 'wete_sql_info'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION wete_info(model wete) IS
	'sizes, options and training statistics of a model';

CREATE OR REPLACE FUNCTION wete_similar_words(model wete, word text, top int DEFAULT 10)
	RETURNS TABLE (word text, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_similar_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 50000 ROWS 10;
COMMENT ON FUNCTION wete_similar_words(model wete, word text, top int) IS
	'words nearest to a word';

CREATE OR REPLACE FUNCTION wete_hierarchy(model wete)
	RETURNS TABLE (
		node int,
		parent int,
		topics int[],
		height real,
		words text[])
	AS 'MODULE_PATHNAME', 'wete_sql_hierarchy'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100000 ROWS 99;
COMMENT ON FUNCTION wete_hierarchy(model wete) IS
	'topics joined two at a time into a tree';

CREATE OR REPLACE FUNCTION wete_map(model wete, top int DEFAULT 6)
	RETURNS TABLE (topic int, word text, x real, y real)
	AS 'MODULE_PATHNAME', 'wete_sql_map'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 500000 ROWS 350;
COMMENT ON FUNCTION wete_map(model wete, top int) IS
	'topics and their words laid out on a plane';

CREATE OR REPLACE FUNCTION wete_align(a wete, b wete)
	RETURNS TABLE (topic_a int, topic_b int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_align'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500000 ROWS 50;
COMMENT ON FUNCTION wete_align(a wete, b wete) IS
	'topics of two models, paired one to one';

CREATE OR REPLACE FUNCTION wete_align(a wete, b wete, min_similarity float8)
	RETURNS TABLE (topic_a int, topic_b int, similarity real)
	AS 'MODULE_PATHNAME', 'wete_sql_align'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500000 ROWS 50;
COMMENT ON FUNCTION wete_align(a wete, b wete, min_similarity float8) IS
	'topics of two models, paired one to one where they are alike';

CREATE OR REPLACE FUNCTION wete_changes(old wete, new wete)
	RETURNS TABLE (
		topic int,
		change text,
		share_before real,
		share_after real,
		similarity real,
		name text)
	AS 'MODULE_PATHNAME', 'wete_sql_changes'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 500000 ROWS 50;
COMMENT ON FUNCTION wete_changes(old wete, new wete) IS
	'what became of each topic between two versions of a model';

CREATE OR REPLACE FUNCTION wete_rising_words(old wete, new wete, top int DEFAULT 20)
	RETURNS TABLE (word text, rows_before bigint, rows_after bigint, ratio real)
	AS 'MODULE_PATHNAME', 'wete_sql_rising_words'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000 ROWS 20;
COMMENT ON FUNCTION wete_rising_words(old wete, new wete, top int) IS
	'words in more rows than an old model would expect';

CREATE OR REPLACE FUNCTION wete_topic_name(model wete, topic int) RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_topic_name'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_topic_name(model wete, topic int) IS
	'label of a topic, or else a short name for it';

CREATE OR REPLACE FUNCTION wete_node_name(model wete, node int) RETURNS text
	AS 'MODULE_PATHNAME', 'wete_sql_node_name'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION wete_node_name(model wete, node int) IS
	'short name for a node of the hierarchy';

CREATE OR REPLACE FUNCTION wete_key_phrases(model wete, top int DEFAULT 5)
	RETURNS TABLE (topic int, rank int, phrase text)
	AS 'MODULE_PATHNAME', 'wete_sql_key_phrases'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000 ROWS 250;
COMMENT ON FUNCTION wete_key_phrases(model wete, top int) IS
	'phrases that tell each topic from the others';

CREATE OR REPLACE FUNCTION wete_label(model wete, topic int, label text) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_label'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_label(model wete, topic int, label text) IS
	'model with a topic named';

CREATE OR REPLACE FUNCTION wete_label(model wete, labels jsonb) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_label_many'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_label(model wete, labels jsonb) IS
	'model with many topics named';

CREATE OR REPLACE FUNCTION wete_cut(model wete, topics int) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_cut'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 200000;
COMMENT ON FUNCTION wete_cut(model wete, topics int) IS
	'model merged along its hierarchy, down to so many topics';

CREATE OR REPLACE FUNCTION wete_merge_topics(model wete, topics int[]) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_merge_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_merge_topics(model wete, topics int[]) IS
	'model with some topics made one';

CREATE OR REPLACE FUNCTION wete_merge_topics(model wete, topics int[], keep_ids boolean)
	RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_merge_topics'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION wete_merge_topics(model wete, topics int[], keep_ids boolean) IS
	'model with some topics made one, and maybe the same ids';

CREATE OR REPLACE FUNCTION wete_sample_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_combine'
	LANGUAGE C STABLE PARALLEL SAFE SUPPORT wete_merging_support;
COMMENT ON FUNCTION wete_sample_combine(internal, internal) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_sample_final(internal) RETURNS wete_corpus
	AS 'MODULE_PATHNAME', 'wete_sql_sample_final'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_sample_final(internal) IS
	'aggregate final function';

CREATE OR REPLACE FUNCTION wete_merge_step(internal, wete_corpus) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_merge_step(internal, wete_corpus) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_merge_step(internal, wete_corpus, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_merge_step(internal, wete_corpus, int) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_merge_step(internal, wete_corpus, int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_merge_step(internal, wete_corpus, int, jsonb) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_train_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_combine'
	LANGUAGE C STABLE PARALLEL SAFE SUPPORT wete_merging_support;
COMMENT ON FUNCTION wete_train_combine(internal, internal) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_train_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_train_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_train_final(internal) IS
	'aggregate final function';

CREATE OR REPLACE FUNCTION wete_update_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_combine'
	LANGUAGE C STABLE PARALLEL SAFE SUPPORT wete_merging_support;
COMMENT ON FUNCTION wete_update_combine(internal, internal) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_update_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_update_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_update_final(internal) IS
	'aggregate final function';

CREATE OR REPLACE FUNCTION wete_remerge_step(internal, wete, wete_corpus) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_remerge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_remerge_step(internal, wete, wete_corpus) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_remerge_step(internal, wete, wete_corpus, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_remerge_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION wete_remerge_step(internal, wete, wete_corpus, jsonb) IS
	'aggregate transition function';

CREATE OR REPLACE FUNCTION wete_retrain_combine(internal, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_retrain_combine'
	LANGUAGE C STABLE PARALLEL SAFE SUPPORT wete_merging_support;
COMMENT ON FUNCTION wete_retrain_combine(internal, internal) IS
	'aggregate combine function';

CREATE OR REPLACE FUNCTION wete_retrain_final(internal) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_retrain_final'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION wete_retrain_final(internal) IS
	'aggregate final function';

CREATE FUNCTION wete_sample_step(internal, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, text) IS
	'aggregate transition function';

CREATE FUNCTION wete_sample_step(internal, text, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, text, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, text, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text, int) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, text, int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text, int, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_update_step(internal, wete, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, text) IS
	'aggregate transition function';

CREATE FUNCTION wete_update_step(internal, wete, text, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, text, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_retrain_step(internal, wete, text) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_retrain_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_retrain_step(internal, wete, text) IS
	'aggregate transition function';

CREATE FUNCTION wete_retrain_step(internal, wete, text, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_retrain_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_retrain_step(internal, wete, text, jsonb) IS
	'aggregate transition function';

CREATE OR REPLACE AGGREGATE wete_sample(body text) (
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
COMMENT ON AGGREGATE wete_sample(body text) IS
	'draw a sample of documents';

CREATE OR REPLACE AGGREGATE wete_sample(body text, options jsonb) (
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
COMMENT ON AGGREGATE wete_sample(body text, options jsonb) IS
	'draw a sample of documents';

CREATE OR REPLACE AGGREGATE wete_train(body text, topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body text, topics int) IS
	'train a topic model';

CREATE OR REPLACE AGGREGATE wete_train(body text, topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body text, topics int, options jsonb) IS
	'train a topic model';

CREATE OR REPLACE AGGREGATE wete_train(body text) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body text) IS
	'train a topic model, and choose its number of topics';

CREATE OR REPLACE AGGREGATE wete_update(model wete, body text) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_update_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(model wete, body text) IS
	'teach a model new documents';

CREATE OR REPLACE AGGREGATE wete_update(model wete, body text, options jsonb) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_update_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(model wete, body text, options jsonb) IS
	'teach a model new documents';

CREATE OR REPLACE AGGREGATE wete_retrain(model wete, body text) (
	SFUNC = wete_retrain_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_retrain_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_retrain_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_retrain(model wete, body text) IS
	'bring a model up to date, keeping its ids and names';

CREATE OR REPLACE AGGREGATE wete_retrain(model wete, body text, options jsonb) (
	SFUNC = wete_retrain_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_retrain_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_retrain_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_retrain(model wete, body text, options jsonb) IS
	'bring a model up to date, keeping its ids and names';

CREATE FUNCTION wete_sample_step(internal, text[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, text[]) IS
	'aggregate transition function';

CREATE FUNCTION wete_sample_step(internal, text[], jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, text[], jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, text[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text[]) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, text[], int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text[], int) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, text[], int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, text[], int, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_update_step(internal, wete, text[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, text[]) IS
	'aggregate transition function';

CREATE FUNCTION wete_update_step(internal, wete, text[], jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, text[], jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_retrain_step(internal, wete, text[]) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_retrain_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_retrain_step(internal, wete, text[]) IS
	'aggregate transition function';

CREATE FUNCTION wete_retrain_step(internal, wete, text[], jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_retrain_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_retrain_step(internal, wete, text[], jsonb) IS
	'aggregate transition function';

CREATE OR REPLACE AGGREGATE wete_sample(body text[]) (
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
COMMENT ON AGGREGATE wete_sample(body text[]) IS
	'draw a sample of documents';

CREATE OR REPLACE AGGREGATE wete_sample(body text[], options jsonb) (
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
COMMENT ON AGGREGATE wete_sample(body text[], options jsonb) IS
	'draw a sample of documents';

CREATE OR REPLACE AGGREGATE wete_train(body text[], topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body text[], topics int) IS
	'train a topic model';

CREATE OR REPLACE AGGREGATE wete_train(body text[], topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body text[], topics int, options jsonb) IS
	'train a topic model';

CREATE OR REPLACE AGGREGATE wete_train(body text[]) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body text[]) IS
	'train a topic model, and choose its number of topics';

CREATE OR REPLACE AGGREGATE wete_update(model wete, body text[]) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_update_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(model wete, body text[]) IS
	'teach a model new documents';

CREATE OR REPLACE AGGREGATE wete_update(model wete, body text[], options jsonb) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_update_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(model wete, body text[], options jsonb) IS
	'teach a model new documents';

CREATE OR REPLACE AGGREGATE wete_retrain(model wete, body text[]) (
	SFUNC = wete_retrain_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_retrain_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_retrain_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_retrain(model wete, body text[]) IS
	'bring a model up to date, keeping its ids and names';

CREATE OR REPLACE AGGREGATE wete_retrain(model wete, body text[], options jsonb) (
	SFUNC = wete_retrain_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_retrain_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_retrain_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_retrain(model wete, body text[], options jsonb) IS
	'bring a model up to date, keeping its ids and names';

CREATE FUNCTION wete_sample_step(internal, wete_doc) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, wete_doc) IS
	'aggregate transition function';

CREATE FUNCTION wete_sample_step(internal, wete_doc, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_step(internal, wete_doc, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, wete_doc) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, wete_doc) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, wete_doc, int) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, wete_doc, int) IS
	'aggregate transition function';

CREATE FUNCTION wete_train_step(internal, wete_doc, int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_train_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_train_step(internal, wete_doc, int, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_update_step(internal, wete, wete_doc) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, wete_doc) IS
	'aggregate transition function';

CREATE FUNCTION wete_update_step(internal, wete, wete_doc, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_update_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_update_step(internal, wete, wete_doc, jsonb) IS
	'aggregate transition function';

CREATE FUNCTION wete_retrain_step(internal, wete, wete_doc) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_retrain_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_retrain_step(internal, wete, wete_doc) IS
	'aggregate transition function';

CREATE FUNCTION wete_retrain_step(internal, wete, wete_doc, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_retrain_step'
	LANGUAGE C STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_retrain_step(internal, wete, wete_doc, jsonb) IS
	'aggregate transition function';

CREATE OR REPLACE AGGREGATE wete_sample(body wete_doc) (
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
COMMENT ON AGGREGATE wete_sample(body wete_doc) IS
	'draw a sample of documents';

CREATE OR REPLACE AGGREGATE wete_sample(body wete_doc, options jsonb) (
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
COMMENT ON AGGREGATE wete_sample(body wete_doc, options jsonb) IS
	'draw a sample of documents';

CREATE OR REPLACE AGGREGATE wete_train(body wete_doc, topics int) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body wete_doc, topics int) IS
	'train a topic model';

CREATE OR REPLACE AGGREGATE wete_train(body wete_doc, topics int, options jsonb) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body wete_doc, topics int, options jsonb) IS
	'train a topic model';

CREATE OR REPLACE AGGREGATE wete_train(body wete_doc) (
	SFUNC = wete_train_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(body wete_doc) IS
	'train a topic model, and choose its number of topics';

CREATE OR REPLACE AGGREGATE wete_update(model wete, body wete_doc) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_update_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(model wete, body wete_doc) IS
	'teach a model new documents';

CREATE OR REPLACE AGGREGATE wete_update(model wete, body wete_doc, options jsonb) (
	SFUNC = wete_update_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_update_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_update_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_update(model wete, body wete_doc, options jsonb) IS
	'teach a model new documents';

CREATE OR REPLACE AGGREGATE wete_retrain(model wete, body wete_doc) (
	SFUNC = wete_retrain_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_retrain_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_retrain_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_retrain(model wete, body wete_doc) IS
	'bring a model up to date, keeping its ids and names';

CREATE OR REPLACE AGGREGATE wete_retrain(model wete, body wete_doc, options jsonb) (
	SFUNC = wete_retrain_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_retrain_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_retrain_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_retrain(model wete, body wete_doc, options jsonb) IS
	'bring a model up to date, keeping its ids and names';

CREATE OR REPLACE AGGREGATE wete_train(corpus wete_corpus) (
	SFUNC = wete_merge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(corpus wete_corpus) IS
	'train a topic model on the union of samples, and choose its number of topics';

CREATE OR REPLACE AGGREGATE wete_train(corpus wete_corpus, topics int) (
	SFUNC = wete_merge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(corpus wete_corpus, topics int) IS
	'train a topic model on the union of samples';

CREATE OR REPLACE AGGREGATE wete_train(corpus wete_corpus, topics int, options jsonb) (
	SFUNC = wete_merge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_train_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_train_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_train(corpus wete_corpus, topics int, options jsonb) IS
	'train a topic model on the union of samples';

CREATE OR REPLACE AGGREGATE wete_retrain(model wete, corpus wete_corpus) (
	SFUNC = wete_remerge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_retrain_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_retrain_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_retrain(model wete, corpus wete_corpus) IS
	'bring a model up to date with the union of samples';

CREATE OR REPLACE AGGREGATE wete_retrain(model wete, corpus wete_corpus, options jsonb) (
	SFUNC = wete_remerge_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_retrain_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_retrain_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_retrain(model wete, corpus wete_corpus, options jsonb) IS
	'bring a model up to date with the union of samples';

CREATE FUNCTION wete_sample_tagged_step(internal, record, int, jsonb) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_tagged_step'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION wete_sample_tagged_step(internal, record, int, jsonb) IS
	'aggregate transition function';

CREATE AGGREGATE wete_sample_tagged(tagged record, dimensions int, options jsonb) (
	SFUNC = wete_sample_tagged_step,
	STYPE = internal,
	SSPACE = 1000000000,
	FINALFUNC = wete_sample_final,
	FINALFUNC_MODIFY = READ_WRITE,
	COMBINEFUNC = wete_sample_combine,
	SERIALFUNC = wete_sample_serialize,
	DESERIALFUNC = wete_sample_deserialize,
	PARALLEL = SAFE
);
COMMENT ON AGGREGATE wete_sample_tagged(tagged record, dimensions int, options jsonb) IS
	'draw a sample of the rows of an attached table';

CREATE OR REPLACE FUNCTION wete_read_vectors(path text)
	RETURNS TABLE (word text, vector real[])
	AS 'MODULE_PATHNAME', 'wete_sql_read_vectors'
	LANGUAGE C VOLATILE STRICT PARALLEL SAFE COST 1000 ROWS 100000;
COMMENT ON FUNCTION wete_read_vectors(path text) IS
	'word vectors in a file on the server';

CREATE OR REPLACE FUNCTION wete_parse_vectors(data bytea)
	RETURNS TABLE (word text, vector real[])
	AS 'MODULE_PATHNAME', 'wete_sql_parse_vectors'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 10000;
COMMENT ON FUNCTION wete_parse_vectors(data bytea) IS
	'word vectors in the bytes of a file';

DO $$
DECLARE
	path pg_catalog.text := pg_catalog.current_setting('search_path');
	step pg_catalog.regprocedure;
BEGIN
	PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
	FOR step IN
		SELECT p.oid
		FROM pg_depend JOIN pg_extension e ON e.oid = refobjid
			JOIN pg_proc p ON p.oid = objid
		WHERE refclassid = 'pg_extension'::regclass AND deptype = 'e'
			AND classid = 'pg_proc'::regclass AND extname = 'wete'
			AND proname ~ '_step$' AND '"any"'::regtype = ANY (proargtypes)
	LOOP
		EXECUTE format('DROP FUNCTION %s', step);
	END LOOP;
	PERFORM set_config('search_path', path, true);
END
$$;

DO $$
DECLARE
	path pg_catalog.text := pg_catalog.current_setting('search_path');
	stranger pg_catalog.text;
BEGIN
	PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
	WITH members AS (
		SELECT classid, objid
		FROM pg_depend JOIN pg_extension e ON e.oid = refobjid
		WHERE refclassid = 'pg_extension'::regclass AND deptype = 'e'
			AND extname = 'wete')
	SELECT pg_describe_object(refclassid, refobjid, 0) INTO stranger
	FROM members JOIN pg_depend USING (classid, objid)
	WHERE refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass)
		AND (refclassid, refobjid) NOT IN (TABLE members);
	IF FOUND THEN
		RAISE duplicate_function USING
			MESSAGE = format('%s would take the place of one of wete''s', stranger),
			DETAIL = 'It has the same name, and is not part of the extension.',
			HINT = 'Drop it or rename it, or install wete in another schema.';
	END IF;
	PERFORM set_config('search_path', path, true);
END
$$;
