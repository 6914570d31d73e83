"""Time and memory on generated tables, as they grow in each direction."""

import argparse
import io
import re
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psycopg

from database import THREADS
from report import Table

LETTERS = str.maketrans("0123456789", "bcdfghjklm")
RARE_SHARE = 0.005
table = Table()


def connect(workers: int = 0) -> psycopg.Connection:
    settings = f"-c wete.threads={THREADS} -c max_parallel_workers_per_gather={workers} -c jit=off"
    return psycopg.connect(autocommit=True, options=settings)


def generate(name: str, rows: int, length: int = 100, words: int = 20000, themes: int = 100) -> None:
    """Half of a document's words are its theme's, and half anyone's.  Theme 0 is rare."""
    random = np.random.default_rng(0)
    spellings = np.array([f"z{number:06d}".translate(LETTERS) + " " for number in range(words)], dtype="S8")
    shares = np.append(RARE_SHARE, np.full(themes - 1, (1 - RARE_SHARE) / (themes - 1)))
    with connect() as connection:
        connection.execute(f"DROP TABLE IF EXISTS {name}; CREATE UNLOGGED TABLE {name} (theme int, body text)")
        with connection.cursor().copy(f"COPY {name} FROM STDIN") as copy:
            for start in range(0, rows, 10000):
                theme = random.choice(themes, min(10000, rows - start), p=shares)
                draws = random.random((len(theme), length), dtype=np.float32)
                own = ((words // themes) ** draws).astype(int) * themes % words + theme[:, None]
                shared = (words**draws).astype(int) * 7919 % words
                bodies = spellings[np.where(np.arange(length) % 2, own, shared)].view(f"S{8 * length}")
                lines = io.BytesIO()
                lines.writelines(b"%d\t%s\n" % row for row in zip(theme, bodies[:, 0], strict=True))
                copy.write(lines.getvalue())
        connection.execute(f"VACUUM ANALYZE {name}")


def kilobytes(pid: int, field: str) -> int:
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) if found else 0


def measure(work: str, query: str, workers: int = 0) -> None:
    """In a new backend.  Its peak leaves out the shared buffers that it has touched."""
    with connect(workers) as connection:
        pid = connection.info.backend_pid
        before = kilobytes(pid, "VmRSS") - kilobytes(pid, "RssShmem")
        start = time.perf_counter()
        connection.execute(query)
        seconds = time.perf_counter() - start
        added = (kilobytes(pid, "VmHWM") - kilobytes(pid, "RssShmem") - before) / 1024
    table.add({"work": work}, {"seconds": seconds, "peak MB": added})


def train(source: str, topics: int = 100, options: str = "{}") -> str:
    return f"SELECT wete_train(body, {topics}, '{options}') IS NULL FROM {source}"


def million() -> None:
    generate("big", 1000000)
    measure("1,000,000 rows", "CREATE TABLE models AS SELECT wete_train(body, 100) AS model FROM big")
    for rows in (100000, 1000000):
        source = f"(SELECT body FROM big LIMIT {rows}) part"
        measure(f"sum(length(body)), {rows:,} rows", f"SELECT sum(length(body)) FROM {source}")
        measure(f"a sample of 20,000 from {rows:,} rows", train(source, options='{"max_documents": 20000}'))
    for rows in (80000, 800000):
        source = f"(SELECT body FROM big LIMIT {rows}) part"
        measure(f"one epoch of all {rows:,} rows", train(source, options='{"max_documents": null, "epochs": 1}'))
    for workers in (0, 1):
        scoring = "SELECT count(wete_theta((SELECT model FROM models), body)) FROM big"
        measure(f"wete_theta, {workers + 1} of 2 cores", scoring, workers)
    doc = (
        "wete_doc(body, id => ctid::text, at => to_timestamp(1.7e9 + hashtext(body) % 3e7), class => (theme % 7)::text)"
    )
    measure(
        "wete_report_agg", f"CREATE TABLE pages AS SELECT wete_report_agg((TABLE models), {doc}) AS page FROM big", 1
    )
    with connect() as connection:
        size = connection.execute("SELECT octet_length(page) FROM pages").fetchall()[0][0]
        cells = """SELECT theme, wete_topic((SELECT model FROM models), body) AS topic
                   FROM (TABLE big LIMIT 100000) part"""
        rare = connection.execute(f"""
            WITH cells AS MATERIALIZED ({cells}),
                 own AS (SELECT mode() WITHIN GROUP (ORDER BY topic) AS chosen FROM cells WHERE theme = 0)
            SELECT avg((topic = chosen)::int) FILTER (WHERE theme = 0),
                   avg((theme = 0)::int) FILTER (WHERE topic = chosen)
            FROM cells, own""").fetchall()[0]
        connection.execute("DROP TABLE big, models, pages")
    print(f"The report has {size / 1e6:.1f} MB.")
    print(f"The rare theme's topic has {rare[0]:.1%} of its rows, which make {rare[1]:.1%} of the topic.")


def tenfold() -> None:
    generate("base", 20000, length=50, words=5000)
    generate("wordy", 20000, length=50, words=50000)
    generate("lengthy", 20000, length=500, words=5000)
    options = '{"max_words": 50000}'
    measure("20,000 rows of 50 words in 5,000; 50 topics", train("base", 50, options))
    measure("ten times the topics", train("base", 500, options))
    measure("ten times the vocabulary", train("wordy", 50, options))
    measure("ten times the length", train("lengthy", 50, options))


def groups() -> None:
    generate("small", 30000, length=20, words=1000)
    for count in (1, 1000):
        source = f"(SELECT row_number() OVER () % {count} AS g, body FROM small LIMIT {30 * count}) part"
        measure(f"{count:,} groups of 30 rows", train(source, 3, '{"steps": 20}') + " GROUP BY g")


def maps() -> None:
    generate("varied", 40000, length=20, words=12000)
    for topics in (2000, 10000):
        measure(f"{topics:,} topics", f"CREATE TABLE many AS SELECT wete_train(body, {topics}) AS model FROM varied")
        measure(f"wete_map of {topics:,} topics", "SELECT count(*) FROM many, wete_map(model)")
        connect().execute("DROP TABLE many")


def embedded() -> None:
    """Each embedding is its theme's direction under noise, in 1,536 dimensions."""
    generate("plain", 250000)
    random = np.random.default_rng(0)
    directions = random.normal(size=(100, 1536))
    header = np.array([1, 0, 700, 1536, 1], dtype=">i4").tobytes()  # of a binary real[]
    elements = np.full(1536, 4, dtype=[("length", ">i4"), ("value", ">f4")])
    with connect() as connection:
        rows = connection.execute("TABLE plain").fetchall()
        connection.execute("CREATE UNLOGGED TABLE embedded (body text, embedding real[])")
        connection.execute("ALTER TABLE embedded ALTER embedding SET STORAGE external")
        with connection.cursor().copy("COPY embedded FROM STDIN (FORMAT binary)") as copy:
            copy.set_types(["text", "bytea"])
            for theme, body in rows:
                elements["value"] = directions[theme] + 4 * random.random(1536) - 2
                copy.write_row((body, header + elements.tobytes()))
    for count in (25000, 250000):
        source = f"(TABLE embedded LIMIT {count}) part"
        query = f"SELECT wete_train(wete_doc(body, embedding), 100) IS NULL FROM {source}"
        measure(f"{count:,} rows with embeddings", query)
    connect().execute("DROP TABLE plain, embedded")


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in (million, tenfold, groups, maps, embedded)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="bench/run scale", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    chosen = parser.parse_args().parts
    connect().execute("CREATE EXTENSION IF NOT EXISTS wete")
    for part in chosen:
        PARTS[part]()
