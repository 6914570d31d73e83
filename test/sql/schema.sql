-- The extension works in any schema, off the search path, and goes without a trace.
\pset format unaligned
\pset tuples_only on
DROP EXTENSION wete;
CREATE SCHEMA "Odd ""one";
CREATE SCHEMA other;
CREATE TEMP TABLE documents (body text);
\copy documents FROM 'test/releases/1.0/documents.txt'

-- The rows of every catalog of this database, but for its statistics.
CREATE TEMP VIEW census AS
SELECT relname, query_to_xml(format('SELECT count(*) FROM pg_catalog.%I', relname), false, false, '')::text
FROM pg_class
WHERE relnamespace = 'pg_catalog'::regnamespace AND relkind = 'r' AND NOT relisshared AND relname <> 'pg_statistic';
CREATE TEMP TABLE before AS TABLE census WITH NO DATA;
INSERT INTO before TABLE census;

CREATE EXTENSION wete SCHEMA "Odd ""one";
SET search_path = '';
CREATE TABLE other.models AS
SELECT "Odd ""one".wete_train(corpus, 3) AS model FROM (SELECT "Odd ""one".wete_sample(body) FROM documents) s (corpus);
SELECT ("Odd ""one".wete_evaluate(model, body)).documents,
	   cardinality("Odd ""one".wete_mean("Odd ""one".wete_theta(model, body)))
FROM other.models, documents;

ALTER EXTENSION wete SET SCHEMA other;
SELECT count(*) FROM other.models, other.wete_topics(model);
SELECT count(*) FROM other.wete_progress;
RESET search_path;

SELECT count(*) > 0 FROM (TABLE census EXCEPT TABLE before) changed;
DROP TABLE other.models;
DROP EXTENSION wete;
TABLE census EXCEPT TABLE before;

DROP SCHEMA "Odd ""one", other;
CREATE EXTENSION wete;
