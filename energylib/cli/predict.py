"""``energylib predict``."""

import json
import textwrap

import click

_LABELS = {
    "heating_kwh": ("Heating, kWh a year", ",.0f"),
    "cooling_kwh": ("Cooling, kWh a year", ",.0f"),
    "lighting_kwh": ("Lighting, kWh a year", ",.0f"),
    "comfort_pct": ("Comfort, % of hours", ".1f"),
}


@click.command()
@click.argument("cells", nargs=-1, required=True)
@click.option("--envelope", type=float, required=True, help="From 0 (standard) to 1 (passive).")
@click.option(
    "--window-ratio", type=float, required=True, help="The main façade's glazed share, 0.2 to 0.9."
)
@click.option(
    "--orientation",
    type=float,
    required=True,
    help="That façade's bearing in degrees clockwise from north: 180 is south.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def predict(cells: tuple[str, ...], as_json: bool, **settings: float) -> None:
    """Estimate a house's heating, cooling, lighting and comfort, with 90% intervals.

    CELLS are 4 to 9 blocks of 5 × 5 × 3 m, each as three digits: x, y, and the storey from 0.
    The windows are on the walls that face −y. For example:

    \b
    energylib predict 000-100-200-001-101 --envelope 1 --window-ratio 0.6 --orientation 180
    """
    from energylib import surrogate

    try:
        answer = surrogate.predict(" ".join(cells), **settings)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps(answer.to_dict("index") | answer.attrs, indent=2))
        return
    click.echo(f"{'':20}{'Estimate':>10}   90% interval")
    for name, (label, style) in _LABELS.items():
        estimate, low, high = (format(value, style) for value in answer.loc[name])
        click.echo(f"{label:20}{estimate:>10}   {low} to {high}")
    click.echo("\n" + textwrap.fill(answer.attrs["assumptions"], 80))
