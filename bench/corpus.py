"""A labelled corpus: a CSV file, maybe gzipped, with columns split, label and body."""

import csv
import gzip
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Embeddings = NDArray[np.float32]


@dataclass
class Corpus:
    name: str
    train: list[str]
    test: list[str]
    labels: list[str]  # of the test documents
    train_labels: list[str]
    embeddings: tuple[Embeddings, Embeddings] | None = None  # of the train and test documents

    def thinned(self, rows: int) -> "Corpus":
        step = max(1, len(self.train) // rows)
        train = self.train[::step][:rows]
        embeddings = self.embeddings and (self.embeddings[0][::step][:rows], self.embeddings[1])
        return Corpus(
            f"{self.name} ({len(train)} rows)",
            train,
            self.test,
            self.labels,
            self.train_labels[::step][:rows],
            embeddings,
        )


def merged(label: str, rules: list[str]) -> str:
    """Apply the first PATTERN=LABEL rule whose pattern matches the whole label."""
    for rule in rules:
        pattern, _, replacement = rule.rpartition("=")
        if match := re.fullmatch(pattern, label):
            return match.expand(replacement)
    return label


def read_embeddings(path: Path, splits: list[str]) -> tuple[Embeddings, Embeddings]:
    try:
        values = np.load(path).astype(np.float32)
    except (OSError, ValueError) as error:
        sys.exit(f"{path} could not be read as a NumPy array: {error}")
    if values.ndim != 2 or len(values) != len(splits):
        sys.exit(f"{path} needs one embedding for each of the {len(splits)} rows of its corpus")
    return values[np.array(splits) == "train"], values[np.array(splits) == "test"]


def read_corpus(path: Path, label_rules: list[str], embedded: Path | None = None) -> Corpus:
    csv.field_size_limit(sys.maxsize)
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="")
            rows = list(reader)
            missing = {"split", "label", "body"} - set(reader.fieldnames or [])
    except (OSError, EOFError, UnicodeDecodeError, csv.Error) as error:
        sys.exit(f"{path} could not be read as UTF-8 CSV: {error}")
    if missing:
        sys.exit(f"{path} needs a first line of comma-separated names that include: {', '.join(sorted(missing))}")

    train = [row["body"] for row in rows if row["split"].strip() == "train"]
    test = [row for row in rows if row["split"].strip() == "test"]
    if not train or not test:
        sys.exit(f'{path} needs rows whose split is "train" and rows whose split is "test"')
    labels = [merged(row["label"].strip(), label_rules) for row in test]
    train_labels = [merged(row["label"].strip(), label_rules) for row in rows if row["split"].strip() == "train"]
    name = path.name.split(".")[0]
    embeddings = embedded and read_embeddings(embedded / f"{name}.npy", [row["split"].strip() for row in rows])
    return Corpus(name, train, [row["body"] for row in test], labels, train_labels, embeddings or None)
