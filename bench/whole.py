"""From raw text in a table to titled topics and a stored tag for each row, with nothing left out of the time.

Each tool starts cold, in a new connection or a new Python, and finds as many topics as it likes unless told a count.
"""

import argparse
import subprocess
import sys
import time
from functools import partial
from math import nan
from pathlib import Path

import psycopg

from corpus import read_corpus
from database import THREADS, Database
from report import Table
from scores import purity_and_nmi


def with_wete(topics: int | None, encoder: Path | None) -> dict[str, float]:
    with psycopg.connect(autocommit=True) as connection:
        connection.execute(f"SET wete.threads = {THREADS}")
        if encoder:
            settings = "SELECT set_config('wete.encoder_path', %s, false), set_config('wete.encoder', %s, false)"
            connection.execute(settings, [str(encoder.parent), encoder.name])
        connection.execute("CALL wete_attach('bench.texts', 'body', %s::int)", [topics])
    return {}


def with_bertopic(topics: int | None, encoder: Path) -> dict[str, float]:
    program = Path(__file__).with_name("whole_bertopic.py")
    printed = subprocess.run([sys.executable, program, encoder, str(topics or 0)], stdout=subprocess.PIPE, check=True)
    return dict(zip(("importing s", "embedding s"), map(float, printed.stdout.split()), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run whole", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV", help="columns split, label and body")
    parser.add_argument("--encoder", type=Path, metavar="FOLDER", required=True, help="a sentence encoder")
    parser.add_argument("--topics", type=int)
    parser.add_argument("--bertopic", action="store_true", help="run that too")
    arguments = parser.parse_args()
    topics, encoder = arguments.topics, arguments.encoder.resolve()
    tools = {"wete": partial(with_wete, topics, None), "wete, encoder": partial(with_wete, topics, encoder)}
    if arguments.bertopic:
        tools["BERTopic"] = partial(with_bertopic, topics, encoder)

    table = Table()
    for path in arguments.corpora:
        corpus = read_corpus(path, [])
        query = Database(corpus).connection.execute
        for tool, run in tools.items():
            query("CREATE TABLE texts (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, body text, label text)")
            query("INSERT INTO texts (body, label) SELECT body, label FROM (TABLE train UNION ALL TABLE test) t")
            query("VACUUM ANALYZE texts")
            start = time.perf_counter()
            parts = {"importing s": nan, "embedding s": nan} | run()
            seconds = time.perf_counter() - start
            tagged = query("SELECT label, coalesce(topic, -1) FROM texts LEFT JOIN texts_tags USING (id)").fetchall()
            labels, tags = map(list, zip(*tagged, strict=True))
            scores = dict(zip(("purity", "NMI"), purity_and_nmi(labels, tags), strict=True))
            table.add(
                {"corpus": corpus.name, "rows": len(tags), "tool": tool, "topics": len(set(tags) - {-1})},
                {"seconds": seconds} | parts | scores,
            )
            if tool != "BERTopic":
                query("CALL wete_detach('texts')")
            query("DROP TABLE IF EXISTS texts, texts_tags, texts_models CASCADE")


if __name__ == "__main__":
    main()
