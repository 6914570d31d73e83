-- What every test of behaviour starts from.

CREATE EXTENSION pgtap;
CREATE EXTENSION wete;

CREATE TABLE themes (theme text, words text[]);
INSERT INTO themes VALUES
	('garden', '{tulip,compost,spade,seedling,hedge,mulch,rake,orchard,blossom,lawn,weed,bulb}'),
	('train', '{platform,ticket,carriage,conductor,timetable,locomotive,station,signal,junction,fare,sleeper,railway}'),
	('chess', '{bishop,gambit,pawn,rook,knight,checkmate,castling,endgame,stalemate,opening,queen,blunder}');

-- A number from 0 to n - 1 that depends only on the key.
CREATE FUNCTION pick(key text, n int) RETURNS int IMMUTABLE PARALLEL SAFE LANGUAGE sql AS
$$ SELECT ('x' || left(md5(key), 7))::bit(28)::int % n $$;

-- A distinct word of letters for each number.
CREATE FUNCTION word(n int) RETURNS text IMMUTABLE PARALLEL SAFE LANGUAGE sql AS
$$ SELECT 'zq' || translate(n::text, '0123456789', 'bcdfghjklm') $$;

CREATE TABLE notes AS
SELECT row_number() OVER (ORDER BY i, theme)::int AS id, theme,
	   (SELECT string_agg(words[1 + pick(concat_ws(' ', theme, i, j), 12)], ' ' ORDER BY j)
		FROM generate_series(1, 6) j) AS body
FROM themes, generate_series(1, 100) i;

-- Word vectors in which each theme has a direction, under some noise.
CREATE TABLE theme_vectors AS
SELECT word, ARRAY(SELECT (pick(word || i, 100) / 100.0 + 2 * (i = n)::int)::real
				   FROM generate_series(1, 8) i) AS vector
FROM (SELECT row_number() OVER (ORDER BY theme) AS n, words FROM themes) t, unnest(words) word;

CREATE TABLE models AS SELECT wete_train(body, 3) AS m FROM notes;
CREATE FUNCTION m() RETURNS wete STABLE PARALLEL SAFE LANGUAGE sql AS 'SELECT m FROM models';

-- Documents of known topics.  Each topic has 30 words, the first ones likelier,
-- and a fifth of a document's words come from any topic.
CREATE FUNCTION planted(topics int, documents int, length int)
RETURNS TABLE (id int, topic int, body text) LANGUAGE sql AS $$
	SELECT i, i % topics,
		   (SELECT string_agg(word(30 * CASE WHEN r % 5 = 0 THEN r / 5 % topics ELSE i % topics END
								   + least(r / 1000 % 30, r / 100000 % 30)), ' ' ORDER BY j)
			FROM generate_series(1, length) j, pick(i || ' ' || j, 200000000) r)
	FROM generate_series(1, documents) i
$$;

CREATE FUNCTION digest(model wete) RETURNS text PARALLEL SAFE LANGUAGE sql AS
'SELECT md5(wete_send(model))';

CREATE FUNCTION valid(theta real[], topics int) RETURNS boolean LANGUAGE sql AS $$
	SELECT coalesce(count(*) = topics AND bool_and(x >= 0 AND x <= 1)
					AND abs(sum(x::float8) - 1) <= 1e-5, false)
	FROM unnest(theta) x
$$;

-- The largest difference between two arrays; infinite if they do not match up.
CREATE FUNCTION distance(a real[], b real[]) RETURNS float8 LANGUAGE sql AS $$
	SELECT coalesce(max(coalesce(abs(x::float8 - y), 'Infinity')), 'Infinity')
	FROM unnest(a, b) u (x, y)
$$;

-- Does each theme of notes have a topic to itself?
CREATE FUNCTION finds_themes(model wete) RETURNS boolean LANGUAGE sql AS $$
	SELECT count(DISTINCT topic) = 3 AND count(DISTINCT (theme, topic)) = 3
	FROM notes, wete_topic(model, body) topic
$$;

-- A model of notes and ten more rows that hold a sample of text.
CREATE FUNCTION with_sample(sample text, options jsonb DEFAULT '{}') RETURNS wete
LANGUAGE sql AS $$
	SELECT wete_train(body, 3, options)
	FROM (SELECT body FROM notes
		  UNION ALL SELECT sample || ' ' || body FROM notes WHERE id <= 10) rows
$$;

CREATE FUNCTION words_of(model wete) RETURNS text[] LANGUAGE sql AS
'SELECT array_agg(word ORDER BY word COLLATE "C") FROM wete_vocabulary(model)';

-- A test that a query fails with this SQLSTATE and a hint, and that the pattern
-- matches its message, detail and hint, joined by " | ".
CREATE FUNCTION fails(query text, state text, pattern text, description text)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	detail text;
	hint text;
BEGIN
	EXECUTE query;
	RETURN fail(description) || E'\n' || diag('no error');
EXCEPTION WHEN OTHERS THEN
	GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
	RETURN matches(
		concat_ws(' | ', SQLSTATE, SQLERRM, detail, hint, CASE WHEN hint <> '' THEN 'hinted' END),
		'^' || state || ' .*(' || pattern || ').* hinted$', description);
END $$;

CREATE FUNCTION plan_of(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	plan text;
BEGIN
	EXECUTE 'EXPLAIN (VERBOSE, FORMAT YAML) ' || query INTO plan;
	RETURN plan;
END $$;

-- This backend's memory contexts.  PostgreSQL 13 cannot list them, so there this
-- is an error, and a test that needs it goes through with_contexts().
CREATE FUNCTION contexts() RETURNS TABLE (name text, bytes bigint) LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY SELECT c.name, total_bytes FROM pg_backend_memory_contexts c;
END $$;

-- A test that a query over contexts() gives true; skipped on PostgreSQL 13.
CREATE FUNCTION with_contexts(query text, description text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	passed boolean;
BEGIN
	IF current_setting('server_version_num')::int < 140000 THEN
		RETURN skip('PostgreSQL 13 cannot list memory contexts');
	END IF;
	EXECUTE query INTO STRICT passed;
	RETURN ok(passed, description);
END $$;
