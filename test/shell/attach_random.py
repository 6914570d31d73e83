"""Random writes and DDL, by several roles, on an attached table and its unattached twin.

No write may fail that succeeds on the twin. After a write, the tags are right and there is no
problem. After DDL they are right, or there is a problem, and doing as it says makes them right.
The twin's own trigger keeps what the rows do not show: pins, and which embeddings are stale.
"""

import os
import random
import re
import sys
import time

import psycopg

ROLES = ["keeper", "heir", "clerk"]

# For each kind: the end of CREATE TABLE, what else it needs, and further arguments of wete_attach.
PLAIN = "PRIMARY KEY (id))"
PARTITIONED = (
    f"{PLAIN} PARTITION BY RANGE (id)",
    "CREATE TABLE {t}_1 PARTITION OF {t} FOR VALUES FROM (MINVALUE) TO (60);"
    "CREATE TABLE {t}_2 PARTITION OF {t} FOR VALUES FROM (60) TO (120);"
    "CREATE TABLE {t}_3 PARTITION OF {t} FOR VALUES FROM (120) TO (MAXVALUE)",
)
KINDS = {
    "plain": (PLAIN, "", ""),
    "embedded": (PLAIN, "", ", embedding => 'embedding'"),
    "composite": ("PRIMARY KEY (desk, id))", "", ""),
    "deferred": ("PRIMARY KEY (id) DEFERRABLE INITIALLY DEFERRED)", "", ""),
    "partitioned": (*PARTITIONED, ""),
    "unlogged": (PLAIN, "ALTER TABLE {t} SET UNLOGGED", ""),
    "dressed": (PLAIN, "", ""),
    "tenants": (PLAIN, "", ", per => 'desk'"),
    "classes": (PLAIN, "", ", class => 'desk'"),
    "manual": (PLAIN, "", ", tagging => 'manual', embedding => 'embedding'"),
    "view": (PLAIN, "CREATE VIEW {t}_view AS SELECT * FROM {t}", ", key => '{{id}}'"),
    "old": (PLAIN, "", ""),
}

FIXTURE = """
CREATE EXTENSION citext;
GRANT SELECT ON ALL TABLES IN SCHEMA public TO PUBLIC;
CREATE TABLE embeddings AS
SELECT id, body, (SELECT wete_mean(vector) FROM unnest(string_to_array(body, ' ')) word
                  JOIN theme_vectors USING (word)) AS embedding FROM notes;
GRANT SELECT ON embeddings TO PUBLIC;
CREATE FUNCTION remember() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF NEW.embedding IS DISTINCT FROM OLD.embedding THEN NEW.stale = false;
    ELSIF NEW.body IS DISTINCT FROM OLD.body THEN NEW.stale = true; END IF;
    IF NEW.body IS DISTINCT FROM OLD.body OR (NEW.desk <> OLD.desk AND TG_ARGV[0] = 'tenants')
    THEN NEW.pin = NULL; END IF;
    RETURN NEW;
END $$;
CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
"""

# What release 1.1 would have made.
OLD_OBJECTS = """
CREATE TABLE t_tags (id int PRIMARY KEY, topic int, fit real, CONSTRAINT wete_tags CHECK (fit BETWEEN 0 AND 1));
CREATE TABLE t_models (version int PRIMARY KEY CONSTRAINT wete_models CHECK (version > 0),
                       trained_at timestamptz NOT NULL DEFAULT now(), model wete NOT NULL);
INSERT INTO t_models SELECT 1, now(), wete_train(body, 3) FROM t;
INSERT INTO t_tags SELECT id, topic, fit FROM t, t_models, wete_tag(model, body);
CREATE CONSTRAINT TRIGGER wete_tag AFTER INSERT OR UPDATE OR DELETE ON t FROM t_tags
    FOR EACH ROW EXECUTE FUNCTION wete_trigger();
CREATE CONSTRAINT TRIGGER wete_columns AFTER UPDATE OF id, body ON t FROM t_models
    FOR EACH ROW WHEN (false) EXECUTE FUNCTION wete_trigger(1, 2, 0);
CREATE TRIGGER wete_truncate AFTER TRUNCATE ON t EXECUTE FUNCTION wete_trigger();
"""


