-- What the pgTAP tests of attached tables start from: a transaction, three roles
-- and a schema that they share.
BEGIN;
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
SELECT no_plan();

CREATE ROLE keeper;
CREATE ROLE heir;
CREATE ROLE clerk;
CREATE SCHEMA desk;
GRANT ALL ON SCHEMA desk TO PUBLIC;
GRANT SELECT ON notes, models TO PUBLIC;
SET LOCAL search_path = desk, public;

CREATE FUNCTION problem_of(name regclass) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	answer text;
BEGIN
	SELECT problem INTO STRICT answer FROM wete_attachments WHERE relation = name;
	RETURN answer;
END $$;

-- A test that there is no problem, and a tag for each row and no other, as the newest model gives it.
CREATE FUNCTION tags_are_true(description text, rows text DEFAULT 'tickets', tags text DEFAULT NULL,
							  key text DEFAULT 'id', doc text DEFAULT 'body') RETURNS text LANGUAGE sql AS $$
	SELECT is_empty(format(
		'SELECT concat(r, t) FROM (SELECT %1$s, wete_topic(model, %2$s) AS topic, wete_fit(model, %2$s) AS fit
								   FROM %3$s, wete_current_model(%3$L) model) r
		 FULL JOIN %4$s t USING (%1$s)
		 WHERE r IS NULL OR t IS NULL OR r.topic IS DISTINCT FROM t.topic OR abs(r.fit - coalesce(t.fit, 2)) > 0.021
		 UNION ALL SELECT problem FROM problem_of(%3$L) problem WHERE problem IS NOT NULL',
		key, doc, rows, coalesce(tags, rows || '_tags')), description)
$$;

CREATE PROCEDURE attached(name text) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('CREATE TABLE %I (id int PRIMARY KEY, body text, desk int)', name);
	EXECUTE format('INSERT INTO %I SELECT id, body, 1 FROM notes', name);
	CALL wete_attach(name::regclass, 'body', 3);
END $$;

SET LOCAL ROLE keeper;
