"""A cold build of the whole book, and the quick tests, on every core. It removes the last build."""

import shutil
import subprocess
import time

from energylib._files import ROOT

if __name__ == "__main__":
    for folder in ["html", ".doctrees", "runs"]:
        shutil.rmtree(ROOT / "_build" / folder, ignore_errors=True)
    for target, budget in [("book", 480), ("test", 180)]:
        start = time.perf_counter()
        subprocess.run(["make", target], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        print(f"make {target}: {time.perf_counter() - start:.0f} s (target: under {budget} s)")
