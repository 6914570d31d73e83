-- Names, abbreviations, compounds, and scraps that are no words.
BEGIN;
SELECT plan(52);

SELECT is(array_to_string(wete_tokens(body), ' '), words, description)
FROM (VALUES
	('Vacancy: C++ engineer, with some C#.', 'vacancy c++ engineer c#', 'a letter with signs'),
	('F# and Notepad++ on .NET', 'f# notepad++ .net', 'other such names'),
	('apples+pears, ticket #4471', 'apples pears ticket', 'signs between words'),
	('No 5G signal, a 3D scanner, A4 paper', '5g signal 3d scanner a4 paper', 'short names with a digit'),
	('the 21st parcel of 2029, 5kg at 3pm', 'parcel', 'ordinals, years and amounts'),
	('commit 9fceb02d0ae5 of 12-Mar-2020, 550e8400-e29b-41d4-a716-446655440000', 'commit mar', 'hashes and ids'),
	('Wool exports from the U.K. to the E.U. doubled', 'wool exports uk eu doubled', 'abbreviations with stops'),
	('R&D at AT&T', 'r&d at&t', 'with an ampersand'),
	('The WHO told us that US and IT staff do it', 'who told us it staff', 'capitals make a name of a function word'),
	('THE PARCEL WAS SENT TO US TODAY', 'parcel sent today', 'but not when all is in capitals'),
	('fruit, e.g. plums, i.e. damsons', 'fruit plums damsons', 'abbreviations that are no names'),
	('If stock<minimum and status=open the warehouse reorders until stock>maximum',
	 'stock minimum status open warehouse reorders stock maximum', 'comparisons are no tag'),
	('<td nowrap align=left>pallets</td>', 'pallets', 'a tag with no quotes is one'),
	('Backend in Node.js/Express, frontend in Vue.js/Nuxt', 'backend node js express frontend vue js nuxt', 'dotted names are no links'),
	('manual at example.org/setup/guide today', 'manual today', 'a link with no scheme is one'),
	(E'The irri-\ngation canal needs mainte-\r\nnance', 'irrigation canal needs maintenance', 'words broken at a line''s end'),
	(E'reser\u00ad\nvoir', 'reservoir', 'at a soft hyphen'),
	(E'pumps -\nvalves\n- hoses', 'pumps valves hoses', 'dashes join nothing'),
	('the boiler won''t start, it doesn’t', 'boiler start', 'contractions'),
	('the team won', 'team won', 'a word that looks like half of one'),
	('the boiler\nkettle\tteapot caf\u00e9', 'boiler kettle teapot café', 'escapes left in an export'),
	('C:\new\table', 'new table', 'a path has none'),
	('a quot;boiler quot; leak', 'boiler leak', 'damaged references')
) cases (body, words, description);

SELECT is(array_to_string(wete_tokens(body, jsonb_build_object('language', language)), ' '), words, language || ': ' || body)
FROM (VALUES
	('ukrainian', 'комп''ютер м’ясо здоровʼя', 'комп''ютер м''ясо здоров''я'),
	('french', 'l''usine', 'usine'),
	('catalan', 'col·legi', 'col·legi'),
	('turkish', 'Ankara''da', 'ankara'),
	('korean', '물 책 ㅋㅋㅋ', '물 책')
) cases (language, body, words);

SELECT is(array_agg(word), '{배터리}', 'a Korean noun is one term with any particle')
FROM with_sample('배터리가 배터리는 배터리를 배터리의 배터리', '{"language": "korean", "stem": true}') model,
	 wete_vocabulary(model) WHERE word LIKE '배터리%';
SELECT is(wete_terms(model, '考研') || wete_terms(model, '网游'), '{考研,网游}', 'Chinese characters that keep together are one word')
FROM (SELECT wete_train((ARRAY['准备考研', '考研成绩', '喜欢网游', '网游公司'])[1 + id % 4] || ' ' || body, 3) AS model FROM notes) t;

CREATE TABLE technical AS
SELECT wete_train((ARRAY['pg_dump hangs on a large schema', 'the wi-fi drops in the kitchen in the U.S.',
						 'HTTP/2 streams stall behind the proxy', 'HTTP/3 needs a UDP port'])[1 + i % 4] || ' case' || i, 4) AS model
