"""wete, run through SQL in the database that the PG* variables name."""

import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import psycopg
from psycopg.types.json import Jsonb

from corpus import Corpus
from scores import TOP_WORDS, Run

THREADS = 2
EMBEDDED = "wete_doc(body, embedding)"


class Database:
    def __init__(self, corpus: Corpus) -> None:
        self.connection = psycopg.connect(autocommit=True)
        self.connection.execute("CREATE EXTENSION IF NOT EXISTS wete")
        self.connection.execute(f"SET wete.threads = {THREADS}; SET jit = off")
        self.connection.execute("DROP SCHEMA IF EXISTS bench CASCADE; CREATE SCHEMA bench")
        self.connection.execute("SET search_path = bench, public")
        splits = (("train", corpus.train, corpus.train_labels), ("test", corpus.test, corpus.labels))
        for split, (table, bodies, labels) in enumerate(splits):
            self.connection.execute(f"CREATE TABLE {table} (id int, body text, label text, embedding real[])")
            self.connection.execute(f"ALTER TABLE {table} ALTER embedding SET STORAGE external")
            with self.connection.cursor().copy(f"COPY {table} FROM STDIN (FORMAT binary)") as copy:
                copy.set_types(["int4", "text", "text", "float4[]"])
                for number, body in enumerate(bodies):
                    embedding = corpus.embeddings and corpus.embeddings[split][number].tolist()
                    copy.write_row((number, body, labels[number], embedding))
        self.connection.execute("VACUUM ANALYZE train, test")

    def use_encoder(self, folder: Path) -> None:
        """The server's user must be able to read it."""
        folder = folder.resolve()
        settings = "SELECT set_config('wete.encoder_path', %s, false), set_config('wete.encoder', %s, false)"
        self.connection.execute(settings, [str(folder.parent), folder.name])

    def load_vectors(self, path: Path) -> None:
        """Into the table "vectors"."""
        self.connection.execute("CREATE TABLE vectors (word text, vector real[])")
        self.connection.execute("INSERT INTO vectors SELECT * FROM wete_parse_vectors(%b)", [path.read_bytes()])

    def embed_words(self, model: str, options: dict[str, Any]) -> float:
        """Fill the table "vectors" as docs/recipes.md does, and return the seconds that all of it took."""
        start = time.perf_counter()
        cursor = self.connection.cursor()
        cursor.execute("CREATE TABLE vectors (word text, vector real[])")
        draft = Jsonb(options | {"steps": 1, "dimensions": 1})
        words = "SELECT word FROM wete_vocabulary((SELECT wete_train(body, 1, %s) FROM train))"
        with cursor.copy(f"COPY ({words}) TO STDOUT (FORMAT csv)", [draft]) as copy:
            listed = b"".join(copy)
        script = Path(__file__).parent.parent / "scripts/embed_words.py"
        embedded = subprocess.run([sys.executable, script, model], input=listed, stdout=subprocess.PIPE, check=True)
        with cursor.copy("COPY vectors FROM STDIN (FORMAT csv)") as copy:
            copy.write(embedded.stdout)
        return time.perf_counter() - start

    def timed(self, statement: str, *parameters: object) -> float:
        start = time.perf_counter()
        self.connection.execute(statement, parameters)
        return time.perf_counter() - start

    def run(self, topics: int, options: dict[str, Any], trained_on: str = "body", scored_on: str = "body") -> Run:
        """The times include tokenising, and storing or loading the model."""
        self.connection.execute("DROP TABLE IF EXISTS models")
        training = self.timed(
            f"CREATE TABLE models AS SELECT wete_train({trained_on}, %s::int, %s) AS model FROM train",
            topics,
            Jsonb(options),
        )
        self.connection.execute("ANALYZE models")
        scoring = f"wete_theta(model, {scored_on})"
        inference = self.timed(f"SELECT count({scoring}) FROM test, models")
        thetas = self.connection.execute(f"SELECT {scoring} FROM test, models ORDER BY id", binary=True)
        theta = np.array([row[0] or [0] * topics for row in thetas], dtype=float)

        # The plain probabilities, as the peers give: wete's own choice of words would raise its NPMI by design.
        words = self.connection.execute("SELECT words FROM models, wete_topics(model, %s::int, 1)", [TOP_WORDS])
        return Run(theta, [row[0] for row in words], training, inference)
