"""Journeys: what an organiser wants tried in a browser, in the fields of e2e-cases.json."""

from typing import Literal

from pydantic import ConfigDict, Field

from values.frozen import Frozen

Category = Literal["core", "negative", "boundary", "crossFeature", "persistence", "uiJourney"]


class Journey(Frozen):
    model_config = ConfigDict(extra="ignore", validate_by_name=True)

    id: str
    category: Category = "core"
    maps_to: str = Field("", alias="mapsTo")  # a criterion's name
    blocking: bool = False
    route: str = "/"
    steps: tuple[str, ...] = ()
    expect: tuple[str, ...] = ()
