-- The stored types, and the functions that pass a group of any aggregate from a
-- parallel worker to its leader.

@use stored_type wete | wete_sql | a topic model
@use stored_type wete_corpus | wete_sql_corpus | a tokenised sample of documents
@use stored_type wete_dictionary | wete_sql_dictionary | atoms, of which each vector combines a few
@use stored_type wete_persistent | wete_sql_persistent | a topic model in which each pair of words shares a topic

@since 1.1
CREATE TYPE wete_doc AS (
	body text,
	embedding real[],
	id text,
	at timestamptz,
	class text
);
@comment a document, with its embedding and what a report says of it
@end

CREATE FUNCTION wete_doc(
		body text,
		embedding real[] DEFAULT NULL,
		id text DEFAULT NULL,
		at timestamptz DEFAULT NULL,
		class text DEFAULT NULL)
	RETURNS wete_doc
	AS 'MODULE_PATHNAME', 'wete_sql_doc'
	LANGUAGE C IMMUTABLE PARALLEL SAFE COST 10;
@comment a document, with its embedding and what a report says of it

CREATE FUNCTION wete_sample_serialize(internal) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_sample_serialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment aggregate serial function

CREATE FUNCTION wete_sample_deserialize(bytea, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_deserialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment aggregate deserial function

CREATE FUNCTION wete_merging_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_merging_support'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
@comment planner support for merging samples
