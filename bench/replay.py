"""Replay a dated table period by period, and measure how still its history stands.

A CSV file needs a column "body". With a column "at" of ISO dates, each period adds its rows. Without one, the
table starts as a random half of the rows, and each of six periods adds a twelfth. Rows whose "split" is "test",
or else every fifth row, are held out. A column "label" gives the purity.
"""

import argparse
import csv
import gzip
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from math import nan
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from psycopg.types.json import Jsonb

from corpus import Corpus, read_embeddings
from database import EMBEDDED, Database
from report import Table
from scores import purity_and_nmi

Numbers = NDArray[np.int64]

DAYS = {"day": 1, "week": 7}
MONTHS = {"month": 1, "quarter": 3, "year": 12}


@dataclass
class History:
    corpus: Corpus
    periods: Numbers  # of the training rows, from 0
    held_out: Numbers  # the same of the others


def number_periods(days: list[str], period: str) -> Numbers:
    try:
        dates = [date.fromisoformat(day.strip()[:10]) for day in days]
    except ValueError as error:
        sys.exit(f'"at" must hold dates such as 2024-03-31: {error}')
    numbers: Numbers = np.array(
        [
            (day.toordinal() - 1) // DAYS[period]
            if period in DAYS
            else (12 * day.year + day.month - 1) // MONTHS[period]
            for day in dates
        ]
    )
    return numbers - int(numbers.min())


def read_history(path: Path, period: str, embedded: Path | None, seed: int) -> History:
    csv.field_size_limit(sys.maxsize)
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, restval=""))
    except (OSError, EOFError, UnicodeDecodeError, csv.Error) as error:
        sys.exit(f"{path} could not be read as UTF-8 CSV: {error}")
    if not rows or "body" not in rows[0]:
        sys.exit(f'{path} needs rows, and a first line of comma-separated names that include "body"')
    splits = [row.get("split", "train" if number % 5 else "test").strip() for number, row in enumerate(rows)]
    test = np.array(splits) == "test"
    if "at" in rows[0]:
        periods = number_periods([row["at"] for row in rows], period)
    else:
        periods = np.where(test, 0, np.maximum(np.random.default_rng(seed).integers(-5, 7, len(rows)), 0))
    name = path.name.split(".")[0]
    bodies, labels = (np.array([row.get(key, "") for row in rows], dtype=object) for key in ("body", "label"))
    splits = ["test" if each else "train" for each in test]
    embeddings = read_embeddings(embedded / f"{name}.npy", splits) if embedded else None
    corpus = Corpus(name, list(bodies[~test]), list(bodies[test]), list(labels[test]), list(labels[~test]), embeddings)
    return History(corpus, periods[~test], periods[test])


