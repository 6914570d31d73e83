-- Languages, stems and phrases.
BEGIN;
SELECT plan(32);

CREATE FUNCTION with_each(sample text, options jsonb DEFAULT '{}') RETURNS wete LANGUAGE sql AS $$
	SELECT wete_train(CASE WHEN id % 5 < 2 THEN sample || ' ' ELSE '' END || body, 3, options || '{"steps": 1}') FROM notes
$$;

SELECT ok(wete_info(model) ->> 'language' = language AND words_of(model) @> ARRAY[kept]
		  AND cardinality(words_of(model)) = 37, language || ' is detected, and loses its function words')
FROM (VALUES
	('english', 'it would be the Harbour of ours', 'harbour'),
	('german', 'und das ist nicht der Hafen', 'hafen'),
	('french', 'c''est dans l''île que nous sommes', 'île'),
	('spanish', 'pero los del puerto y para las', 'puerto'),
	('russian', 'это не было для нас гавань', 'гавань'),
	('turkish', 've bu bir IRMAK için çok', 'ırmak'),
	('arabic', 'هذا في الميناء من على', 'الميناء'),
	('hindi', 'यह नदी में और के है', 'नदी'),
	('chinese', '我们 的 车票 在 和 了', '车票')) cases (language, sample, kept),
	with_each(sample) model;
SELECT is(wete_info(m()) ->> 'language', 'english', 'English is taken when no language shows');
SELECT is(words_of(with_each('and the of it was with from this that they have been for '
							 'und das ist nicht der die mit von für auf dem den eine')), words_of(m()),
	'a corpus in two languages loses the function words of both');
SELECT ok(words_of(with_each('the die', '{"language": "german"}')) @> '{the}', 'a language that is asked for applies alone');

-- Each row is judged by itself.
CREATE TABLE mixed AS
SELECT CASE WHEN i % 10 = 0 THEN 'Nous avons mis le pain dans la cuisine, car il ne mange pas avec son chat'
			WHEN i % 10 = 1 THEN 'Não gostei muito do produto, porque veio com defeito'
			WHEN i % 50 = 2 THEN 'muito defeito'
			WHEN i % 3 = 0 THEN 'The car would not start and the garage towed the car away'
			WHEN i % 3 = 1 THEN 'My son has a fever and the doctor sent my son home'
			ELSE 'The hotel room had a view of the harbour' END || ' ref' || i AS body
FROM generate_series(1, 100) i;
CREATE TABLE polyglot AS
SELECT name, wete_train(body, 4, options) AS model
FROM mixed, (VALUES ('detected', '{}'::jsonb), ('listed', '{"language": ["english", "french", "portuguese"]}')) o (name, options)
GROUP BY name;
SELECT ok(wete_terms(model, 'My son took the car to the garage') = '{son,car,garage}'
		  AND wete_terms(model, 'le pain est dans la cuisine, car son chat') = '{pain,cuisine,chat}'
		  AND wete_terms(model, 'car') = '{car}' AND NOT words_of(model) && '{não,com,muito,le,the}',
	'a row loses only its own function words, with the languages ' || name) FROM polyglot;
SELECT is(wete_info(model) -> 'languages', '{"english": 0.78, "french": 0.1, "portuguese": 0.12}', 'wete_info reports the mix that is ' || name)
FROM polyglot;
SELECT is(words_of(wete_update(model, body)), words_of(model), 'an update reads as its model does')
FROM polyglot, mixed WHERE name = 'listed' GROUP BY model;
SELECT is(wete_terms(wete_train(body, 3), 'my son may die in the war'), '{son,die,war}', 'three languages in equal parts')
FROM generate_series(1, 50), unnest(ARRAY['my son may die in the war', 'der Zug ist nicht da und wir warten',
										  'le train est en retard et nous attendons']) body;
SELECT is(wete_tokens('my son and the car', '{"language": ["french", "english"]}'), '{son,car}', 'wete_tokens picks from a list');
SELECT fails(format($$SELECT wete_tokens('a', '{"language": %s}')$$, list), '22023', 'or a list of languages', list || ' is no list of languages')
FROM unnest(ARRAY['[]', '["english", "auto"]', '["english", 3]']) list;

CREATE TABLE stemmed AS
SELECT with_sample('running running runs tulips willing', '{"stem": true, "stop_words": ["rakes"]}') AS model;
SELECT ok(words_of(model) @> '{running,tulip}' AND NOT words_of(model) && '{run,runs,tulips,rake}',
	'a stem is shown as its commonest form') FROM stemmed;
SELECT is(count, 30::bigint, 'and counts all its forms') FROM stemmed, wete_vocabulary(model) WHERE word = 'running';
SELECT is(wete_terms(model, 'Runs pawns RUN'), '{running,pawn,running}', 'even those not met in training') FROM stemmed;
SELECT is(wete_word_vector(model, 'tulips'), wete_word_vector(model, 'tulip'), 'forms share a vector') FROM stemmed;
SELECT is(wete_tokens('Die Häuser und das Haus', '{"language": "german", "stem": true}'), '{haus,haus}', 'German stems');

CREATE TABLE phrased AS
SELECT with_sample('a credit card for New York. Card games. Board, ferry', '{"phrases": true}') AS model;
SELECT ok(words_of(model) @> '{credit card,new york,board,ferry}', 'phrases are learnt') FROM phrased;
SELECT is_empty($$SELECT word FROM phrased, wete_vocabulary(model)
				  WHERE word LIKE '% %' AND word NOT IN ('credit card', 'new york', 'card games')$$,
	'but not across punctuation, or by chance');
SELECT is(wete_terms(model, E'CREDIT-CARD pawn new\nyork, new. york'), '{credit card,pawn,new york}',
	'and are found in new text') FROM phrased;
SELECT is(wete_theta(model::text::wete, 'credit card'), wete_theta(model, ARRAY['credit', 'card']), 'or tokens') FROM phrased;
SELECT is(wete_terms(with_sample('credit cards, credit cards, credit card,', '{"phrases": true, "stem": true}'),
					 'credit card'), '{credit cards}', 'phrases of stems');

SELECT finish();
ROLLBACK;
