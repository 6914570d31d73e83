#!/bin/bash
# The same library, on an emulated x86-64 CPU that has no AVX.
. test/tap.bash

if [[ $(uname -m) != x86_64 ]] || ! command -v qemu-x86_64 >/dev/null; then
	trap 'echo "1..0 # SKIP needs x86-64 and qemu-user"' EXIT
	exit
fi
read -ra as_server <<<"$WETE_AS_SERVER"

sql -c "COPY (SELECT m, wete_theta(m, 'pawn ticket') FROM models) TO '$scratch/model'"
sql -c "COPY notes TO '$scratch/notes'"
"${as_server[@]}" "$WETE_SERVER_BIN/initdb" -D "$scratch/data" -E UTF8 --no-locale --no-sync >/dev/null 2>&1

result=$(env -u OPENBLAS_CORETYPE "${as_server[@]}" qemu-x86_64 -cpu Nehalem \
	"$WETE_SERVER_BIN/postgres" --single -F -D "$scratch/data" postgres 2>&1 <<END
CREATE EXTENSION wete
CREATE TABLE models (m wete, theta real[]); COPY models FROM '$scratch/model'
CREATE TABLE notes (id int, theme text, body text); COPY notes FROM '$scratch/notes'
SELECT theta = wete_theta(m, 'pawn ticket') AS alike FROM models
CREATE TABLE here AS SELECT wete_train(body, 3, '{"steps": 8, "hidden": 32, "dimensions": 8}') AS m FROM notes
SELECT count(DISTINCT t) || ' ' || count(DISTINCT (theme, t)) AS themes FROM here, notes, wete_topic(m, body) t
END
)
matches "$result" 'alike = "t"' "a model scores the same bits"
matches "$result" 'themes = "3 3"' "training finds the themes"
