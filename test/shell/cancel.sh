#!/bin/bash
# Work that would take hours stops when told, and leaves nothing behind.
. test/tap.bash

endless="SELECT wete_train(body, 3, '{\"steps\": 100000000}') FROM notes"
afterwards="
	SELECT 'threads ' || count(*) FROM pg_ls_dir('/proc/self/task');
	SELECT 'contexts ' || count(*) FROM contexts() WHERE name IN ('wete sample', 'wete training');
	SELECT 'trains ' || (digest(wete_train(body, 3)) = digest(m())) FROM notes;"
clean=$'threads 1\ncontexts 0\ntrains true$'

result=$(sql <<<"SET wete.threads = 4; SET statement_timeout = '1s'; $endless; RESET statement_timeout; $afterwards")
matches "$result" "statement timeout.*$clean" "statement_timeout"

for signal in cancel terminate; do
	PGAPPNAME=victim sql <<<"SET wete.threads = 4; $endless; $afterwards" >"$scratch/$signal" &
	victim="FROM pg_stat_activity WHERE application_name = 'victim'"
	await "SELECT (SELECT count(*) FROM pg_ls_dir('/proc/' || pid || '/task')) >= 4 $victim"
	sql -c "SELECT pg_${signal}_backend(pid) $victim" >/dev/null
	wait
	await "SELECT count(*) = 0 $victim"
done
matches "$(<"$scratch/cancel")" "user request.*$clean" "pg_cancel_backend"
matches "$(<"$scratch/terminate")" "FATAL: +terminating connection" "pg_terminate_backend"
is "$(grep -c 'terminated by signal' "$WETE_CLUSTER/server.log")" 0 "no backend crashed"
