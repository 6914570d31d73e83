-- Whole trainings on the emulated GPU.  test/shell/gpu.sh runs this, and
-- supplies knob() and objects(): see gpu/emulation/control.h.
BEGIN;
SET client_min_messages = warning;
SELECT * FROM no_plan();

SELECT results_eq($$SELECT usable, description, memory, reason FROM wete_devices() WHERE device = 'cuda'$$,
				  $$VALUES (true, 'emulation', 1::bigint << 30, NULL)$$, 'wete_devices() describes the card');

CREATE FUNCTION on_device(device text, options jsonb) RETURNS wete LANGUAGE sql AS $$
	SELECT set_config('wete.device', device, true);
	SELECT wete_train(body, 3, '{"steps": 9, "batch": 10, "hidden": 20, "dimensions": 6}' || options)
	FROM notes WHERE id <= 90
$$;

SELECT is(wete_info(on_device('auto', '{}')) ->> 'device', 'cpu', 'auto keeps small work on the CPU');

-- One step on one document is a few thousand multiplications, and the start about a million.
SET wete.gpu_above_work = 0.0001;
SELECT is(wete_info(on_device('auto', '{"steps": 1, "batch": 1}')) ->> 'device', 'cuda', 'the start counts as work');
SET wete.gpu_above_work = 0;
SELECT is(wete_info(on_device('auto', '{}')) ->> 'device', 'cuda', 'a threshold of zero gives all work to the GPU');

SET wete.device = cuda;
CREATE TABLE documents AS SELECT * FROM planted(5, 200, 15);
CREATE TABLE found AS
SELECT wete_train(body, 5, '{"steps": 64, "batch": 20, "hidden": 32, "dimensions": 10}') AS m FROM documents;
SELECT is(wete_info(m) ->> 'device', 'cuda', 'wete_info names the device') FROM found;
SELECT ok(count(DISTINCT learned) = 5 AND sum(n) >= 190, 'a training finds the planted topics')
FROM (SELECT DISTINCT ON (topic) topic, wete_topic(m, body) AS learned, count(*) AS n
	  FROM documents, found GROUP BY 1, 2 ORDER BY 1, 3 DESC) best;

CREATE TABLE pretrained AS
SELECT word, ARRAY(SELECT (pick(theme || i, 100) + pick(word || i, 30) - 65) / 50.0
				   FROM generate_series(1, 7) i)::real[] AS vector
FROM themes, unnest(words) word;

CREATE TABLE pairs AS
SELECT recipe, mode, on_device('cpu', options) AS cpu, on_device('cuda', options) AS gpu
FROM unnest('{default,paper}'::text[]) recipe,
	 unnest('{corpus,blend,frozen,finetune,random}'::text[]) mode,
	 jsonb_strip_nulls(jsonb_build_object(
		'recipe', recipe, 'word_vectors', mode,
		'vectors', CASE WHEN mode NOT IN ('corpus', 'random') THEN 'pretrained' END)) options;
SELECT cmp_ok((SELECT max(distance(wete_theta(cpu, body), wete_theta(gpu, body))) FROM notes WHERE id <= 9),
			  '<=', 1e-3::float8, format('the CPU''s model, with recipe %s and %s vectors', recipe, mode))
FROM pairs;

SELECT cmp_ok((SELECT max(distance(wete_theta(cpu, body), wete_theta(gpu, body))) FROM notes WHERE id <= 9),
			  '<=', 1e-3::float8, 'and with no encoder')
FROM on_device('cpu', '{"hidden": null}') cpu, on_device('cuda', '{"hidden": null}') gpu;

SELECT knob('reverse', 1) \gset
SELECT is(digest(on_device('cuda', '{"word_vectors": "corpus"}')), digest(gpu), 'the same model in whatever order threads run')
FROM pairs WHERE recipe = 'default' AND mode = 'corpus';
SELECT knob('reverse', 0) \gset

SELECT fails($$SELECT on_device('cuda', '{"learning_rate": 1000, "steps": 100}')$$,
			 '22003', 'diverged', 'a training that diverges');

-- Fifteen runs in one connection, which fail at ever later points or not at all.
CREATE FUNCTION failing_runs() RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	query text = $q$SELECT on_device('cuda', '{}')$q$;
	allocations int;
	launches int;
BEGIN
	-- The knobs count down, so they tell how many of each a run makes.
	PERFORM knob('allocation', 100000), knob('launch', 100000);
	EXECUTE query;
	allocations = 100000 - knob('allocation', 0);
	launches = 100000 - knob('launch', 0);
	FOR n IN 1..5 LOOP
		PERFORM knob('allocation', allocations * n / 5);
		RETURN NEXT fails(query, '53200', 'out of memory on the GPU', 'a failed allocation');
		RETURN NEXT is(objects(), 0, 'leaves nothing');
		PERFORM knob('launch', launches * n / 5);
		RETURN NEXT fails(query, '58000', 'failed on the GPU', 'a failed launch');
		RETURN NEXT is(objects(), 0, 'leaves nothing');
		EXECUTE query;
		RETURN NEXT is(objects(), 0, 'nor does a success');
	END LOOP;
END $$;
SELECT failing_runs();

-- This comes last, because it costs the connection the card.
SELECT knob('fault', 100) \gset
SELECT fails($$SELECT on_device('cuda', '{}')$$, '58000', 'illegal address', 'a fault in a kernel');
SELECT is(objects(), 0, 'leaves nothing');
SELECT fails($$SELECT on_device('cuda', '{}')$$, '55000', 'new connection', 'cuda is refused from then on');
SELECT is(wete_info(on_device('auto', '{}')) ->> 'device', 'cpu', 'auto takes the CPU');
SELECT matches(reason, 'new connection', 'and wete_devices() says why') FROM wete_devices() WHERE device = 'cuda';

SELECT * FROM finish();
ROLLBACK;
