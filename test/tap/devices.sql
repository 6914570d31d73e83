-- The choice of device.  This holds with or without a GPU, and with or without
-- the CUDA library; test/shell/gpu.sh covers each case by itself.
BEGIN;
SET client_min_messages = warning;
SELECT plan(10);

CREATE TEMP TABLE devices AS SELECT * FROM wete_devices();

SELECT results_eq('SELECT device FROM devices', ARRAY['cpu', 'cuda'], 'a row for each device');
SELECT ok(usable AND description ~ '^\w+, \d+ threads?$', 'the CPU is usable') FROM devices WHERE device = 'cpu';
SELECT ok(bool_and(usable = (reason IS NULL)), 'a device is usable, or says why not') FROM devices;
SELECT is(current_setting('wete.device'), 'auto', 'the default');
SELECT throws_ok($$SET wete.device = 'abacus'$$, '22023', NULL, 'an unknown device');

SELECT is(wete_info(wete_train(body, 3)) ->> 'device', 'cpu', 'auto keeps small work on the CPU') FROM notes;

SET wete.gpu_above_work = 0;
SELECT is(wete_info(wete_train(body, 3)) ->> 'device',
		  (SELECT max(device) FROM devices WHERE usable), 'auto gives large work to a usable GPU only')
FROM notes;

SET wete.device = cpu;
SELECT is(digest(wete_train(body, 3)), digest(m()), 'cpu means the CPU, whatever the work') FROM notes;

SET wete.device = cuda;
SELECT CASE WHEN usable
	THEN ok((SELECT finds_themes(wete_train(body, 3)) FROM notes), 'cuda finds the themes')
	ELSE fails('SELECT wete_train(body, 3) FROM notes', '55000',
			   regexp_replace(reason, '\W', '.', 'g'), 'cuda names what is missing')
	END
FROM devices WHERE device = 'cuda';
SELECT ok(valid(wete_theta(m(), 'tulip'), 3), 'scoring needs no GPU');

SELECT * FROM finish();
ROLLBACK;