class Replay:
    def __init__(self, history: History, arguments: argparse.Namespace) -> None:
        self.history, self.arguments = history, arguments
        self.doc = EMBEDDED if arguments.embeddings else "body"
        self.connection = Database(history.corpus).connection
        self.connection.execute("CREATE TABLE versions (version int PRIMARY KEY, model wete)")
        self.notices: list[str] = []
        self.connection.add_notice_handler(lambda notice: self.notices.append(notice.message_primary or ""))

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.connection.info.backend_pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def rows_at(self, period: int) -> list[int]:
        age = period - self.history.periods
        return list(map(int, np.flatnonzero((age >= 0) & (age < (self.arguments.window or sys.maxsize)))))

    def train(self, version: int, period: int, old: int | None) -> float:
        """Returns the server's CPU seconds."""
        call = f"wete_retrain((SELECT model FROM versions WHERE version = {old}), {self.doc}, %s)"
        options = self.arguments.options
        if old is None:
            call, options = f"wete_train({self.doc}, {self.arguments.topics}, %s)", {}
        start = self.cpu_seconds()
        self.connection.execute(
            f"INSERT INTO versions SELECT {version}, {call} FROM train WHERE id IN (SELECT unnest(%s::int[]))",
            [Jsonb(options), self.rows_at(period)],
        )
        return self.cpu_seconds() - start

    def tags(self, version: int) -> tuple[Numbers, NDArray[np.float64]]:
        query = f"""SELECT coalesce(wete_topic(model, {self.doc}), 0), coalesce(wete_fit(model, {self.doc}), 0)
                    FROM test, versions WHERE version = %s ORDER BY id"""
        topics, fits = zip(*self.connection.execute(query, [version]), strict=True)
        return np.array(topics), np.array(fits)

    def names(self, version: int) -> dict[int, str]:
        query = "SELECT topic, wete_topic_name(model, topic) FROM versions, wete_topics(model, 1) WHERE version = %s"
        return dict(self.connection.execute(query, [version]).fetchall())

    def changes(self, old: int, new: int) -> dict[int, str]:
        query = """SELECT topic, change FROM versions a, versions b, wete_changes(a.model, b.model)
                   WHERE a.version = %s AND b.version = %s"""
        return dict(self.connection.execute(query, [old, new]).fetchall())

    def purity(self, topics: Numbers) -> float:
        labels = self.history.corpus.labels
        return purity_and_nmi(labels, list(topics))[0] if any(labels) else nan

    def refreshes(self, periods: list[int]) -> Iterator[tuple[dict[str, object], dict[str, float]]]:
        """The first period is trained on. The next refresh has the same rows."""
        self.train(0, periods[0], None)
        first = before = self.tags(0)
        first_ids = list(old_names := self.names(0))
        for version, period in enumerate(periods, 1):
            self.notices.clear()
            seconds = self.train(version, period, version - 1)
            now, names, changes = self.tags(version), self.names(version), self.changes(version - 1, version)
            seen, seen_first = (self.history.held_out <= each for each in (periods[max(version - 2, 0)], periods[0]))
            size = self.connection.execute(
                """SELECT length(wete_send(model)), (SELECT count(*) FROM wete_vocabulary(model))
                   FROM versions WHERE version = %s""",
                [version],
            ).fetchall()[0]
            events = [notice for notice in self.notices if "anew" in notice] + [
                f"{change} {topic}: {names.get(topic) or old_names[topic]}"
                for topic, change in changes.items()
                if change != "kept"
            ]
            yield (
                {"period": period, "rows": len(self.rows_at(period)), "topics": len(names), "words": size[1]}
                | {"events": "; ".join(events)},
                {
                    "moved": moved(before[0][seen], now[0][seen], list(old_names.keys() & names.keys())),
                    "since the start": moved(first[0][seen_first], now[0][seen_first], list(names.keys() & first_ids)),
                    "fit moved": 100 * float(np.mean(abs(now[1] - before[1])[seen] > 0.02)),
                    "renamed": sum(names[k] != old_names[k] for k, change in changes.items() if change == "kept"),
                    "purity": self.purity(now[0]),
                    "kB": size[0] / 1000,
                    "seconds": seconds,
                },
            )
            before, old_names = now, names


def moved(before: Numbers, now: Numbers, ids: list[int]) -> float:
    """The percentage of rows that went from one of these topics to another."""
    return 100 * float(np.mean((before != now) & np.isin(before, ids) & np.isin(now, ids)))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="bench/run replay", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", nargs="+", type=Path, metavar="CSV")
    parser.add_argument("--topics", type=int, default=30)
    parser.add_argument("--period", choices=[*DAYS, *MONTHS], default="month")
    parser.add_argument("--refreshes", type=int, default=60, help="replay at most so many of the last periods")
    parser.add_argument("--window", type=int, help="keep the rows of only so many periods")
    parser.add_argument("--seed", type=int, default=0, help="of the periods, in a table with no dates")
    parser.add_argument("--relearn", dest="options", action="store_const", const={"relearn": True}, default={})
    parser.add_argument("--embeddings", type=Path, metavar="FOLDER", help="has NAME.npy for each table")
    arguments = parser.parse_args()
    for path in arguments.tables:
        history = read_history(path, arguments.period, arguments.embeddings, arguments.seed)
        periods = list(range(int(history.periods.max()) + 1))[-arguments.refreshes - 1 :]
        replay, table = Replay(history, arguments), Table()
        print(f"\n{history.corpus.name}\n")
        for labels, figures in replay.refreshes(periods):
            table.add(labels, figures)
        seconds, purity = replay.train(-1, periods[-1], None), replay.purity(replay.tags(-1)[0])
        print(f"\nA fresh training on the last rows takes {seconds:.2f} seconds, and has a purity of {purity:.1f}.")


if __name__ == "__main__":
    main()
