"""The quality of any topic model's output, by the measures of docs/benchmarks.md."""

import itertools
import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score

from corpus import Corpus

Matrix = NDArray[np.float64]

TOP_WORDS = 25
COHERENCE_WORDS = 10


@dataclass
class Run:
    """What one training of any tool gave."""

    theta: Matrix  # a row for each test document; zeros where the tool had no answer
    words: list[list[str]]  # TOP_WORDS for each topic, best first
    train_seconds: float
    infer_seconds: float


def purity_and_nmi(labels: list[str], clusters: list[int]) -> tuple[float, float]:
    """Both in percent."""
    majority: dict[int, int] = defaultdict(int)
    for (cluster, _), size in Counter(zip(clusters, labels, strict=True)).items():
        majority[cluster] = max(majority[cluster], size)
    return 100 * sum(majority.values()) / len(labels), 100 * normalized_mutual_info_score(labels, clusters)


def agreement(runs: list[Run]) -> float:
    """The part of their top ten words that two seeds' topics share, matched one to one.  NaN for a single run."""
    shares = []
    for pair in itertools.combinations(runs, 2):
        first, second = ([set(words[:COHERENCE_WORDS]) for words in run.words] for run in pair)
        overlap = np.array([[len(a & b) for b in second] for a in first])
        shares.append(overlap[linear_sum_assignment(overlap, maximize=True)].mean() / COHERENCE_WORDS)
    return float(np.mean(shares)) if shares else math.nan


class Scorer:
    def __init__(self, corpus: Corpus) -> None:
        self.labels = corpus.labels
        self.size = len(corpus.train) + len(corpus.test)

        # No tool's tokeniser is favoured: a compound counts whole, in parts, and without its full stops.
        self.holders: dict[str, set[int]] = defaultdict(set)
        for number, body in enumerate(corpus.train + corpus.test):
            for compound in re.findall(r"[^\W_]+(?:[-_./&'][^\W_]+)*[+#]*", body.lower()):
                pieces = re.split(r"[./&'+#]", compound) + re.split(r"[\W_]", compound)
                for word in (compound, compound.replace(".", ""), *pieces):
                    self.holders[word].add(number)

    def npmi(self, a: str, b: str) -> float:
        both = len(self.holders[a] & self.holders[b])
        if both in (0, self.size):
            return -1
        lift = both * self.size / (len(self.holders[a]) * len(self.holders[b]))
        return math.log(lift) / math.log(self.size / both)

    def by_kmeans(self, theta: Matrix) -> Matrix:
        """As the WeTe paper clusters documents: each theta standardised, 20 clusters or more."""
        centred = theta - theta.mean(axis=1)[:, None]
        points = centred / centred.std(axis=1).clip(min=1e-12)[:, None]
        count = min(max(20, len(set(self.labels))), len(points))
        clusterings = (KMeans(count, n_init=2, random_state=seed).fit_predict(points) for seed in range(3))
        return np.asarray(np.mean([purity_and_nmi(self.labels, found.tolist()) for found in clusterings], axis=0))

    def __call__(self, run: Run) -> dict[str, float]:
        kmeans = self.by_kmeans(run.theta)
        top = purity_and_nmi(self.labels, run.theta.argmax(axis=1).tolist())
        pairs = [pair for topic in run.words for pair in itertools.combinations(topic[:COHERENCE_WORDS], 2)]
        listed = list(itertools.chain(*run.words))
        return {
            "k-means purity": kmeans[0],
            "k-means NMI": kmeans[1],
            "top purity": top[0],
            "top NMI": top[1],
            "NPMI": sum(self.npmi(*pair) for pair in pairs) / len(pairs),
            "diversity": len(set(listed)) / len(listed),
            "train s": run.train_seconds,
            "infer s": run.infer_seconds,
        }
