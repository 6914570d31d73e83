#!/bin/bash
# Dictionaries and persistent models: warnings, dump and restore, and cancelling.
. test/tap.bash

createdb overcomplete
export PGDATABASE=overcomplete
sql <<'END'
CREATE TABLE noise AS
SELECT i, ARRAY(SELECT pick(i || ' ' || j, 2001) - 1000 FROM generate_series(1, 32) j)::real[] AS v
FROM generate_series(1, 1000) i;
-- Nearly Gaussian, with variances from 1 down to 1/1024.
CREATE TABLE uneven AS
SELECT ARRAY(SELECT sum(pick(concat_ws(' ', i, j, k), 2001) - 1000) / j FROM generate_series(1, 32) j, generate_series(1, 6) k
			 GROUP BY j ORDER BY j)::real[] AS v
FROM generate_series(1, 1500) i;

-- As in sentence embeddings, a few of many directions explain a small part.
CREATE TABLE faint AS
SELECT ARRAY(SELECT pick(i || ' ' || j, 201) - 100 + 0.55 * (pick(i % 30 || '/' || j, 201) - 100) FROM generate_series(1, 48) j)::real[] AS v
FROM generate_series(1, 1500) i;

-- Five topics of three words, and up to three topics to a document.
CREATE TABLE runs AS
SELECT d, array_agg(word(3 * z + pick(concat_ws(' ', d, i, j), 3)) ORDER BY i, j) AS events
FROM (SELECT d, i, d / (5 ^ pick(d || '/' || i, 3))::int % 5 AS z FROM generate_series(1, 2000) d, generate_series(1, 20) i) s,
	 generate_series(1, 2) j
GROUP BY d;

CREATE TABLE axes AS
SELECT i, ARRAY(SELECT i * (j = i % 4)::int FROM generate_series(0, 3) j)::real[] AS v
FROM generate_series(1, 100) i;

-- Three topics of two words, and one topic to a document.
CREATE TABLE logs AS
SELECT ARRAY(SELECT word(i % 3 * 2 + pick(i || ' ' || j, 2)) FROM generate_series(1, 12) j) AS events
FROM generate_series(1, 300) i;

-- Thirty topics of four words, two topics to a document, and the order lost.
CREATE TABLE shuffled AS
SELECT ARRAY(SELECT word(pick(i || ' ' || j / 2 % 2, 30) + 3 * pick(i || '/' || j, 4))
			 FROM generate_series(0, 19) j ORDER BY md5(i || '-' || j)) AS events
FROM generate_series(1, 2000) i;

CREATE TABLE babble AS
SELECT ARRAY(SELECT word(pick(i || ' ' || j, 20)) FROM generate_series(1, 20) j) AS events
FROM generate_series(1, 2000) i;

-- Two kinds of document, but one word outweighs all the others in both.
CREATE TABLE hub AS
SELECT ARRAY[word(0), word(i % 2 * (1 + pick(i || 'x', 200))), word(0), word(i % 2 * (1 + pick(i || 'y', 200)))] AS events
FROM generate_series(1, 4000) i;
END

# says TABLE AGGREGATE prints what training reports, and then "t".
says() {
	sql -c "SELECT wete_$2 IS NOT NULL FROM $1"
}

is "$(says axes 'dictionary_train(v, 4, 1)')" t "a good dictionary draws no remark"
matches "$(says 'axes WHERE i < 40' 'dictionary_train(v, 4, 1)')" \
	'^WARNING: +too few samples.*39 distinct.*HINT.*40 or more' "too few samples"
matches "$(says noise 'dictionary_train(v, 40, 2)')" 'WARNING: +the vectors show no sparse structure.*HINT' "pure noise"
matches "$(says uneven 'dictionary_train(v, 40, 2)')" 'WARNING: +the vectors show no sparse structure' "noise of unequal variances"
is "$(says faint 'dictionary_train(v, 30, 1)' | grep -c 'no sparse\|ERROR')" 0 "faint structure is still structure"
matches "$(says axes 'dictionary_train(v, 6, 1)')" '^WARNING: +.*duplicate or dead.*is 1.00.*fewer atoms' "duplicate atoms"
matches "$(says 'axes WHERE i % 4 > 0 OR i = 4' 'dictionary_train(v, 4, 1)')" \
	'^WARNING: +.*duplicate or dead.*is 0.00.*seldom used: 1' "a dead atom"
matches "$(says noise "dictionary_train(v, 40, 2, '{\"iterations\": 3}')")" 'NOTICE: +the atoms did not settle.*HINT' \
	"atoms that still move"
