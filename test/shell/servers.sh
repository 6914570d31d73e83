#!/bin/bash
# More than one server: shards, a replica, and recovery from a crash.
. test/tap.bash
read -ra as_server <<<"$WETE_AS_SERVER"

# control ACTION PORT [OPTION...].  Each server is a copy of the first.
control() {
	"${as_server[@]}" "$WETE_SERVER_BIN/pg_ctl" "$1" -s -w -D "$WETE_CLUSTER/data$2" \
		-o "-p $2" -l "$WETE_CLUSTER/$2.log" "${@:3}"
}
copy() {
	"${as_server[@]}" "$(command -v pg_basebackup)" -N -c fast -D "$WETE_CLUSTER/data$1" "${@:2}"
	control start "$1"
}

createdb spread
export PGDATABASE=spread
sql <<END
CREATE EXTENSION postgres_fdw;
CREATE TABLE whole AS SELECT id % 3 AS shard, body FROM planted(6, 1500, 12);
CREATE TABLE articles (LIKE whole) PARTITION BY LIST (shard);
END
for shard in 0 1 2; do
	copy $((5440 + shard))
	sql -p $((5440 + shard)) -c "CREATE TABLE part AS SELECT * FROM whole WHERE shard = $shard"
	sql <<END
CREATE SERVER shard$shard FOREIGN DATA WRAPPER postgres_fdw
	OPTIONS (host '$PGHOST', port '$((5440 + shard))', dbname 'spread', extensions 'wete');
CREATE USER MAPPING FOR CURRENT_USER SERVER shard$shard;
CREATE FOREIGN TABLE articles$shard PARTITION OF articles FOR VALUES IN ($shard)
	SERVER shard$shard OPTIONS (table_name 'part');
END
done
sql -c "ANALYZE articles"

export PGOPTIONS='-c enable_partitionwise_aggregate=on -c client_min_messages=warning'
options="'{\"max_documents\": 400}'"
sharded="SELECT digest(wete_train(sample, 6))
		 FROM (SELECT wete_sample(body, $options) AS sample FROM articles GROUP BY shard) samples"
expected=$(sql -c "SELECT digest(wete_train(body, 6, $options)) FROM whole")
is "$(sql -c "EXPLAIN VERBOSE $sharded" | grep -c 'Remote SQL: SELECT.*wete_sample(body')" 3 \
	"each shard draws its own sample"
is "$(sql -c "$sharded")" "$expected" "and the model is that of one server"

sql -c 'CREATE TABLE near AS SELECT id, body FROM notes' -c "CREATE FOREIGN TABLE far (id int, body text) SERVER shard0 OPTIONS (table_name 'notes')"
is "$(sql -c "CALL wete_attach('far', 'body', 3, key => '{id}')" -c "CALL wete_attach('near', 'body', 3, key => '{id}')" \
	-c 'DELETE FROM far WHERE id < 10; DELETE FROM near WHERE id < 10' -c "CALL wete_sync('far')" -c "CALL wete_sync('near')" \
	-c "SELECT wete_current_model('far') = wete_current_model('near'), count(*) FROM (TABLE far_tags UNION TABLE near_tags) t")" \
	't|291' "a foreign table gets the model and the tags of a local one"

sql -c "ALTER SERVER shard1 OPTIONS (DROP extensions)"
manual=$(blocks sql '^$' docs/operations.md)
(($(sql -c 'SHOW server_version_num') >= 140000)) || manual=${manual/, ADD async_capable \'true\'/}
matches "$(sql <<<"$manual" | head -n 1)" '^wete model: 100 topics' "the manual's example"

# A lock holds one shard in the middle of the query until it is stopped.
sql -p 5441 -c 'BEGIN; LOCK part; SELECT pg_sleep(60)' >/dev/null &
PGPORT=5441 await "SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
sql -c "$sharded" -c "SELECT 'alive'" >"$scratch/stopped" &
PGPORT=5441 await "SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
control stop 5441 -m immediate
wait
matches "$(<"$scratch/stopped")" 'ERROR:.*alive$' "a shard that stops gives an error, not a model of the rest"
control start 5441
is "$(sql -c "$sharded")" "$expected" "and the query works when it is back"

answers="SELECT digest(model), wete_theta(model, word(1)) FROM kept"
sql -p 5440 -c "CREATE TABLE kept AS SELECT wete_train(body, 6) AS model FROM whole"
before=$(sql -p 5440 -c "$answers")
control stop 5440 -m immediate
control start 5440
is "$(sql -p 5440 -c "$answers")" "$before" "a model comes back after a crash"

copy 5443 -R
sql -c "CREATE TABLE kept AS SELECT wete_train(body, 6) AS model FROM whole"
PGPORT=5443 await "SELECT pg_is_in_recovery() AND to_regclass('kept') IS NOT NULL"
is "$(sql -p 5443 -c "$answers")" "$before" "a replica scores with a model streamed to it"
is "$(sql -p 5443 -c 'SELECT digest(wete_train(body, 6)) FROM whole')" "${before%%|*}" "and trains"

for port in 5440 5441 5442 5443; do
	control stop "$port" -m immediate
done
