#!/bin/bash
# The code in docs/python.md runs, as roles that are no superusers, and does what the page says.
. test/tap.bash

sql -c 'CREATE ROLE keeper LOGIN' -c 'CREATE ROLE app LOGIN' -c "COPY (SELECT id, body FROM notes) TO '$scratch/tickets'"
createdb -T template0 -O keeper application
export PGDATABASE=application
sql -c 'GRANT CREATE ON SCHEMA public TO keeper'
sql -U keeper -c 'CREATE TABLE tickets (id int PRIMARY KEY, body text)' -c "\\copy tickets FROM '$scratch/tickets'"
is "$(blocks sql '^$' docs/python.md | sql -U keeper -v ON_ERROR_STOP=1 && echo finished)" finished "the owner installs and grants"

blocks python '^$' docs/python.md >"$scratch/page.py"
cat >>"$scratch/page.py" <<'END'
print("scored:", name == tagged["name"][1], 0 <= fit <= 1)
print("kept:", "|".join(kept))
print("split:", "|".join(split))
print("doc:", doc)
print("topics:", len(topics), len(set(topics.values())))
print("counts:", counts.tolist())


def write():
    with psycopg.connect(user="app", options="-c lock_timeout=50ms") as writer:
        try:
            writer.execute("INSERT INTO tickets VALUES (0, 'pawn')")
            return "free"
        except psycopg.errors.LockNotAvailable:
            return "locked"


with psycopg.connect(user="keeper") as connection:
    connection.execute("CALL wete_refresh('tickets')")
    during = write()
print("writers:", during, write())
END
output=$(scripts/python test/shell/python-requirements.txt "$scratch/page.py" 2>&1)

matches "$output" 'scored: True True' "a text gets the name of its topic"
matches "$output" 'kept: C\+\+\|pg_dump\|New York' "a list that is cast stays as it is"
matches "$output" 'split: c\+\+\|pg\|dump\|new\|york' "and one that is not is tokenised again"
matches "$output" 'doc: .*A late train.*\{0\.5,0\.25\}' "a list of floats is an embedding"
matches "$output" 'topics: 300 3' "SQLAlchemy scores with a stored model"
matches "$output" 'counts: \[100, 100, 100\]' "pandas reads the tags"
matches "$output" 'writers: locked free' "a refresh in a transaction locks writers out until it ends"

sql -c 'REVOKE ALL ON tickets_tags, tickets_topics, tickets_models FROM app'
matches "$(sql -U app -c 'TABLE tickets_tags')" 'permission denied' "the tags need their own grant"
sql -U app -c "INSERT INTO tickets VALUES (-1, 'pawn')"
is "$(sql -c 'SELECT count(topic) FROM tickets_tags WHERE id = -1')" 1 "but a writer needs none"

dropdb --maintenance-db=postgres application
sql -d postgres -c 'DROP ROLE keeper, app'
