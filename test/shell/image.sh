#!/bin/bash
# The OCI image, unpacked, with the two settings that CloudNativePG gives it.
. test/tap.bash

if (($(sql -c 'SHOW server_version_num') < 180000)); then
	trap 'echo "1..0 # SKIP needs PostgreSQL 18"' EXIT
	exit
fi

built=$(scripts/image --in-place "$scratch/image" | tail -n 1)
umoci --log error raw unpack --rootless --image "${built#Built }" "$scratch/wete"
layers=$(grep -rlaP '^\x1f' "$scratch/image/blobs")
matches "$(tar -tzf "$layers" 2>&1 && echo whole)" 'lib/wete\.so.*whole$' "GNU tar reads its layer to the end"
chmod a+rx "$scratch/wete"

# The server's own wete is out of reach, but for its library, which comes second.
createdb -T template0 mounted
sql -c "COPY notes TO '$scratch/notes'"
result=$(PGOPTIONS="-c extension_control_path=$scratch/wete/share -c dynamic_library_path=$scratch/wete/lib:\$libdir" \
	sql -d mounted <<END
CREATE EXTENSION wete VERSION '1.0';
ALTER EXTENSION wete UPDATE;
DROP EXTENSION wete;
CREATE EXTENSION wete;
CREATE TABLE notes (id int, theme text, body text);
COPY notes FROM '$scratch/notes';
CREATE TABLE models AS SELECT wete_train(body, 3) AS model FROM notes;
SELECT count(DISTINCT topic), count(DISTINCT (theme, topic)) FROM models, notes, wete_topic(model, body) topic;
SELECT DISTINCT substring(line FROM '/.*') FROM regexp_split_to_table(pg_read_file('/proc/self/maps'), '\n') line
WHERE line ~ 'wete\.so|openblas|stemmer|gfortran';
END
)
matches "$result" $'^3\\|3\n' "the extension installs, updates and trains from the image"
for library in lib/wete.so system/libopenblas system/libstemmer system/libgfortran; do
	matches "$result" "$scratch/wete/$library" "with its own $library"
done
is "$(ldd "$scratch"/wete/{lib,system}/* | awk -v own="$scratch/wete/" \
	'$2 == "=>" && index($3, own) != 1 && $1 !~ /^(lib(c|m|dl|rt|pthread)\.so|\/|ld-)/ { print $1 } END { print "none" }')" none \
	"it needs no library from outside but the C library"
