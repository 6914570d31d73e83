"""A labelled corpus: a CSV file, maybe gzipped, with columns split, label and body."""

import csv
import gzip
import re
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Corpus:
    name: str
    train: list[str]
    test: list[str]
    labels: list[str]  # of the test documents

    def thinned(self, rows: int) -> "Corpus":
        train = self.train[:: max(1, len(self.train) // rows)][:rows]
        return Corpus(f"{self.name} ({len(train)} rows)", train, self.test, self.labels)


def merged(label: str, rules: list[str]) -> str:
    """Apply the first PATTERN=LABEL rule whose pattern matches the whole label."""
    for rule in rules:
        pattern, _, replacement = rule.rpartition("=")
        if match := re.fullmatch(pattern, label):
            return match.expand(replacement)
    return label


def read_corpus(path: Path, label_rules: list[str]) -> Corpus:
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
    return Corpus(path.name.split(".")[0], train, [row["body"] for row in test], labels)
