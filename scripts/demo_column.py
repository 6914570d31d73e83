"""Print one column of a spreadsheet's CSV file, as CSV for COPY: demo_column.py FILE COLUMN"""

import csv
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path


def read(path: Path) -> str:
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        sys.exit('demo: the file is in another encoding than UTF-8; save it as "CSV UTF-8", or convert it with iconv')
    return re.sub(r"\Asep=.(?=[\r\n])", "", text)


def rows_of(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the line that it starts on."""

    def header_width(sign: str) -> int:
        return len(next(filter(None, csv.reader(io.StringIO(text, newline=None), delimiter=sign)), []))

    # A spreadsheet separates cells as its country does, so take the sign that splits the header most.
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=max(",;\t", key=header_width), strict=True)
    line = 1
    try:
        for row in reader:
            if row:
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        sys.exit(f"demo: line {line} opens a quote that does not close at the end of its cell; double any inner quotes")


def column_of(text: str, name: str) -> list[str]:
    rows = rows_of(text)
    _, header = next(rows, (1, []))
    names = [cell.strip().casefold() for cell in header]
    if names.count(name.strip().casefold()) != 1:
        sys.exit(f"demo: COLUMN must name one of the columns in the file's first line: {', '.join(header)[:500]}")
    place = names.index(name.strip().casefold())
    cells = []
    for line, row in rows:
        if any(row[len(header) :]):
            sys.exit(f"demo: line {line} has more cells than the first line; is a text not in quotes?")
        cells += row[place : place + 1]
    return cells


if __name__ == "__main__":
    csv.field_size_limit(sys.maxsize)
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="") as output:
        cells = column_of(read(Path(sys.argv[1])), sys.argv[2])
        csv.writer(output, quoting=csv.QUOTE_ALL).writerows([cell] for cell in cells if cell.strip())
