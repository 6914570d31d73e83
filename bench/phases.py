"""The time of each phase of a training, beside the least that this machine could take.

A floor is the phase's arithmetic at the measured rate of sgemm, or the bytes that it must move at the measured
bandwidth of memory, whichever is longer.  The counts follow the default recipe of docs/method.md.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from timeit import repeat

import numpy as np
from threadpoolctl import threadpool_limits

from corpus import Corpus, read_corpus
from database import THREADS, Database
from report import Table

TOPICS = 100
WIDTH = 112  # the topics, and the dimensions, as they are padded
BATCH = 200
PRODUCTS = 6  # of the SVD, by the matrix of counts
CANDIDATES = 4 * 384  # for the neighbours of each document
LINKS = 7 * 15  # that smoothing follows for each document


def sgemm_rate() -> float:
    """Operations a second."""
    square = np.ones((2048, 2048), dtype=np.float32)
    with threadpool_limits(THREADS):
        return 2 * 2048**3 / min(repeat(lambda: square @ square, number=1, repeat=5))


def bandwidth() -> float:
    """Bytes read or written a second, in copying."""
    sources, targets = np.ones((2, THREADS, 1 << 28), dtype=np.uint8)
    with ThreadPoolExecutor(THREADS) as pool:
        seconds = min(repeat(lambda: list(pool.map(np.copyto, targets, sources)), number=1, repeat=5))
    return 2 * float(sources.size) / seconds


def phase_seconds(database: Database) -> dict[str, float]:
    """The server announces each phase at the level DEBUG1."""
    starts = {"reading rows": time.perf_counter()}

    def note(message: object) -> None:
        text = getattr(message, "message_primary", "")
        if text.startswith("wete starts "):
            starts[text.removeprefix("wete starts ")] = time.perf_counter()

    database.connection.add_notice_handler(note)
    database.connection.execute(f"SELECT wete_train(body, {TOPICS}) IS NULL FROM train")
    ends = [*starts.values(), time.perf_counter()][1:]
    database.connection.remove_notice_handler(note)
    return {phase: end - start for (phase, start), end in zip(starts.items(), ends, strict=True)}


def least_work(database: Database, corpus: Corpus) -> dict[str, tuple[float, float]]:
    """Operations and bytes, for each phase."""
    query = database.connection.execute
    spread, counts = np.array(query("SELECT documents, count FROM models, wete_vocabulary(model)").fetchall(), float).T
    info = query("SELECT wete_info(model) FROM models").fetchall()[0][0]
    rows, steps = info["distinct_documents"], info["options"]["steps"]
    words, entries, tokens = len(spread), spread.sum(), counts.sum()
    batch_words = (1 - (1 - spread / info["rows_used"]) ** BATCH).sum()
    length = entries / rows
    table = 2 * words * WIDTH * info["dimensions"]  # the product that gives all affinities
    comparisons = rows * (CANDIDATES / 2 + LINKS + 4 * TOPICS) + 5 * 4096 * 2 * TOPICS
    updates = steps / 4
    return {
        "reading rows": (0, sum(len(body.encode()) for body in corpus.train) + 4 * tokens),
        "building the vocabulary": (0, 2 * 4 * tokens + 8 * entries),
        "deriving word vectors": (
            PRODUCTS * 2 * entries * WIDTH + 6 * words * WIDTH**2,
            PRODUCTS * (8 * entries + 4 * WIDTH * (words + rows)),
        ),
        "placing the first topics": (2 * WIDTH * (entries + comparisons), 0),
        "training": (
            steps * BATCH * length * 18 * WIDTH + 2 * updates * table,
            4 * WIDTH * (3 * steps * batch_words + 6 * updates * words),
        ),
        "describing the topics": (table + rows * length * 10 * WIDTH, info["bytes"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run phases", description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="CSV")
    corpus = read_corpus(parser.parse_args().corpus, [])
    database = Database(corpus)
    database.run(TOPICS, {})
    database.connection.execute("SET client_min_messages = debug1")
    runs = [phase_seconds(database) for _ in range(5)]
    rate, speed = sgemm_rate(), bandwidth()
    print(f"sgemm: {rate / 1e9:.0f} GFLOP/s.  Memory: {speed / 1e9:.1f} GB/s.\n")
    table = Table()
    for phase, (operations, moved) in least_work(database, corpus).items():
        floor, limit = max((operations / rate, "arithmetic"), (moved / speed, "memory"))
        figures = {"ms": 1000 * median(run[phase] for run in runs), "floor ms": 1000 * floor}
        table.add({"phase": phase, "floor set by": limit}, figures)


if __name__ == "__main__":
    main()
