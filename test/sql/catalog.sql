-- The SQL interface, with the properties that the planner reads.
\pset format unaligned
\pset tuples_only on
SELECT format('%s(%s) -> %s | %s %s %s cost %s%s', proname, pg_get_function_arguments(p.oid),
			  pg_get_function_result(p.oid), provolatile, proparallel,
			  CASE WHEN proisstrict THEN 'strict' ELSE 'lax' END, procost, ' rows ' || nullif(prorows, 0))
FROM pg_proc p WHERE proname LIKE 'wete%'
ORDER BY proname COLLATE "C", pg_get_function_arguments(p.oid) COLLATE "C";

-- Each has a comment.
SELECT count(*) FROM pg_proc WHERE proname LIKE 'wete%' AND obj_description(oid, 'pg_proc') IS NULL;

LOAD 'wete';
SELECT name, boot_val, unit, context FROM pg_settings WHERE name LIKE 'wete.%' ORDER BY name COLLATE "C";
