-- wete_trends.  "bench/run trends" measures its rates more closely.
BEGIN;
SET LOCAL jit = off;
SET LOCAL timezone = 'UTC';
SELECT plan(40);

-- 20 topics of about 25 rows a day, which wobble by 20% beyond chance.
CREATE TABLE usual AS
SELECT day, topic, 'web' AS class,
	   round(25 + sqrt(25 + 25) * (pick(key || 'a', 1000) + pick(key || 'b', 1000) + pick(key || 'c', 1000) - 1500) / 500.0)::int AS n
FROM generate_series(1, 200) day, generate_series(1, 20) topic, concat(day, ' ', topic) key;

-- The trends of some counts, whose columns are those of "usual".
CREATE FUNCTION trends(counts text, class text DEFAULT ', class')
RETURNS TABLE (day int, topic int, rows bigint, expected float8, p float8, trend text, behind text) LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY EXECUTE format($q$
		SELECT t.period::date - date '2025-01-01', t.topic, t.rows, t.expected, t.p, t.trend, t.class
		FROM unnest((SELECT wete_trends(c.topic, date '2025-01-01' + c.day, '1 day' %s)
					 FROM (SELECT *, generate_series(1, n::int) FROM (%s) c (day, topic, class, n)) c)) t$q$, class, counts);
END $$;

-- The first 80 days, with topic 1 multiplied.
CREATE FUNCTION times(factor text) RETURNS text LANGUAGE sql AS
$$ SELECT format('SELECT day, topic, class, n * CASE topic WHEN 1 THEN %s ELSE 1 END FROM usual WHERE day <= 80', factor) $$;

CREATE TABLE quiet AS SELECT * FROM trends('TABLE usual');
SELECT results_eq('SELECT day, topic, rows FROM quiet', 'SELECT day, topic, n::bigint FROM usual ORDER BY 1, 2', 'every row is counted, in order');
SELECT cmp_ok(count(DISTINCT day), '<=', 15::bigint, 'a wobble is seldom a trend') FROM quiet WHERE trend IS NOT NULL;
SELECT is_empty('SELECT * FROM quiet WHERE (trend IS NOT NULL) <> coalesce(p < 0.05, false)', 'a trend is a p under 0.05');
SELECT results_eq('SELECT day, expected IS NULL, p IS NULL FROM quiet WHERE topic = 1 AND day <= 4',
				  'VALUES (1, true, true), (2, false, true), (3, false, true), (4, false, false)', 'judging takes three periods');
SELECT is(expected::numeric(9, 6),
		  (SELECT 1.0 * sum(n) FILTER (WHERE day = 10) * sum(n) FILTER (WHERE day < 10 AND topic = 1) / sum(n) FILTER (WHERE day < 10)
		   FROM usual)::numeric(9, 6), 'the earlier share is expected')
FROM quiet WHERE day = 10 AND topic = 1;

CREATE TABLE burst AS SELECT * FROM trends(times('CASE day WHEN 40 THEN 100 WHEN 44 THEN 4 ELSE 1 END'));
SELECT results_eq('SELECT day, trend, behind FROM burst WHERE topic = 1 AND trend IS NOT NULL',
				  $$VALUES (40, 'spike', 'web'), (44, 'spike', 'web')$$, 'a huge spike hides no later one, and starts no drift');
SELECT is_empty($$SELECT day, topic FROM burst WHERE topic > 1 AND trend IS NOT NULL
				  EXCEPT SELECT day, topic FROM quiet WHERE p < 0.2$$, 'nor does it move the other topics');
SELECT is(trend, 'spike', 'a few days of history will do') FROM trends(times('CASE day WHEN 6 THEN 4 ELSE 1 END')) WHERE day = 6 AND topic = 1;

SELECT results_eq(format('SELECT trend FROM trends(%L) WHERE topic = 1 AND day IN (28, 42, 70)', times(factor)),
				  format('VALUES (NULL), (%L), (NULL)', trend), trend || ', and then no longer: ' || factor)
FROM (VALUES ('1 + 1.5 * least(greatest(day - 28, 0), 14) / 14', 'rising'),
			 ('1 - 0.8 * least(greatest(day - 28, 0), 14) / 14', 'falling'),
			 ('CASE WHEN day > 34 THEN 0 ELSE 1 END', 'falling')) cases (factor, trend);
SELECT is_empty(format('SELECT * FROM trends(%L) WHERE topic = 1 AND day > 60 AND trend IS NOT NULL', times('CASE day % 7 WHEN 0 THEN 4 ELSE 1 END')),
				'what happens every week becomes usual');

CREATE TABLE born AS SELECT * FROM trends(times('(day >= 40)::int'));
SELECT results_eq('SELECT day, expected, trend FROM born WHERE topic = 1 LIMIT 1', $$VALUES (40, 0::float8, 'new')$$, 'a new topic');
SELECT is_empty($$SELECT * FROM born WHERE trend = 'new' AND (topic > 1 OR day >= 47)$$, 'is new for a week');
SELECT is(trend, 'new', 'even after a stray row')
FROM trends(times('(day >= 40)::int') || $$ UNION ALL VALUES (9, 1, 'web', 1)$$) WHERE day = 40 AND topic = 1;
SELECT results_eq(format('SELECT * FROM trends(%L)', times('(day >= 40)::int') || ' AND day < 39'), 'SELECT * FROM born WHERE day < 39',
				  'later rows change no earlier period');