class Trial:
    def __init__(self, connection, kind, seed):
        self.connection, self.kind = connection, kind
        self.random = random.Random(f"{kind} {seed}")
        self.log = []
        self.relation = "t_view" if kind == "view" else "t"
        self.tags, self.models = f"{self.relation}_tags", f"{self.relation}_models"
        self.owner = "keeper"
        self.is_manual = kind in ("manual", "view")
        self.is_doubted = False  # there has been DDL since the tags were last known to be right

    def run(self, sql, role="NONE"):
        self.log.append(f"SET ROLE {role}; {sql};")
        self.connection.execute(f"SET ROLE {role}")
        return self.connection.execute(sql)

    def value(self, sql):
        self.connection.execute("RESET ROLE")
        row = self.connection.execute(sql).fetchone()
        return row and row[0]

    def attempt(self, sql, role="NONE"):
        try:
            self.run(sql, role)
        except psycopg.errors.InternalError_:
            raise
        except psycopg.DatabaseError as error:
            if error.sqlstate is None:
                raise
            self.connection.execute("ROLLBACK")
            self.log.append(f"-- {error}")
            return False
        return True

    def on_both(self, sql, role="NONE"):
        if self.attempt(sql.format(t="twin"), role):
            self.run(sql.format(t="t"), role)

    def create(self):
        end, more, _ = KINDS[self.kind]
        self.run("DROP SCHEMA IF EXISTS trial CASCADE; CREATE SCHEMA trial; GRANT ALL ON SCHEMA trial TO PUBLIC")
        for table, extra in (("t", ""), ("twin", "stale boolean DEFAULT false, pin int,")):
            self.run(
                f"CREATE TABLE {table} (id int NOT NULL, desk citext NOT NULL, body text, embedding real[],"
                f" {extra} {end}; {more.format(t=table)};"
                f"INSERT INTO {table} SELECT id, 'desk' || id % 2, body, embedding FROM embeddings WHERE id <= 150",
                "keeper",
            )
        self.run(f"CREATE TRIGGER remember BEFORE UPDATE ON twin FOR EACH ROW EXECUTE FUNCTION remember({self.kind})")
        self.run("GRANT ALL ON ALL TABLES IN SCHEMA trial TO PUBLIC")
        if self.kind == "old":
            self.run(OLD_OBJECTS, "keeper")
        else:
            self.attach()
        if self.kind == "dressed":
            self.run(
                "ALTER TABLE t_tags ADD note text DEFAULT 'none'; CREATE INDEX ON t_tags (topic) WHERE fit > 0.5;"
                "CREATE CONSTRAINT TRIGGER late AFTER INSERT OR UPDATE OR DELETE ON t_tags INITIALLY DEFERRED"
                " FOR EACH ROW EXECUTE FUNCTION nothing()",
                "keeper",
            )

    def attach(self, more=""):
        arguments = KINDS[self.kind][2].format()
        self.run(f"CALL wete_attach('{self.relation}', 'body', 3 {arguments} {more})", self.owner)

    def one_write(self):
        pick = self.random.randrange
        key, rows = pick(200), f"id % {pick(5, 40)} = {pick(5)}"
        note = f"FROM embeddings e WHERE e.id = {pick(1, 300)}"
        insert = "INSERT INTO {t} (id, desk, body, embedding) SELECT"
        return self.random.choice(
            [
                f"{insert} {key}, 'desk{pick(3)}', body, embedding {note}",
                f"{insert} id + {pick(3000)}, 'desk' || id % 2, body, embedding FROM embeddings WHERE id % 4 = 0",
                f"{insert} {key}, 'desk0', body, embedding {note} ON CONFLICT (id) DO UPDATE SET body = excluded.body",
                f"UPDATE {{t}} SET (body, embedding) = (SELECT body, embedding {note}) WHERE {rows}",
                f"UPDATE {{t}} SET body = (SELECT body || ' {key}' {note}) WHERE {rows}",
                f"UPDATE {{t}} SET embedding = (SELECT embedding {note}) WHERE {rows}",
                f"UPDATE {{t}} SET body = {self.random.choice(['NULL', chr(39) * 2])} WHERE id = {key}",
                f"UPDATE {{t}} SET id = {pick(400)} WHERE id = {key}",
                f"UPDATE {{t}} SET id = {2 * key + 1} - id WHERE id IN ({key}, {key + 1})",
                f"UPDATE {{t}} SET desk = 'desk{pick(3)}' WHERE {rows}",
                f"DELETE FROM {{t}} WHERE {rows}",
                f"SAVEPOINT s; DELETE FROM {{t}} WHERE {rows}; ROLLBACK TO s",
                f"WITH gone AS (DELETE FROM {{t}} WHERE id = {key} RETURNING id) "
                f"{insert} gone.id, 'desk0', body || ' again', NULL FROM gone, embeddings e WHERE e.id = 7",
            ]
        )

    def write(self):
        level = self.random.choice(["READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"])
        writes = [self.one_write() for _ in range(self.random.choice([1, 1, 3]))]
        if self.random.random() < 0.04:
            part = self.random.choice(["", "_1", "_2"]) if self.kind == "partitioned" else ""
            writes.insert(0, f"TRUNCATE {{t}}{part}")

        self.on_both(f"BEGIN ISOLATION LEVEL {level}; {'; '.join(writes)}; COMMIT", self.random.choice(ROLES))

        # A sync sees only the sum of the writes, and a pin or a stale embedding may not follow a key.
        if self.is_doubted or (self.is_manual and len(writes) > 1) or re.search("SET (id|desk)|gone", str(writes)):
            self.blur()
        if self.is_manual and not self.is_doubted:
            self.run(f"CALL wete_sync('{self.relation}')", self.owner)

    def blur(self):
        """Let the twin's pins be lost, and its embeddings be stale or not."""
        self.value("UPDATE twin SET pin = -abs(pin), stale = NULL RETURNING 1")

    def pin(self):
        if self.is_doubted or self.kind in ("old", "classes"):
            return
        topic = self.value(f"SELECT min(topic) FROM {self.tags}")
        key = self.value(f"SELECT min(id) FROM t WHERE body <> '' AND id > {self.random.randrange(150)}")
        if topic and key:
            is_freed = self.random.random() < 0.3
            change = "pinned = false" if is_freed else f"topic = {topic}"
            if self.attempt(f"UPDATE {self.tags} SET {change} WHERE id = {key}", self.owner):
                self.run(f"UPDATE twin SET pin = {'NULL' if is_freed else topic} WHERE id = {key}")

    def ddl(self):
        other = "heir" if self.owner == "keeper" else "keeper"
        shared = [
            "ALTER TABLE {t} DROP CONSTRAINT {t}_pkey, ADD PRIMARY KEY (id, desk)",
            "ALTER TABLE {t} DROP CONSTRAINT {t}_pkey, ADD PRIMARY KEY (id)",
            "ALTER TABLE {t} SET LOGGED",
            "ALTER TABLE {t} ADD spare int DEFAULT 1; ALTER TABLE {t} DROP spare",
            "ALTER TABLE {t} RENAME body TO story; ALTER TABLE {t} RENAME story TO body",
            "VACUUM FULL {t}",
        ]
        if self.kind == "partitioned":
            shared = shared[3:] + [
                "DROP TABLE {t}_2",
                "CREATE TABLE {t}_2 PARTITION OF {t} FOR VALUES FROM (60) TO (120); GRANT ALL ON {t}_2 TO PUBLIC",
                "ALTER TABLE {t} DETACH PARTITION {t}_1; DELETE FROM {t}_1 WHERE id % 9 = 0;"
                "ALTER TABLE {t} ATTACH PARTITION {t}_1 FOR VALUES FROM (MINVALUE) TO (60)",
            ]
        if self.kind in ("view", "old"):
            shared = shared[2:]
        own = [
            f"DELETE FROM {self.models}",
            f"DROP TABLE {self.tags} CASCADE",
            f"DROP TABLE {self.models} CASCADE",
            f"ALTER TABLE {self.relation} OWNER TO {other}",
            f"DROP OWNED BY {other}",
            "DROP TRIGGER wete_tag ON t",
            "DROP TRIGGER wete_truncate ON t",
            "ALTER TABLE t DISABLE TRIGGER USER",
            "ALTER TABLE t ALTER id TYPE bigint",
        ]
        if self.kind == "old":
            own = [own[0], own[3], own[7]]
        self.is_doubted = True
        self.blur()
        choice = self.random.choice(shared + own + ["widen", "mute"])
        if choice == "widen":
            self.follow()
            self.run(f"CALL wete_detach('{self.relation}')", self.owner)
            if self.kind not in ("view", "partitioned"):
                self.on_both("ALTER TABLE {t} ALTER id TYPE bigint")
            self.attach()
            self.is_doubted = True
        elif choice == "mute" and self.kind != "old":
            self.run("ALTER TABLE t DISABLE TRIGGER USER")
            self.write()
            self.run("ALTER TABLE t ENABLE TRIGGER USER")
        elif choice in shared:
            self.on_both(choice)
        elif choice.startswith("DROP OWNED"):
            self.run(f"BEGIN; ALTER TABLE {self.relation} OWNER TO {other}")
            is_dropped = self.attempt(f"DROP OWNED BY {self.owner}")
            self.connection.execute("ROLLBACK")
            assert not is_dropped or self.is_manual or self.problem(), "DROP OWNED took the models"
        elif choice != "mute" and self.attempt(choice) and "OWNER TO" in choice:
            self.owner = other

    def problem(self):
        row = self.value(f"SELECT ARRAY[problem] FROM wete_attachments WHERE relation = '{self.relation}'::regclass")
        if not row and not self.value(f"SELECT to_regclass('{self.tags}')"):
            return "With no tags and no trigger it is not attached. Call wete_attach() again."
        assert row, "the attachment is not listed"
        return row[0]

    def follow(self):
        """Do as the problem says, until there is none or only text is lacking."""
        for _ in range(4):
            problem = self.problem()
            if problem is None:
                break
            self.log.append(f"-- {problem}")
            for command in re.findall(r"(?:ALTER TABLE|DROP TRIGGER) [^;]*;", problem):
                self.run(command)
            for part in ("t_1", "t_2", "t_3") if "same owner" in problem else ():
                self.run(f"ALTER TABLE IF EXISTS {part} OWNER TO {self.owner}")
            if "wete_attach() again" in problem:
                self.on_both("GRANT ALL ON {t} TO PUBLIC")
                for part in ("t_1", "t_2", "t_3", self.tags, self.models, f"{self.relation}_topics"):
                    self.run(f"ALTER TABLE IF EXISTS {part} OWNER TO {self.owner}")
                self.fill()
                self.attach()
            else:
                self.fill()
                self.run(f"CALL wete_refresh('{self.relation}', options => '{{\"keep_tags\": false}}')", self.owner)
        assert self.problem() is None, "following the problem did not end it"
        if self.is_manual:
            self.run(f"CALL wete_sync('{self.relation}')", self.owner)
        self.is_doubted = False

    def fill(self):
        self.on_both(
            "INSERT INTO {t} (id, desk, body, embedding) SELECT -id, 'desk' || id % 2, body, embedding"
            " FROM embeddings WHERE id <= 90 AND -id NOT IN (SELECT id FROM {t})"
        )

    def refresh(self):
        if not self.is_doubted:
            self.fill()
            self.run(f"CALL wete_refresh('{self.relation}', options => '{{\"keep_tags\": false}}')", self.owner)

    def wrong_tags(self):
        has = "SELECT count(*) FROM pg_attribute WHERE attrelid = '{}'::regclass AND attname = '{}'"
        tenant = "m.desk = r.desk" if self.kind == "tenants" else "true"
        key = "id, desk" if self.value(has.format(self.tags, "desk")) else "id"
        pinned = "pinned" if self.value(has.format(self.tags, "pinned")) else "false"
        embedded = "embedding" in KINDS[self.kind][2]
        is_by = "(t.topic IS NOT DISTINCT FROM {0}.topic AND coalesce(abs(t.fit - {0}.fit) < 0.021, true))"
        return self.value(f"""
            SELECT array_agg(format('%s: %s', id, t)) FROM twin r FULL JOIN {self.tags} t USING ({key})
            LEFT JOIN LATERAL (SELECT model FROM {self.models} m WHERE {tenant} ORDER BY version DESC LIMIT 1) m ON true
            CROSS JOIN wete_tag(model, body) by_text
            CROSS JOIN wete_tag(model, body, CASE WHEN {embedded} THEN embedding END) by_both
            LEFT JOIN wete_topics(model) known ON label = r.desk::text
            WHERE (r.id IS NOT NULL AND t.id IS NOT NULL AND CASE
                WHEN known.topic IS NOT NULL THEN t.topic = known.topic
                WHEN {pinned} THEN t.topic = abs(pin) OR (pin IS NULL AND stale IS NULL AND {self.is_manual})
                ELSE coalesce(pin, 0) <= 0 AND ((stale IS NOT false AND {is_by.format("by_text")})
                                                OR (stale IS NOT true AND {is_by.format("by_both")}))
                END) IS NOT TRUE""")

    def step(self):
        action = self.random.choices([self.write, self.pin, self.ddl, self.refresh], [14, 2, 4, 1])[0]
        action()
        problem = self.problem()
        assert self.is_doubted or problem is None, f"a write caused a problem: {problem}"
        if problem is not None and self.random.random() < 0.5:
            return
        if self.is_doubted:
            self.follow()
        wrong = self.wrong_tags()
        assert not wrong, f"tags are wrong: {wrong[:5]}"


def main():
    deadline = time.monotonic() + float(os.environ.get("WETE_SECONDS", "0"))
    seed, count = int(os.environ.get("WETE_SEED", "1")), 0
    options = "-c search_path=trial,public -c client_min_messages=error -c jit=off -c wete.threads=1"
    with psycopg.connect(autocommit=True, prepare_threshold=None, options=options) as connection:
        for role in ROLES:
            connection.execute(f"CREATE ROLE {role}")
        connection.execute(FIXTURE)
        while count == 0 or time.monotonic() < deadline:
            for kind in KINDS:
                trial, verdict = Trial(connection, kind, seed), "ok"
                try:
                    trial.create()
                    for _ in range(60):
                        trial.step()
                except (AssertionError, psycopg.Error) as error:
                    print(*trial.log[-8:], f"{kind}, seed {seed}: {error}", sep="\n", file=sys.stderr)
                    connection.execute("ROLLBACK")
                    verdict = "not ok"
                count += 1
                print(f"{verdict} {count} - {kind}, seed {seed}", flush=True)
            seed += 1
        connection.execute(f"RESET ROLE; DROP OWNED BY {', '.join(ROLES)} CASCADE; DROP ROLE {', '.join(ROLES)}")
    print(f"1..{count}")


main()
