"""From a table's file to the report's files."""

import hashlib
import os
import shlex
from pathlib import Path
from typing import Any

import pandas as pd

from energylib._files import replace_text
from energylib.report import answers, page
from energylib.report.finding import Analysis, analyse
from energylib.report.names import Names
from energylib.report.study import prepare
from energylib.tables import TableError, read_table

File = str | os.PathLike[str]


def run(
    path: File,
    output: File,
    target: str,
    group: Names = None,
    features: Names = None,
    drop: Names = None,
    *,
    csv: File | None = None,
    predict: File | None = None,
    title: str | None = None,
    progress: bool = False,
    **reading: Any,
) -> Analysis:
    """Do all that ``energylib report`` does, and return the analysis.

    Parameters
    ----------
    path
        The table. ``target``, ``group``, ``features`` and ``drop`` are as in :func:`prepare`.
    output
        The page to write. No file is written until everything is ready.
    csv
        A file for every row of the table, or of ``predict``, with its estimate and interval.
    predict
        A table of new rows to estimate.
    title
        The page's heading.
    reading
        Options for :func:`energylib.tables.read_table`.

    Returns
    -------
    Analysis
        As :func:`analyse` gives.

    Raises
    ------
    TableError
        If a table cannot be read or modelled, or an output would overwrite one.
    """
    path, output = Path(path).expanduser(), Path(output).expanduser()
    csv, predict = (Path(name).expanduser() if name else None for name in (csv, predict))
    sources = [path, *([predict] if predict else [])]
    _check_free(output, sources, "-o", (".html", ".htm"))
    if csv:
        _check_free(csv, sources, "--csv", (".csv",))

    table = read_table(path, row_numbers=True, **reading)
    study = prepare(table, target, group, features, drop)
    new = _read_new(predict, table, reading) if predict else None
    if new is not None:
        study.conform(new)  # a missing column is named before the long part
    analysis = analyse(study, progress)
    estimates = None if new is None else answers.predict(analysis.result, new)

    options = {"target": target, "group": group, "features": features, "drop": drop, **reading}
    options |= {"predict": predict and _bare(predict), "csv": csv and _bare(csv), "title": title}
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    html = page.render(
        analysis,
        None if estimates is None else estimates.assign(name=answers.labels(study, new)),
        title=title,
        file=path.name,
        new_file=predict and predict.name,
        checksum=checksum,
        command=_command(path, output, options),
    )
    if csv and new is not None:
        replace_text(csv, _as_csv(new, estimates))
    elif csv:
        replace_text(csv, _as_csv(table, answers.expected(analysis.result)))
    replace_text(output, html)
    return analysis


def write(path: File, output: File, target: str, *columns: Names, **options: Any) -> list[str]:
    """Write the report as :func:`run` does, and return the finding's three sentences."""
    return run(path, output, target, *columns, **options).finding()


def _check_free(output: Path, sources: list[Path], option: str, endings: tuple[str, ...]) -> None:
    if output.exists() and any(path.exists() and output.samefile(path) for path in sources):
        raise TableError(f"That would overwrite the table. Give another name with {option}.")
    if output.suffix.lower() not in endings or output.is_dir():
        raise TableError(f"{option} needs a name that ends in {endings[0]}, not {output.name!r}.")


def _read_new(path: Path, table: pd.DataFrame, reading: dict[str, Any]) -> pd.DataFrame:
    """Read the new rows as they are saved. Only if that is in doubt are they read as the table."""
    try:
        return read_table(path, row_numbers=True, like=table)
    except TableError as doubt:
        same = reading | {"separator": table.attrs["separator"], "decimal": table.attrs["decimal"]}
        try:
            return read_table(path, row_numbers=True, like=table, **same)
        except TableError:
            raise doubt from None


def _as_csv(table: pd.DataFrame, added: pd.DataFrame) -> str:
    """Join the estimates to the table's rows, with no text that a spreadsheet would run."""

    def inert(cell: object) -> object:
        is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@"))
        return f"'{cell}" if is_formula else cell

    for name in added.columns.intersection(table.columns):
        free = f"{name} (in table)"
        while free in table:
            free += " (in table)"
        table = table.rename(columns={name: free})
    rows = table.join(added)
    for name in added.select_dtypes("number"):
        rows[name] = rows[name].map("{:.6g}".format).astype(float)
    for name in rows.select_dtypes(exclude="number"):
        rows[name] = rows[name].map(inert)
    text = rows.rename(columns=inert).to_csv(index=False, float_format="%.15g", lineterminator="\n")
    return text if text.isascii() else f"\ufeff{text}"  # the mark by which Excel knows Unicode


def _bare(path: Path) -> str:
    return f"./{path.name}" if path.name[0] == "-" else path.name


def _command(path: Path, output: Path, options: dict[str, Any]) -> str:
    """The command that repeats the run. It names no folder, since reports get passed on."""
    parts = ["energylib", "report", _bare(path)]
    for option, given in options.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None:
                parts += [f"--{option}", str(value)]
    return shlex.join([*parts, "-o", _bare(output)])
