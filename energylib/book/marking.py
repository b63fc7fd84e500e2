"""Run a handed-in notebook, and judge its answers with the library's own checks.

One process runs the cells and pickles each value that an answer takes. A second, which nothing
in the notebook has redefined, judges those values. Both report through a log, a line at a time,
so whatever they found survives their being killed. Both import this module, so it imports little.
"""

import ast
import base64
import contextlib
import functools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cloudpickle
import psutil

#: Bytes of memory that a notebook may use, and bytes of the files beside it that it gets.
MEMORY = psutil.virtual_memory().total // 2
DATA = 200_000_000
# Nothing opens a window, and a notebook's "%pip install" leaves the teacher's packages alone.
_QUIET = {
    "MPLBACKEND": "Agg",
    "PLOTLY_RENDERER": "plotly_mimetype",
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
}


@dataclass
class Marks:
    """A notebook's chapter, the result of each exercise by its label, and what went wrong."""

    chapter: str = ""
    results: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@functools.cache
def exercises() -> dict[str, dict[str, str]]:
    """Return, for each chapter, its exercises' labels with the expressions for their answers."""
    from energylib.book import chapters

    found: dict[str, dict[str, str]] = {}
    for path in chapters.chapters():
        answers = found[path.stem] = {}
        for cell in chapters.read(path).cells:
            if cell.cell_type == "code" and "check(" in cell.source:
                for node in ast.walk(ast.parse(cell.source)):
                    match node:
                        case ast.Call(ast.Name("check"), [ast.Constant(str(label)), answer]):
                            answers.setdefault(label, ast.unparse(answer))
    return found


def mark(path: Path, seconds: float) -> Marks:
    """Run the notebook at ``path`` in a temporary folder, for ``seconds`` at most, and judge it."""
    try:
        cells, claimed = _read(path)
    except OSError as error:
        return Marks(notes=[f"Cannot be read: {error.strerror}."])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Marks(notes=["Not a notebook: it is empty, cut short or another kind of file."])
    chapter = _recognise("\n".join(cells), claimed or path.stem)
    if not chapter:
        return Marks(notes=["Not run: it has no exercise of the book."])

    answers = exercises()[chapter]
    marks = Marks(chapter, dict.fromkeys(answers, "no answer"))
    with tempfile.TemporaryDirectory(prefix="energylib-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "work")
        if left_out := _copy_data(path.parent, folder):
            marks.notes.append(f"Ran without {left_out} of the files beside it.")
        log, ending = _supervise("_run", [cells, answers], folder, seconds)
        if errors := log["error"]:
            marks.notes.append(f"Cells that failed: {len(errors)}. The first is {errors[0]}.")
        if ending:
            where = f"in code cell {log['cell'][-1]}" if log["cell"] else "while starting"
            marks.notes.append(f"The notebook {ending} {where}.")
        if log["answer"]:
            log, ending = _supervise("_judge", log["answer"], folder, seconds)
            marks.results.update(log["result"])
            marks.notes += dict.fromkeys(log["error"])
            if ending:
                marks.notes.append(f"Judging the answers {ending}.")
    return marks


def walk(folder: Path) -> Iterator[tuple[Path, list[str], list[str]]]:
    """Walk a folder, less what Jupyter, macOS, git and Python leave in it."""
    for top, folders, files in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__MACOSX", "__pycache__"))
            and not os.path.exists(os.path.join(top, name, "pyvenv.cfg"))
        )
        yield Path(top), folders, sorted(name for name in files if not name.startswith("._"))


def is_notebook(name: str) -> bool:
    """Browsers and mail programs sometimes add an extension of their own."""
    return name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def _read(path: Path) -> tuple[list[str], str]:
    """The code cells, and the chapter in the metadata. All else may be wrong or missing."""
    notebook = json.loads(path.read_bytes())
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    match notebook:
        case {"metadata": {"energylib": {"chapter": str(chapter)}}}:
            return cells, chapter
    return cells, ""


def _recognise(code: str, claimed: str) -> str:
    """The chapter with the most evidence. One variable of the right name is not enough."""

    def evidence(chapter: str) -> int:
        answers = exercises()[chapter]
        labels = sum(label in code for label in answers)
        names = sum(bool(re.search(rf"\b{re.escape(name)} *=", code)) for name in answers.values())
        return 2 * labels + names + 2 * (chapter == claimed)

    best = max(exercises(), key=evidence)
    return best if evidence(best) >= 2 else ""


def _copy_data(source: Path, target: Path) -> int:
    """Copy what lies beside a notebook, smallest first. Return how many files were left out."""
    found: list[Path] = []
    for top, folders, files in walk(source):
        if top != source and any(map(is_notebook, files)):  # another student's folder
            folders.clear()
        else:
            found += [top / name for name in files if not is_notebook(name)]
    target.mkdir()
    room, left_out = DATA, 0
    for size, file in sorted((os.path.getsize(f), f) for f in found if os.path.isfile(f)):
        copy, room = target / file.relative_to(source), room - size
        if room < 0:
            left_out += 1
            continue
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        except OSError:
            left_out += 1
    return left_out


