#!/bin/bash
# Encoders' files: getting them, sharing them, and finding them damaged.
. test/tap.bash

test/encoders/tiny.py "$scratch/published"
folder="$scratch/it's here"
export PGOPTIONS="-c wete.encoder_path=${folder// /\\ }"

coproc hub { exec python3 test/encoders/hub.py "$scratch/published" 2>/dev/null; }
read -r port <&"${hub[0]}"
get() {
	(umask 077 && HF_ENDPOINT=http://127.0.0.1:$port HF_TOKEN='' "$WETE_SERVER_BIN/wete-encoder" get "$1" --into "$folder" 2>&1)
}
embedding() {
	sql -c "SELECT wete_embed('crème ▁ 中文', '$1')" "${@:2}"
}

matches "$(get somebody/wordpiece)" "100.0%.*SET wete.encoder = 'wordpiece'" "a download shows its progress"
whole=$(embedding wordpiece)
matches "$whole" '^\{[-0-9.,e]+\}$' "and the server can use it, whatever the umask"
matches "$(get cut/unigram)" 'could not download model.safetensors' "a download that breaks off"
matches "$(get changed/wordpiece)" 'model.safetensors was damaged' "a download that is damaged"
matches "$(get somebody/absent)" 'has no model somebody/absent' "an unknown model"
cp -R "$scratch/published/wordpiece" "$scratch/published/other" && sed -i s/bert/mpnet/ "$scratch/published/other/config.json"
matches "$(get somebody/other)" 'of the type mpnet' "a model of another type"
matches "$(get ../wordpiece)" "not a model's name" "a path"
is "$(ls -A "$folder") $(embedding wordpiece)" "wordpiece $whole" "none of those leaves a trace, or harms the old copy"
matches "$(get wordpiece && get unigram && ls -A "$folder")" $'\nunigram\nwordpiece$' "a model can be fetched again"
kill "${hub_PID:?}"

# The tiny tokenizer.json escapes all that is not ASCII.
createdb -T template0 -E LATIN1 latin
sql -d latin -c 'CREATE EXTENSION wete'
is "$(sql -d latin -c "SELECT wete_embed('é tulip', 'unigram')")" \
	"$(sql -c "SET wete.encoder_path = '$scratch/published'" -c "SELECT wete_embed('é tulip', 'unigram')")" \
	"an encoder that is prepared in a LATIN1 database is the same"

mapped() {
	sql -c "SELECT wete_embed('', 'unigram') IS NULL" -c "SELECT substring(pg_read_file('/proc/self/maps') FROM 'r--s [^\n]*pgsql_tmp[^\n]*')"
}
first=$(mapped)
matches "$first" 'r--s' "the weights are mapped, and shared"
is "$(mapped)" "$first" "a second connection maps the same file"

# spoil COMMAND runs in a fresh copy of the encoder, while a connection has it open.
spoil() {
	rm -rf "$folder/spoilt"
	cp -R "$scratch/published/${2:-wordpiece}" "$folder/spoilt"
	(cd "$folder/spoilt" && sql -c "SELECT wete_embed('', 'spoilt') IS NULL" -c "\\! $1" \
		-c "SELECT wete_embed('crème ▁ 中文', 'spoilt')" -c "SELECT usable, reason FROM wete_encoders() WHERE name = 'spoilt'")
}
while IFS='#' read -r command file cause; do
	matches "$(spoil "$command")" "ERROR: .*\"$file\" of encoder \"spoilt\".*$cause.*HINT.*f\|.*$file.*$cause" "$command"
done <<'END'
rm tokenizer.json#tokenizer.json#is missing
truncate -s 50000 model.safetensors#model.safetensors#ends before tensor
truncate -s 0 model.safetensors#model.safetensors#whole header
echo version https://git-lfs >model.safetensors#model.safetensors#Git LFS
printf '\377\377\377\377\377\377\377\377' | dd of=model.safetensors bs=1 seek=9000 conv=notrunc status=none#model.safetensors#not a number
sed -i s/F32/I32/ model.safetensors#model.safetensors#"dtype" is "I32"
sed -i 's/: 70/: 71/' config.json#model.safetensors#not of the size
sed -i s/bert/mpnet/ config.json#config.json#"model_type" is "mpnet"
sed -i 's/: 36/: 1e99/' config.json#config.json#"hidden_size" must be
truncate -s 99 config.json#config.json#not valid JSON
sed -i s/bert/$(printf '\351')/ config.json#config.json#in UTF-8
rm config.json; mkfifo config.json#config.json#not a regular file
chmod 0 config.json#config.json#Permission denied
sed -i s/WordPiece/BPE/ tokenizer.json#tokenizer.json#"model" is "BPE"
sed -i 's/": 77,/": 7777,/' tokenizer.json#tokenizer.json#"id" must be
sed -i s/Normalize/Dense/g modules.json#modules.json#models.Dense
sed -i s,1_Pooling,../unigram/1_Pooling, modules.json#modules.json#"path" is
sed -i s/true/false/ 1_Pooling/config.json#1_Pooling/config.json#"pooling_mode"
END
is "$(spoil "sed -i '1s/^/\xef\xbb\xbf/; s/, \"/,\r\n\"/g' *.json")" $'f\n'"$whole"$'\nt|' "a byte-order mark and CRLF do no harm"
is "$(sql -c "SELECT count(*) FROM pg_ls_tmpdir() WHERE name ~ 'wete[.].*[.]'")" 0 "no unfinished image is left"
