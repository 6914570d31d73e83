"""Results as a Markdown table, printed a row at a time."""

from math import isnan
from statistics import mean, median

Row = tuple[dict[str, object], dict[str, float]]

DECIMALS = {
    "AUC": 2,
    "AUC, other corpus": 2,
    "retrain / train": 2,
    "fit / theta": 2,
    "seconds": 2,
    "peak MB": 0,
    "NPMI": 3,
    "diversity": 2,
    "train s": 2,
    "infer s": 3,
    "fastText s": 2,
    "corrections": 0,
    "agreement": 2,
    "renamed": 0,
    "kB": 0,
}


def summary(runs: list[dict[str, float]]) -> dict[str, float]:
    """The mean of each score over some seeds, and the median of each time."""
    return {name: (median if name.endswith(" s") else mean)([run[name] for run in runs]) for name in runs[0]}


class Table:
    def __init__(self) -> None:
        self.rows: list[Row] = []

    def add(self, labels: dict[str, object], figures: dict[str, float]) -> None:
        if not self.rows:
            print("|", " | ".join([*labels, *figures]), "|")
            print("|" + "---|" * len(labels) + "--:|" * len(figures))
        self.rows.append((labels, figures))
        cells = ["" if isnan(value) else f"{value:.{DECIMALS.get(name, 1)}f}" for name, value in figures.items()]
        print("|", " | ".join([*map(str, labels.values()), *cells]), "|", flush=True)
