"""Take a part of the method away, and print how much of each recipe's result stays the same."""

import argparse
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from corpus import read_corpus
from database import Database
from report import Table, summary

# Adam ignores the scale of the loss, so a large weight on the likelihood leaves nothing to the transport terms.
ABLATIONS: dict[str, dict[str, Any]] = {"nothing": {}, "transport": {"epsilon": 1000}, "the steps": {"steps": 1}}

FIGURES = """
    WITH whole AS (SELECT model FROM trained WHERE lacks = 'nothing'),
         part AS (SELECT model FROM trained WHERE lacks = %s)
    SELECT (SELECT 100 * avg((wete_topic((TABLE whole), body) = wete_topic((TABLE part), body))::int) FROM test)
               AS "same tags",
           (SELECT 100 * avg((word = ANY (b.words))::int)
            FROM wete_topics((TABLE whole), 10) a JOIN wete_topics((TABLE part), 10) b USING (topic),
                 unnest(a.words) word) AS "same top words",
           100 * (scores).purity AS purity, (scores).perplexity
    FROM (SELECT wete_evaluate((TABLE part), body, label) AS scores FROM test) t"""


def ablate(database: Database, topics: int, options: dict[str, Any]) -> dict[str, dict[str, float]]:
    cursor = database.connection.cursor()
    cursor.execute("DROP TABLE IF EXISTS trained; CREATE TABLE trained (lacks text, model wete)")
    figures = {}
    for lacks, change in ABLATIONS.items():
        training = "INSERT INTO trained SELECT %s, wete_train(body, %s::int, %s) FROM train"
        cursor.execute(training, [lacks, topics, Jsonb(options | change)])
        row = cursor.execute(FIGURES, [lacks]).fetchall()[0]
        figures[lacks] = {
            column.name: float(value) for column, value in zip(cursor.description or [], row, strict=True)
        }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run ablation", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV")
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--vectors", type=Path, metavar="FILE", help="run the paper's recipe too, on the first corpus")
    arguments = parser.parse_args()
    table = Table()
    for path in arguments.corpora:
        corpus = read_corpus(path, [])
        database = Database(corpus)
        recipes: dict[str, dict[str, Any]] = {"default": {}}
        if arguments.vectors and path == arguments.corpora[0]:
            database.load_vectors(arguments.vectors)
            recipes["paper"] = {"recipe": "paper", "word_vectors": "frozen", "vectors": "vectors"}
        for recipe, options in recipes.items():
            runs = [ablate(database, arguments.topics, options | {"seed": seed}) for seed in range(arguments.seeds)]
            for lacks in ABLATIONS:
                labels: dict[str, object] = {"corpus": corpus.name, "recipe": recipe, "without": lacks}
                table.add(labels, summary([run[lacks] for run in runs]))


if __name__ == "__main__":
    main()
