#!/bin/bash
# Values that a later release might write: with more sections, or new editions.
. test/tap.bash

cc -Isrc -o "$scratch/forge" test/forge.c

# forged EXPRESSION prints a model whose bytes are the expression's, where "b"
# is those of the usual one.
forged() {
	echo "'wete model"
	sql -c "SELECT encode($1, 'base64') FROM wete_send(m()) b" | base64 -d | "$scratch/forge" | base64
	echo "'::wete"
}
ask() {
	sql <<<"SELECT $1 FROM (SELECT $2) t (model) ${3:-}"
}

extra="'NEWS\\005\\000\\000\\000later\\000\\000\\000'::bytea"
later=$(forged "b || $extra")
is "$(ask "wete_theta(model, 'pawn lawn') = wete_theta(m(), 'pawn lawn')" "$later")" t "an unknown section is passed over"
is "$(ask "position($extra IN wete_send(wete_label(model, 1, 'x'))) > 0" "$later")" t "labelling keeps it"
is "$(ask "position($extra IN wete_send(wete_merge_topics(model, '{1, 2}'))) > 0" "$later")" t "so does merging"
is "$(ask "wete_update(model, text 'unknown') = $later" "$later")" t "and an update that learns nothing"
matches "$(ask "position($extra IN wete_send(wete_update(model, body)))" "$later" ', notes')" \
	'^WARNING: .*leaves out parts.*HINT.*0$' "an update that would outdate it says that it is left out"

edition() {
	forged "set_byte(b, position('EDTN' IN b) + $1, 99)"
}
matches "$(ask model "$(edition 7)")" 'ERROR: .*later release.*edition 99 of the tokeniser.*HINT' "a later tokeniser is refused"
matches "$(ask model "$(edition 11)")" 'ERROR: .*later release.*edition 99 of the scoring.*HINT' "and so is later scoring"

first="'$(<test/releases/1.0/wete.txt)'::wete"
is "$(ask "wete_label(wete_label(model, 1, 'x'), 1, (SELECT label FROM wete_topics(model) WHERE topic = 1)) = model" "$first")" t \
	"a model of release 1.0 is written back as it was"
is "$(ask "wete_info(wete_update(model, body)) -> 'format'" "$first" ', notes')" 1 "and an update leaves it in its format"
