"""A scene, laid out for `poker/oval.html` and the showdown beneath it."""

from collections.abc import Sequence
from typing import Any

from games.poker.engine import Deal, judge
from games.poker.engine.scene import UNKNOWN, Place, Scene
from games.poker.views.table import Table


def oval(
    scene: Scene,
    chairs: Sequence[dict[str, Any] | None],
    *,
    bottom: int,
    button: int | None,
    to_act: int | None,
) -> dict[str, Any]:
    """A chair has `name`, `stack`, a `note` perhaps, and its `seat` in the scene or None."""
    showdown = _showdown(scene)
    playing = showdown.playing if showdown else frozenset()
    drawn = []
    for number, chair in enumerate(chairs):
        seat = chair["seat"] if chair else None
        place: Place | None = None if seat is None else scene.places[seat]
        drawn.append(
            {
                **(chair or {}),
                "at": (number - bottom) % len(chairs),
                "place": place,
                "playing": playing if place and place.won else (),
                "button": number == button,
                "acting": seat is not None and seat == to_act,
            }
        )
    return {
        "scene": scene,
        "decimals": scene.decimals,
        "names": [place.name for place in scene.places],
        "chairs": drawn,
        "boards": list(scene.boards.values()) or [()],
        "playing": playing,
        "table": showdown,
        "pots": scene.awards,
    }


def _showdown(scene: Scene) -> Table | None:
    shown = [place for place in scene.places if place.shown and UNKNOWN not in place.cards]
    if (
        not (scene.awards and shown and list(map(len, scene.boards.values())) == [5])
        or UNKNOWN in scene.boards[0]
    ):
        return None
    hands, names = [" ".join(place.cards) for place in shown], [place.name for place in shown]
    return Table.of(
        judge(Deal.parse(" ".join(scene.boards[0]), hands, names)), paid={p.name for p in shown if p.won}
    )
