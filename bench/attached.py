"""What attached relations cost: writes, a sync, a refresh's WAL, and many tenants.

Each row is two of a corpus's texts that have one label, so that there can be any number of rows.
"""

import argparse
import os
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psycopg

from corpus import read_corpus
from database import Database
from report import Table
from scale import kilobytes

ROUNDS = 5

table = Table()


def connect() -> psycopg.Connection:
    settings = "-c search_path=bench,public -c client_min_messages=warning -c max_parallel_workers_per_gather=0"
    return psycopg.connect(autocommit=True, options=f"{settings} -c jit=off")


def run(*statements: str) -> None:
    with connect() as connection:
        for statement in statements:
            connection.execute(statement)


def cost_of(statement: str) -> dict[str, float]:
    """In a new backend.  Its peak leaves out the shared buffers that it has touched."""
    with connect() as connection:
        pid = connection.info.backend_pid
        before = kilobytes(pid, "VmRSS") - kilobytes(pid, "RssShmem")
        connection.execute("SELECT set_config('bench.lsn', pg_current_wal_insert_lsn()::text, false)")
        start = time.perf_counter()
        connection.execute(statement)
        seconds = time.perf_counter() - start
        ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[11:13]))
        peak = (kilobytes(pid, "VmHWM") - kilobytes(pid, "RssShmem") - before) / 1024
        written = "SELECT (pg_current_wal_insert_lsn() - current_setting('bench.lsn')::pg_lsn) / 2 ^ 20"
        wal = connection.execute(written).fetchall()[0][0]
    return {"seconds": seconds, "CPU seconds": ticks / 100, "peak MB": peak, "WAL MB": float(wal)}


def measure(work: str, statement: str) -> None:
    table.add({"work": work}, cost_of(statement))


def rows(first: int, last: int) -> str:
    return f"""SELECT i, a.body || ' ' || b.body, timestamptz '2020-01-01' FROM generate_series({first}, {last}) i
               JOIN texts a ON a.number = i % (SELECT count(*) FROM texts)
               JOIN texts b ON (b.label, b.place) = (a.label, abs(hashint4(i)) % a.places)"""


def create(name: str, count: int) -> None:
    run(f"CREATE TABLE {name} (id int PRIMARY KEY, body text, at timestamptz)", f"INSERT INTO {name} {rows(1, count)}")


def writes() -> None:
    """Each figure is the median of some rounds, in which the two tables take turns."""
    create("bare", 10000)
    create("tagged", 10000)
    run("CALL wete_attach('tagged', 'body', 50)")
    file = Path(os.environ["WETE_CLUSTER"]) / "rows"
    for order, by in (("in the key's order", "i"), ("shuffled", "hashint4(i)")):
        run(f"COPY ({rows(10001, 110000)} ORDER BY {by}) TO '{file}'")
        costs = defaultdict(list)
        for name in ("bare", "tagged") * ROUNDS:
            costs["COPY", name].append(cost_of(f"COPY {name} FROM '{file}'"))
            costs["DELETE", name].append(cost_of(f"DELETE FROM {name} WHERE id > 10000"))
            run("VACUUM ANALYZE bare, tagged, tagged_tags")
        for (command, name), rounds in sorted(costs.items()):
            medians = {column: median(each[column] for each in rounds) for column in rounds[0]}
            table.add({"work": f"{command} of 100,000 rows {order}, {name}"}, medians)


def sync() -> None:
    create("source", 1000000)
    change = "UPDATE source SET body = body || ' today', at = now() WHERE id % 100 = 0"
    run("CREATE INDEX ON source (at)", "CLUSTER source USING source_pkey", "CREATE VIEW viewed AS TABLE source")
    measure("attaching a view of a million rows", "CALL wete_attach('viewed', 'body', 50, key => '{id}', at => 'at')")
    run(change, "VACUUM ANALYZE source, viewed_tags")
    measure("a scan with md5()", "SELECT count(md5(body)) FROM viewed")
    measure("a scan with hashtext()", "SELECT count(hashtext(body)) FROM viewed")
    measure("a sync, with 1% changed", "CALL wete_sync('viewed')")
    run(change, "VACUUM ANALYZE source, viewed_tags")
    measure("the same with since", "CALL wete_sync('viewed', '2021-01-01')")


def refresh() -> None:
    create("growing", 500000)
    run("CALL wete_attach('growing', 'body', 50)", f"INSERT INTO growing {rows(500001, 505000)}", "VACUUM ANALYZE")
    measure("a refresh of 500,000 rows, with 1% new", "CALL wete_refresh('growing')")
    measure("another, with nothing new", "CALL wete_refresh('growing')")


def tenants() -> None:
    for count in (100, 1000):
        name = f"tenants{count}"
        create(name, 300 * count)
        run(f"ALTER TABLE {name} ADD tenant int GENERATED ALWAYS AS (id % {count}) STORED", f"VACUUM ANALYZE {name}")
        by_hand = f"CREATE TABLE {name}_trained AS SELECT wete_train(body) FROM {name} GROUP BY tenant"
        measure(f"wete_train of {count:,} groups of 300", by_hand)
        measure(f"attaching {count:,} tenants", f"CALL wete_attach('{name}', 'body', per => 'tenant')")
    run("UPDATE tenants1000 SET body = body || ' today' WHERE id % 10000 = 7", "VACUUM ANALYZE")
    measure("a refresh, when one has changed", "CALL wete_refresh('tenants1000')")


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in (writes, sync, refresh, tenants)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="bench/run attached", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    arguments = parser.parse_args()
    Database(read_corpus(arguments.corpus, []))
    run(
        "ALTER SYSTEM SET full_page_writes = off",
        "SELECT pg_reload_conf()",
        """CREATE TABLE texts AS
           SELECT body, label, row_number() OVER () - 1 AS number, row_number() OVER (PARTITION BY label) - 1 AS place,
                  count(*) OVER (PARTITION BY label) AS places FROM train""",
        "ANALYZE texts",
    )
    for part in arguments.parts:
        PARTS[part]()
