-- Files of pretrained word vectors.

CREATE FUNCTION wete_read_vectors(path text)
	RETURNS TABLE (word text, vector real[])
	AS 'MODULE_PATHNAME', 'wete_sql_read_vectors'
	LANGUAGE C VOLATILE STRICT PARALLEL SAFE COST 1000 ROWS 100000;
@comment word vectors in a file on the server

CREATE FUNCTION wete_parse_vectors(data bytea)
	RETURNS TABLE (word text, vector real[])
	AS 'MODULE_PATHNAME', 'wete_sql_parse_vectors'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 10000;
@comment word vectors in the bytes of a file