matches "$(says axes "dictionary_train(v, 4, 1, '{\"max_samples\": 80}')")" '^NOTICE: .* 80 of the 100 rows.*max_samples' \
	"a sample of the vectors"
is "$(sql -c "SELECT (SELECT wete_dictionary_train(v, 6, 1 + 0 * n) FROM axes) IS NULL
	FROM generate_series(1, 3) n" | grep -c WARNING)" 1 "a rescan of the same rows does not train again"

is "$(says logs 'persistent_train(events, 3)')" t "good topics draw no remark"
matches "$(says shuffled 'persistent_train(events, 30)')" '^WARNING: +recovery of persistent topics is unreliable.*HINT.*true order' "shuffled words"
for start in 1 2 '1 + d % 2' '1 + d % 10 / 9'; do
	is "$(sql -c "SELECT min(weight) > 0.31 FROM wete_persistent_words((SELECT wete_persistent_train(events[$start:], 5) FROM runs), 3)")" \
		t "pairs are found, with no remark, in sequences that start at $start"
done
is "$(sql -c "SELECT wete_persistent_info(p) -> 'format', round(max(x)::numeric, 2)
	FROM (SELECT wete_persistent_train(events[2:], 5) FROM runs) t (p),
		 unnest(wete_persistent_theta(p, ARRAY(SELECT word(i / 2 % 2 * 3) FROM generate_series(1, 8) i))) x GROUP BY 1")" \
	'2|0.60' "such a model finds the pairs in scoring too, and takes a format that 1.0 refuses"
for damage in 'ORDER BY md5(d || e || i)' "WHERE pick(d || ' ' || i, 20) > 0"; do
	matches "$(says runs "persistent_train(ARRAY(SELECT e FROM unnest(events) WITH ORDINALITY u (e, i) $damage), 5)")" \
		'^WARNING: +the data is not persistent.*HINT.*word order' "words are out of step after $damage"
done
matches "$(says babble 'persistent_train(events, 20)')" 'WARNING: +some persistent topics fit the data poorly.*HINT' "a poor fit"
matches "$(says notes "persistent_train(body, 5, '{\"min_pair_count\": 1}')")" 'unreliable.*suggests 3 topics' "too many topics"
matches "$(says hub 'persistent_train(events, 2)')" 'WARNING: +found only 1 of 2.*HINT' "fewer topics than asked"
matches "$(says logs "persistent_train(events, 3, '{\"max_documents\": 200}')")" '^NOTICE: .* of the 300 rows.*max_documents' \
	"a sample of the documents"

sql >/dev/null <<'END'
CREATE TABLE kept AS
SELECT (SELECT wete_dictionary_train(v, 40, 2, '{"center": true}') FROM noise) AS d,
	   (SELECT wete_persistent_train(replace(body, 'tulip', 'crème'), 3, '{"min_pair_count": 1}') FROM notes) AS p;
END
answers="SELECT md5(wete_dictionary_send(d) || wete_persistent_send(p)), wete_persistent_theta(p, 'CRÈME pawn rook'),
		 ARRAY(SELECT c FROM noise, wete_sparse_code(d, v) c WHERE i = 1), wete_topic(m(), 'pawn') FROM kept"
expected=$(sql -c "$answers")
createdb -T template0 -E LATIN1 overcomplete_copy
pg_dump | sql -d overcomplete_copy >/dev/null
is "$(sql -d overcomplete_copy -c "$answers")" "$expected" "a dump, restored into another encoding"
sql -c "COPY kept TO '$scratch/binary' (FORMAT binary); TRUNCATE kept; COPY kept FROM '$scratch/binary' (FORMAT binary)"
is "$(sql -c "$answers")" "$expected" "binary COPY"
is "$(sql -c 'SET wete.cache_size = 0' -c "$answers")" "$expected" "three types share a cache too small for any"

# Each would take many seconds.
for endless in "dictionary_train(v, 900, 30, '{\"iterations\": 100000}') FROM noise" \
	"persistent_train(ARRAY(SELECT word((i * j) % 997 % 90) FROM generate_series(1, 40) j),
	 500, '{\"min_pair_count\": 1}') FROM noise"; do
	result=$(sql <<<"SET wete.threads = 4; SET statement_timeout = '1s'; SELECT wete_$endless; RESET statement_timeout;
		SELECT 'threads ' || count(*) FROM pg_ls_dir('/proc/self/task'); $count_contexts")
	matches "$result" $'statement timeout\nthreads 1(\n|$)' "${endless%%(*} stops when told, and leaves no thread"
	leaves_no_memory "$result" "and no memory"
done
