"""Teach wete each corpus's labels from a few examples and from all, beside logistic regression and fastText."""

import argparse
import hashlib
import json
import re
import resource
import time
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from psycopg.types.json import Jsonb
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from corpus import Corpus, read_corpus
from database import EMBEDDED, Database
from report import Table, summary
from scoring import train_fasttext

Figures = dict[str, float]
Lessons = dict[int, str]  # a class for some training rows, by id

SURE = 0.9
WRONG_PART = 0.1
PARTLY_KNOWN_EXAMPLES = 10
CORRECTIONS = 200

# fastText learns nothing from a few rows in its usual 5 epochs, so it gets at least so many steps.
FASTTEXT_STEPS = 250_000
FASTTEXT_OPTIONS = {"lr": 0.5, "wordNgrams": 2, "bucket": 200_000, "dim": 50}


def percent(flags: Any) -> float:
    return 100 * float(np.mean(flags)) if len(flags) else np.nan


def draw_examples(corpus: Corpus, most: int | None, draw: int) -> Lessons:
    """Each label's first rows, in an order that depends only on their text."""
    keys = [hashlib.md5(f"{body}{draw}".encode()).hexdigest() for body in corpus.train]
    seen: Counter[str] = Counter()
    lessons = {}
    for row in map(int, np.argsort(keys)):
        label = corpus.train_labels[row]
        seen[label] += 1
        if most is None or seen[label] <= most:
            lessons[row] = label
    return lessons


def with_mistakes(lessons: Lessons, draw: int) -> Lessons:
    random = np.random.default_rng(draw)
    labels = set(lessons.values())
    wrong = random.permutation(list(lessons))[: round(WRONG_PART * len(lessons))]
    return lessons | {int(row): str(random.choice(sorted(labels - {lessons[row]}))) for row in wrong}


def logistic_regression(train: Any, test: Any, lessons: Lessons, corpus: Corpus) -> float:
    with threadpool_limits(1):
        model = LogisticRegression(C=30, max_iter=60).fit(train[list(lessons)], list(lessons.values()))
    return percent(model.predict(test) == np.array(corpus.labels))


