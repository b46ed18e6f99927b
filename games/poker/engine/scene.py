"""How the table stands after some events. It only adds up their amounts, so it can draw any site's hands."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.kit.money import write_amount
from games.kit.words import does, listed
from games.poker.engine.pots import pot_name
from games.poker.engine.telling import Happening

WAGERS = ("fold", "check", "call", "bet", "raise")
DEAD_POSTS = ("ante", "big_blind_ante", "dead_blind")
STREET_NAMES = {3: "Flop", 4: "Turn", 5: "River"}


@dataclass
class Place:
    name: str
    stack: int
    bet: int = 0
    cards: Sequence[str] = ()
    """As far as they are known."""
    folded: bool = False
    shown: bool = False
    last: str = ""
    equity: float | None = None
    won: int = 0


@dataclass
class Scene:
    places: list[Place]
    decimals: int = 0
    boards: dict[int, Sequence[str]] = field(default_factory=dict)
    pots: Sequence[int] = ()
    """Those gathered in the middle."""
    pot: int = 0
    """All the chips in play, bets included."""
    awards: list[Mapping[str, Any]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    """Each event in words, or empty for one not worth a line."""

    @classmethod
    def after(
        cls, names: Sequence[str], stacks: Sequence[int], events: Iterable[Happening], decimals: int = 0
    ) -> "Scene":
        scene = cls([Place(name, stack) for name, stack in zip(names, stacks, strict=True)], decimals)
        for kind, data in events:
            scene.lines.append(scene._at_seat(kind, data) if "seat" in data else scene._in_middle(kind, data))
        return scene

    def _at_seat(self, kind: str, data: Mapping[str, Any]) -> str:
        place, amount = self.places[data["seat"]], data.get("amount", 0)
        if kind in ("cards", "show"):
            place.cards, place.shown = data["cards"], kind == "show"
            return f"{does(place.name, 'show')} {' '.join(place.cards)}" if place.shown else ""
        if kind == "muck":
            place.folded, place.last = True, "Muck"
            return does(place.name, "muck")

        paid = -amount if kind == "return" else amount
        place.stack -= paid
        self.pot += paid
        if data.get("what") not in DEAD_POSTS:
            place.bet = max(place.bet + paid, 0)
        if kind == "return":
            return f"{self._chips(amount)} goes back to {place.name}, uncalled"
        all_in = ", all-in" if amount and not place.stack else ""
        if kind == "post":
            what = data["what"].replace("_", " ")
            return f"{does(place.name, 'post')} the {what}, {self._chips(amount)}{all_in}"
        place.folded, place.last = kind == "fold", "All-in" if all_in else kind.capitalize()
        size = {
            "call": f" {self._chips(amount)}",
            "bet": f" {self._chips(place.bet)}",
            "raise": f" to {self._chips(place.bet)}",
        }
        return f"{does(place.name, kind)}{size.get(kind, '')}{all_in}"

    def _in_middle(self, kind: str, data: Mapping[str, Any]) -> str:
        match kind:
            case "gather":
                self.pots = data["pots"]
                for place in self.places:
                    place.bet = 0
            case "board":
                self.boards[data["run"]] = data["cards"]
                for place in self.places:
                    place.last, place.equity = place.last if place.folded or not place.stack else "", None
                new = data["cards"] if len(data["cards"]) == 3 else data["cards"][-1:]
                return f"{STREET_NAMES[len(data['cards'])]}: {' '.join(new)}"
            case "equity":
                for seat, share in data["shares"]:
                    self.places[seat].equity = share
            case "rake":
                self.pot -= data["amount"]
                return f"The house takes {self._chips(data['amount'])}"
            case "pot":
                return self._award(data)
        return ""

    def _award(self, data: Mapping[str, Any]) -> str:
        for seat, chips in data["awards"]:
            self.places[seat].stack += chips
            self.places[seat].won += chips
        self.pot -= data["amount"]
        name = pot_name(len(self.awards), max(len(self.pots), len(self.awards) + 1))
        winners = [self.places[seat].name for seat, _ in data["awards"]]
        who = does(winners[0], "win") if len(winners) == 1 else f"{listed(winners)} split"
        self.awards.append({**data, "name": name, "line": f"{who} {name}, {self._chips(data['amount'])}"})
        return str(self.awards[-1]["line"])

    def _chips(self, amount: int) -> str:
        return write_amount(amount, self.decimals)
