-- wete_examples.
BEGIN;
SELECT plan(22);

CREATE TABLE chosen AS SELECT * FROM unnest((SELECT wete_examples(m(), wete_doc(body, id => id::text)) FROM notes));
SELECT results_eq('SELECT topic, rank FROM chosen', 'SELECT * FROM generate_series(1, 3) a, generate_series(1, 3) b', 'three of each topic');
SELECT is(count(*), 9::bigint, 'a short row is shown whole, with its own topic and weight')
FROM chosen JOIN notes n ON n.id::text = chosen.id
WHERE excerpt = body AND topic = wete_topic(m(), body) AND weight = (wete_theta(m(), body))[topic];
SELECT results_eq($$SELECT count(*), count(id) FROM unnest((SELECT wete_examples(m(), body, 7) FROM notes))$$, 'VALUES (21::bigint, 0::bigint)',
				  'top sets their number, and a text has no id');
SELECT is(wete_examples(m(), body ORDER BY id), wete_examples(m(), body ORDER BY id DESC), 'the order of the rows does not matter') FROM notes;
SELECT is(cardinality(wete_examples(m(), body)), 2, 'rows with the same terms count once')
FROM unnest(ARRAY['pawn rook queen', 'Pawn, ROOK & queen!', 'pawn rook gambit', NULL, '', 'flour']) body;
SELECT is(wete_examples(m(), body), NULL, 'no rows give none') FROM notes WHERE false;
SELECT is(excerpt, 'pawn & rook “queen” &x1; C:\new é', 'references are decoded, and nothing else')
FROM unnest((SELECT wete_examples(m(), 'pawn &amp; rook &ldquo;queen&rdquo; &x1; C:\new &#233;'::text)));

SELECT is((wete_examples(m(), replace(text, '~', E'\r\n')))[1].excerpt, replace(shown, '~', E'\n'), description)
FROM (VALUES
	('<html><body><p>Hi Ann,</p><p>My <script>x || y</script><b>pawn</b>, a | b.</p><p>Rook</p><blockquote>tulip</blockquote></body></html>', 'My pawn, a | b.~~Rook', 'markup and quotes are not shown'),
	('Hi Ann,~~The pawn [cid:a.png@01D9] fell.~~Thanks,~Omar Vance~+44 20 7946 0000~~On Monday, Ann <ann@example.org> wrote:~> tulip', 'The pawn fell.', 'nor is the rest of a mail'),
	('From: Ann Lee <ann@example.org>~Date: 4 March 2024 09:30~Subject: RE: rook~~pawn', 'rook~~pawn', 'of a header, the subject is'),
	('Hi Ann, I gave a pawn to @ida. Rook? Thanks, Omar', 'I gave a pawn to. Rook?', 'names take their punctuation along'),
	('Hi,~The pawn fell.~~Zoltan Quist~zq@example.org', 'The pawn fell.', 'last lines with no terms are a signature'),
	('Hi,~The pawn fell.~~Rook too', 'The pawn fell.~~Rook too', 'and those with terms are not'),
	('Thanks!~> Hi Ann,~>~> pawn~> rook', 'pawn~rook', 'a row that is read as its quote shows it'),
	('pawn\nrook', 'pawn~rook', 'escapes are decoded')) cases (text, shown, description)
GROUP BY shown, description;

CREATE TABLE merged AS SELECT wete_merge_topics(m(), ARRAY[1, 2], keep_ids => true) AS model;
SELECT set_eq('SELECT topic FROM unnest((SELECT wete_examples(model, body) FROM notes, merged))',
			  'SELECT topic FROM merged, wete_topics(model)', 'topics go by their ids');

-- Each speech is mostly of gardens, with a few sentences on the other themes.
CREATE TABLE speeches AS
SELECT (id - 1) / 3 % 4 AS id, string_agg(upper(left(body, 1)) || substr(body, 2) || '.', ' ' ORDER BY theme, id) AS body
FROM notes, generate_series(1, CASE theme WHEN 'garden' THEN 3 ELSE 1 END) GROUP BY 1;
CREATE TABLE long AS SELECT wete_train(body, 3, '{"passage": 10}') AS model FROM notes;
CREATE TABLE passages AS SELECT * FROM unnest((SELECT wete_examples(model, wete_doc(body, id => id::text)) FROM speeches, long));
SELECT is(count(DISTINCT wete_topic(model, body)), 1::bigint, 'the speeches have one main topic') FROM speeches, long;
SELECT is(count(DISTINCT (topic, id)), 9::bigint, 'yet each topic has passages of three') FROM passages;
SELECT is_empty($$SELECT p.* FROM passages p JOIN speeches s ON s.id::text = p.id, long
				  WHERE length(excerpt) > 480 OR excerpt !~ '^[A-Z].*\.$' OR strpos(body, excerpt) = 0 OR wete_topic(model, excerpt) <> topic$$,
				'which are a few whole sentences on that topic');
SELECT matches(excerpt, '^(pawn rook )+pawn( rook)?$', 'a text with no sentences is cut between words')
FROM unnest((SELECT wete_examples(m(), repeat('pawn rook ', 500))));

SELECT fails(format('SELECT wete_examples(m(), body, %s) FROM notes', top), state, 'top', 'top ' || top)
FROM (VALUES ('0', '22023'), ('1 + id % 2', '22023')) cases (top, state);

SELECT finish();
ROLLBACK;