def _supervise(job: str, task: Any, folder: Path, seconds: float) -> tuple[dict[str, Any], str]:
    """Call ``job(task)`` in a new process. Return its log, and why it ended early, if it did."""
    from energylib.book.kernel import ONE_THREAD

    file = folder.with_name(f"{job}.json")
    file.write_text(json.dumps(task))
    (log_file := file.with_suffix(".log")).touch()
    deadline, ending = time.monotonic() + seconds, "crashed or quit"
    process = psutil.Popen(
        [sys.executable, "-P", "-c", f"import {__name__} as m; m._work(m.{job})", file],
        cwd=folder,
        env={**os.environ, **ONE_THREAD, **_QUIET, "IPYTHONDIR": str(folder.with_name("ipython"))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    family = {process}
    try:
        while process.poll() is None:
            if time.monotonic() > deadline:
                ending = f"ran out of time ({seconds:g} s)"
                break
            with contextlib.suppress(psutil.Error):
                living = [process, *process.children(recursive=True)]
                family.update(living)
                if sum(member.memory_info().rss for member in living) > MEMORY:
                    ending = "ran out of memory"
                    break
            time.sleep(0.2)
    finally:
        _kill(process, family)
        if os.name == "posix":  # the group also holds children whose parents have gone
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    log: dict[str, Any] = {kind: [] for kind in ["cell", "answer", "result", "error", "done"]}
    for line in log_file.read_text().splitlines() if log_file.exists() else []:
        with contextlib.suppress(ValueError):  # the last line may be cut short
            kind, value = json.loads(line)
            log[kind].append(value)
    return log, "" if log["done"] else ending


def _kill(parent: psutil.Process, others: set[psutil.Process]) -> None:
    """Kill the descendants of ``parent``, and ``others``."""
    with contextlib.suppress(psutil.Error):
        others = others | set(parent.children(recursive=True))
    for process in others:
        with contextlib.suppress(psutil.Error):
            process.kill()


# The rest runs in the new processes.


def _work(job: Any) -> None:
    file = Path(sys.argv.pop())
    sys.path.append(os.getcwd())  # last, so a student's modules load and hide no installed one
    with file.with_suffix(".log").open("a", buffering=1) as log:

        def report(kind: str, value: Any) -> None:
            log.write(json.dumps([kind, value]) + "\n")

        job(json.loads(file.read_text()), report)
        report("done", True)
    _kill(psutil.Process(), set())
    os._exit(0)  # without waiting for the notebook's threads


def _run(task: Any, report: Any) -> None:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    import energylib.exercises
    from energylib.exercises._checking import _is_blank, check

    cells, answers = task
    config = Config({"HistoryManager": {"enabled": False}})
    shell: Any = InteractiveShell.instance(config=config, xmode="Minimal")
    shell.register_magic_function(lambda line: None, magic_name="matplotlib")
    # IPython would keep all that is printed or displayed in memory.
    shell._tee = lambda channel: contextlib.nullcontext()
    shell.display_pub.publish = lambda *args, **kwargs: None
    latest: dict[str, str] = {}

    def pickled(value: Any) -> str:
        try:
            return base64.b64encode(cloudpickle.dumps(value)).decode()
        except Exception:  # such as a generator or an open file
            return ""

    def keep_answers() -> dict[str, Any]:
        values = {}
        for label, expression in answers.items():
            with contextlib.suppress(Exception):
                values[label] = eval(expression, shell.user_ns)
                if (text := pickled(values[label])) != latest.get(label):
                    latest[label] = text
                    report("answer", [label, text])
        return values

    def watched_check(label: str, answer: Any) -> Any:
        # A student who renames the variable has answered all the same.
        if _is_blank(keep_answers().get(label)) and label in answers:
            report("answer", [label, pickled(answer)])
        return check(label, answer)

    energylib.exercises.check = watched_check
    for number, cell in enumerate(cells, 1):
        report("cell", number)
        outcome = shell.run_cell(cell, store_history=True)
        if error := outcome.error_before_exec or outcome.error_in_exec:
            report("error", f"code cell {number}, with {_describe(error)}")
        keep_answers()


def _judge(answers: Any, report: Any) -> None:
    """An exercise is right if any of its values is. Otherwise the last one decides."""
    from energylib.exercises import check

    right = set()
    for label, text in answers:
        if label in right:
            continue
        report("result", [label, "not yet"])  # which stands if the check fails or never ends
        if not text:
            report("error", f"The answer to {label} cannot be pickled, so it was not judged.")
            continue
        try:
            verdict = check(label, cloudpickle.loads(base64.b64decode(text)))
        except (Exception, SystemExit) as error:
            report("error", f"Judging {label} failed with {_describe(error)}.")
            continue
        report("result", [label, verdict.status])
        if verdict:
            right.add(label)


def _describe(error: BaseException) -> str:
    text = f"{type(error).__name__}: {error}"[:120]
    return "".join(letter if letter.isprintable() else " " for letter in text).rstrip(".: ")
