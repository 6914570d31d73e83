-- Options: each has its effect, and a wrong one is named.
BEGIN;
SELECT plan(32);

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
FROM unnest(ARRAY[NULL, '{}', '{"seed": null}', '{"seed": 0.0, "language": "English"}']::jsonb[]) options;
SELECT is(digest(trained(wete_info(m()) -> 'options')), digest(m()), 'the options in force give the model again');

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

SELECT finish();
ROLLBACK;
