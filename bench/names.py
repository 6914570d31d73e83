"""Ask whether a reader can match documents to their topics' names, and to their top four words.

The first run writes two quizzes for each corpus.  Have a reader, or a language model, answer each one
without seeing the other, in a file like the quiz's but ending in .answers.  Then run this again with --mark.
"""

import argparse
import json
import random
from pathlib import Path

from corpus import read_corpus
from database import Database
from report import Table

QUESTIONS = 200
LETTERS = "ABCDE"
SHOWN_CHARACTERS = 500
KINDS = ("names", "words")
INSTRUCTIONS = 'Pick the topic that fits each document best. Answer one to a line, as in "17 C".\n'


def write_quizzes(path: Path, folder: Path) -> None:
    corpus = read_corpus(path, [], None)
    connection = Database(corpus).connection
    connection.execute("CREATE TEMP TABLE named AS SELECT wete_train(body) AS model FROM train")
    topics = connection.execute(
        "SELECT topic, wete_topic_name(model, topic), array_to_string(words, ', ') FROM named, wete_topics(model, 4)"
    ).fetchall()
    shown = {topic: dict(zip(KINDS, both, strict=True)) for topic, *both in topics}
    tagged = connection.execute(
        "SELECT body, topic FROM test, named, wete_topic(model, body) topic WHERE topic IS NOT NULL ORDER BY id"
    ).fetchall()
    chance = random.Random(0)
    quizzes = {kind: [INSTRUCTIONS] for kind in KINDS}
    key = []
    for number, (body, topic) in enumerate(chance.sample(tagged, min(QUESTIONS, len(tagged))), 1):
        choices = [topic, *chance.sample(sorted(set(shown) - {topic}), len(LETTERS) - 1)]
        chance.shuffle(choices)
        key.append(LETTERS[choices.index(topic)])
        for kind, lines in quizzes.items():
            lines.append(f"{number}. {' '.join(body.split())[:SHOWN_CHARACTERS]}")
            lines += [f"   {letter}: {shown[choice][kind]}" for letter, choice in zip(LETTERS, choices, strict=True)]
    for kind, lines in quizzes.items():
        (folder / f"{corpus.name}.{kind}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (folder / f"{corpus.name}.key").write_text(json.dumps(key))


def mark(name: str, folder: Path) -> dict[str, float]:
    key = json.loads((folder / f"{name}.key").read_text())
    marks = {}
    for kind in KINDS:
        words = (folder / f"{name}.{kind}.answers").read_text(encoding="utf-8-sig").upper().split()
        answers = dict(zip(words[::2], words[1::2], strict=True))
        marks[f"{kind}, % right"] = 100 * sum(answers.get(str(i)) == right for i, right in enumerate(key, 1)) / len(key)
    return marks


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run names", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the quizzes and their answers")
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV")
    parser.add_argument("--mark", action="store_true", help="mark the answers")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    table = Table()
    for path in arguments.corpora:
        name = path.name.split(".")[0]
        if arguments.mark:
            table.add({"corpus": name}, mark(name, arguments.folder))
        else:
            write_quizzes(path, arguments.folder)


if __name__ == "__main__":
    main()
