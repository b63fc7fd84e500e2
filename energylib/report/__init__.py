"""From a table of buildings to an honest report. ``docs/report.md`` gives the rules.

``write`` does it all. The steps are ``prepare``, the checks, ``evaluate`` and ``importance``.
"""

from energylib._files import DATA
from energylib.report import figures
from energylib.report.checks import leaks, repeats, suspects
from energylib.report.inputs import inflation, rank
from energylib.report.models import GROUPS, RANDOM, Evaluation, evaluate, importance, models_for
from energylib.report.page import write
from energylib.report.study import Study, prepare

#: A synthetic table of metered buildings, with faults planted for the checks to find.
#:
#: :meta hide-value:
PRACTICE_FILE = DATA / "practice_meters.csv"

__all__ = [
    "GROUPS",
    "PRACTICE_FILE",
    "RANDOM",
    "Evaluation",
    "Study",
    "evaluate",
    "figures",
    "importance",
    "inflation",
    "leaks",
    "models_for",
    "prepare",
    "rank",
    "repeats",
    "suspects",
    "write",
]
