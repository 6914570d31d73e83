"""Compare the CPU time of wete_embed with that of Sentence Transformers and ONNX Runtime, each on one thread."""

import argparse
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from sentence_transformers import SentenceTransformer

from corpus import read_corpus
from database import Database
from report import Table

BATCH = 16
ROUNDS = 2


def run_onnx(session: Any, model: Any, texts: list[str]) -> None:
    """Texts of like length share a batch, as they do in Sentence Transformers."""
    texts = sorted(texts, key=len)
    for first in range(0, len(texts), BATCH):
        batch = model.tokenize(texts[first : first + BATCH])
        session.run(None, {each.name: np.asarray(batch[each.name]) for each in session.get_inputs()})


def seconds(work: Callable[[], object], backend: int) -> float:
    def used() -> float:
        ticks = Path(f"/proc/{backend}/stat").read_text().rpartition(")")[2].split()[11:13]
        return time.process_time() + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    start = used()
    work()
    return used() - start


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run embedding", description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="CSV")
    parser.add_argument("encoder", type=Path, metavar="FOLDER", help="as wete-encoder saved it")
    parser.add_argument("--onnx", nargs="*", type=Path, default=[], metavar="FILE", help="the same model, exported")
    parser.add_argument("--rows", type=int, default=500)
    arguments = parser.parse_args()
    corpus = read_corpus(arguments.corpus, []).thinned(arguments.rows)
    database = Database(corpus)
    database.use_encoder(arguments.encoder)
    connection = database.connection
    connection.execute("SET wete.threads = 1; SET max_parallel_workers_per_gather = 0")

    torch.set_num_threads(1)
    model = SentenceTransformer(str(arguments.encoder), device="cpu")
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    tools: dict[str, Callable[[], object]] = {
        "wete_embed": partial(connection.execute, "SELECT count(wete_embed(body)) FROM train"),
        "Sentence Transformers": partial(model.encode, corpus.train),
    }
    for path in arguments.onnx:
        tools[path.name] = partial(run_onnx, onnxruntime.InferenceSession(path, settings), model, corpus.train)
    times = [[seconds(work, connection.info.backend_pid) for work in tools.values()] for _ in range(ROUNDS)]
    table = Table()
    for tool, least in zip(tools, np.min(times, axis=0), strict=True):
        table.add({"tool": tool}, {"ms a row": 1000 * least / len(corpus.train)})


if __name__ == "__main__":
    main()
