#!/bin/bash
# What the tests in shell/ share.  They print TAP, and run inside with-cluster.
set -uo pipefail

count=0
scratch=$(mktemp -d "$WETE_CLUSTER/test.XXXXXX")
chmod 777 "$scratch"
trap 'echo "1..$count"' EXIT

# sql [PSQL_OPTION...] runs standard input and prints bare values and errors.
sql() {
	psql -XAtq "$@" 2>&1
}

# blocks LANGUAGE SKIP FILE... prints the Markdown code blocks in that language,
# but for those that match the pattern SKIP.
blocks() {
	awk -v opening="\`\`\`$1" -v skip="$2" '
		/^```/ { if (inside && block !~ skip) printf "%s", block
				 inside = $0 == opening; block = ""; next }
		{ block = block $0 "\n" }' "${@:3}"
}

# matches TEXT PATTERN DESCRIPTION
matches() {
	count=$((count + 1))
	if [[ $1 =~ $2 ]]; then
		echo "ok $count - $3"
	else
		echo "not ok $count - $3"
		printf '%s\n' "wanted: $2" "got: ${1:0:4000}" | sed 's/^/# /' >&2
	fi
}

# is TEXT EXPECTED DESCRIPTION.  An empty or failed EXPECTED is a failure too.
is() {
	if [[ $1 == "$2" && -n $2 && ${2^^} != *ERROR:* ]]; then
		matches same same "$3"
	else
		matches "$1" "\$.(exactly: ${2//[^[:alnum:] ]/.})" "$3"
	fi
}

# For the end of a script: it prints "contexts" and how many a training has left.
if (($(sql -c 'SHOW server_version_num') >= 140000)); then
	count_contexts="SELECT 'contexts ' || count(*) FROM contexts() WHERE name IN ('wete sample', 'wete training');"
else
	count_contexts=
fi

# leaves_no_memory TEXT DESCRIPTION, where TEXT has the output of $count_contexts.
leaves_no_memory() {
	if [[ -n $count_contexts ]]; then
		matches "$1" $'\ncontexts 0$' "$2"
	else
		count=$((count + 1))
		echo "ok $count # SKIP PostgreSQL 13 cannot list memory contexts"
	fi
}

# await QUERY repeats a query until it gives true, for a minute at most.
await() {
	local turn
	for ((turn = 0; turn < 1200; turn++)); do
		[[ $(sql -c "$1") == t ]] && return
		sleep 0.05
	done
	echo "Bail out! never true: $1"
	exit 1
}

# hold STATEMENT leaves a transaction open after it, until release.
hold() {
	coproc sql >/dev/null
	echo "BEGIN; $1; SELECT pg_advisory_xact_lock(7);" >&"${COPROC[1]}"
	await "SELECT count(*) = 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = 7"
}
release() {
	local pid=$COPROC_PID
	printf '%s\n' "COMMIT;" '\q' >&"${COPROC[1]}"
	wait "$pid"
}
