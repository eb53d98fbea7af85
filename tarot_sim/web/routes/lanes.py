"""What the routes share."""

from typing import Any

from pydantic import BaseModel

from tarot_sim.web.replies import Update
from tarot_sim.web.work import Lane

INSTANTS = Lane(at_a_time=3)  # the tutor, whom a move waits for
SECONDS = Lane(at_a_time=3)  # evaluations, hints and exercises
MINUTES = Lane(at_a_time=2)  # reviews and thresholds


def streaming(result: type[BaseModel]) -> dict[str, Any]:
    """The keywords of a route that answers with a line for each `Update`."""
    model = Update[result]  # type: ignore[valid-type]
    return {"responses": {200: {"model": model, "description": "One of these on each line"}}}
