#!/bin/bash
# The demo, on files as people save them.
. test/tap.bash

createdb -T template0 empty
demo() {
	dropdb --if-exists demo 2>/dev/null
	createdb -T empty demo
	PGDATABASE=demo REPORT=$scratch/report.html FILE=$1 TOPICS=3 scripts/demo --in-cluster 2>&1 | grep -v '^Time:'
}

sql -c "SELECT body || repeat(' crème', (id % 7 = 0)::int) FROM notes ORDER BY id" >"$scratch/clean"
clean=$(demo "$scratch/clean")
matches "$clean" 'on 300 documents.*checkmate' "a clean file"

matches "$(head -c 15 "$scratch/report.html")" '<!DOCTYPE html>' "and its report"

untidy="$scratch/it's \$(a) file.txt"
{ printf '\xef\xbb\xbf' && sed 's/$/\r\n  \r/' "$scratch/clean"; } >"$untidy"
is "$(demo "$untidy")" "$clean" "a byte-order mark, CRLF and blank lines"
tr '\n' '\r' <"$scratch/clean" >"$scratch/mac"
is "$(demo "$scratch/mac")" "$clean" "CR alone"

for encoding in WINDOWS-1252 UTF-16 UTF-16LE; do
	iconv -f UTF-8 -t "$encoding" "$scratch/clean" >"$scratch/other"
	matches "$(demo "$scratch/other")" 'another encoding than UTF-8.*iconv' "$encoding"
done
echo >"$scratch/blank"
matches "$(demo "$scratch/blank")" 'holds no text' "an empty file"
matches "$(make -s demo FILE="$scratch/\$(missing)" 2>&1)" 'cannot read the file .*\$\(missing\)' "a missing file"
matches "$(make -s demo FILE="$scratch/clean" TOPICS=many 2>&1)" 'TOPICS must be' "a bad number of topics"
