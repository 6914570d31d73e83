-- Where a training can run.

-- Restricted, because it makes a CUDA context in the process that calls it.
CREATE FUNCTION wete_devices()
	RETURNS TABLE (
		device text,
		usable boolean,
		description text,
		memory bigint,
		reason text)
	AS 'MODULE_PATHNAME', 'wete_sql_devices'
	LANGUAGE C VOLATILE PARALLEL RESTRICTED COST 10000 ROWS 2;
@comment devices that can train a model, and why one cannot
