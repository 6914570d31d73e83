"""Train and score wete and its peers on labelled corpora, and print quality and time."""

import argparse
import json
import pickle
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

from corpus import read_corpus
from database import EMBEDDED, Database
from peers import PEERS
from plot import plot
from report import Table, summary
from scores import Run, Scorer, agreement


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run compare", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV", help="columns split, label and body")
    parser.add_argument("--topics", nargs="+", type=int, default=[100, 20])
    parser.add_argument("--seeds", type=int, default=3, help="runs of wete to average")
    parser.add_argument("--lda-seeds", type=int, default=3, help="runs of lda to average; other peers run once")
    parser.add_argument("--peers", nargs="*", choices=list(PEERS), default=["lda", "nmf"])
    parser.add_argument("--options", type=json.loads, default={}, help="wete's options, as JSON")
    parser.add_argument("--encoder", type=Path, metavar="FOLDER", help="train wete with this sentence encoder")
    parser.add_argument("--blend", metavar="MODEL", help="also run wete with words embedded by this model")
    parser.add_argument(
        "--embeddings", type=Path, metavar="FOLDER", help="has NAME.npy for each corpus; embedding is then not timed"
    )
    parser.add_argument("--rows", type=int, help="train on only this many rows, evenly spaced")
    parser.add_argument(
        "--merge-labels", nargs="*", default=[], metavar="PATTERN=LABEL", help="score on coarser labels"
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the peers' runs here, and reuse them")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw quality against time")
    return parser.parse_args()


def kept(folder: Path | None, name: str, compute: Callable[[], Run]) -> Run:
    if folder is None:
        return compute()
    path = folder / f"{name}.pickle"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(compute()))
    run: Run = pickle.loads(path.read_bytes())
    return run


def main() -> None:
    arguments = parse_arguments()
    warnings.simplefilter("ignore")
    table = Table()
    for path in arguments.corpora:
        corpus = read_corpus(path, arguments.merge_labels, arguments.embeddings)
        score = Scorer(corpus)
        if arguments.rows:
            corpus = corpus.thinned(arguments.rows)
        database = Database(corpus)
        if arguments.encoder:
            database.use_encoder(arguments.encoder)
        options = [arguments.options | {"seed": seed} for seed in range(arguments.seeds)]
        embedding = database.embed_words(arguments.blend, arguments.options) if arguments.blend else 0
        for topics in arguments.topics:
            tools = {"wete": [database.run(topics, each) for each in options]}
            if arguments.embeddings:
                tools["wete, embeddings"] = [database.run(topics, each, EMBEDDED, EMBEDDED) for each in options]
                tools["the same, scoring text"] = [database.run(topics, each, EMBEDDED) for each in options]
            if arguments.blend:
                tools["wete, blend"] = [database.run(topics, each | {"vectors": "vectors"}) for each in options]
                for run in tools["wete, blend"]:
                    run.train_seconds += embedding
            for peer in arguments.peers:
                tools[peer] = [
                    kept(arguments.keep, f"{corpus.name}-{topics}-{peer}-{n}", partial(PEERS[peer], corpus, topics, n))
                    for n in range(arguments.lda_seeds if peer == "lda" else 1)
                ]
            for tool, runs in tools.items():
                figures = summary([score(run) for run in runs]) | {"agreement": agreement(runs)}
                table.add({"corpus": corpus.name, "topics": topics, "tool": tool}, figures)
    if arguments.plot:
        plot(table.rows, arguments.plot)


if __name__ == "__main__":
    main()
