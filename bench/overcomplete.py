"""Recover planted atoms and persistent topics, and print accuracy and time."""

import argparse
import time
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import psycopg
from numpy.typing import NDArray
from psycopg.types.json import Jsonb
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.decomposition import DictionaryLearning, MiniBatchDictionaryLearning

from database import THREADS
from report import Table

Matrix = NDArray[Any]


def unit(rows: Matrix) -> Matrix:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def planted_vectors(seed: int, n: int, k: int, s: int, m: int, noise: float) -> tuple[Matrix, Matrix]:
    """Unit atoms, and samples that combine s of them with weights of 1 to 2 and either sign."""
    random = np.random.default_rng(seed)
    atoms = unit(random.standard_normal((k, n)))
    codes = np.zeros((m, k))
    for code in codes:
        code[random.choice(k, s, replace=False)] = random.uniform(1, 2, s) * random.choice([-1, 1], s)
    samples = codes @ atoms
    samples += noise * np.linalg.norm(samples, axis=1, keepdims=True) / n**0.5 * random.standard_normal((m, n))
    return atoms, samples.astype(np.float32)


def planted_documents(seed: int, n: int, k: int, documents: int, alpha: float) -> tuple[Matrix, Matrix]:
    """Topics of 6 words, and documents of 20 pairs that each draw one topic."""
    random = np.random.default_rng(seed)
    words = np.array([random.choice(n, 6, replace=False) for _ in range(k)])
    weights = random.uniform(0.5, 1.5, (k, 6))
    weights /= weights.sum(axis=1, keepdims=True)
    topics = np.zeros((k, n))
    np.put_along_axis(topics, words, weights, axis=1)
    drawn = np.array([random.choice(k, 20, p=x).repeat(2) for x in random.dirichlet([alpha] * k, documents)])
    places = (random.random((documents, 40, 1)) > weights.cumsum(axis=1)[drawn, :-1]).sum(axis=2)
    return topics, words[drawn, places]


def matched(distances: Matrix) -> Matrix:
    return np.asarray(distances[linear_sum_assignment(distances)])


class Server:
    def __init__(self) -> None:
        self.connection = psycopg.connect(autocommit=True)
        self.connection.execute(f"CREATE EXTENSION IF NOT EXISTS wete; SET wete.threads = {THREADS}")

    def train(self, rows: Iterable[object], kind: str, call: str, seed: int) -> float:
        """Load the rows, then time the statement that trains on them and stores the model."""
        self.connection.execute(f"DROP TABLE IF EXISTS data, model; CREATE TEMP TABLE data (x {kind})")
        with self.connection.cursor().copy("COPY data FROM STDIN (FORMAT binary)") as copy:
            copy.set_types([kind])
            for row in rows:
                copy.write_row([row])
        start = time.perf_counter()
        self.connection.execute(f"CREATE TEMP TABLE model AS SELECT {call} AS m FROM data", [Jsonb({"seed": seed})])
        return time.perf_counter() - start

    def ask(self, query: str) -> list[tuple[Any, ...]]:
        return self.connection.execute(query, binary=True).fetchall()

    def dictionary(self, samples: Matrix, k: int, s: int, seed: int) -> tuple[Matrix, float]:
        seconds = self.train(samples.tolist(), "real[]", f"wete_dictionary_train(x, {k}, {s}, %s)", seed)
        return np.array([row[0] for row in self.ask("SELECT vector FROM model, wete_atoms(m)")]), seconds


def peer(estimator: Callable[..., Any], samples: Matrix, k: int, s: int, seed: int) -> tuple[Matrix, float]:
    start = time.perf_counter()
    fitted = estimator(n_components=k, transform_n_nonzero_coefs=s, random_state=seed)
    fitted.fit(unit(samples.astype(float)))
    return unit(fitted.components_), time.perf_counter() - start


def dictionaries(arguments: argparse.Namespace) -> None:
    n, k, s, m = arguments.size
    tools: dict[str, Callable[[Matrix, int, int, int], tuple[Matrix, float]]] = {"wete": Server().dictionary}
    if arguments.peers:
        limits = {"fit_algorithm": arguments.solver, "max_iter": arguments.peers, "alpha": arguments.alpha}
        for estimator in (DictionaryLearning, MiniBatchDictionaryLearning):
            tools[estimator.__name__] = partial(peer, partial(estimator, **limits))
    table = Table()
    for seed in range(arguments.seeds):
        atoms, samples = planted_vectors(seed, n, k, s, m, arguments.noise)
        for name, learn in tools.items():
            learnt, seconds = learn(samples, k, s, seed)
            errors = matched(np.minimum(cdist(atoms, learnt), cdist(atoms, -learnt)))
            labels = {"seed": seed, "tool": name, "found": (errors < 0.1).sum()}
            labels |= {"median error": f"{np.median(errors):.2g}", "worst error": f"{errors.max():.2g}"}
            table.add(labels, {"train s": seconds})


def persistent(arguments: argparse.Namespace) -> None:
    n, k, documents = arguments.size
    server = Server()
    table = Table()
    for seed in range(arguments.seeds):
        topics, words = planted_documents(seed, n, k, documents, 3 / k)
        if arguments.shuffle:
            words = np.random.default_rng(seed).permuted(words, axis=1)
        seconds = server.train(words.astype(str).tolist(), "text[]", f"wete_persistent_train(x, {k}, %s)", seed)
        learnt = np.zeros((k, n))
        for topic, _, word, weight in server.ask("SELECT w.* FROM model, wete_persistent_words(m, NULL) w"):
            learnt[topic - 1, int(word)] = weight
        errors = matched(cdist(topics, learnt, "cityblock"))
        [(info,)] = server.ask("SELECT wete_persistent_info(m) FROM model")
        labels = {"seed": seed, "found": (errors < 0.2).sum(), "mean error": f"{errors.mean():.3f}"}
        table.add(labels | {"gap": f"{info['gap']:.2f}"}, {"train s": seconds})


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run overcomplete", description=__doc__)
    methods = parser.add_subparsers(required=True)
    first = methods.add_parser("dictionary")
    first.add_argument("--size", nargs=4, type=int, default=[64, 128, 3, 3000], metavar=("N", "K", "S", "SAMPLES"))
    first.add_argument("--noise", type=float, default=0)
    first.add_argument("--peers", type=int, metavar="PASSES", help="also run scikit-learn, for so many passes at most")
    first.add_argument("--solver", choices=["cd", "lars"], default="cd", help="scikit-learn's fit_algorithm")
    first.add_argument("--alpha", type=float, default=0.1, help="scikit-learn's l1 weight, on unit samples")
    second = methods.add_parser("persistent")
    second.add_argument("--size", nargs=3, type=int, default=[50, 100, 20000], metavar=("N", "K", "DOCUMENTS"))
    second.add_argument("--shuffle", action="store_true", help="shuffle the words of each document")
    for method, run in ((first, dictionaries), (second, persistent)):
        method.add_argument("--seeds", type=int, default=5)
        method.set_defaults(run=run)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    arguments.run(arguments)


if __name__ == "__main__":
    main()
