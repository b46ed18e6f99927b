"""The solver's question, a place in its answer, and a hand against it."""

import re
from dataclasses import replace
from typing import Self

from django.http import QueryDict

from games.kit.errors import InvalidInput, blame, require_between, require_choice
from games.kit.notation import parse_cards, parse_number, plain_text, require_different, write_cards
from games.kit.words import quote
from games.lobby.web.forms import Flag, PageForm, Text, TextList, WholeNumber
from games.poker.forms.fields import Seed, padded
from games.poker.services.solver import presets, solving
from games.poker.solver.answer import Question
from games.poker.solver.marking import Played
from games.poker.solver.solution import USUAL_TARGET
from games.poker.solver.spot import FLOP, RIVER, STREETS, Spot

EXAMPLE_BOARD = "Ks 8d 5c 2h"
_BETWEEN_SIZES = re.compile(r"[,;/]\s*|\s+(?![%x×]|in\b)", re.I)


class SpotForm(PageForm):
    """No field is ever at fault, so it can always be shown again."""

    range = TextList()
    board = Text()
    pot = Text()
    stack = Text()
    flop = Text()
    turn = Text()
    river = Text()
    raises = Text()
    target = Text(default=str(USUAL_TARGET))
    played = Text()
    player = Text()
    cards = Text()
    decimals = Text()
    played_at = Text()
    """These five say how a real hand went. The last is its board and pot: with others, it is another hand."""

    @classmethod
    def sent(cls, data: QueryDict) -> Self:
        """The form as its preset buttons leave it. With no question at all, it is the example."""
        data = data.copy()
        if "range" not in data:
            for name, value in {"preset": "three-bet", "tree": "small", "board": EXAMPLE_BOARD}.items():
                data.setdefault(name, value)
        if (name := data.get("preset", "")) in presets.POTS:
            pot = presets.pot_named(name)
            data.setlist("range", pot.ranges)
            data["pot"], data["stack"], data["played"] = str(pot.pot), str(pot.stack), ""
        if (name := data.get("tree", "")) in presets.TREES:
            data.update(presets.TREES[name][_street_of(data.get("board", ""))]._asdict())
        return cls(data)

    @classmethod
    def asking(cls, question: Question) -> Self:
        spot, data = question.spot, QueryDict(mutable=True)
        data.setlist("range", list(question.ranges))
        data.update(
            {"board": " ".join(write_cards(spot.board)), "pot": str(spot.pot), "stack": str(spot.stack)}
        )
        for name, sizes in zip((*STREETS, "raises"), (*spot.bets, spot.raises), strict=True):
            data[name] = ", ".join(map(str, sizes))
        data["target"] = f"{question.target:g}"
        if played := question.played:
            data["played"], data["player"] = ",".join(played.line), str(played.player)
            data["cards"] = "".join(write_cards(played.cards))
            data["played_at"] = _board_and_pot(spot)
            data["decimals"] = str(played.decimals or "")
        return cls(data)

    def ranges(self) -> list[str]:
        return padded(self.value("range")[:2], "")

    def as_pairs(self) -> list[tuple[str, str]]:
        """What another form needs, to ask the same question."""
        others = [(name, self.value(name)) for name in self.fields if name != "range"]
        return [
            *(("range", text) for text in self.ranges()),
            *((name, text) for name, text in others if text),
        ]

    def question(self) -> Question:
        question = solving.read_question(
            ranges=self.ranges(),
            board=self.value("board"),
            pot=parse_number(self.value("pot"), field="pot", what="The pot"),
            stack=parse_number(self.value("stack"), field="stack", what="The stack"),
            bets={street: _sizes(self.value(street), unit="%") for street in STREETS},
            raises=_sizes(self.value("raises"), unit=""),
            target=self._target(),
        )
        is_that_hand = self.value("played_at") in ("", _board_and_pot(question.spot))
        return replace(question, played=self._played()) if is_that_hand else question

    def _target(self) -> float:
        typed = plain_text(self.value("target")[:100]).removesuffix("%").replace(",", ".")
        try:
            return float(typed or USUAL_TARGET)
        except ValueError:
            message = f"The target must be a number, such as 0.5, not {quote(self.value('target'))}."
            raise InvalidInput(message, field="target") from None

    def _played(self) -> Played | None:
        if not self.value("played"):
            return None
        with blame("cards"):
            require_different(cards := parse_cards(self.value("cards")))
            if len(cards) not in (0, 2):
                raise InvalidInput("A player holds two cards.", code="wrong_count")
        player = int(require_choice(self.value("player") or "0", ("0", "1"), field="player"))
        places = parse_number(self.value("decimals") or "0", field="decimals", what="The decimals")
        require_between(places, 0, 8, field="decimals", what="The decimals")
        return Played(line=read_line(self.value("played")), player=player, cards=cards, decimals=places)


class SourceForm(PageForm):
    """A hand to solve: one of the visitor's own, a shared one, or one that was played here."""

    hand = WholeNumber("The hand")
    shared = Text()
    saved = Text()
    street = Text()

    def is_sent(self) -> bool:
        return "street" in self.data and "range" not in self.data


class WalkForm(PageForm):
    line = Text()
    cell = Text()
    text = Flag()
    download = Flag()

    def steps(self) -> list[str]:
        return read_line(self.value("line"))


class PracticeForm(PageForm):
    """The address holds the whole game, so going back or pressing twice can spoil nothing."""

    seed = Seed()
    side = Text(default="both")
    dealt = WholeNumber("The hands played", default=0)
    lost = WholeNumber("The EV lost", default=0)
    """In hundredths of a chip, over the earlier hands."""
    moves = Text()

    def hands_played(self) -> int:
        return require_between(self.value("dealt"), 0, 10**9, field="dealt", what="The hands played")

    def lost_before(self) -> float:
        return require_between(self.value("lost"), 0, 10**24, field="lost", what="The EV lost") / 100

    def player(self) -> int:
        side = require_choice(self.value("side"), ("both", "0", "1"), field="side")
        return self.hands_played() % 2 if side == "both" else int(side)


def read_line(text: str) -> list[str]:
    if len(text) > 5000:
        raise InvalidInput("That line of play is too long.", code="too_long", field="line")
    return [step.strip() for step in text.split(",") if step.strip()]


def _board_and_pot(spot: Spot) -> str:
    return f"{''.join(write_cards(spot.board))}-{spot.pot}"


def _sizes(text: str, unit: str) -> list[str]:
    """`33, 75% all in`. A bare number is given `unit`."""
    typed = [size for size in _BETWEEN_SIZES.split(plain_text(text[:500])) if size]
    return [size + unit if re.fullmatch(r"[0-9.]+", size) else size for size in typed]


def _street_of(board: str) -> int:
    try:
        return min(max(len(parse_cards(board)) - 3, FLOP), RIVER)
    except InvalidInput:
        return FLOP
