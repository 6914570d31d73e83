-- The demo.  It takes :topics, :title, :report, and one of :file, :csv and
-- :manual, which comes with :manual_sql.
-- It may also take :encoder and :encoder_path.

CREATE EXTENSION wete;
CREATE TABLE documents (body text, page text, chapter text, published date, category text,
						id serial PRIMARY KEY);
CREATE TABLE examples (body text);

\if :{?file}
CREATE FUNCTION lines_of(path text) RETURNS SETOF text AS $$
BEGIN
	RETURN QUERY SELECT unnest(string_to_array(
		translate(convert_from(pg_read_binary_file(path), 'UTF8'),
				  E'\r\uFEFF', E'\n'),
		E'\n'));
EXCEPTION WHEN character_not_in_repertoire THEN
	RAISE character_not_in_repertoire USING
		MESSAGE = 'the file is in another encoding than UTF-8',
		DETAIL = 'Reading it found an ' || SQLERRM || '.',
		HINT = 'Save it as UTF-8, or convert it, as in: '
			   'iconv -f WINDOWS-1252 -t UTF-8 old.txt > new.txt';
END $$ LANGUAGE plpgsql;

INSERT INTO documents SELECT line FROM lines_of(:'file') line WHERE line ~ '\S';
\elif :{?csv}
COPY documents (body) FROM :'csv' (FORMAT csv);
\else
\i :manual_sql

-- The manual has no dates, so these are made up, with a spike for the alert.
UPDATE documents SET published = current_date -
	CASE WHEN body LIKE '%pg\_dump%' THEN 0 ELSE abs(hashtext(body) % 30) END;

INSERT INTO examples VALUES
	('The standby fell behind and replay of the WAL has stopped.'),
	('Why does the planner pick a sequential scan over my index?'),
	('Users must log in with a password and an SSL certificate.'),
	('Convert a timestamp to another time zone.');
\endif
INSERT INTO examples
SELECT btrim(body) FROM documents WHERE page IS NULL ORDER BY md5(btrim(body)) LIMIT 4;

SELECT count(*) AS count, count(*) = 0 AS empty FROM documents \gset
\if :empty
DO $$ BEGIN RAISE 'the file holds no text'
	USING HINT = 'Give a file with one document on each line.'; END $$;
\endif

\if :{?encoder}
SET wete.encoder_path = :'encoder_path';
SET wete.encoder = :'encoder';
\echo Using the sentence encoder :encoder, which can take a minute. ENCODER=none does without.
\endif
\echo Training on :count documents
\echo
\if :{?manual}
\set ECHO queries
-- scripts/demo puts the README's SQL here.
\set ECHO none
CREATE TABLE models AS SELECT wete_current_model('documents') AS model;
\else
\timing on
CREATE TABLE models AS SELECT wete_train(body, :topics::int) AS model FROM documents;
\timing off
\endif

SELECT topic, to_char(100 * share, '990.0%') AS share, wete_topic_name(model, topic) AS name
FROM models, wete_topics(model);

SELECT left(body, 60) AS text, topic, round(weight::numeric, 2) AS weight, wete_topic_name(model, topic) AS name
FROM examples, models, wete_doc_topics(model, body, top => 1);

-- The report quotes a text as it stands, so the manual's tags are taken out.
SELECT wete_report_agg((TABLE models),
					   wete_doc(CASE WHEN page IS NULL THEN body ELSE regexp_replace(body, '<[^>]*>', '', 'g') END,
								id => page, at => published, class => regexp_replace(chapter, '<[^>]*>', '', 'g')),
					   jsonb_build_object('title', :'title', 'link', 'https://www.postgresql.org/docs/current/{id}'))
FROM documents \g (format=unaligned tuples_only=on) :report
\echo The report is in :report
