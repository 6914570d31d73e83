"""wete, run through SQL in the database that the PG* variables name."""

import time
from pathlib import Path
from typing import Any

import numpy as np
import psycopg
from psycopg.types.json import Jsonb

from corpus import Corpus
from scores import TOP_WORDS, Run

THREADS = 2


class Database:
    def __init__(self, corpus: Corpus) -> None:
        self.connection = psycopg.connect(autocommit=True)
        self.connection.execute("CREATE EXTENSION IF NOT EXISTS wete")
        self.connection.execute(f"SET wete.threads = {THREADS}")
        self.connection.execute("DROP SCHEMA IF EXISTS bench CASCADE; CREATE SCHEMA bench")
        self.connection.execute("SET search_path = bench, public")
        self.connection.execute("CREATE TABLE models (model wete)")
        for table, bodies in (("train", corpus.train), ("test", corpus.test)):
            self.connection.execute(f"CREATE TABLE {table} (id int, body text)")
            with self.connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in enumerate(bodies):
                    copy.write_row(row)
        self.connection.execute("VACUUM ANALYZE train, test")

    def load_vectors(self, path: Path) -> None:
        """Into the table "vectors"."""
        self.connection.execute("CREATE TABLE vectors (word text, vector real[])")
        self.connection.execute("INSERT INTO vectors SELECT * FROM wete_parse_vectors(%b)", [path.read_bytes()])

    def timed(self, statement: str, *parameters: object) -> float:
        start = time.perf_counter()
        self.connection.execute(statement, parameters)
        return time.perf_counter() - start

    def run(self, topics: int, options: dict[str, Any]) -> Run:
        """The times include tokenising, and storing or loading the model."""
        self.connection.execute("TRUNCATE models")
        training = self.timed(
            "WITH trained AS MATERIALIZED (SELECT wete_train(body, %s::int, %s) FROM train)"
            " INSERT INTO models TABLE trained",
            topics,
            Jsonb(options),
        )
        self.connection.execute("ANALYZE models")
        inference = self.timed("SELECT count(wete_theta(model, body)) FROM test, models")
        thetas = self.connection.execute("SELECT wete_theta(model, body) FROM test, models ORDER BY id", binary=True)
        theta = np.array([row[0] or [0] * topics for row in thetas], dtype=float)
        words = self.connection.execute("SELECT words FROM models, wete_topics(model, %s::int)", [TOP_WORDS])
        return Run(theta, [row[0] for row in words], training, inference)
