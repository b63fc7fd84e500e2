"""A run's output: a CSV that grows by whole rows, and a record of the settings that made it."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock
import pandas as pd

from energylib._files import replace_text
from energylib.tables import NUMBER, TableError, cells, sources

LastValue = Callable[[Sequence[float]], float]


class Journal:
    """The finished rows of a run, each known by its inputs. Columns that a user adds are kept."""

    def __init__(self, path: Path, levels: Mapping[str, Collection[float]], outputs: list[str]):
        self.path, self.levels, self.columns = path, levels, [*levels, *outputs]
        self.rows: dict[tuple[float, ...], list[float]] = {}
        self.added: list[str] = []
        self.notes: dict[tuple[float, ...], list[str]] = {}
        self.remarks: list[list[str]] = []

    def load(self, last_value: LastValue | None) -> None:
        """Read the file, which a spreadsheet may have saved, or a crash may have cut off."""
        data = self.path.read_bytes()
        rows, separator, _ = sources.text_rows(data, None, None)
        lines = list(rows)
        titles = [[cell.strip().lower() for cell in line] for line in lines] or [[]]
        start = next((i for i, line in enumerate(titles) if self.columns[0] in line), 0)
        header = titles[start]
        if missing := [name for name in self.columns if name not in header]:
            raise ValueError(f"{self.path} lacks the columns {', '.join(missing)}.")
        width = max(map(len, lines))
        padded = [line + [""] * (width - len(line)) for line in lines]
        table = pd.DataFrame(padded, range(1, len(lines) + 1)).iloc[start + 1 :]
        ours = table[[header.index(name) for name in self.columns]].map(str.strip)
        notes = table.drop(columns=ours.columns)
        self.added = [lines[start][i] if i < len(header) else "" for i in notes]
        blank = (ours == "").all(axis="columns")
        self.remarks = ours.join(notes)[blank & (notes != "").any(axis="columns")].values.tolist()
        unended = not data.rstrip(b"\0").endswith((b"\n", b"\r"))
        last = (table.index == len(lines)) & unended
        ours = ours[~blank & ~(last & (ours == "").any(axis="columns"))]
        values = self._numbers(ours.set_axis(self.columns, axis="columns"), separator)
        for line, *row in values.itertuples():
            # Outputs have two decimals at most, so only a shorter last one may be cut off.
            is_cut = unended and line == len(lines) and not re.search(r"[.,]\d\d", ours.iat[-1, -1])
            if is_cut and last_value:
                row[-1] = last_value(row)
            self.rows[key := tuple(row[: len(self.levels)])] = row
            if any(added := notes.loc[line].tolist()):
                self.notes[key] = added

    def _numbers(self, text: pd.DataFrame, separator: str) -> pd.DataFrame:
        """Read cells with any decimal and thousands marks. An input goes to its grid's level."""

        def refuse(wrong: pd.Series, advice: str) -> None:
            for line, cell in text[wrong.name][wrong].items():
                where = f"Line {line} of {self.path} has {cell!r} under {wrong.name}"
                raise ValueError(f"{where}. {advice}")

        values = cells.convert(text, None, separator, []) if len(text) else text.astype(float)
        advice = "Put its number back; notes may go in a column of their own."
        for name, column in values.items():
            refuse(~text[name].map(cells.tidy).str.fullmatch(NUMBER), advice)
            refuse(pd.to_numeric(column, errors="coerce").isna(), "Write it like the others.")
        values = values.astype(float)
        for name, levels in self.levels.items():
            grid = pd.Index(sorted(levels), dtype=float)
            found = grid.get_indexer(values[name], method="nearest", tolerance=0.011)
            advice = "If a spreadsheet rounded it, save the table again with its decimals shown."
            refuse(pd.Series(found < 0, text.index, name=name), f"It is not in the grid. {advice}")
            values[name] = grid[found]
        return values

    def add(self, values: Mapping[str, float]) -> None:
        """Put a row on disk before anything else happens."""
        row = [float(values[name]) for name in self.columns]
        with self.path.open("a", encoding="utf-8", newline="\n") as file:
            file.write(_text([self._cells(row)]))
            file.flush()
            os.fsync(file.fileno())
        self.rows[tuple(row[: len(self.levels)])] = row

    def tidy(self) -> None:
        """Write the file again in order, so that it does not depend on which worker was first."""
        lines = map(self._cells, sorted(self.rows.values()))
        replace_text(self.path, _text([self.columns + self.added, *lines, *self.remarks]))

    def _cells(self, row: Sequence[float]) -> list[str]:
        notes = self.notes.get(tuple(row[: len(self.levels)]), [""] * len(self.added))
        return [f"{value:.10g}" for value in row] + notes


def _text(lines: Iterable[Sequence[str]]) -> str:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(lines)
    return text.getvalue()


def read_record(path: Path) -> dict[str, Any] | None:
    """Return the settings that are recorded beside a run's table, if the run has begun."""
    record = path.with_suffix(".json")
    try:
        return dict(json.loads(record.read_text(encoding="utf-8-sig"))) if record.exists() else None
    except (ValueError, TypeError):
        raise ValueError(f"{record} is not the record of a run. Choose another output.") from None


@contextmanager
def open_journal(
    path: Path,
    levels: Mapping[str, Collection[float]],
    outputs: list[str],
    settings: dict[str, Any],
    earlier: dict[str, Any] | None,
    last_value: LastValue | None = None,
) -> Iterator[Journal]:
    """Start a run's file, or take it up again if the ``earlier`` settings are the same.

    ``last_value`` computes a row's last output again, in case the file ends in the middle of it.
    """
    if path.suffix.lower() != ".csv":
        raise ValueError(f"The output must be a .csv file, not {path}.")
    record, settings = path.with_suffix(".json"), json.loads(json.dumps(settings))
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise ValueError(f"Another run is writing to {path}.") from None
    try:
        if earlier is None and path.exists():
            raise ValueError(f"{path} exists with no {record.name} to say how it was made.")
        if earlier is None:
            replace_text(record, json.dumps(settings, indent=2) + "\n")
        elif changed := [
            key for key in earlier | settings if earlier.get(key) != settings.get(key)
        ]:
            raise ValueError(
                f"{record} records a run with different settings ({', '.join(changed)}). "
                "Cases cannot be mixed: choose another output."
            )
        journal = Journal(path, levels, outputs)
        try:
            if path.exists():
                journal.load(last_value)
        except TableError as error:  # its advice names options that only the report has
            advice = 'Save it as "CSV UTF-8", with no thousands marks.'
            raise ValueError(f"Cannot read the text or the numbers of {path}. {advice}") from error
        journal.tidy()
        yield journal
        journal.tidy()
    finally:
        lock.release()
