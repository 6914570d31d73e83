-- Teaching a first training: classes, descriptions, confidence and untidy columns.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;

-- Twelve themes make four categories.  Each theme has two examples.
CREATE TABLE posts AS
SELECT id, topic AS theme, 'kind ' || topic % 4 AS kind, body,
	   CASE WHEN id <= 24 THEN 'kind ' || topic % 4 END AS known,
	   ARRAY(SELECT (pick(id || ' ' || i, 100) / 100.0 + 2 * (i = topic)::int)::real
			 FROM generate_series(0, 15) i) AS embedding
FROM planted(12, 1800, 10);
CREATE VIEW seen AS SELECT * FROM posts WHERE id <= 1200;
CREATE VIEW unseen AS SELECT * FROM posts WHERE id > 1200;
CREATE FUNCTION closed() RETURNS jsonb IMMUTABLE PARALLEL SAFE LANGUAGE sql AS
$$ SELECT '{"learn_classes": true, "max_new_topics": 0}'::jsonb $$;
CREATE FUNCTION labels(model wete) RETURNS text[] LANGUAGE sql AS
'SELECT array_agg(label ORDER BY topic) FROM wete_topics(model)';
CREATE FUNCTION accuracy(model wete) RETURNS numeric LANGUAGE sql AS
'SELECT avg(((SELECT labels(model))[wete_topic(model, body)] = kind)::int) FROM unseen';

CREATE TABLE few AS SELECT wete_train(wete_doc(body, class => known), NULL, closed()) AS model FROM seen;
SELECT is(labels(model), '{kind 0,kind 1,kind 2,kind 3}', 'each category is a topic, in the order of their names') FROM few;
SELECT cmp_ok(accuracy(model), '>', 0.95, 'a few examples teach the other rows') FROM few;
SELECT ok(bool_and(share BETWEEN 0.2 AND 0.3 AND cardinality(words) = 10), 'the topics have shares and words') FROM few, wete_topics(model);
SELECT ok(bool_and(valid(wete_theta(model, body), 4)), 'theta is still a theta') FROM few, unseen;
SELECT is(wete_info(model) #> '{categories, kind 2}',
	'{"topic": 3, "examples": 6, "tested": 6, "accuracy": null, "note": "too few examples to tell"}', 'six examples tell no accuracy') FROM few;
SELECT is(digest(model::text::wete), digest(model), 'a taught model survives its text form') FROM few;

SELECT is(wete_confidence(m(), 'pawn'), NULL, 'an untaught model has no confidence');
SELECT is(wete_confidence(model, 'zzyzx'), NULL, 'nor has a row with no topic') FROM few;
SELECT cmp_ok(wete_confidence(model, word(0) || ' ' || word(30)), '<', wete_confidence(model, word(0) || ' ' || word(1)) - 0.1::real,
	'a row between two categories is less sure') FROM few;

-- Rows of three words are often ambiguous.
CREATE TABLE brief AS SELECT id, topic::text AS kind, body FROM planted(8, 4000, 3);
CREATE TABLE sure AS SELECT wete_train(wete_doc(body, class => CASE WHEN id <= 400 THEN kind END), NULL, closed()) AS model FROM brief WHERE id <= 2000;
CREATE TABLE routed AS SELECT wete_confidence(model, body) AS confidence, (wete_topic(model, body) = kind::int + 1)::int AS is_right FROM sure, brief WHERE id > 2000;
SELECT cmp_ok(abs(avg(confidence) - avg(is_right)), '<', 0.04::float8, 'the mean confidence is the accuracy') FROM routed;
SELECT cmp_ok(avg(is_right) FILTER (WHERE confidence >= 0.9), '>', avg(is_right) FILTER (WHERE confidence < 0.9) + 0.2, 'and the mistakes are among the unsure') FROM routed;
SELECT cmp_ok(abs((wete_info(model) -> 'accuracy')::numeric - (SELECT avg(is_right) FROM routed)), '<', 0.04, 'the estimated accuracy holds for new rows') FROM sure;

CREATE TABLE embedded AS SELECT wete_train(wete_doc(body, embedding, class => known), NULL, closed()) AS model FROM seen;
SELECT cmp_ok(avg((wete_topic(model, wete_doc('', embedding)) = theme % 4 + 1)::int), '>', 0.95, 'an embedding alone finds its category') FROM embedded, unseen;
SELECT cmp_ok(accuracy(model), '>', 0.95, 'and so does text alone') FROM embedded;

