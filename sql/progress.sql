-- How far each training is.

CREATE FUNCTION wete_progress()
	RETURNS TABLE (pid int, phase text, done bigint, total bigint)
	AS 'MODULE_PATHNAME', 'wete_sql_progress'
	LANGUAGE C STABLE STRICT PARALLEL RESTRICTED ROWS 5;
@comment rows of the view wete_progress

CREATE VIEW wete_progress AS SELECT * FROM wete_progress();
@comment how far each running training is
GRANT SELECT ON wete_progress TO PUBLIC;
