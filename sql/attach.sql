-- Tables that tag themselves.  src/pg/attach/README has the design.

CREATE PROCEDURE wete_attach(
		relation regclass,
		body name,
		topics int DEFAULT NULL,
		embedding name DEFAULT NULL,
		options jsonb DEFAULT '{}')
	AS 'MODULE_PATHNAME', 'wete_sql_attach'
	LANGUAGE C;
@comment train on a table, tag its rows, and keep the tags true

CREATE PROCEDURE wete_refresh(
		relation regclass,
		version int DEFAULT NULL,
		model wete DEFAULT NULL,
		options jsonb DEFAULT '{}')
	AS 'MODULE_PATHNAME', 'wete_sql_refresh'
	LANGUAGE C;
@comment give an attached table a new version of its model, and tag it again

CREATE PROCEDURE wete_detach(relation regclass)
	AS 'MODULE_PATHNAME', 'wete_sql_detach'
	LANGUAGE C;
@comment stop tagging a table, and keep its tags and models

CREATE FUNCTION wete_current_model(relation regclass) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_current_model'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000;
@comment newest model of an attached table

CREATE FUNCTION wete_trigger() RETURNS trigger
	AS 'MODULE_PATHNAME', 'wete_sql_trigger'
	LANGUAGE C;
@comment trigger function of an attached table

CREATE FUNCTION wete_last_id(model wete) RETURNS int
	AS 'MODULE_PATHNAME', 'wete_sql_last_id'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10000;
@comment highest topic id that a model has given

-- Tagging may start a subtransaction, which a parallel worker cannot.
@for embedding in | , embedding anyelement
CREATE FUNCTION wete_tag(model wete, body text${embedding}, OUT topic int, OUT fit real)
	AS 'MODULE_PATHNAME', 'wete_sql_tag'
	LANGUAGE C IMMUTABLE PARALLEL UNSAFE COST 1000;
@comment topic and fit that an attached table stores for a row
@end

@for dimensions in | , dimensions int
CREATE FUNCTION wete_usable_embedding(embedding anyelement${dimensions}) RETURNS real[]
	AS 'MODULE_PATHNAME', 'wete_sql_usable_embedding'
	LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 50;
@comment embedding as real[], or NULL if a model could not take it
@end
