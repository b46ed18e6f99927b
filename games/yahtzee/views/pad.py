"""What somebody is entering on a scorepad. It is kept in the address's query until it is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from games.kit.errors import InvalidInput
from games.lobby.live.records import GameView
from games.yahtzee.engine import parse_dice
from games.yahtzee.engine.dice import Dice
from games.yahtzee.engine.scorecard import Points
from games.yahtzee.engine.variants import UPPER, Box
from games.yahtzee.forms import ScorepadForm
from games.yahtzee.live.view import YahtzeeView


@dataclass(frozen=True)
class Keypad:
    """The scores that one box of one card can hold."""

    seat: int
    name: str
    box: Box
    keys: Sequence[tuple[Points, int]]
    """Each score, and in an upper box how many dice make it."""
    written: Points | None


@dataclass(frozen=True)
class DiceEntry:
    """Dice that need a box."""

    seat: int
    name: str
    players: Mapping[int, str]
    """The visitor's cards that have a box open, by seat."""
    typed: str
    rolled: Dice = ()
    offers: Mapping[str, int] = field(default_factory=dict)
    error: str = ""
    """Why the dice that were typed cannot be read."""


def own_seats(live: GameView[YahtzeeView]) -> list[int]:
    return [seat.number for seat in live.seats if seat.yours and not seat.closed]


def keypad(live: GameView[YahtzeeView], form: ScorepadForm) -> Keypad | None:
    """For the box that was tapped, if it is on one of the visitor's cards."""
    seat = next((number for number in own_seats(live) if str(number) == form.value("seat")), None)
    box = live.view.rules.variant.boxes.get(form.value("box"))
    if seat is None or box is None:
        return None
    card = live.view.cards[seat]
    face = UPPER.index(box.name) + 1 if box.name in UPPER else 0
    return Keypad(
        seat=seat,
        name=live.names[seat],
        box=box,
        keys=[(each, each.points // face if face else 0) for each in card.possible(box.name)],
        written=card.written.get(box.name),
    )


def dice_entry(live: GameView[YahtzeeView], form: ScorepadForm) -> DiceEntry:
    view = live.view
    players = {seat: live.names[seat] for seat in own_seats(live) if not view.cards[seat].is_full}
    # Chosen among their own cards alone, so that another player's score does not change it.
    usual_seat = min(players, key=lambda number: len(view.cards[number].boxes), default=view.seat)
    asked = next((number for number in players if str(number) == form.value("seat")), None)
    seat = usual_seat if asked is None else asked
    # Dice that were meant for a card that is now full are nobody else's.
    typed = "" if asked is None and form.value("seat") else form.value("dice")

    entry = DiceEntry(seat=seat, name=live.names[seat], players=players, typed=typed)
    if not players or not entry.typed:
        return entry
    try:
        dice = parse_dice(entry.typed)
    except InvalidInput as error:
        return replace(entry, error=error.message)
    return replace(entry, rolled=dice, offers=view.cards[seat].position.boxes(dice))