FROM generate_series(1, 80) i;
SELECT is(wete_terms(model, body), terms::text[], description)
FROM technical, (VALUES
	('pg_dump over Wi‑Fi', '{pg_dump,wi-fi}', 'a common compound is one term'),
	('HTTP/2, HTTP/3', '{http/2,http/3}', 'and differs from its siblings'),
	('kitchen_proxy', '{kitchen,proxy}', 'a rare one gives its parts'),
	('tell us of the US kitchen', '{us,kitchen}', 'a name is a term where its function word is not')) cases (body, terms, description);

-- keep_words
SELECT is(wete_tokens('It is not a 404 😡 :-) or 4040', '{"keep_words": ["NOT", "404", "😡", ":-)"]}'), '{not,404,😡,:-)}',
	'keep_words rescues function words, numbers and signs');
SELECT is(wete_terms(model::text::wete, 'not 404😡 tulip'), '{not,404,😡,tulip}', 'and a model remembers them')
FROM with_sample('not 404 😡', '{"keep_words": ["not", "404", "😡"]}') model;
SELECT ok(words_of(wete_train('not ' || body, 3, '{"keep_words": ["not"]}')) @> '{not}', 'even in every row') FROM notes;
SELECT fails(format($$SELECT wete_tokens('a', '{"keep_words": ["%s"]}')$$, repeat('a', 101)), '54000', 'too long.*101 bytes',
	'an entry that no word could match');

-- Phrases as stop words and seeds
SELECT is(wete_tokens('Customer service said the boiler service is overdue', '{"stop_words": ["customer service"]}'),
	'{boiler,service,overdue}', 'a stop phrase leaves its words alone');
SELECT is(wete_terms(model, 'New York tulip, new rake, Bank of York'), '{tulip,new,rake}', 'in a model too, with phrases ' || phrases)
FROM unnest('{true,false}'::boolean[]) phrases,
	 with_sample('new, york, bank, New York', jsonb_build_object('stop_words', '["new york", "bank of york"]'::jsonb, 'phrases', phrases)) model;
SELECT is(wete_topic(wete_train(body, 3, jsonb_build_object('seed_words', seeds)), 'pawn'), topic, 'a seed of several words anchors topic ' || topic)
FROM notes, (VALUES ('[["the queen''s gambit opening"], ["tulip bulb"]]'::jsonb, 1),
					('[["tulip bulb"], ["the queen''s gambit opening"]]', 2)) cases (seeds, topic)
GROUP BY seeds, topic;

-- One form of a word
CREATE TABLE plurals AS
SELECT wete_train(CASE id % 2 WHEN 0 THEN body ELSE replace(body, ' ', 's ') END, 3) AS model FROM notes;
CREATE FUNCTION repeats(words text[]) RETURNS boolean LANGUAGE sql AS
$$ SELECT EXISTS (SELECT FROM unnest(words) word WHERE word || 's' = ANY (words)) $$;
SELECT is(count(*) FILTER (WHERE cardinality(words) = 10 AND NOT repeats(words)), 3::bigint, 'a topic lists one form of a word')
FROM plurals, wete_topics(model);
SELECT ok(NOT bool_or(repeats(words)), 'and so does the hierarchy') FROM plurals, wete_hierarchy(model);
SELECT ok(bool_and(repeats(words)), 'unless all words are asked for') FROM plurals, wete_topics(model, NULL);
SELECT is(wete_terms(model, 'tulips tulip'), '{tulips,tulip}', 'each form is still a term') FROM plurals;
SELECT is(words, '{häuser}', 'in other languages too, where a list may be short of forms')
FROM wete_topics((SELECT wete_train('Häuser Häuser und Haus', 1, '{"language": "german"}')));

-- Edition 1
SELECT is(wete_tokens('C++ 5G U.S. won''t pg_dump', '{"tokeniser": 1}'), '{won,pg,dump}', 'tokeniser 1 reads as release 1.0 did');
SELECT ok(wete_info(model) @> '{"editions": {"tokeniser": 1}}' AND wete_terms(model, 'wi-fi') = '{wi,fi}',
	'and an update of its model does too')
FROM (SELECT wete_update(with_sample('wi-fi', '{"tokeniser": 1}'), 'wi-fi tulip') AS model) t;
SELECT fails($$SELECT wete_tokens('a', '{"tokeniser": 1, "keep_words": ["a"]}')$$, '22023', 'tokeniser 1.*keep_words', 'it keeps no words');
SELECT fails($$SELECT wete_train((SELECT wete_sample(body) FROM notes), 3, '{"tokeniser": 1}')$$, '22023', 'not read by tokeniser 1',
	'and cannot read a later sample');

SELECT finish();
ROLLBACK;