def fasttext(lessons: Lessons, corpus: Corpus) -> Figures:
    def line(body: str) -> str:
        return " ".join(re.findall(r"\w+", body.lower()))

    number = {label: str(n) for n, label in enumerate(sorted(set(lessons.values())))}
    lines, labels = [line(corpus.train[row]) for row in lessons], [number[label] for label in lessons.values()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    classifier = train_fasttext(lines, labels, epoch=max(5, FASTTEXT_STEPS // len(lessons)), **FASTTEXT_OPTIONS)
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    found, _ = classifier.predict(list(map(line, corpus.test)))
    right = [answer == [f"__label__{number.get(label)}"] for answer, label in zip(found, corpus.labels, strict=True)]
    return {"fastText": percent(right), "fastText s": seconds}


class School:
    """Times are the CPU seconds of one thread, so other work on the machine hardly changes them."""

    def __init__(self, corpus: Corpus, options: dict[str, Any]) -> None:
        self.corpus, self.options = corpus, options
        self.labels = np.array(corpus.labels)
        self.connection = Database(corpus).connection
        self.connection.execute("SET wete.threads = 1; SET max_parallel_workers_per_gather = 0")

    def clock(self) -> float:
        schedule = Path(f"/proc/{self.connection.info.backend_pid}/schedstat")
        return int(schedule.read_text().split()[0]) / 1e9 if schedule.exists() else time.perf_counter()

    def train(self, lessons: Lessons, embedded: bool, topics: int | None, options: dict[str, Any]) -> float:
        self.connection.execute("DROP TABLE IF EXISTS models")
        start = self.clock()
        self.connection.execute(
            f"""CREATE TABLE models AS
                SELECT wete_train(wete_doc(body, {"embedding" if embedded else "NULL"}, class => class), %s::int, %s)
                FROM train LEFT JOIN unnest(%s::int[], %s::text[]) lessons (id, class) USING (id)""",
            [topics, Jsonb(self.options | options), list(lessons), list(lessons.values())],
        )
        return self.clock() - start

    def teach(self, lessons: Lessons, embedded: bool) -> float:
        return self.train(lessons, embedded, None, {"learn_classes": True, "max_new_topics": 0})

    def answers(self, doc: str) -> tuple[NDArray[np.str_], NDArray[np.float64]]:
        """Each test row's label, which is "" outside the categories, and its confidence."""
        rows = self.connection.execute(
            f"""SELECT coalesce(label, ''), coalesce(confidence, 0)
                FROM (SELECT id, wete_topic((TABLE models), {doc}) AS topic,
                             wete_confidence((TABLE models), {doc}) AS confidence FROM test) tags
                LEFT JOIN wete_topics((TABLE models), 1) USING (topic) ORDER BY id"""
        ).fetchall()
        return np.array([row[0] for row in rows]), np.array([row[1] for row in rows])

    def accuracy(self, doc: str) -> float:
        return percent(self.answers(doc)[0] == self.labels)

    def scoring_seconds(self, doc: str) -> float:
        times = []
        for _ in range(3):
            start = self.clock()
            self.connection.execute(f"SELECT count(wete_topic((TABLE models), {doc})) FROM test")
            times.append(self.clock() - start)
        return min(times)

    def examples(self, lessons: Lessons, embedded: bool, draw: int) -> Figures:
        doc = EMBEDDED if embedded else "body"
        seconds = self.teach(lessons, embedded)
        found, confidence = self.answers(doc)
        figures = {
            "wete": percent(found == self.labels),
            "by text": self.accuracy("body") if embedded else np.nan,
            "confidence": 100 * float(confidence.mean()),
            "sure": percent(confidence >= SURE),
            "sure and right": percent((found == self.labels)[confidence >= SURE]),
            "train s": seconds,
            "infer s": self.scoring_seconds(doc),
        }
        self.teach(with_mistakes(lessons, draw), embedded)
        return figures | {"10% wrong": self.accuracy(doc)}

    def half_known(self, embedded: bool, draw: int) -> Figures:
        labels = sorted(set(self.corpus.train_labels))
        known = np.random.default_rng(draw).permutation(labels)[: len(labels) // 2]
        lessons = draw_examples(self.corpus, PARTLY_KNOWN_EXAMPLES, draw)
        lessons = {row: label for row, label in lessons.items() if label in known}
        self.train(lessons, embedded, len(labels), {"learn_classes": True})
        found, inside = self.answers(EMBEDDED if embedded else "body")[0], np.isin(self.labels, known)
        return {
            "known rows right": percent((found == self.labels)[inside]),
            "others in a free topic": percent(found[~inside] == ""),
        }

    def names_alone(self) -> Figures:
        names = dict.fromkeys(self.corpus.train_labels, "")
        self.train({}, False, None, {"categories": names, "max_new_topics": 0})
        return {"from names alone": self.accuracy("body")}

    def corrections(self, embedded: bool) -> Figures:
        """An untaught topic stands for its commonest label.  Correct the one with most mistakes, and refresh."""
        execute = self.connection.execute
        execute("CREATE TABLE desk AS TABLE train; ALTER TABLE desk ADD PRIMARY KEY (id)")
        execute(
            "CALL wete_attach('desk', 'body', %s::int, %s::name, %s)",
            [len(set(self.corpus.train_labels)), "embedding" if embedded else None, Jsonb(self.options)],
        )
        held_out = f"SELECT wete_topic(wete_current_model('desk'), {EMBEDDED if embedded else 'body'}) FROM test"
        before = np.array([row[0] for row in execute(held_out + " ORDER BY id")])
        tags = execute("SELECT id, topic, label FROM desk JOIN desk_tags USING (id) ORDER BY md5(body)").fetchall()
        meaning: dict[int | None, str] = {None: ""}
        home: dict[str, int] = {}
        for (topic, label), _ in Counter(tag[1:] for tag in tags).most_common():
            if meaning.setdefault(topic, label) == label:
                home.setdefault(label, topic)
        mistakes = [tag for tag in tags if tag[1] and meaning[tag[1]] != tag[2] and tag[2] in home]
        worst = Counter(tag[1] for tag in mistakes).most_common(1)[0][0]
        corrected = [tag for tag in mistakes if tag[1] == worst][:CORRECTIONS]
        for row, _, label in corrected:
            execute("UPDATE desk_tags SET topic = %s WHERE id = %s", [home[label], row])
        execute("CALL wete_refresh('desk')")
        after = [row[0] for row in execute(held_out + " ORDER BY id")]
        execute("CALL wete_detach('desk')")
        execute("DROP TABLE desk CASCADE")
        was_right, is_right = (np.array([meaning.get(t) for t in each]) == self.labels for each in (before, after))
        return {
            "corrections": len(corrected),
            "mended": percent(is_right[(before == worst) & np.isin(self.labels, [tag[2] for tag in corrected])]),
            "spoilt in other topics": percent(~is_right[(before != worst) & was_right]),
            "spoilt in that topic": percent(~is_right[(before == worst) & was_right]),
        }


def by_examples(school: School, embedded: bool, arguments: argparse.Namespace, table: Table) -> None:
    corpus = school.corpus
    untaught = school.train({}, embedded, len(set(corpus.train_labels)), {})
    untaught_scoring = school.scoring_seconds(EMBEDDED if embedded else "body")
    features: Any = corpus.embeddings
    if not embedded and not arguments.no_peers:
        pairs = TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2), min_df=2, max_features=50000, dtype=np.float32)
        features = pairs.fit_transform(corpus.train), pairs.transform(corpus.test)
    for count in arguments.examples:
        runs = []
        for draw in range(1 if count == "all" else arguments.draws):
            lessons = draw_examples(corpus, None if count == "all" else int(count), draw)
            run = school.examples(lessons, embedded, draw)
            run |= {
                "train / untaught": run["train s"] / untaught,
                "infer / untaught": run["infer s"] / untaught_scoring,
            }
            if not arguments.no_peers:
                run["regression"] = logistic_regression(features[0], features[1], lessons, corpus)
                run |= dict.fromkeys(("fastText", "fastText s"), np.nan) if embedded else fasttext(lessons, corpus)
            runs.append(run)
        kind = "embeddings" if embedded else "words"
        table.add({"corpus": corpus.name, "from": kind, "examples": count}, summary(runs))


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run teaching", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV")
    parser.add_argument("--embeddings", type=Path, metavar="FOLDER", help="has NAME.npy for each corpus")
    parser.add_argument("--merge-labels", nargs="+", default=[], metavar="PATTERN=LABEL")
    parser.add_argument("--examples", nargs="+", default=["5", "20", "all"], help="of each label")
    parser.add_argument("--draws", type=int, default=3, help="of the examples")
    parser.add_argument("--options", type=json.loads, default={}, help="as JSON, for every training")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--trials", nargs="+", choices=["examples", "half", "corrections", "names"])
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    for trial in arguments.trials or ["examples", "half", "corrections"]:
        table = Table()
        for path in arguments.corpora:
            school = School(read_corpus(path, arguments.merge_labels, arguments.embeddings), arguments.options)
            for embedded in (False, True)[: 1 + bool(arguments.embeddings and trial != "names")]:
                row: dict[str, object] = {"corpus": school.corpus.name, "from": "embeddings" if embedded else "words"}
                if trial == "examples":
                    by_examples(school, embedded, arguments, table)
                elif trial == "half":
                    table.add(row, summary([school.half_known(embedded, draw) for draw in range(arguments.draws)]))
                else:
                    table.add(row, school.names_alone() if trial == "names" else school.corrections(embedded))
        print()


if __name__ == "__main__":
    main()
