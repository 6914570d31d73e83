#!/bin/bash
# An attached table on a Citus coordinator and two workers.  This fails if Citus is missing.
. test/tap.bash
read -ra as_server <<<"$WETE_AS_SERVER"

ports=(5460 5461 5462)
control() {
	"${as_server[@]}" env HOME="$scratch" "$WETE_SERVER_BIN/pg_ctl" "$1" -s -w -D "$WETE_CLUSTER/citus$2" -l "$WETE_CLUSTER/citus$2.log" \
		-o "-p $2 -k $PGHOST -c listen_addresses=127.0.0.1 -c fsync=off -c jit=off -c shared_preload_libraries=citus" \
		-o '-c citus.enable_statistics_collection=off -c citus.shard_count=4'
}
export PGDATABASE=postgres PGOPTIONS='-c client_min_messages=warning'
for port in "${ports[@]}"; do
	"${as_server[@]}" "$WETE_SERVER_BIN/initdb" -D "$WETE_CLUSTER/citus$port" -U postgres -A trust -E UTF8 --no-locale --no-sync >/dev/null
	control start "$port"
	sql -p "$port" -c 'CREATE EXTENSION citus'
done
export PGPORT=${ports[0]}
sql -f test/fixtures.sql -f - >/dev/null <<END
SELECT citus_set_coordinator_host('127.0.0.1', ${ports[0]});
SELECT citus_add_node('127.0.0.1', ${ports[1]}), citus_add_node('127.0.0.1', ${ports[2]});
CREATE ROLE keeper LOGIN;
GRANT CREATE ON SCHEMA public TO keeper;
GRANT SELECT ON notes TO keeper;
END
is "$(sql -c "SELECT count(*) FROM pg_dist_node WHERE isactive")" 3 "Citus is there"

export PGUSER=keeper
sql >/dev/null <<'END'
CREATE TABLE spread (desk int, id int, body text, queue text, at date DEFAULT '2020-01-01', PRIMARY KEY (desk, id));
CREATE TABLE whole (LIKE spread INCLUDING ALL);
CREATE TABLE desks (LIKE spread INCLUDING ALL);
SELECT create_distributed_table('spread', 'desk'), create_distributed_table('desks', 'desk');
END

# on_both SQL runs it for the distributed table and for the plain one, which it calls "@".
on_both() {
	sql -v ON_ERROR_STOP=1 <<<"${1//@/spread}; ${1//@/whole};"
}
state="SELECT md5(wete_send(wete_current_model('@'))), (SELECT md5(string_agg(t::text, '' ORDER BY id)) FROM @_tags t),
			  (SELECT string_agg(t::text, '') FROM @_topics t);
	   SELECT name, count(*) FROM @ JOIN @_tags USING (desk, id) JOIN @_topics USING (topic) GROUP BY 1 ORDER BY 1;
	   SELECT name FROM @_tags JOIN @_topics USING (topic) WHERE desk = 1 AND id = 1"
same() {
	is "$(sql <<<"${state//@/spread}")" "$(sql <<<"${state//@/whole}")" "$1"
}
on_both "INSERT INTO @ SELECT id % 7, id, body FROM notes"
on_both "CALL wete_attach('@', 'body', 3, at => 'at', tagging => 'manual')"
same "the model, the tags and the topics are those of one server"
is "$(sql -c "SELECT count(DISTINCT colocationid), count(*) FROM pg_dist_partition WHERE logicalrelid IN ('spread'::regclass, 'spread_tags')")" \
	'1|2' "the tags lie beside their rows"

on_both "DELETE FROM @ WHERE id % 10 = 0; UPDATE @ SET body = 'pawn rook' WHERE id % 9 = 0;
		 INSERT INTO @ VALUES (1, 1000, 'tulip', NULL, '2021-01-01'); CALL wete_sync('@', '2021-01-01')"
same "after a sync of late rows"
on_both "CALL wete_sync('@')"
same "and of all"
on_both "UPDATE @_tags SET topic = 1, pinned = true, confidence = 1 WHERE id < 5;
		 CALL wete_refresh('@', model => wete_merge_topics(wete_current_model('@'), '{1,2}'))"
matches "$(sql -c "CALL wete_refresh('spread', topics => 2)")" 'ERROR: .*pinned' "a pin holds its topic"

sent=$(sql -c 'SET citus.log_remote_commands = on' -c 'SET client_min_messages = notice' -c "CALL wete_refresh('spread')" | grep '^NOTICE:  issuing')
sql -c "CALL wete_refresh('whole')"
same "after pins, a merge and a refresh"
is "$(grep -c 'wete_sample_tagged' <<<"$sent") $(grep -c 'INSERT INTO.*wete_next_tag' <<<"$sent")" '4 4' \
	"each shard samples and scores in one statement"
is "$(grep -c 'wete_next_tag(ROW(.*), [$]1' <<<"$sent")" 4 "of which the model is one parameter"
on_both "UPDATE @ SET queue = 'Chess' WHERE body = 'pawn rook'; CALL wete_attach('@', 'body', class => 'queue')"
same "and with classes"

is "$(sql -v ON_ERROR_STOP=1 <<'END'
INSERT INTO desks SELECT id % 2, id, body FROM notes UNION ALL VALUES (2, 0, 'pawn');
CALL wete_attach('desks', 'body', 3, per => 'desk');
UPDATE desks SET body = 'pawn rook' WHERE id = 2;
CALL wete_refresh('desks');
SELECT desk, max(version), (SELECT sum(rows) FROM desks_topics WHERE desk = m.desk) FROM desks_models m GROUP BY 1 ORDER BY 1;
SELECT count(*), count(problem) FROM wete_attachments;
CALL wete_detach('desks');
END
)" $'0|2|150\n1|1|150\n3|0' "each tenant gets a model"

by_hand=$(blocks sql '^$' <(sed -n '/^## Citus/,/^## Migrations/p' docs/schemas.md) | sed 's/models/shared/g; s/tickets/spread/; s/tenant/desk/; s/50/3/')
is "$(sql -v ON_ERROR_STOP=1 <<<"$by_hand" | grep -c '^[1-3]|')" 3 "the manual's queries run"

for port in "${ports[@]}"; do
	control stop "$port"
done
