"""Train and score wete and its peers on labelled corpora, and print quality and time."""

import argparse
import json
import warnings
from pathlib import Path

from corpus import read_corpus
from database import Database
from peers import PEERS
from report import Table, summary
from scores import Scorer


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run compare", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV", help="columns split, label and body")
    parser.add_argument("--topics", nargs="+", type=int, default=[100, 20])
    parser.add_argument("--seeds", type=int, default=3, help="runs of wete to average")
    parser.add_argument("--peer-seeds", type=int, default=1, help="runs of each peer to average")
    parser.add_argument("--peers", nargs="*", choices=list(PEERS), default=["lda", "nmf"])
    parser.add_argument("--options", type=json.loads, default={}, help="wete's options, as JSON")
    parser.add_argument(
        "--merge-labels", nargs="*", default=[], metavar="PATTERN=LABEL", help="score on coarser labels"
    )
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    warnings.simplefilter("ignore")
    table = Table()
    for path in arguments.corpora:
        corpus = read_corpus(path, arguments.merge_labels)
        score = Scorer(corpus)
        database = Database(corpus)
        for topics in arguments.topics:
            row = {"corpus": corpus.name, "topics": topics}
            runs = [database.run(topics, arguments.options | {"seed": seed}) for seed in range(arguments.seeds)]
            table.add(row | {"tool": "wete"}, summary([score(run) for run in runs]))
            for peer in arguments.peers:
                runs = [PEERS[peer](corpus, topics, seed) for seed in range(arguments.peer_seeds)]
                table.add(row | {"tool": peer}, summary([score(run) for run in runs]))


if __name__ == "__main__":
    main()
