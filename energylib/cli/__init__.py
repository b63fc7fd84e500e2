"""The ``energylib`` command. Each subcommand imports what it needs only when it runs."""

import click

from energylib.cli.check import check
from energylib.cli.notebooks import notebooks
from energylib.cli.predict import predict
from energylib.cli.report import report
from energylib.cli.simulate import simulate


@click.group(commands=[check, notebooks, predict, report, simulate])
@click.version_option(package_name="energylib")
def main() -> None:
    """Tools of the book Estimating Building Energy Demand."""
