"""From a file's rows to a data frame."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import mode

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals
from python_calamine import CalamineError

from energylib._extras import require
from energylib.tables import cells, sources, summaries
from energylib.tables.errors import TableError, check_size, quote
from energylib.tables.header import find_header, name_key


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    row_numbers: bool = False,
    like: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, Excel or Parquet file, or a zip of one, as people save it.

    The options are needed only when an error asks for one: ``--header 3`` is ``header=3``.

    Parameters
    ----------
    path
        The file. Its kind is told from its content.
    sheet
        The workbook's sheet, or the zip's file, when several hold tables.
    header
        The header's row, counted from 1 as in a spreadsheet, or 0 if there is none.
    separator
        A text file's, as one character or ``"tab"``.
    encoding
        A text file's, such as ``"cp1252"``.
    decimal
        The decimal mark, ``"."`` or ``","``, of columns whose values are all like 1,234.
    row_numbers
        Index the rows by their numbers in the file, rather than from 0.
    like
        A table already read, of which this file holds more rows. Its text columns stay text here,
        so that a code such as 1.10 is the same in both.

    Returns
    -------
    pandas.DataFrame
        Each column is integers (if whole and without gaps), floats or text; dates and codes
        stay text. ``attrs["notes"]`` lists, in sentences, what was skipped or assumed.
        Numbers keep the file's units, but 25% becomes 0.25.

    Raises
    ------
    TableError
        If the file is missing, empty, damaged, ambiguous or too large.
    """
    path, notes = Path(path).expanduser(), list[str]()
    try:
        if decimal not in (None, ".", ","):
            raise TableError("--decimal must be a point or a comma.")
        kind, data = sources.load(path, sheet)
        text = (
            set() if like is None else {name_key(n) for n in like.select_dtypes(exclude="number")}
        )
        if kind == "parquet":
            frame = _parquet(data, decimal, notes, text)
        else:
            if kind == "workbook":
                (rows, sheet), separator = sources.workbook_rows(data, sheet), None
                notes.append(f"The table is on the sheet {quote(sheet)}.")
            else:
                rows, separator, encoding = sources.text_rows(data, separator, encoding)
                if not encoding.lower().startswith(("utf", "ascii")):
                    notes.append(f"Read as {encoding}. If letters look wrong, give an --encoding.")
            grid = _grid(rows, header, notes, like is not None)
            frame = _values(grid, decimal, separator, notes, text)
        shown = {"separator": separator, "decimal": frame.attrs.get("decimal")}
        frame = frame.dropna(how="all")
        if summaries.is_sum(frame):
            notes.append(f"Row {frame.index[-1]:,} holds the columns' sums and was skipped.")
            frame = frame.iloc[:-1]
        if frame.empty:
            raise TableError("It has a header but no rows of data.")
    except TableError as error:
        raise TableError(f"Cannot read {path.name}. {error}") from None
    except UnicodeError:
        raise TableError(
            f"Cannot read {path.name} as {encoding}. Try another --encoding."
        ) from None
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error, CalamineError) as e:
        cause = getattr(e, "strerror", None) or "It is damaged, cut off or locked by a password"
        raise TableError(f"Cannot read {path}. {cause}.") from None
    for name in frame.select_dtypes("float"):
        values = frame[name].to_numpy()
        if (np.abs(values) < 2**53).all() and (values == values.round()).all():
            frame[name] = values.astype(np.int64)
    frame = frame.rename_axis("row") if row_numbers else frame.reset_index(drop=True)
    frame.attrs = {"notes": notes, **shown}
    return frame


def _values(
    grid: pd.DataFrame, decimal: str | None, separator: str | None, notes: list[str], text: set[str]
) -> pd.DataFrame:
    """Convert the cells, less the summary rows, whose labels may stand among numbers."""
    kept = [name for name in grid if name_key(name) in text]
    marked = summaries.labels(grid)
    if marked.any(axis=None):
        blanked = {
            name: grid[name].astype(object).mask(marked[name], "")
            for name in marked.loc[:, marked.any()]
        }
        rough = cells.convert(pd.DataFrame(dict(grid.items()) | blanked), decimal, separator, [])
        if found := summaries.labelled(grid, marked, rough):
            notes.append(summaries.note(found))
            grid = grid.drop(index=list(found))
    return cells.convert(grid, decimal, separator, notes, kept)


