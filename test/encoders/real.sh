#!/bin/bash
# The three encoders that the manual names, against Sentence Transformers' output.
# This downloads 700 MB, so CI runs it and "make test" does not.
. test/tap.bash

folder=${XDG_CACHE_HOME:-$HOME/.cache}/wete/encoders
for model in sentence-transformers/{all-MiniLM-L6-v2,paraphrase-multilingual-MiniLM-L12-v2} intfloat/e5-small-v2; do
	name=${model#*/}
	[[ -d $folder/$name ]] || scripts/wete-encoder get "$model" --into "$folder" >/dev/null
	cp -R "$folder/$name" "$scratch"
	matches "$(sql -v name="$name" -v path="$scratch" <<'END'
SET wete.encoder_path = :'path';
\i test/encoders/reference.sql
SELECT plan(1);
SELECT pg_temp.agrees(:'name', '');
END
	)" $'^1..1\nok 1' "$name"
done
