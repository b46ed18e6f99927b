"""How the table stands after some events. It only adds up their amounts, so it can draw any site's hands."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.kit.money import write_amount
from games.kit.words import does, listed
from games.poker.engine.actions import ANTE, BIG_BLIND_ANTE
from games.poker.engine.dealing import STREETS
from games.poker.engine.pots import pot_name
from games.poker.engine.telling import Happening

WAGERS = ("fold", "check", "call", "bet", "raise")
STRADDLE, LIVE_BLIND, DEAD_BLIND, BOMB_POT = "straddle", "extra_blind", "dead_blind", "bomb_pot"
"""Posts that only other sites have."""
DEAD_POSTS = (ANTE, BIG_BLIND_ANTE, DEAD_BLIND)
UNKNOWN = "??"
ENDLESS = 10**18
"""The stack of a player whose file does not give it."""
ORDINALS = ("first", "second", "third", "fourth")


class Price(NamedTuple):
    name: str
    call: int
    pot: int
    """What the player could win, with the call."""

    @property
    def odds(self) -> float:
        return self.call / self.pot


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

    def price(self, seat: int) -> Price:
        place = self.places[seat]
        call = min(max(each.bet for each in self.places) - place.bet, place.stack)
        beyond = sum(max(each.bet - place.bet - call, 0) for each in self.places)
        return Price(place.name, call, self.pot + call - beyond)

    def _at_seat(self, kind: str, data: Mapping[str, Any]) -> str:
        place, amount = self.places[data["seat"]], data.get("amount", 0)
        if kind in ("cards", "show"):
            place.shown = kind == "show" and not place.folded
            place.cards = data["cards"]
            told = " ".join(card for card in place.cards if card != UNKNOWN)
            return f"{does(place.name, 'show') if place.shown else place.name + ' had'} {told}" * (
                kind == "show"
            )
        if kind == "aside":
            place.stack += amount
            what = {"cash_out": "a cash-out or insurance", "bounty": "a bounty"}[data["what"]]
            return f"{does(place.name, 'get' if amount > 0 else 'pay')} {self._chips(abs(amount))} for {what}"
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
                again = f", {ORDINALS[data['run']]} board" if data["run"] else ""
                return f"{STREETS[len(data['cards'])].capitalize()}{again}: {' '.join(new)}"
            case "equity":
                for seat, share in data["shares"]:
                    self.places[seat].equity = share
            case "rake":
                self.pot -= data["amount"]
                why = "which was cashed out" if data["what"] == "cashed_out" else f"as {data['what']}"
                return f"The house takes {self._chips(data['amount'])}, {why}"
            case "drop":
                self.pot += data["amount"]
                return f"The house adds {self._chips(data['amount'])} to the pot"
            case "pot":
                return self._award(data)
        return ""

    def _award(self, data: Mapping[str, Any]) -> str:
        for seat, chips in data["awards"]:
            self.places[seat].stack += chips
            self.places[seat].won += chips
        self.pot -= data["amount"]
        name = data.get("name") or pot_name(len(self.awards), max(len(self.pots), len(self.awards) + 1))
        winners = [self.places[seat].name for seat, _ in data["awards"]]
        who = (
            does(winners[0], "win")
            if len(winners) == 1
            else f"{listed(winners)} {'share' if 'pots' in name else 'split'}"
        )
        self.awards.append({**data, "name": name, "line": f"{who} {name}, {self._chips(data['amount'])}"})
        return str(self.awards[-1]["line"])

    def _chips(self, amount: int) -> str:
        return write_amount(amount, self.decimals)
