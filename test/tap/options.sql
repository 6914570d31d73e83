-- Options: each has its effect, and a wrong one is named.
BEGIN;
SET LOCAL client_min_messages = warning;
SELECT plan(42);

CREATE FUNCTION trained(options jsonb) RETURNS wete LANGUAGE sql AS
'SELECT wete_train(body, 3, options) FROM notes';

SELECT fails(format('SELECT trained(%L)', options), '22023', pattern, options)
FROM (VALUES
	('{"min_dg": 2}', 'unknown option "min_dg".*"min_df"'),
	('{"stopwords": []}', 'unknown option "stopwords".*"stop_words"'),
	('{"min_df": 0}', '"min_df".*from 1 to'),
	('{"min_df": 2.5}', '"min_df".*whole number'),
	('{"max_df": 2}', '"max_df".* to 1'),
	('{"seed": "7"}', '"seed".*whole number'),
	('{"hidden": 1e400}', '"hidden".*1 to 2048'),
	('{"max_documents": 0}', '"max_documents".*or null'),
	('{"stop_words": "spade"}', '"stop_words".*list of strings'),
	('{"stop_words": [1]}', '"stop_words".*list of strings'),
	('{"stem": 1}', '"stem".*true or false'),
	('{"language": "klingon"}', '"language".*"auto", "none", "english"'),
	('{"steps": 5, "epochs": 5}', '"steps" and "epochs"'),
	('{"word_vectors": "frozen"}', 'needs pretrained.*"vectors"'),
	('[1]', 'JSON object')) cases (options, pattern);
SELECT fails(format('SELECT trained(%L)', jsonb_build_object(repeat('x', 5000), 1)), '22023', 'unknown option',
	'a very long key');

SELECT is(digest(trained(options)), digest(m()), coalesce(options::text, 'NULL') || ' gives the defaults')
FROM unnest(ARRAY[NULL, '{}', '{"seed": null}', '{"seed": 0.0, "language": "Auto"}']::jsonb[]) options;
SELECT is(array_agg(wete_theta(again, body)), array_agg(wete_theta(m(), body)), 'the options in force give the same answers again')
FROM notes, trained(wete_info(m()) -> 'options') again;

SELECT isnt(wete_theta(trained(options), 'pawn ticket'), wete_theta(m(), 'pawn ticket'), options::text || ' has an effect')
FROM unnest(ARRAY['{"steps": 20}', '{"batch": 50}', '{"learning_rate": 0.001}', '{"epsilon": 0.1}',
				  '{"hidden": 37}']::jsonb[]) options;
SELECT is(wete_info(trained('{"epochs": 4, "batch": 100}')) #> '{options,steps}', '12', 'epochs become steps');
SELECT is(cardinality(wete_word_vector(trained('{"dimensions": 5}'), 'pawn')), 5, 'dimensions');
SELECT is(cardinality(words_of(trained('{"max_words": 10}'))), 10, 'max_words');
SELECT results_eq(
	$$SELECT word FROM wete_vocabulary(trained('{"min_df": 42, "max_df": 0.15}')) ORDER BY 1$$,
	$$SELECT word FROM wete_vocabulary(m()) WHERE documents BETWEEN 42 AND 45 ORDER BY 1$$,
	'min_df and max_df');
SELECT is(wete_info(trained('{"max_documents": null}')) #> '{options,max_documents}', 'null', 'no bound on documents');
SELECT ok(NOT words_of(trained('{"stop_words": ["SPADE", "rook"]}')) && '{spade,rook}', 'stop_words, in any case');

-- A retraining keeps what was asked for, and resolves the rest from its own rows.
CREATE FUNCTION retrained(model wete, options jsonb DEFAULT '{}') RETURNS wete LANGUAGE sql AS
'SELECT wete_retrain(model, body, options) FROM notes';
SELECT ok(wete_info(retrained(retrained(trained(asked)))) -> 'options' @> asked, format('%s survives retrainings', asked))
FROM (VALUES ('{"hidden": 128}'::jsonb), ('{"hidden": 127}')) given (asked);
CREATE TABLE small AS SELECT wete_train(body, 3) AS model FROM notes WHERE id <= 60;
SELECT is(wete_info(retrained(model)) -> 'options', wete_info(m()) -> 'options', 'what followed from few rows follows from more')
FROM small;
SELECT ok(wete_info(retrained(wete_train(body, 3, asked))) -> 'options' @> asked, 'unless those very values were asked for')
FROM notes, (SELECT wete_info(model) -> 'options' AS asked FROM small) s WHERE id <= 60 GROUP BY asked;
SELECT is(wete_info(retrained(wete_train(body, 3, '{"epochs": 4, "batch": 30}'))) #> '{options,steps}', '40', 'epochs stay epochs')
FROM notes WHERE id <= 60;
SELECT is(wete_info(retrained(retrained(trained('{"epochs": 4}'), '{"steps": 7}'))) #> '{options,steps}', '7', 'until steps replace them');
SELECT is(wete_info(retrained(wete_update(trained('{"hidden": 128}'), body))) -> 'hidden', '128', 'an update forgets nothing') FROM notes;
SELECT is(wete_info(retrained(m(), '{"recipe": "paper"}')) -> 'options', wete_info(trained('{"recipe": "paper"}')) -> 'options',
		  'another recipe brings its own defaults');

-- Earlier releases stored only the options in force.
\set first `cat test/releases/1.0/wete.txt`
\set second `cat test/releases/1.1/wete.txt`
SELECT ok(wete_info(retrained(:'first')) -> 'options' @> '{"hidden": 16, "dimensions": 8, "stem": true, "batch": 200, "min_df": 3}',
		  'a model of release 1.0 keeps what differs from its defaults, and resolves the rest again');
SELECT ok(wete_info(retrained(:'second')) -> 'options' @> '{"language": ["english", "french"], "dimensions": 8, "batch": 200, "min_df": 3}',
		  'and so does one of 1.1');

SELECT finish();
ROLLBACK;
