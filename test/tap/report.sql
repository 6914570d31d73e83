-- What the report holds.  test/browser/report.py drives the page itself.
BEGIN;
SELECT plan(29);

CREATE FUNCTION data(page text) RETURNS jsonb LANGUAGE sql AS
$$ SELECT split_part(split_part(page, 'type="application/json">', 2), '</script>', 1)::jsonb $$;
CREATE FUNCTION examples(page text, word text) RETURNS jsonb LANGUAGE sql AS
$$ SELECT data(page) -> 'topics' -> wete_topic(m(), word) - 1 -> 'documents' $$;

SELECT is(jsonb_path_query_array(data(wete_report_agg(m(), body)), '$.topics.rows'), '[100, 100, 100]', 'every row is counted') FROM notes;
SELECT is(wete_report_agg(m(), body ORDER BY id), wete_report_agg(m(), body ORDER BY id DESC), 'in any order') FROM notes;
SELECT is(wete_report_agg(m(), body), wete_report(m(), array_agg(body)), 'an array gives the same page') FROM notes;
SELECT is(wete_report_agg(m(), body), NULL, 'no rows give none') FROM notes WHERE false;

SELECT is(jsonb_array_length(examples(wete_report_agg(m(), repeat('<div class="frame">', 20) || body), 'pawn')), 5,
		  'pages that start alike are no duplicates')
FROM notes;
SELECT is(jsonb_array_length(examples(wete_report_agg(m(), 'pawn rook queen'::text), 'pawn')), 1, 'copies are') FROM notes;
SELECT matches(examples(wete_report(m(), ARRAY['Dear members. ' || repeat('Thank you all for coming. ', 100) || 'The pawn took the rook and the queen.']),
						'pawn')::text, '"queen"', 'a long document shows the passage that matters');

SELECT ok(jsonb_array_length(data(page) -> 'points') = 20000 AND length(page) < 8000000, 'the map takes 20,000 rows at most')
FROM (SELECT wete_report_agg(m(), wete_doc(body, id => id || '-' || copy)) AS page FROM notes, generate_series(1, 70) copy) t;

-- Thirty rows a day, and on day 35 many more of chess from the app.
SET LOCAL timezone = 'Asia/Tokyo';
CREATE TABLE feed AS
SELECT body, timestamptz '2025-01-01' + interval '1 day' * day + interval '1 minute' * id AS at, class
FROM notes, LATERAL (SELECT day, CASE WHEN id % 4 = 0 THEN 'app' ELSE 'web' END FROM generate_series(0, 39) day WHERE (id + day) % 10 = 0
					 UNION ALL SELECT 35, 'app' WHERE theme = 'chess') t (day, class);
CREATE TABLE fed AS SELECT data(wete_report_agg(m(), wete_doc(body, at => at, class => class))) FROM feed;
SELECT results_eq(
	$$SELECT (c -> 'topic')::int + 1, to_timestamp((data -> 'times' -> (c -> 'first')::int -> 'start')::int - 9 * 3600), (c -> 'rows')::bigint,
			 (c -> 'expected')::numeric, c ->> 'trend', c ->> 'class'
	  FROM fed, jsonb_array_elements(data -> 'changes') c$$,
	$$SELECT topic, period, rows, round(expected::numeric, 2), trend, class
	  FROM unnest((SELECT wete_trends(wete_topic(m(), body), at, '1 day', class) FROM feed)) WHERE trend IS NOT NULL$$,
	'its changes are those of wete_trends');
SELECT is(concat_ws(' ', c ->> 'trend', c #>> '{quote, class}', to_timestamp((c #> '{quote, at}')::int - 9 * 3600)::date), 'spike app 2025-02-05',
		  'with a quote from that day and class')
FROM fed, jsonb_array_elements(data -> 'changes') c;

CREATE FUNCTION period_for(step interval, rows int, options jsonb DEFAULT '{}') RETURNS interval LANGUAGE sql AS $$
	SELECT make_interval(months => (p -> 'months')::int, secs => (p -> 'seconds')::int)
	FROM (SELECT data(wete_report_agg(m(), wete_doc('?'::text, at => timestamptz '2000-01-03' + i / 30 * step), options)) -> 'period' AS p
		  FROM generate_series(0, 30 * rows - 1) i) t
$$;
SELECT is(period_for(step, rows), period, format('%s steps of %s are shown by %s', rows, step, period))
FROM (VALUES (interval '1 hour', 48, interval '1 hour'), ('1 hour', 200, '6 hours'), ('1 hour', 900, '1 day'), ('1 day', 9, '1 day'),
			 ('1 day', 400, '1 week'), ('1 day', 1000, '1 month'), ('1 year', 230, '1 year')) cases (step, rows, period);
SELECT is(period_for('1 day', 400, '{"period": "3 months"}'), '3 months', 'unless a period is given');
SELECT fails($$SELECT period_for('1 day', 4, '{"period": "1 month 1 day"}')$$, '22023', 'invalid period', 'which must be one');
SELECT fails($$SELECT period_for('1 day', 4, '{"period": "weekly"}')$$, '22023', 'option "period".*"weekly"', 'and an interval');
SELECT fails($$SELECT wete_report_agg(model, wete_doc('?'::text, at => to_timestamp(i)), '{"period": "1 second"}')
			   FROM (SELECT wete_train(body, 100, '{"steps": 1}') AS model FROM planted(100, 300, 10)) t, generate_series(0, 10000) i$$,
			 '54000', 'too many periods', 'and not too short');
SELECT is(data(wete_report_agg(m(), wete_doc(body, at => now(), class => id || ' ' || copy))) -> 'classless', '1', 'trends leave out classes that are too many')
FROM notes, generate_series(1, 12) copy;

SELECT ok((topic -> 'rows')::int = 0 AND (topic -> 'covered')::int = 1 AND (topic -> 'sum')::float8 > 0 AND jsonb_array_length(topic -> 'documents') = 1,
		  'a topic that is only part of a row is shown with it: ' || word)
FROM (SELECT wete_report(wete_train(body, 3, '{"passage": 10}'),
						 ARRAY[string_agg(body, '. ' ORDER BY theme) FILTER (WHERE theme = 'garden' OR id < 60)]) AS page,
			 wete_train(body, 3, '{"passage": 10}') AS model FROM notes) t,
	 unnest('{pawn,fare}'::text[]) word, LATERAL (SELECT data(page) -> 'topics' -> wete_topic(model, word) - 1 AS topic) shown;
SELECT is(data(wete_report(m(), ARRAY['pawn &amp; rook'])) #>> '{points, 0, 6}', 'pawn & rook', 'references are decoded');

SELECT fails(format($$SELECT wete_report_agg(m(), body, jsonb_build_object('link', %L)) FROM notes$$, link), '22023', 'http, https or relative', link)
FROM unnest(ARRAY['javascript:alert({id})', E' java\tscript:{id}', 'data:text/html,{id}']) link;
SELECT lives_ok($$SELECT wete_report_agg(m(), body, '{"link": "../tickets/{id}?at=12:00"}') FROM notes$$, 'a relative link');

SELECT finish();
ROLLBACK;
