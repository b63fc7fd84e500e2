import os
import shutil
import subprocess

import pytest

from energylib._files import ROOT


@pytest.fixture(scope="session")
def uv():
    found = shutil.which("uv", path=os.pathsep.join([str(ROOT / ".tools/bin"), os.environ["PATH"]]))
    assert found, "Run these tests with `make test-release`."
    return found


@pytest.fixture(scope="session")
def clean_environment(uv):
    """Make an empty environment. Return the variables of a shell in which it is active."""

    def create(folder, *options):
        subprocess.run([uv, "venv", "--quiet", *options, folder], cwd=ROOT, check=True)
        ours = ("ENERGYLIB", "PYTHON")
        variables = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        path = os.pathsep.join([str(folder / "bin"), variables["PATH"]])
        return variables | {"PATH": path, "VIRTUAL_ENV": str(folder)}

    return create
