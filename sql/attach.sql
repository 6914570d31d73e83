-- Tables that tag themselves.  src/pg/attach/README has the design.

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
@comment train on a table, tag its rows, and keep the tags true

CREATE PROCEDURE wete_refresh(
		relation regclass,
		version int DEFAULT NULL,
		model wete DEFAULT NULL,
		options jsonb DEFAULT '{}',
		topics int DEFAULT NULL,
		tenant text DEFAULT NULL)
	AS 'MODULE_PATHNAME', 'wete_sql_refresh'
	LANGUAGE C;
@comment give an attached table a new version of its model, and tag it again

-- Those two had fewer arguments, and a call could not choose between both forms.
-- Whoever could call the old form, and no other role, can call the new one.
@since 1.2
@update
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
@end
@end

CREATE PROCEDURE wete_sync(relation regclass, since timestamptz DEFAULT NULL)
	AS 'MODULE_PATHNAME', 'wete_sql_sync'
	LANGUAGE C;
@comment tag the rows of an attached relation that are new or changed

CREATE PROCEDURE wete_detach(relation regclass)
	AS 'MODULE_PATHNAME', 'wete_sql_detach'
	LANGUAGE C;
@comment stop tagging a table, and keep its tags and models

@for tenant in | , tenant text
CREATE FUNCTION wete_current_model(relation regclass${tenant}) RETURNS wete
	AS 'MODULE_PATHNAME', 'wete_sql_current_model'
	LANGUAGE C STABLE STRICT PARALLEL SAFE COST 1000;
@comment newest model of an attached table
@end

CREATE FUNCTION wete_attachments()
	RETURNS TABLE (relation regclass, tagging text, version int, trained_at timestamptz, problem text)
	AS 'MODULE_PATHNAME', 'wete_sql_attachments'
	LANGUAGE C STABLE STRICT PARALLEL UNSAFE ROWS 10;
@comment rows of the view wete_attachments

@since 1.2
CREATE VIEW wete_attachments AS SELECT * FROM wete_attachments();
@comment each attached relation, and why its tags may be wrong
GRANT SELECT ON wete_attachments TO PUBLIC;
@end

CREATE FUNCTION wete_visible_rows(relation regclass, columns name[], is_counted boolean) RETURNS SETOF record
	AS 'MODULE_PATHNAME', 'wete_sql_visible_rows'
	LANGUAGE C STABLE STRICT PARALLEL UNSAFE ROWS 10;
@comment rows of a table that the caller may see, even through another role's view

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

-- This runs on the shards of a table that Citus has distributed.
CREATE FUNCTION wete_next_tag(
		tagged record, model wete, version int, keeps_before int, ids int[],
		is_due boolean, is_left boolean, is_exact boolean,
		OUT topic int, OUT fit real, OUT confidence real, OUT pinned boolean, OUT digest bytea)
	AS 'MODULE_PATHNAME', 'wete_sql_next_tag'
	LANGUAGE C IMMUTABLE PARALLEL UNSAFE COST 1000;
@comment tag that a sweep would store for a row, or NULL if it is right
