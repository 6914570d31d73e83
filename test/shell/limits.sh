#!/bin/bash
# Limits that are set from outside: address space, and an administrator's caps.
. test/tap.bash
read -ra as_server <<<"$WETE_AS_SERVER"

# within MB trains in a backend that has that much address space to spare.
within() {
	timeout 60 psql -XAtq 2>&1 <<END
SELECT pg_backend_pid() AS pid, wete_tokens('x') \gset
\setenv BACKEND :pid
\! ${as_server[*]} prlimit --pid \$BACKEND --as=\$((\$(awk '/VmSize/ { print \$2 }' /proc/\$BACKEND/status) * 1024 + $1 * 1048576))
SET wete.threads = 4;
SELECT digest(wete_train(body, 3)) FROM notes;
SELECT 'alive';
END
}
matches "$(within 130)" 'ERROR: +out of memory.*OpenBLAS.*HINT.*alive$' "no room for OpenBLAS is an error, not a hang"
is "$(within 330)" "$(sql -c "SELECT digest(m())" -c "SELECT 'alive'")" "with room for one buffer, the threads take turns"
is "$(sql -c "SELECT digest(wete_train(body, 3)) FROM notes" -c "SELECT count(*) FROM pg_ls_dir('/proc/self/task')" | tail -n 1)" 1 \
	"a training leaves no thread behind"

sql <<'END'
CREATE ROLE capped LOGIN;
GRANT SELECT ON notes TO capped;
ALTER ROLE capped SET wete.max_memory = '2MB';
ALTER ROLE capped SET wete.max_threads = 2;
END
train="SELECT wete_train(body || word(id) || word(id % 150), 150, '{\"hidden\": 2048}') IS NULL FROM notes"
parallel='-c parallel_setup_cost=0 -c parallel_tuple_cost=0 -c min_parallel_table_scan_size=0'
refused='ERROR: +(permission denied|wete needs more memory)'

quietly='SET client_min_messages = warning'
is "$(sql -c "$quietly" -c "$train")" f "the training works with no cap"
for preload in '' wete; do
	sql -c "ALTER ROLE capped SET session_preload_libraries = ${preload:-plpgsql}"
	how=${preload:+, preloaded}
	matches "$(sql -U capped -c "$train")" 'limit is 2 MB' "the cap holds$how"
	matches "$(sql -U capped -c 'SET wete.max_memory = 0' -c "$train")" 'limit is 2 MB' "after a SET$how"
	matches "$(PGOPTIONS='-c wete.max_memory=0' sql -U capped -c "$train")" "$refused" "against a connection's option$how"
	matches "$(PGOPTIONS="-c wete.max_memory=0 $parallel" sql -U capped -c 'RESET ALL' -c "$train")" "$refused" \
		"and after a RESET, in a parallel plan$how"
	matches "$(PGOPTIONS='-c wete.max_threads=0' sql -U capped -c "SELECT wete_tokens('x')" -c 'SHOW wete.max_threads')" \
		$'\n[12]$' "the cap on threads holds too$how"
done
is "$(PGOPTIONS='-c wete.max_memory=1GB' sql -c "$quietly" -c "$train")" f "a superuser may still connect with a cap"
sql -c 'DROP OWNED BY capped' -c 'DROP ROLE capped'
