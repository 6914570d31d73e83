-- The stored types, and the functions that pass a group of any aggregate from a
-- parallel worker to its leader.

@use stored_type wete | wete_sql | a topic model
@use stored_type wete_corpus | wete_sql_corpus | a tokenised sample of documents
@use stored_type wete_dictionary | wete_sql_dictionary | atoms, of which each vector combines a few
@use stored_type wete_persistent | wete_sql_persistent | a topic model in which each pair of words shares a topic

CREATE FUNCTION wete_sample_serialize(internal) RETURNS bytea
	AS 'MODULE_PATHNAME', 'wete_sql_sample_serialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment aggregate serial function

CREATE FUNCTION wete_sample_deserialize(bytea, internal) RETURNS internal
	AS 'MODULE_PATHNAME', 'wete_sql_sample_deserialize'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment aggregate deserial function
