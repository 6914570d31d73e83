"""Withhold a label from each corpus, and measure retraining, new themes and fit."""

import argparse
import time
from collections import Counter
from pathlib import Path
from statistics import mean

import numpy as np
import psycopg
from psycopg.types.json import Jsonb
from sklearn.metrics import roc_auc_score

from corpus import Corpus, read_corpus
from database import EMBEDDED, Database
from report import Table
from scores import purity_and_nmi

THEME_SHARE = 0.05
FEWEST_ROWS = 100
FEWEST_HELD_OUT = 15


class Trials:
    def __init__(self, connection: psycopg.Connection, corpus: Corpus, topics: int, doc: str) -> None:
        self.connection, self.corpus, self.topics, self.doc = connection, corpus, topics, doc
        self.labels = np.array(corpus.train_labels)
        self.held_out = np.array(corpus.labels)
        self.random = np.random.default_rng(0)
        self.seconds: dict[str, list[float]] = {"train": [], "retrain": [], "theta": [], "fit": []}
        self.themes = [label for label, rows in Counter(corpus.train_labels).items() if rows >= FEWEST_ROWS]
        connection.execute("DROP TABLE IF EXISTS kept; CREATE TABLE kept (name text PRIMARY KEY, model wete)")

    def train(self, name: str, rows: list[int], old: str | None = None) -> None:
        call = f"wete_retrain((SELECT model FROM kept WHERE name = '{old}'), {self.doc}" if old else ""
        call = call or f"wete_train({self.doc}, {self.topics}"
        start = time.perf_counter()
        self.connection.execute(
            f"""INSERT INTO kept SELECT %s, {call}, %s) FROM train JOIN unnest(%s::int[]) id USING (id)
                ON CONFLICT (name) DO UPDATE SET model = excluded.model""",
            [name, Jsonb({}), rows],
        )
        self.seconds["retrain" if old else "train"].append(time.perf_counter() - start)

    def answers(self, function: str, name: str) -> np.ndarray:
        query = f"SELECT coalesce({function}((SELECT model FROM kept WHERE name = %s), {self.doc}), 0) FROM test"
        start = time.perf_counter()
        rows = self.connection.execute(query + " ORDER BY id", [name]).fetchall()
        self.seconds["fit" if function == "wete_fit" else "theta"].append(time.perf_counter() - start)
        return np.array([row[0] for row in rows])

    def rows_of(self, chosen: np.ndarray) -> list[int]:
        return [int(row) for row in self.random.permutation(np.flatnonzero(chosen))]

    def one_theme(self, theme: str) -> dict[str, float]:
        """The table grows by a sixth, first with rows of the old kinds alone, and then with the theme too."""
        own, others = self.rows_of(self.labels == theme), self.rows_of(self.labels != theme)
        others = others[: round(len(own) * (1 - THEME_SHARE) / THEME_SHARE)]
        own = own[: round(len(others) * THEME_SHARE / (1 - THEME_SHARE))]
        self.train("old", others[: len(others) * 6 // 7])
        self.train("same", others, "old")
        self.train("grown", others + own, "old")
        old, same, grown = (self.answers("wete_topic", name) for name in ("old", "same", "grown"))
        fit, foreign = self.answers("wete_fit", "old"), self.held_out == theme
        caught = Counter(grown[foreign & (grown > self.topics)]).most_common(1)
        by_length = np.argsort([len(body) for body in np.array(self.corpus.test, dtype=object)[~foreign]])
        flagged = [100 * np.mean(third < 0.05) for third in np.array_split(fit[~foreign][by_length], 3)]
        return {
            "same kinds: ids kept": 100 * np.mean((old == same)[~foreign]),
            "topics added": len(set(same[same > self.topics])),
            "new theme: found": 100.0 * bool(caught),
            "its rows taken": 100 * caught[0][1] / foreign.sum() if caught else np.nan,
            "other ids kept": 100 * np.mean((old == grown)[~foreign]),
            "most of a topic taken": max(
                100 * np.mean(grown[~foreign & (old == topic)] > self.topics)
                for topic, rows in Counter(old[~foreign]).items()
                if rows >= FEWEST_HELD_OUT
            ),
            "AUC": roc_auc_score(foreign, -fit),
            **dict(zip(("flagged: short", "middling", "long"), flagged, strict=True)),
        }

    def tenfold(self, theme: str) -> dict[str, float]:
        """The theme's main topic is labelled, and then the theme grows from a thirtieth of the table to a quarter."""
        own, others = self.rows_of(self.labels == theme)[:1500], self.rows_of(self.labels != theme)
        self.train("old", others[: 3 * len(own)] + own[: len(own) // 10])
        old = self.answers("wete_topic", "old")[self.held_out == theme]
        topic = int(Counter(old[old > 0]).most_common(1)[0][0])
        self.connection.execute("UPDATE kept SET model = wete_label(model, %s::int, 'x') WHERE name = 'old'", [topic])
        self.train("tenfold", others[: 3 * len(own)] + own, "old")
        now = self.answers("wete_topic", "tenfold")[self.held_out == theme]
        return {"tenfold: label kept": 100 * np.mean(now[old == topic] == topic)}

    def against(self, other: Corpus) -> float:
        """How well fit tells this corpus's held-out text from another's."""
        query = "SELECT wete_fit((SELECT model FROM kept WHERE name = 'grown'), body) FROM unnest(%s::text[]) body"
        own, foreign = (
            [row[0] for row in self.connection.execute(query, [each.test])] for each in (self.corpus, other)
        )
        return float(roc_auc_score([1] * len(own) + [0] * len(foreign), own + foreign))

    def a_year(self) -> dict[str, float]:
        """Each month one theme is absent, and a seventh of the rows are replaced."""
        months = self.random.integers(18, size=len(self.labels))
        sizes = []
        for month in range(13):
            absent = self.themes[month // 3 % len(self.themes)]
            rows = self.rows_of((months >= month - 1) & (months < month + 6) & (self.labels != absent))
            self.train("current", rows, "current" if month else None)
            sizes.append(
                self.connection.execute("SELECT pg_column_size(model) FROM kept WHERE name = 'current'").fetchall()[0][
                    0
                ]
            )
        self.train("fresh", rows)
        present = self.held_out != absent
        purities = {
            f"a year on: {name}": purity_and_nmi(
                list(self.held_out[present]), list(self.answers("wete_topic", name)[present])
            )[0]
            for name in ("current", "fresh")
        }
        return purities | {"size, %": 100 * sizes[-1] / sizes[1]}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run retraining", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV")
    parser.add_argument("--topics", type=int, help="by default 20, or half the labels if that is more")
    parser.add_argument("--trials", type=int, default=4, help="labels to withhold in turn")
    parser.add_argument("--embeddings", type=Path, metavar="FOLDER", help="has NAME.npy for each corpus")
    parser.add_argument("--no-year", action="store_true", help="leave out the twelve retrainings")
    arguments = parser.parse_args()
    table = Table()
    corpora = [read_corpus(path, [], arguments.embeddings) for path in arguments.corpora]
    for number, corpus in enumerate(corpora):
        connection = Database(corpus).connection
        topics = arguments.topics or max(20, len(set(corpus.labels)) // 2)
        for kind, doc in (("text", "body"), ("embeddings", EMBEDDED))[: 1 + bool(arguments.embeddings)]:
            trials = Trials(connection, corpus, topics, doc)
            withheld = sorted(trials.themes)[:: max(1, len(trials.themes) // arguments.trials)][: arguments.trials]
            results = [trials.one_theme(theme) | trials.tenfold(theme) for theme in withheld]
            figures = {name: float(np.nanmean([result[name] for result in results])) for name in results[0]}
            figures["AUC, other corpus"] = trials.against(corpora[number - 1]) if len(corpora) > 1 else np.nan
            times = {name: mean(values) for name, values in trials.seconds.items()}
            figures |= {
                "retrain / train": times["retrain"] / times["train"],
                "fit / theta": times["fit"] / times["theta"],
            }
            table.add({"corpus": corpus.name, "from": kind}, figures | ({} if arguments.no_year else trials.a_year()))


if __name__ == "__main__":
    main()