CREATE TABLE negated AS
SELECT wete_train(wete_doc(body || CASE WHEN id % 2 = 0 THEN ' is not working' ELSE ' is working' END, class => (id % 2 = 0)::text), NULL,
				  closed() || '{"max_df": 1}') AS model FROM notes;
SELECT is(ARRAY[wete_topic(model, 'the signal is working'), wete_topic(model, 'the signal is not working')], '{1,2}', 'stop words can decide') FROM negated;

-- A table of categories with many cues is read in part at first.
CREATE TABLE wide AS SELECT wete_train(wete_doc(body, class => topic::text), NULL, closed()) AS model FROM planted(200, 2000, 25);
CREATE FUNCTION answers(model wete) RETURNS text LANGUAGE sql AS
$$ SELECT md5(string_agg(concat(wete_theta(model, body), wete_confidence(model, body)), '' ORDER BY id)) FROM unseen WHERE id <= 1300 $$;
SELECT ok(pg_column_size(model) > 1 << 20 AND answers(model) = answers(wete_label(model, 1, 'a copy in memory')), 'a large model scores alike before it is whole') FROM wide;

-- Room for other rows.
CREATE FUNCTION partly(topics int, options jsonb DEFAULT '{}') RETURNS wete LANGUAGE sql AS $$
	SELECT wete_train(wete_doc(body, class => CASE WHEN id <= 15 AND theme <> 'train' THEN theme END), topics, '{"learn_classes": true}' || options) FROM notes $$;
SELECT ok(labels(model) = '{chess,garden,NULL}' AND finds_themes(model), 'rows of no category get a topic, with topics => ' || coalesce(topics::text, 'NULL'))
FROM unnest('{3,NULL}'::int[]) topics, partly(topics) model;
SELECT is(labels(partly(3, '{"max_new_topics": 0}')), '{chess,garden}', 'unless max_new_topics is 0');

-- Descriptions.
CREATE TABLE described AS
SELECT wete_train(body, NULL, '{"categories": {"Games": "pawn, rook and queen", "tulip_lawn": "", "Travel": ["a ticket", "the fare", "our station"]}}') AS model FROM notes;
SELECT is(ARRAY(SELECT (labels(model))[wete_topic(model, w)] FROM unnest('{gambit,mulch,junction}'::text[]) w), '{Games,tulip_lawn,Travel}',
	'a description, a name and a list of examples each teach') FROM described;
