#!/bin/bash
# The demo, on the manual and on files as people save them.
. test/tap.bash

createdb -T template0 empty
demo() {
	dropdb --if-exists demo 2>/dev/null
	createdb -T empty demo
	PGDATABASE=demo REPORT=$scratch/report.html FILE=$1 scripts/demo --in-cluster 2>&1 | grep -v '^Time:'
}

sql -c "SELECT body || repeat(' crème', (id % 7 = 0)::int) FROM notes ORDER BY id" >"$scratch/clean"
clean=$(demo "$scratch/clean")
matches "$clean" 'on 300 documents.* 3 \| +33.3% \| [a-z ]+, ' "a clean file"

matches "$(head -c 15 "$scratch/report.html")" '<!DOCTYPE html>' "and its report"

test/encoders/tiny.py "$scratch"
matches "$(WETE_DEMO_ENCODER=$scratch/wordpiece demo "$scratch/clean")" 'Using the sentence encoder wordpiece.*The report is in' "an encoder"
matches "$(XDG_CACHE_HOME=$scratch HF_ENDPOINT=file://$scratch/nothing REPORT=$scratch/report.html make -s demo FILE="$scratch/clean" 2>&1)" \
	'Could not get a sentence encoder.*The report is in' "or none to be had"

matches "$(TOPICS=60 demo '')" "CALL wete_attach\\('documents', 'body', 60\\).*Backups +\\| spike.*The report is in" \
	"with no file, the README's story on the manual"

untidy="$scratch/it's \$(a) file.txt"
{ printf '\xef\xbb\xbf' && sed 's/$/\r\n  \r/' "$scratch/clean"; } >"$untidy"
is "$(demo "$untidy")" "$clean" "a byte-order mark, CRLF and blank lines"
tr '\n' '\r' <"$scratch/clean" >"$scratch/mac"
is "$(demo "$scratch/mac")" "$clean" "CR alone"

sql --csv -P tuples_only=off -c "SELECT id, replace(body, ' ', E', \"and\"\n') AS \"Long Text\" FROM notes" >"$scratch/sheet.csv"
sheet=$(COLUMN='Long Text' demo "$scratch/sheet.csv")
matches "$sheet" 'on 300 documents.*The report is in' "a CSV with commas, quotes and lines in its cells"
{ printf '\xef\xbb\xbfsep=;\n' && sed -E 's/^(id|[0-9]+),/\1;/' "$scratch/sheet.csv" && printf ';\n\n'; } | sed 's/$/\r/' >"$scratch/other.csv"
is "$(COLUMN='long text' demo "$scratch/other.csv")" "$sheet" "the same with a byte-order mark, semicolons, CRLF and empty rows"
matches "$(demo "$scratch/sheet.csv")" 'COLUMN must name.*id, Long Text' "a CSV needs a column"
iconv -f UTF-8 -t UTF-16 "$scratch/sheet.csv" >"$scratch/other.csv"
matches "$(COLUMN=id demo "$scratch/other.csv")" 'another encoding' "and UTF-8"
printf 'id,body\n1,"Best thing ever\n2,slow delivery\n' >"$scratch/open.csv"
matches "$(COLUMN=body demo "$scratch/open.csv")" 'line 2 opens a quote' "an unclosed quote"
echo '3,"wrong size"' >>"$scratch/open.csv"
matches "$(COLUMN=body demo "$scratch/open.csv")" 'line 2 opens a quote' "also if a later row seems to close it"

for encoding in WINDOWS-1252 UTF-16 UTF-16LE; do
	iconv -f UTF-8 -t "$encoding" "$scratch/clean" >"$scratch/other"
	matches "$(demo "$scratch/other")" 'another encoding than UTF-8.*iconv' "$encoding"
done
echo >"$scratch/blank"
matches "$(demo "$scratch/blank")" 'holds no text' "an empty file"
matches "$(make -s demo FILE="$scratch/\$(missing)" 2>&1)" 'cannot read the file .*\$\(missing\)' "a missing file"
matches "$(make -s demo FILE="$scratch/clean" TOPICS=many 2>&1)" 'TOPICS must be' "a bad number of topics"