def _parquet(data: bytes, decimal: str | None, notes: list[str], text: set[str]) -> pd.DataFrame:
    try:
        require("pyarrow", "parquet")
    except ModuleNotFoundError as error:
        raise TableError(str(error)) from None
    from pyarrow import ArrowException, parquet

    try:
        file = parquet.ParquetFile(io.BytesIO(data))
        check_size(file.metadata.num_rows, len(file.schema_arrow))
        frame = file.read().to_pandas(ignore_metadata=True)
    except ArrowException as error:
        raise OSError from error
    frame = frame.loc[:, ~frame.columns.str.startswith("__index_level_")]
    frame.columns = _names([cells.tidy(name) for name in frame.columns])
    frame.index += 1
    numbers = frame.select_dtypes("number", exclude="timedelta")
    numbers = numbers.astype(dict.fromkeys(numbers.select_dtypes("floating"), float))
    rest = frame.drop(columns=numbers.columns)
    kept = [name for name in rest if name_key(name) in text]
    rest = cells.convert(rest.astype(str).mask(rest.isna(), ""), decimal, None, notes, kept)
    return numbers.join(rest)[frame.columns]


def _names(header: list[str]) -> pd.Index:
    names = pd.Index([name or f"column_{n}" for n, name in enumerate(header, start=1)])
    if names.has_duplicates:
        raise TableError(
            f"Two columns are called {quote(names[names.duplicated()][0])}. Rename one, "
            "or give the header's row with --header."
        )
    return names


def _grid(
    rows: Iterable[list[str]], header: int | None, notes: list[str], may_be_narrow: bool
) -> pd.DataFrame:
    """Return the cells under the header as categories, indexed by row number."""
    numbered = ((n, row) for n, row in enumerate(rows, start=1) if any(map(str.strip, row)))
    head = dict(islice(numbered, 50 + (header or 0)))
    if not head:
        raise TableError("It is empty.")
    filled = max(sum(map(bool, row)) for row in head.values())
    check_size(columns=filled)
    if max(map(len, head.values())) == 1 and not may_be_narrow:
        raise TableError("It has only one column. If it should have more, give the --separator.")
    tidied = {n: [cells.tidy(cell) for cell in row] for n, row in head.items()}
    top, first = find_header(tidied, header)
    titles = tidied[top] if top else [""] * len(head[first])
    if top > min(head):
        notes.append(f"The header is row {top}; the text above it was skipped.")
    if top and (skipped := [n for n in head if top < n < first]):
        notes.append(f"Row {', '.join(map(str, skipped))} has words for numbers and was skipped.")
    start = [(n, row) for n, row in head.items() if n >= first]
    if not start:
        raise TableError("It has a header but no rows of data.")

    body = _even(chain(start, numbered), titles, mode(len(row) for _, row in start))
    index, pieces = list[int](), []
    while batch := dict(islice(body, 10_000)):
        index += batch
        coded = map(pd.factorize, np.array(list(batch.values()), dtype=object).T)
        pieces.append([pd.Categorical.from_codes(c, pd.Index(v, dtype=object)) for c, v in coded])
    columns = [union_categoricals(parts) for parts in zip(*pieces, strict=True)]
    grid = pd.DataFrame(dict(enumerate(columns)), index=np.array(index))
    used = [n for n in grid if titles[n] or any(map(str.strip, columns[n].categories))]
    check_size(len(grid), len(used))
    return grid[used].set_axis(_names([titles[n] for n in used]), axis="columns")


def _even(
    rows: Iterator[tuple[int, list[str]]], titles: list[str], usual: int
) -> Iterator[tuple[int, list[str]]]:
    """Refuse a ragged row. Spare separators are allowed if most rows end with them."""
    width = len(titles)
    named = max((n for n, title in enumerate(titles, start=1) if title), default=width)
    for number, row in rows:
        if len(row) != width:
            if len(row) != usual or usual < named or "".join(row[named:]).strip():
                is_last = len(row) < width and next(rows, None) is None
                cause = (
                    "It is the last row, so the file may be cut off, or end in a footnote."
                    if is_last
                    else "Mend that row, or give the right --separator or --header."
                )
                raise TableError(
                    f"Row {number:,} ends at column {len(row)}, but the header at {width}. {cause}"
                )
            row = (row + [""] * width)[:width]
        yield number, row
