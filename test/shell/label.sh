#!/bin/bash
# wete-label, against a mock of a language model's service.
. test/tap.bash

createdb labelling
export PGDATABASE=labelling
sql -c "SET client_min_messages = warning" -c 'CREATE TABLE "100% odd" AS SELECT id, id % 2 AS shop, body AS "the text" FROM notes;
	ALTER TABLE "100% odd" ADD PRIMARY KEY (id); CREATE TABLE shops (LIKE "100% odd" INCLUDING ALL); INSERT INTO shops TABLE "100% odd"' \
	-c "CALL wete_attach('\"100% odd\"', 'the text', 3)" -c "CALL wete_attach('shops', 'the text', 3, per => 'shop')"

touch "$scratch/requests"
coproc service { exec python3 test/shell/label_service.py "$scratch/requests" 2>/dev/null; }
read -r port <&"${service[0]}"
run() {
	env -u OPENAI_BASE_URL -u OPENAI_API_KEY scripts/python test/shell/requirements.txt "$WETE_SERVER_BIN/wete-label" "$@" 2>&1
}
label() {
	run '"100% odd"' --url "http://127.0.0.1:$port/$1" "${@:2}"
}
labels() {
	sql -c "SELECT string_agg(label, '|' ORDER BY label COLLATE \"C\") FROM wete_topics(wete_current_model($1))"
}

matches "$(run '"100% odd"')" 'name the service with --url' "there is no default service"
matches "$(label good --dry-run)" '("topic": [123].*typical texts.*){3}' "a dry run prints what it would send"
is "$(wc -l <"$scratch/requests")" 0 "and sends nothing"
matches "$(run notes --dry-run)" 'notes is not attached' "a table that is not attached"

matches "$(label moved)" 'Labelled 0 of 3.*failed' "a redirect is an error"
is "$(grep -c elsewhere "$scratch/requests")" 0 "and is not followed"
matches "$(label chatty)" 'no usable answer.*Labelled 0 of 3' "an answer that is not JSON is no label"
matches "$(label mute)" 'Labelled 0 of 3' "nor is one with no letter"
matches "$(label strict)" '([123]: [a-z, ]+ -> .refused.*filtered.*){3}' "a topic that is refused is named, and the next is tried"
matches "$(python3 -S scripts/wete-label --help)" '^usage' "the help needs no packages"
matches "$(label tiring)" 'Labelled 1 of 3.*failed.*not here' "what was done before a failure is kept"
matches "$(label dull)" 'Labelled 1 of 2' "no two topics get one label"
matches "$(label good) $(labels "'\"100% odd\"'")" "Labelled 1 of 1 topics. (It's [a-z ]+'\); --\|){2}Things$" "labels stay, and are one line of text"

matches "$(run shops --dry-run)" 'give --tenant' "a model for each tenant needs one named"
matches "$(run shops --tenant 1 --url "http://127.0.0.1:$port/good")" 'Labelled 3 of 3' "that tenant's topics are labelled"
is "[$(labels "'shops', '0'")]" '[]' "and no other's"
kill "${service_PID:?}"
