#!/bin/bash
# Work that would take hours stops when told, and leaves nothing behind.
. test/tap.bash

export PGOPTIONS="-c wete.device=cpu -c client_min_messages=warning"
endless="SELECT wete_train(body, 3, '{\"steps\": 100000000}') FROM notes"
afterwards="
	SELECT 'threads ' || count(*) FROM pg_ls_dir('/proc/self/task');
	SELECT 'trains ' || (digest(wete_train(body, 3)) = digest(m())) FROM notes;
	$count_contexts"
clean=$'threads 1\ntrains true'

result=$(sql <<<"SET wete.threads = 4; SET statement_timeout = '1s'; $endless; RESET statement_timeout; $afterwards")
matches "$result" "statement timeout.*$clean" "statement_timeout"
leaves_no_memory "$result" "which leaves no memory behind"

sql -c "CREATE ROLE wete_stranger"
for signal in cancel terminate; do
	PGAPPNAME=victim sql <<<"SET wete.threads = 4; $endless; $afterwards" >"$scratch/$signal" &
	victim="FROM pg_stat_activity WHERE application_name = 'victim'"
	await "SELECT (SELECT count(*) FROM pg_ls_dir('/proc/' || pid || '/task')) >= 4 $victim"
	await "SELECT phase = 'training' AND total = 100000000 FROM wete_progress WHERE pid = (SELECT pid $victim)"
	seen=$(sql -c "SET ROLE wete_stranger" -c "SELECT count(*) FROM wete_progress")
	sql -c "SELECT pg_${signal}_backend(pid) $victim" >/dev/null
	wait
	await "SELECT count(*) = 0 $victim"
done
matches "$(<"$scratch/cancel")" "user request.*$clean" "pg_cancel_backend"
leaves_no_memory "$(<"$scratch/cancel")" "which leaves no memory behind"
matches "$(<"$scratch/terminate")" "FATAL: +terminating connection" "pg_terminate_backend"
is "$seen" 0 "another role does not see the training's progress"
is "$(sql -c 'DROP ROLE wete_stranger' -c 'SELECT count(*) FROM wete_progress')" 0 "and nor does anyone once it ends"

PGAPPNAME=victim sql <<<"SET wete.threads = 6; SET wete.max_threads = 2; $endless" >/dev/null &
await "SELECT phase = 'training' FROM wete_progress"
is "$(sql -c "SELECT (SELECT count(*) FROM pg_ls_dir('/proc/' || pid || '/task')), pg_cancel_backend(pid) $victim")" '2|t' \
	"wete.max_threads caps the threads"
wait


slow="SELECT wete_sample(body || CASE WHEN i = 2 THEN pg_sleep(5.1)::text ELSE '' END) IS NULL
	  FROM generate_series(1, 5000) i, (VALUES ('pawn')) v (body)"
matches "$(PGOPTIONS='' sql -c "$slow")" 'NOTICE: +wete is reading rows: 4096' "a long run gives notice"
is "$(grep -c 'terminated by signal' "$WETE_CLUSTER/server.log")" 0 "no backend crashed"
