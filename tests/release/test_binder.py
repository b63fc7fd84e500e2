"""Binder's steps, by hand in a clean environment, then a student's notebook in its JupyterLab."""

import secrets
import subprocess
import time

import pytest
from jupyter_server.serverapp import list_running_servers
from playwright.sync_api import expect

from energylib._files import ROOT

pytestmark = pytest.mark.release


@pytest.fixture
def binder(tmp_path, clean_environment):
    home = tmp_path / "home"
    subprocess.run(["git", "clone", "--quiet", ROOT, home], check=True)
    python = (home / "binder" / "runtime.txt").read_text().strip().removeprefix("python-")
    environment = clean_environment(tmp_path / "venv", "--seed", "--python", python)
    subprocess.run(["binder/postBuild"], cwd=home, env=environment, check=True)
    return home, environment


@pytest.fixture
def lab(tmp_path, binder):
    home, environment = binder
    token, runtime = secrets.token_hex(), tmp_path / "runtime"
    environment |= {
        "JUPYTER_TOKEN": token,
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),
    }
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    offline = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command = ["binder/start", "jupyter", "lab", *options, *offline]
    with subprocess.Popen(command, cwd=home, env=environment) as process:
        try:
            while not (servers := list(list_running_servers(str(runtime)))):
                assert process.poll() is None, "JupyterLab did not start."
                time.sleep(0.5)
            time.sleep(1)
            yield f"{servers[0]['url']}lab/tree/notebooks/collinearity.ipynb?token={token}"
        finally:
            process.terminate()


def test_cells_draw_their_figures_and_prose_shows_its_numbers(browser, lab):
    with browser.new_context(viewport={"width": 1280, "height": 12000}) as context:
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.goto(lab)
        page.get_by_text("| Idle").wait_for()
        notebook = page.locator(".jp-Notebook")
        # The extension finds a text cell's expressions only once it has drawn the cell.
        notebook.locator(".myst code", has_text="r2_surface:.1%").wait_for()
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        expect(notebook.locator(".js-plotly-plot .bartext").first).to_be_visible(timeout=180_000)
        expect(notebook.locator(".verdict")).to_have_count(4, timeout=180_000)
        notebook.locator(".myst p", has_text="The others explain").click(position={"x": 5, "y": 5})
        page.keyboard.press("Shift+Enter")
        expect(notebook).to_contain_text("The others explain 99.5% of", timeout=60_000)
