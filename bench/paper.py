"""Repeat Table 1 of the WeTe paper: k-means purity and NMI with 100 topics."""

import argparse
import warnings
from pathlib import Path
from typing import Any

from corpus import read_corpus
from database import Database
from peers import PEERS
from report import Table, summary
from scores import Run, Scorer

TOPICS = 100

# Purity and NMI as published.
PUBLISHED = {
    "Web Snippets": {"WeTe": (59.0, 34.5), "WeTe(N)": (59.7, 34.1), "WeTe(F)": (60.8, 34.9), "LDA": (46.4, 25.1)},
    "20 Newsgroups": {"WeTe": (67.3, 35.0), "WeTe(N)": (70.2, 34.3), "WeTe(F)": (68.5, 36.3), "LDA": (59.2, 32.4)},
}

# The paper scores the newsgroups on their six themes.
SIX_THEMES = [r".*(atheism|religion).*=religion", r"(\w+)\..*=\1"]

VARIANTS: dict[str, dict[str, Any]] = {
    "WeTe": {"recipe": "paper", "word_vectors": "frozen", "vectors": "vectors"},
    "WeTe(F)": {"recipe": "paper", "word_vectors": "finetune", "vectors": "vectors"},
    "WeTe(N)": {"recipe": "paper", "word_vectors": "random"},
    "default recipe": {},
}


def compare(table: Table, name: str, path: Path, vectors: Path | None, rules: list[str], seeds: int, lda: bool) -> None:
    corpus = read_corpus(path, rules)
    score = Scorer(corpus)
    database = Database(corpus)
    if vectors:
        database.load_vectors(vectors)

    def report(variant: str, runs: list[Run]) -> None:
        published = " / ".join(map(str, PUBLISHED[name].get(variant, ())))
        figures = summary([score(run) for run in runs])
        shown = ("k-means purity", "k-means NMI", "diversity", "train s")
        table.add({"corpus": name, "model": variant, "paper": published}, {key: figures[key] for key in shown})

    for variant, options in VARIANTS.items():
        if vectors or "vectors" not in options:
            report(variant, [database.run(TOPICS, options | {"seed": seed}) for seed in range(seeds)])
    if lda:
        report("LDA", [PEERS["lda"](corpus, TOPICS, 0)])


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run paper", description=__doc__)
    parser.add_argument("--snippets", type=Path, metavar="CSV")
    parser.add_argument("--snippets-vectors", type=Path, metavar="FILE")
    parser.add_argument("--newsgroups", type=Path, metavar="CSV")
    parser.add_argument("--newsgroups-vectors", type=Path, metavar="FILE")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--lda", action="store_true", help="run tomotopy's LDA too")
    arguments = parser.parse_args()
    if not (arguments.snippets or arguments.newsgroups):
        parser.error("give --snippets, --newsgroups or both")
    warnings.simplefilter("ignore")
    table = Table()
    if arguments.snippets:
        compare(
            table, "Web Snippets", arguments.snippets, arguments.snippets_vectors, [], arguments.seeds, arguments.lda
        )
    if arguments.newsgroups:
        compare(
            table,
            "20 Newsgroups",
            arguments.newsgroups,
            arguments.newsgroups_vectors,
            SIX_THEMES,
            arguments.seeds,
            arguments.lda,
        )


if __name__ == "__main__":
    main()