SELECT is(wete_info(model) #> '{options, categories, Travel}', '["a ticket", "the fare", "our station"]', 'the model remembers them') FROM described;
SELECT is(wete_topic(wete_train(string_to_array(body, ' '), 3, '{"categories": {"a": "pawn rook"}}'), '{gambit}'::text[]), 1, 'they work on ready-made tokens') FROM notes;

-- Untidy columns.
SELECT is(labels(wete_train(wete_doc(body, class => CASE id % 5 WHEN 0 THEN upper(theme) WHEN 1 THEN E' \t' ELSE ' É ' || theme END), NULL, closed())),
	'{CHESS,GARDEN,TRAIN,É chess,É garden,É train}', 'a blank class is none') FROM notes;
SELECT is(labels(wete_train(wete_doc(body, class => CASE id % 5 WHEN 0 THEN 'é' || upper(theme) WHEN 1 THEN 'é  ' || theme || E'\u00a0' ELSE 'É ' || theme END), NULL, closed())),
	'{É chess,É garden,É train}', 'case and spaces make no difference, and the commonest spelling is the label') FROM notes;
SELECT is(labels(model) || (wete_info(model) #>> '{categories, odd, examples}') || (wete_info(model) #>> '{categories, void, examples}'), '{chess,garden,odd,train,void,1,0}',
	'a category with one row has a topic, and so has one with no text')
FROM (SELECT wete_train(wete_doc(nullif(body, (SELECT body FROM notes WHERE id = 2)), class => CASE id WHEN 1 THEN 'odd' WHEN 2 THEN 'void' ELSE theme END), NULL, closed()) AS model FROM notes) t;
SELECT cmp_ok(accuracy(wete_train(wete_doc(body, class => CASE WHEN id % 10 = 3 THEN 'kind ' || pick(body, 4) ELSE kind END), NULL, closed())), '>', 0.95, 'a few wrong labels do no harm') FROM seen;
SELECT cmp_ok(accuracy(wete_train(wete_doc(body, class => CASE WHEN theme % 4 = 0 THEN kind ELSE known END), NULL, closed())), '>', 0.9, 'nor does one category with all its rows labelled') FROM seen;
SELECT is(labels(wete_train(wete_doc(body, class => 'all'), NULL, closed())), '{all}', 'a single category') FROM notes;
SELECT is(labels(wete_train(wete_doc(body, class => body), NULL, closed())), '{pawn,tulip}', 'a table of two rows') FROM unnest('{pawn,tulip}'::text[]) body;
SELECT is(wete_confidence(wete_train(wete_doc(body), 3, '{"learn_classes": true}'), 'pawn'), NULL, 'with no class at all, the model is untaught') FROM notes;
SELECT is(digest(wete_train(wete_doc(body, class => theme), 3)), digest(m()), 'and classes are ignored unless asked for') FROM notes;

SELECT fails(query, state, pattern, description) FROM (VALUES
	($$SELECT wete_train(wete_doc(body, class => id::text), NULL, closed()) FROM posts$$, '54000', 'probably ids or free text', 'ids are no categories'),
	($$SELECT wete_train(wete_doc(body, class => repeat('x', 1001)), NULL, closed()) FROM notes$$, '54000', 'limit is 1000', 'a long name'),
	($$SELECT wete_train(wete_doc(body, class => theme), 2, closed()) FROM notes$$, '22023', '3 categories for 2 topics', 'too few topics'),
	($$SELECT wete_train(body, 3, '{"max_new_topics": 0}') FROM notes$$, '22023', 'needs categories', 'max_new_topics alone'),
	($$SELECT wete_train(body, 3, '{"categories": ["a"]}') FROM notes$$, '22023', 'each with a description', 'a list of categories'),
	($$SELECT wete_train(body, 3, '{"categories": {" ": "pawn"}}') FROM notes$$, '22023', 'not blank', 'a blank name'),
	($$SELECT wete_train(body, 3, '{"categories": {"a": [1]}}') FROM notes$$, '22023', 'list of examples', 'an example that is no text'),
	($$SELECT partly(3, '{"recipe": "paper"}')$$, '22023', 'cannot learn categories', 'a recipe with an encoder'),
	($$SELECT partly(3, '{"seed_words": [["pawn"]]}')$$, '22023', 'seed_words', 'seed words as well')) v (query, state, pattern, description);

-- Samples and plans.
SELECT is(wete_info(wete_train(wete_doc(body, CASE WHEN known IS NULL THEN embedding END, class => known), NULL, closed() || '{"max_documents": 100}')) #> '{categories, kind 1, examples}',
	'6', 'labelled rows go into the sample first, even before those with embeddings') FROM posts;
CREATE TABLE shards AS SELECT wete_sample(wete_doc(body, class => known), closed())::text::wete_corpus AS corpus FROM seen GROUP BY id % 7;
SELECT is((SELECT digest(wete_train(corpus)) FROM shards), digest(model), 'samples give the same model as their rows') FROM few;
CREATE TABLE full_shards AS SELECT wete_sample(wete_doc(body, class => kind), closed() || '{"max_documents": 100}') AS corpus FROM seen GROUP BY id % 3;
SELECT is((SELECT digest(wete_train(corpus)) FROM full_shards), digest(wete_train(wete_doc(body, class => kind), NULL, closed() || '{"max_documents": 100}')),
	'and so do samples that the labelled rows overflow') FROM seen;
SELECT set_config(name, '0', true) FROM unnest('{parallel_setup_cost,parallel_tuple_cost,min_parallel_table_scan_size}'::text[]) name \g /dev/null
SET LOCAL wete.threads = 3;
SELECT matches(plan_of('SELECT wete_train(wete_doc(body, class => known), NULL, closed()) FROM seen'), 'Partial Mode: "Partial"', 'a parallel plan');
CREATE TABLE in_parallel AS SELECT wete_train(wete_doc(body, class => known), NULL, closed()) AS model FROM seen;
SELECT is((SELECT digest(model) FROM in_parallel), digest(model), 'gives the same model too') FROM few;

-- Edits.
CREATE TABLE merged AS SELECT wete_merge_topics(wete_label(model, 2, 'Other'), '{2,4}') AS model FROM few;
SELECT is(ARRAY[wete_info(model) #>> '{categories, kind 1, topic}', wete_info(model) #>> '{categories, kind 3, topic}'], '{2,2}', 'categories follow labels and merges') FROM merged;
SELECT cmp_ok(max(abs(wete_confidence(merged.model, body) - t[2] - t[4])), '<', 1e-5::real, 'and so does confidence')
FROM merged, few, unseen, wete_theta(few.model, body) t WHERE t[2] > 0.5;
SELECT cmp_ok(accuracy(wete_update(model, body)), '>', 0.95, 'an update keeps what was taught') FROM few, unseen;

SELECT * FROM finish();
ROLLBACK;
