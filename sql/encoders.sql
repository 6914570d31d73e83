-- Sentence encoders.  They are read from files, so nothing here is immutable.

CREATE FUNCTION wete_embed(body text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_embed'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 100000;
@comment sentence embedding of a text, by wete.encoder

CREATE FUNCTION wete_embed(body text, encoder text) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_embed'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 100000;
@comment sentence embedding of a text

CREATE FUNCTION wete_encoders()
	RETURNS TABLE (name text, dimensions int, usable boolean, reason text)
	AS 'MODULE_PATHNAME', 'wete_sql_encoders'
	LANGUAGE C STABLE PARALLEL SAFE COST 10000 ROWS 3;
@comment installed sentence encoders, and why one cannot be used
