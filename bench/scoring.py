"""wete_topic() through SQL beside fastText's predict() from Python, on one core and the same texts."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import fasttext

from corpus import Corpus, read_corpus
from database import Database
from report import Table


def train_fasttext(lines: list[str], labels: list[str], **options: float) -> Any:
    """A classifier with one thread.  No label may have a space in it.

    The program trains it, as the Python package can stop with "Encountered NaN" on one thread.
    """
    with tempfile.TemporaryDirectory() as folder:
        train, model = Path(folder, "train"), Path(folder, "model")
        train.write_text("".join(f"__label__{x} {line}\n" for line, x in zip(lines, labels, strict=True)), "utf-8")
        settings = {"input": train, "output": model, "thread": 1, **options}
        command = ["fasttext", "supervised", *(x for name, value in settings.items() for x in (f"-{name}", str(value)))]
        subprocess.run(command, check=True, capture_output=True)
        return fasttext.load_model(f"{model}.bin")


def one_line(body: str) -> str:
    return " ".join(body.split())


def compare(corpus: Corpus, topics: int, rounds: int) -> dict[str, float]:
    """The two take turns, and each is given its best round.  The first warms the connection."""
    database = Database(corpus)
    database.connection.execute("SET max_parallel_workers_per_gather = 0")
    database.connection.execute("CREATE TABLE models AS SELECT wete_train(body, %s::int) FROM train", [topics])
    classifier = train_fasttext(list(map(one_line, corpus.train)), ["_".join(x.split()) for x in corpus.train_labels])
    lines = list(map(one_line, corpus.test))
    ours, theirs = [], []
    for _ in range(rounds + 1):
        ours.append(database.timed("SELECT count(wete_topic((TABLE models), body)) FROM test"))
        start = time.perf_counter()
        classifier.predict(lines)
        theirs.append(time.perf_counter() - start)
    return {
        "wete, µs a row": 1e6 * min(ours) / len(lines),
        "fastText, µs a row": 1e6 * min(theirs) / len(lines),
        "times as fast": min(theirs) / min(ours),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run scoring", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV")
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    table = Table()
    for path in arguments.corpora:
        corpus = read_corpus(path, [])
        table.add({"corpus": corpus.name}, compare(corpus, arguments.topics, arguments.rounds))


if __name__ == "__main__":
    main()