-- On day 40 a class joins, with most of its rows in topic 1.
\set joined 'SELECT * FROM usual WHERE day <= 50 UNION ALL SELECT day - 100, topic, ''app'', n * CASE topic WHEN 1 THEN 20 ELSE 1 END FROM usual WHERE day BETWEEN 140 AND 150'
SELECT is(trend, 'spike', 'a class that joins looks like a spike') FROM trends(:'joined', '') WHERE day = 40 AND topic = 1;
SELECT is_empty(format('SELECT * FROM trends(%L) WHERE topic = 1 AND trend IS NOT NULL', :'joined'), 'unless the classes are given');
SELECT cmp_ok(expected, '<', 1.5 * rows::float8, 'a first trickle of it is no guide')
FROM trends(:'joined' || $$ UNION ALL VALUES (39, 2, 'app', 2)$$) WHERE day = 40 AND topic = 2;
SELECT results_eq(format('SELECT day, trend, behind FROM trends(%L) WHERE topic = 2 AND trend IS NOT NULL',
						 :'joined' || $$ UNION ALL VALUES (40, 2, 'web', 80), (48, 2, 'app', 150)$$),
				  $$VALUES (40, 'spike', 'web'), (48, 'spike', 'app')$$, 'it hides no spike, and each names its class');

CREATE TABLE gaps AS SELECT * FROM trends('SELECT day, topic, class, CASE day WHEN 40 THEN n / 10 ELSE n END FROM usual WHERE day <= 40 AND day NOT IN (30, 31)');
SELECT results_eq('SELECT DISTINCT rows, expected, p, count(*) OVER () FROM gaps WHERE day IN (30, 31)',
				  'VALUES (0::bigint, 0::float8, NULL::float8, 40::bigint)', 'an empty period has zeros');
SELECT is_empty('SELECT * FROM gaps WHERE day IN (32, 40) AND trend IS NOT NULL', 'neither it nor an unfinished one is a trend');
SELECT is_empty($$SELECT * FROM trends('SELECT day, 7, NULL::text, day * day FROM generate_series(1, 40) day') WHERE p < 0.5$$,
				'one topic alone never changes its share');

-- Periods are those of date_trunc(), across both changes of the clock.
CREATE TABLE moments AS SELECT generate_series(timestamptz '2024-03-01', '2024-11-30', '47 minutes') AS at;
CREATE FUNCTION misplaced(zone text, unit text, period interval) RETURNS bigint LANGUAGE plpgsql SET timezone = 'UTC' AS $$
BEGIN
	PERFORM set_config('timezone', zone, true);
	RETURN (SELECT count(*) FROM unnest((SELECT wete_trends(1, at, misplaced.period) FROM moments)) t
			FULL JOIN (SELECT date_trunc(unit, at) AS start, count(*) AS n FROM moments GROUP BY 1) c ON t.period = start
			WHERE rows IS DISTINCT FROM n);
END $$;
SELECT is(sum(misplaced(zone, unit, period)), 0::numeric, unit)
FROM (VALUES ('hour', interval '1 hour'), ('day', '24 hours'), ('week', '7 days'), ('month', '1 month'), ('quarter', '3 months'),
			 ('year', '1 year')) periods (unit, period),
	 unnest('{America/New_York,Asia/Kathmandu,America/St_Johns,America/Santiago}'::text[]) zone
GROUP BY unit;
SELECT is(period::date, date '1969-12-29', 'before 1970') FROM unnest((SELECT wete_trends(-5, '1969-12-31 23:59:59.5', '1 week')));
SELECT is(sum(rows), 2::numeric, 'the first and last times')
FROM unnest((SELECT wete_trends(1, at, '1000 years') FROM unnest('{4714-11-24 BC,294276-12-31}'::timestamptz[]) at));
SELECT is(wete_trends(topic, at, '1 day'), NULL, 'rows with no topic or no finite time are skipped')
FROM (VALUES (NULL, now()), (1, NULL), (1, 'infinity')) rows (topic, at);

SELECT fails(format('SELECT wete_trends(1, now(), %L)', period), '22023', 'invalid period', period)
FROM unnest(ARRAY['0', '-1 day', '1 month 1 day', '0.5 seconds', '2000 years']) period;
SELECT fails('SELECT wete_trends(1, now(), NULL)', '22004', 'must not be NULL', 'no period');
SELECT fails($$SELECT wete_trends(1, at, '1 minute') FROM unnest(ARRAY['epoch', now()]) at$$, '54000', 'stray dates', 'too many periods');
SELECT lives_ok($$PREPARE untyped AS SELECT wete_trends($1, $2, $3), wete_trends($1, $2, $3, $4)$$, 'untyped parameters');

SELECT finish();
ROLLBACK;
