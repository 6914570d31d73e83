# Make an SQL script of the parts in this folder.
#
#   awk -f sql/expand.awk PART...               the script that installs wete
#   awk -f sql/expand.awk -v from=1.0 PART...   the one that updates it from 1.0
#
# The parts are SQL, with these lines besides.  Lists are separated by "|".
#
#   @for NAME in A | B ... @end    the lines between, with ${NAME} as A, then B
#   @define MACRO NAME | NAME ... @end
#   @use MACRO A | B               the macro's lines, with its names so set
#   @comment TEXT                  COMMENT ON the object that was just created
#   @since VERSION ... @end        objects that first came with that version
#   @verbatim ... @end             lines that go into every script as they are
#   @update ... @end               the same, for only an update that @since is new to
#
# An update writes every routine again, and creates what is newer than the
# version that it starts from.  So it cannot drift from an install.  It says
# OR REPLACE only for the routines in that version's script, since any other
# of the same name would be somebody else's.

{
	lines[++n_lines] = $0
	places[n_lines] = FILENAME ":" FNR
}

END {
	print "-- Made by sql/expand.awk.  Do not edit."
	if (from == "")
		print "\\echo Use \"CREATE EXTENSION wete\" to load this file. \\quit"
	else {
		print "\\echo Use \"ALTER EXTENSION wete UPDATE\" to load this file. \\quit"
		read_release("sql/wete--" from ".sql")
	}
	expand(1, n_lines)
}

# A routine's kind, name and arguments, without spaces; or else nothing.
function signature(text) {
	if (!match(text, /^CREATE (FUNCTION|PROCEDURE|AGGREGATE) [^)]*\)/))
		return ""
	text = substr(text, RSTART, RLENGTH)
	gsub(/ DEFAULT [^,)]*|[ \t\n]/, "", text)
	return text
}

function read_release(script,    line, text) {
	while ((getline line <script) > 0) {
		text = line ~ /^CREATE / ? line : text "\n" line
		if (line ~ /;$/)
			released[signature(text)] = 1
	}
	if (text == "") {
		print "cannot read " script >"/dev/stderr"
		exit 1
	}
}

function fail(at, message) {
	print places[at] ": " message >"/dev/stderr"
	exit 1
}

function substitute(at,    line, done, name) {
	line = lines[at]
	while (match(line, /\$\{[a-z_]+\}/)) {
		name = substr(line, RSTART + 2, RLENGTH - 3)
		if (!(name in values))
			fail(at, name " is not set")
		done = done substr(line, 1, RSTART - 1) values[name]
		line = substr(line, RSTART + RLENGTH)
	}
	return done line
}

# What follows the first n words of a line.
function after(line, n) {
	while (n-- > 0)
		sub(/^[^ ]+ */, "", line)
	return line
}

function matching_end(start,    at, depth) {
	for (at = start; at <= n_lines; at++) {
		depth += (lines[at] ~ /^@((for|define|since) |(verbatim|update)$)/) - (lines[at] == "@end")
		if (depth == 0)
			return at
	}
	fail(start, "@end is missing")
}

# 1.10 is later than 1.9.
function is_later(a, b,    x, y) {
	split(a, x, ".")
	split(b, y, ".")
	return x[1] + 0 > y[1] + 0 || (x[1] + 0 == y[1] + 0 && x[2] + 0 > y[2] + 0)
}

function expand(at, last,    line, words, end, items, names, n, i, was_new) {
	for (; at <= last; at++) {
		line = substitute(at)
		if (line !~ /^@/) {
			take(line)
			continue
		}
		split(line, words, " ")
		end = line ~ /^@((for|define|since) |(verbatim|update)$)/ ? matching_end(at) : at
		if (words[1] == "@for") {
			n = split(after(line, 3), items, / *\| */)
			for (i = 1; i <= n; i++) {
				values[words[2]] = items[i]
				expand(at + 1, end - 1)
			}
		} else if (words[1] == "@define") {
			macros[words[2]] = at
		} else if (words[1] == "@use" && words[2] in macros) {
			n = split(after(lines[macros[words[2]]], 2), names, / *\| */)
			if (split(after(line, 2), items, / *\| */) != n)
				fail(at, words[2] " takes " n " values")
			for (i = 1; i <= n; i++)
				values[names[i]] = items[i]
			expand(macros[words[2]] + 1, matching_end(macros[words[2]]) - 1)
		} else if (words[1] == "@since") {
			was_new = is_new
			is_new = is_later(words[2], from)
			expand(at + 1, end - 1)
			is_new = was_new
		} else if (words[1] == "@verbatim" || (words[1] == "@update" && from != "" && is_new)) {
			print ""
			for (i = at + 1; i < end; i++)
				print lines[i]
		} else if (words[1] == "@comment") {
			comment(at, after(line, 1))
		} else if (words[1] != "@update")
			fail(at, "cannot read " line)
		at = end
	}
}

# Gather lines into a statement, and print it if this script needs it.
function take(line) {
	if (statement == "" && line ~ /^(--|$)/)
		return
	statement = statement (statement == "" ? "" : "\n") line
	if (line !~ /;$/)
		return
	created = statement
	if (from == "" || is_new)
		print "\n" statement
	else if (signature(statement) != "") {
		if (signature(statement) in released)
			sub(/^CREATE/, "CREATE OR REPLACE", statement)
		print "\n" statement
	}
	statement = ""
}

# No argument of wete's has parentheses, and no default has a comma.
function comment(at, text,    object) {
	if (!match(created, /^CREATE (FUNCTION|PROCEDURE|AGGREGATE) [^)]*\)/) &&
		!match(created, /^CREATE (TYPE|VIEW) [^ ;]*/))
		fail(at, "there is nothing to comment on")
	object = substr(created, RSTART + 7, RLENGTH - 7)
	gsub(/ DEFAULT [^,)]*/, "", object)
	gsub(/,\n\t*/, ", ", object)
	gsub(/\n\t*/, "", object)
	gsub(/'/, "''", text)
	print "COMMENT ON " object " IS\n\t'" text "';"
}
