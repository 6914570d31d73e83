"""Print one column of a spreadsheet's CSV file, as CSV for COPY: demo_column.py FILE COLUMN"""

import csv
import io
import re
import sys
from pathlib import Path


def read(path: Path) -> str:
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        sys.exit('demo: the file is in another encoding than UTF-8; save it as "CSV UTF-8", or convert it with iconv')
    return re.sub(r"\Asep=.[\r\n]", "", text).lstrip("\r\n")


def column_of(text: str, name: str) -> list[str]:
    """A spreadsheet separates cells as its country does, so take the sign that splits the header most."""
    readers = [csv.reader(io.StringIO(text, newline=None), delimiter=sign) for sign in ",;\t"]
    header, reader = max(((next(reader, []), reader) for reader in readers), key=lambda pair: len(pair[0]))
    names = [cell.strip().casefold() for cell in header]
    if names.count(name.strip().casefold()) != 1:
        sys.exit(f"demo: COLUMN must name one of the columns in the file's first line: {', '.join(header)[:500]}")
    place = names.index(name.strip().casefold())
    cells = []
    for row in reader:
        if any(row[len(header) :]):
            sys.exit(f"demo: line {reader.line_num} has more cells than the first line; is a text not in quotes?")
        cells += row[place : place + 1]
    return cells


if __name__ == "__main__":
    csv.field_size_limit(sys.maxsize)
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="") as output:
        cells = column_of(read(Path(sys.argv[1])), sys.argv[2])
        csv.writer(output, quoting=csv.QUOTE_ALL).writerows([cell] for cell in cells if cell.strip())
