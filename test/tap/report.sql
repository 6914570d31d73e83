-- What the report holds.  test/browser/report.py drives the page itself.
BEGIN;
SELECT plan(12);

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

SELECT fails(format($$SELECT wete_report_agg(m(), body, jsonb_build_object('link', %L)) FROM notes$$, link), '22023', 'http, https or relative', link)
FROM unnest(ARRAY['javascript:alert({id})', E' java\tscript:{id}', 'data:text/html,{id}']) link;
SELECT lives_ok($$SELECT wete_report_agg(m(), body, '{"link": "../tickets/{id}?at=12:00"}') FROM notes$$, 'a relative link');

SELECT finish();
ROLLBACK;
