"""What one model of a corpus costs: memory, size, tokenising, first use, cancelling and each function."""

import argparse
import contextlib
import re
import time
from pathlib import Path
from statistics import median

import psycopg

from corpus import read_corpus
from database import Database
from scale import connect, kilobytes

TRAIN = "SELECT wete_train(body, 100) IS NULL FROM bench.train"
OF_THE_MODEL = [
    "count(*) FROM wete_topics(model)",
    "count(*) FROM wete_hierarchy(model)",
    "count(*) FROM wete_map(model)",
    "count(*) FROM wete_align(model, model)",
    "count(*) FROM wete_vocabulary(model)",
    "wete_merge_topics(model, '{1, 2}') IS NULL",
    "length(wete_report(model, ARRAY(SELECT body FROM bench.test LIMIT 1000)))",
]


def seconds(connection: psycopg.Connection, query: str) -> float:
    start = time.perf_counter()
    with contextlib.suppress(psycopg.errors.QueryCanceled):
        connection.execute(query)
    return time.perf_counter() - start


def first_use(query: str) -> float:
    """The median over new connections."""
    times = []
    for _ in range(5):
        with connect() as connection:
            times.append(seconds(connection, query))
    return median(times)


def training() -> None:
    with connect() as connection:
        pid = connection.info.backend_pid
        before = kilobytes(pid, "VmRSS")
        whole = seconds(connection, TRAIN)
        print(f"Peak memory added: {(kilobytes(pid, 'VmHWM') - kilobytes(pid, 'RssShmem') - before) / 1024:.0f} MB")
        connection.execute("SET wete.memory_limit = '48MB'")
        try:
            connection.execute(TRAIN)
        except psycopg.errors.ConfigurationLimitExceeded as error:
            print("Its estimate:", *re.findall(r"needs (.*? MB)", error.diag.message_detail or ""))
        connection.execute("RESET wete.memory_limit")
        late = []
        for twentieth in range(1, 20):
            timeout = whole * twentieth / 20
            connection.execute(f"SET statement_timeout = {round(1000 * timeout)}")
            late.append(seconds(connection, TRAIN) - timeout)
        print(f"Longest wait for a cancel, of {len(late)} across the phases: {1000 * max(late):.0f} ms")


def tokenising(connection: psycopg.Connection) -> None:
    """Under a model that knows no word, scoring is only tokenising and looking up."""
    connection.execute("CREATE TABLE bench.plain (body text); ALTER TABLE bench.plain ALTER body SET STORAGE external")
    connection.execute("INSERT INTO bench.plain SELECT body || '' FROM bench.train")
    connection.execute("CREATE TABLE bench.empty AS SELECT wete_train('zzyzx', 1) AS model")
    size = connection.execute("SELECT sum(octet_length(body)) FROM bench.plain").fetchall()[0][0]
    query = "SELECT count(wete_theta((SELECT model FROM bench.empty), body)) FROM bench.plain"
    print(f"Tokenising on one core: {size / 1e6 / median(seconds(connection, query) for _ in range(5)):.0f} MB/s")


def connections() -> None:
    """What a connection holds of its own, after one document and after all of them."""
    for rows in ("1", "ALL"):
        with connect() as connection:
            before = kilobytes(connection.info.backend_pid, "RssAnon")
            source = f"(SELECT body FROM bench.test LIMIT {rows}) part"
            connection.execute(f"SELECT count(wete_theta(model, body)) FROM bench.models, {source}")
            added = (kilobytes(connection.info.backend_pid, "RssAnon") - before) / 1024
        print(f"Memory of a connection that has scored LIMIT {rows}: {added:.1f} MB")


def choosing(connection: psycopg.Connection) -> None:
    chosen = connection.execute("SELECT wete_info(wete_train(body)) -> 'topics' FROM bench.train").fetchall()[0][0]
    free, given = (
        median(seconds(connection, f"SELECT wete_train(body, {count}) IS NULL FROM bench.train") for _ in range(3))
        for count in ("NULL::int", chosen)
    )
    print(f"Choosing a count, {chosen}, and training: {free / given:.2f} times as long as with that count")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run costs", description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="CSV")
    Database(read_corpus(parser.parse_args().corpus, [])).run(100, {})
    training()
    connections()
    with connect() as connection:
        tokenising(connection)
        choosing(connection)
        size = connection.execute("SELECT length(wete_send(model)) FROM bench.models").fetchall()[0][0]
    print(f"Stored size: {size / 1e6:.1f} MB")
    for call in ["wete_theta(model, (SELECT body FROM bench.test LIMIT 1))", *OF_THE_MODEL]:
        print(f"{1000 * first_use(f'SELECT (SELECT {call}) FROM bench.models'):5.0f} ms, first use of {call}")


if __name__ == "__main__":
    main()
