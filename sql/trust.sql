-- The last word of each script.
--
-- wete is trusted, so its scripts run as a superuser in a schema that another
-- role may have filled.  They run no code from there, and replace only what an
-- earlier release made.  But a function is found by the best match of types,
-- and somebody else's could match better than one of ours.  Looking afterwards
-- at what was bound leaves no moment in which to slip one in.

-- Earlier releases had transition functions that took "any".  No aggregate uses
-- them by now.
@since 1.2
@update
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
@end
@end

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
