-- The last word of each script.
--
-- wete is trusted, so its scripts run as a superuser in a schema that another
-- role may have filled.  They run no code from there, and replace only what an
-- earlier release made.  But an aggregate finds its functions by the best match
-- of types, and somebody else's function can match better than one of ours that
-- takes "any".  Looking afterwards at what was bound leaves no moment in which
-- to slip one in.

@verbatim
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
@end
