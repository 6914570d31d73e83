"""Halve and double each tuned constant of the start, the count and the new themes, and print what changes.

Each value is written into a copy of the sources, which is built and put in the throwaway cluster.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psycopg
from psycopg.types.json import Jsonb

from corpus import Corpus, read_corpus
from database import EMBEDDED, Database
from report import Table

Figures = dict[str, float]

SMALL_TABLE = 600
FEWEST_THEME_ROWS = 100

# A grain sets only how work is shared among threads, and RANKS is a count of cases.
CONSTANT = re.compile(r"^#define (?!\w*GRAIN|RANKS)(\w+) ([\d.]+)(F?)$", re.MULTILINE)


@dataclass
class Trial:
    """The tables of one corpus, which has a schema to itself."""

    connection: psycopg.Connection
    corpus: Corpus
    seed: int

    @property
    def topics(self) -> int:
        return max(20, len(set(self.corpus.labels)))

    def row(self, query: str, **values: object) -> tuple[Any, ...]:
        values["options"] = Jsonb({"seed": self.seed})
        return self.connection.execute(query, values).fetchall()[0]

    def evaluate(self, prefix: str, training: str) -> Figures:
        purity, nmi, perplexity, topics = self.row(
            f"""WITH t (model) AS MATERIALIZED ({training})
                SELECT purity, nmi, perplexity, (SELECT count(*) FROM t, wete_topics(model, 1))
                FROM (SELECT wete_evaluate((TABLE t), body, label) AS scores FROM test) s, unnest(ARRAY[scores])"""
        )
        figures = {"purity": purity, "NMI": nmi, "perplexity, %": np.log(perplexity), "topics, %": np.log(topics)}
        return {prefix + name: 100 * value for name, value in figures.items()}

    def large_and_small(self, doc: str, large: int | str, small: int | str) -> Figures:
        training = f"SELECT wete_train({doc}, {{}}::int, %(options)s) FROM train"
        few = f" WHERE id %% {max(1, len(self.corpus.train) // SMALL_TABLE)} = 0"
        return self.evaluate("", training.format(large)) | self.evaluate("small: ", training.format(small) + few)

    def start(self, doc: str = "body") -> Figures:
        figures = self.large_and_small(doc, self.topics, 20)
        return {name: value for name, value in figures.items() if "topics" not in name}

    def embeddings(self) -> Figures:
        some = "wete_doc(body, CASE WHEN id %% 4 = 0 THEN embedding END)"
        quarter = self.evaluate("", f"SELECT wete_train({some}, {self.topics}, %(options)s) FROM train")
        return self.start(EMBEDDED) | {"a quarter embedded: purity": quarter["purity"]}

    def count(self) -> Figures:
        return self.large_and_small("body", "NULL", "NULL")

    def themes(self) -> Figures:
        """The table grows by a sixth, and a withheld label comes in as 5% of it.  The seed chooses the label."""
        sizes = Counter(self.corpus.train_labels)
        labels = sorted(label for label in sizes if sizes[label] >= FEWEST_THEME_ROWS)
        theme = labels[self.seed % len(labels)]
        rows = min(sizes[theme], (sizes.total() - sizes[theme]) // 19, 200)
        part = "(SELECT body FROM train WHERE label {} %(theme)s ORDER BY md5(id::text) LIMIT {})".format
        found, taken, added, kept = self.row(
            f"""WITH old (model) AS (SELECT wete_train(body, 20, %(options)s) FROM {part("<>", 16 * rows)} t),
                     same AS (SELECT wete_retrain((TABLE old), body) FROM {part("<>", 19 * rows)} t),
                     grown AS (SELECT wete_retrain((TABLE old), body)
                               FROM ({part("<>", 19 * rows)} UNION ALL {part("=", rows)}) t),
                     tags AS (SELECT label = %(theme)s AS own, wete_topic((TABLE old), body) AS before,
                                     wete_topic((TABLE grown), body) AS after FROM test)
                SELECT bool_or(own AND after > 20), avg((after > 20)::int) FILTER (WHERE own),
                       (SELECT count(*) FROM wete_topics((TABLE same), 1) WHERE topic > 20),
                       avg((before = after)::int) FILTER (WHERE NOT own)
                FROM tags""",
            theme=theme,
        )
        figures = {"found": found, "its rows taken": taken, "other ids kept": kept}
        return {name: 100 * float(value) for name, value in figures.items()} | {"false topics": added}


# A file's constants are judged by the first trial that lists it.
TRIALS: dict[str, tuple[Callable[[Trial], Figures], list[str]]] = {
    "themes": (Trial.themes, ["inherit/*.c", "retrain/*.c"]),
    "count": (Trial.count, ["cluster/count.c", "train/start.c"]),
    "embeddings": (Trial.embeddings, ["cluster/meaning.c"]),
    "start": (Trial.start, ["wordvectors/svd.c", "wordvectors/vectors.h", "cluster/*.[ch]"]),
}


def install(tree: Path) -> None:
    destination = f"DESTDIR={os.environ['WETE_CLUSTER']}/install"
    subprocess.run(["make", "-s", "-C", tree, "install-lib", destination], check=True)


def variants(tree: Path, path: Path, names: list[str]) -> Iterator[dict[str, object]]:
    """Install each variant of a file in turn.  Only the sources that name the constant are compiled again."""
    source, dated = path.read_text(), path.stat().st_mtime

    def write(text: str, name: str) -> None:
        path.write_text(text)
        os.utime(path, (dated, dated))
        for user in tree.glob("src/**/*.c"):
            if re.search(rf"\b{name}\b", user.read_text()):
                user.touch()

    for found in CONSTANT.finditer(source):
        name, usual, _ = found.groups()
        if names and name not in names:
            continue
        number = float(usual)

        # Most constants under 1 are shares or cosines, which must stay so.
        for changed in (number / 2, 2 * number if number >= 1 else min(2 * number, (1 + number) / 2)):
            value = round(changed, 6) if "." in usual else round(changed)
            write(source[: found.start(2)] + str(value) + source[found.end(2) :], name)
            install(tree)
            yield {"file": path.name, "constant": name, "value": f"{usual} to {value}"}
        write(source, name)


def measure(trial: Callable[[Trial], Figures], corpora: list[Corpus], seeds: range) -> Figures:
    """The mean over corpora and seeds.  A new connection loads the library that is now installed."""
    runs = []
    with psycopg.connect(autocommit=True) as connection:
        connection.execute("SET wete.threads = 1; SET max_parallel_workers_per_gather = 0; SET jit = off")
        for number, corpus in enumerate(corpora):
            connection.execute(f"SET search_path = corpus{number}, public")
            runs += [trial(Trial(connection, corpus, seed)) for seed in seeds]
    return {name: float(np.mean([run[name] for run in runs])) for name in runs[0]}


def sweep(tree: Path, name: str, paths: list[Path], corpora: list[Corpus], seeds: int, names: list[str]) -> None:
    trial, table = TRIALS[name][0], Table()
    install(tree)
    usual = measure(trial, corpora, range(seeds))

    def report(labels: dict[str, object], figures: Figures) -> None:
        table.add(labels, {key: np.nan if figures == usual else figures[key] - usual[key] for key in usual})

    print(f"\nChanges in the trial of {name}.  A blank row changed nothing.\n")
    report({"file": "", "constant": "", "value": "other seeds"}, measure(trial, corpora, range(seeds, 2 * seeds)))
    for path in paths:
        for labels in variants(tree, path, names):
            report(labels, measure(trial, corpora, range(seeds)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run constants", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV")
    parser.add_argument("--trials", nargs="+", choices=list(TRIALS), default=list(TRIALS))
    parser.add_argument("--only", nargs="+", default=[], metavar="CONSTANT")
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--embeddings", type=Path, metavar="FOLDER", help="has NAME.npy for each corpus")
    arguments = parser.parse_args()
    if "embeddings" in arguments.trials and not arguments.embeddings:
        parser.error('give --embeddings, or --trials without "embeddings"')
    corpora = [read_corpus(path, [], arguments.embeddings) for path in arguments.corpora]
    for number, corpus in enumerate(corpora):
        Database(corpus).connection.execute(f"ALTER SCHEMA bench RENAME TO corpus{number}")
    with tempfile.TemporaryDirectory() as folder:
        tree = shutil.copytree(Path(__file__).parent.parent, Path(folder, "wete"), ignore=lambda *_: [".git"])
        taken: set[Path] = set()
        for name, (_, patterns) in TRIALS.items():
            paths = [path for each in patterns for path in sorted(tree.glob(f"src/{each}")) if path not in taken]
            taken.update(paths)
            if name in arguments.trials:
                sweep(tree, name, paths, corpora, arguments.seeds, arguments.only)


if __name__ == "__main__":
    main()
