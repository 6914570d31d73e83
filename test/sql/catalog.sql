-- What the planner is told of each function.
\pset format unaligned
\pset tuples_only on
SELECT format('%s(%s) %s %s %s cost %s%s', proname, oidvectortypes(proargtypes), provolatile, proparallel,
			  CASE WHEN proisstrict THEN 'strict' ELSE 'lax' END, procost, ' rows ' || nullif(prorows, 0))
FROM pg_proc WHERE proname LIKE 'wete%' AND prokind = 'f'
ORDER BY proname COLLATE "C", oidvectortypes(proargtypes) COLLATE "C";

-- Each aggregate may run in a parallel plan, and everything has a comment.
SELECT proname FROM pg_proc
WHERE proname LIKE 'wete%' AND (prokind = 'a' AND proparallel <> 's' OR obj_description(oid, 'pg_proc') IS NULL);
