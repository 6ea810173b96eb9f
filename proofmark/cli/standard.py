"""`proofmark standard check`: what Proofmark makes of a Standard, before anything is judged by it."""

import json
import unicodedata
from collections.abc import Iterator

import click

from standards.describing import as_data, describe_level, describe_match, describe_rule
from standards.loading import load_resolution
from standards.points import show
from standards.resolving import Resolution
from standards.rubric import Dimension, Rubric
from values.messages import Text, say


@click.group("standard")
def command() -> None:
    """Work with Standards."""


@command.command()
@click.argument("file")
@click.option("--category", metavar="TAG", help="The category to resolve the Standard for.")
@click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
def check(file: str, category: str | None, as_json: bool) -> None:
    """Show how FILE (Markdown, CSV, Excel or a preset's tag) is read, or name the line at fault."""
    resolution = load_resolution(file, category)
    if as_json:
        warnings = [str(warning) for warning in resolution.warnings]
        click.echo(json.dumps(as_data(resolution.rubric) | {"warnings": warnings}, ensure_ascii=False))
    else:
        click.echo("\n".join(_preview(resolution)))


def load_and_warn(standard: str, category: str | None) -> Rubric:
    """For commands that score: a mistyped tag or a renamed dimension must not silently lose a cap."""
    resolution = load_resolution(standard, category)
    for note in _notes(resolution):
        click.echo(f"proofmark: {_printable(note)}", err=True)
    return resolution.rubric


def _notes(resolution: Resolution) -> Iterator[Text]:
    yield from resolution.warnings
    if homeless := resolution.rubric.homeless_rules:
        yield say("These rules found no home: %(ids)s.", ids=", ".join(homeless))


def _preview(resolution: Resolution) -> Iterator[str]:
    rubric = resolution.rubric
    summary = say(
        "%(tag)s · dimensions: %(dimensions)s · criteria: %(criteria)s · points: %(points)s",
        tag=rubric.tag,
        dimensions=len(rubric.dimensions),
        criteria=sum(len(dimension.criteria) for dimension in rubric.dimensions),
        points=show(rubric.max),
    )
    if rubric.title:
        yield click.style(_printable(rubric.title), bold=True)
    yield _printable(summary)
    for dimension in rubric.dimensions:
        yield ""
        yield from _dimension(dimension)
    if rubric.journeys:
        yield "\n" + _printable(say("Journeys: %(ids)s", ids=", ".join(each.id for each in rubric.journeys)))
    for note in _notes(resolution):
        yield click.style(f"\n{_printable(note)}", fg="yellow")


def _dimension(dimension: Dimension) -> Iterator[str]:
    weight = "" if dimension.weight == 1 else f" × {show(dimension.weight)}"
    yield click.style(f"{show(dimension.max):>4}  {_printable(dimension.name)}{weight}", bold=True)
    yield _aside(6, say("guideline: %(match)s", match=describe_match(dimension.guideline)))
    yield _aside(6, say("filter: %(match)s", match=describe_match(dimension.filter)))
    yield from (_aside(6, f"{rule.id}: {describe_rule(rule)}") for rule in dimension.rules)
    for criterion in dimension.criteria:
        yield f"{show(criterion.max):>8}  {_printable(criterion.name)}"
        if criterion.levels:
            yield _aside(
                10, " | ".join(f"{level.label} {describe_level(level)}" for level in criterion.levels)
            )
        yield from (_aside(10, f"{rule.id}: {describe_rule(rule)}") for rule in criterion.rules)


def _aside(indent: int, text: Text) -> str:
    return " " * indent + click.style(_printable(text), dim=True)


def _printable(text: Text) -> str:
    """A name must not be able to steer the terminal."""
    return "".join(letter for letter in str(text) if unicodedata.category(letter) != "Cc")
