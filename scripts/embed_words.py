#!/usr/bin/env python3
"""Give each word a vector from a sentence-embedding model, for wete's "vectors" option.

It reads words as one column of CSV, and writes rows of (word, vector real[]) as CSV.
It needs "pip install sentence-transformers".  docs/recipes.md shows it at work.
"""

import argparse
import csv
import io
import sys


def read_words() -> list[str]:
    try:
        rows = list(csv.reader(io.StringIO(sys.stdin.buffer.read().decode("utf-8-sig"), newline="")))
    except (UnicodeDecodeError, csv.Error) as error:
        sys.exit(f"embed_words: the words must be CSV in UTF-8: {error}")
    if any("\0" in cell for row in rows for cell in row):
        sys.exit("embed_words: the words must be CSV in UTF-8, and these hold zero bytes, as UTF-16 does")
    if any(len(row) > 1 for row in rows):
        sys.exit("embed_words: give one column of words, with no other")
    return [row[0] for row in rows if row and row[0].strip()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a model's name on Hugging Face, or its folder")
    name = parser.parse_args().model
    words = read_words()

    from sentence_transformers import SentenceTransformer

    vectors = SentenceTransformer(name).encode(words, batch_size=256)
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out:
        csv.writer(out, lineterminator="\n").writerows(
            (word, "{" + ",".join(f"{number:.5g}" for number in vector.tolist()) + "}")
            for word, vector in zip(words, vectors, strict=True)
        )


if __name__ == "__main__":
    main()
