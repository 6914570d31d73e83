-- One line for each thing that users' SQL can depend on.  It needs the table
-- "kept", with a value of each type.
CREATE TEMP VIEW interface (line) AS
SELECT format('%s %s(%s) returns %s', CASE prokind WHEN 'a' THEN 'aggregate' ELSE 'function' END,
			  proname, array_to_string(arguments[:cardinality(arguments) - left_out], ', '), pg_get_function_result(oid))
FROM pg_proc,
	 string_to_array(regexp_replace(pg_get_function_arguments(oid), '\mIN ', '', 'g'), ', ') arguments,
	 generate_series(0, pronargdefaults) left_out -- a later release may add arguments that have defaults
WHERE proname LIKE 'wete%' AND obj_description(oid, 'pg_proc') !~ '^(I/O|aggregate .* function|planner support .*)$'
UNION ALL
SELECT format('column %s of %s: %s %s', attnum, attrelid::regclass, attname, atttypid::regtype)
FROM pg_attribute WHERE attrelid::regclass::text LIKE 'wete%' AND attnum > 0
UNION ALL
SELECT format('operator %s on %s', oprname, oprleft::regtype) FROM pg_operator WHERE oprleft::regtype::text LIKE 'wete%'
UNION ALL
SELECT format('key %s of %s: %s', key, name, jsonb_typeof(value))
FROM kept,
	 LATERAL (VALUES ('wete_info', wete_info(model)),
					 ('wete_dictionary_info', wete_dictionary_info(dictionary)),
					 ('wete_persistent_info', wete_persistent_info(persistent))) infos (name, info),
	 jsonb_each(info)
UNION ALL
SELECT concat_ws(' ', 'setting', name || ':', context, vartype, unit, 'from ' || min_val)
FROM pg_settings WHERE name LIKE 'wete.%'
UNION ALL
SELECT format('setting %s starts as %s', name, boot_val)
FROM pg_settings WHERE name LIKE 'wete.%' AND name <> 'wete.gpu_above_work' -- which follows measurements
UNION ALL
SELECT format('setting %s takes %s', name, value)
FROM pg_settings, unnest(enumvals) value WHERE name LIKE 'wete.%';
