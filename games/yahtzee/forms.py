"""What Yahtzee's pages send."""

from django.http import QueryDict

from games.kit.errors import InvalidInput, require_between
from games.kit.names import name_key
from games.kit.notation import parse_number
from games.kit.words import quote
from games.lobby.web.forms import Flag, PageForm, PlayersForm, StepForm, Text, TextList, WholeNumber
from games.yahtzee.engine import Position, parse_dice
from games.yahtzee.engine.dice import roll, write_dice
from games.yahtzee.engine.variants import Rules, Variant, variant_named
from games.yahtzee.records import Action


class VariantForm(PageForm):
    variant = Text(default="yahtzee")

    def chosen(self) -> Variant:
        return variant_named(self["variant"].data or "yahtzee")


class SetupForm(PlayersForm):
    joker = Text(default="forced")
    variant = Text(default="yahtzee")

    def rules(self) -> Rules:
        """The rules, once the names are known to be of different people."""
        seen: dict[str, str] = {}
        for name in filter(str.strip, self.value("name")):
            if name_key(name) in seen:
                message = f"Two players are called {quote(seen[name_key(name)])}."
                raise InvalidInput(message, code="duplicate_name", field="name")
            seen[name_key(name)] = name.strip()
        return Rules.of(self.value("variant"), self.value("joker"))


class PersonForm(PageForm):
    name = Text()


class MoveForm(PageForm):
    """A move in a game, or an entry on a scorepad."""

    action = Text(default="score")
    hold = TextList()
    category = Text()
    seat = WholeNumber("The seat")
    dice = Text()
    points = Text()
    choice = Text()
    """A button on the scorepad's keypad: the points, then `+100` if an extra Yahtzee comes with them."""

    def to_action(self) -> Action:
        values = self.checked()
        points, _, bonus = (values["choice"] or values["points"]).partition("+")
        return Action(
            name=values["action"],
            hold=[parse_number(place, field="hold", what="A die's place") for place in values["hold"]],
            category=values["category"],
            seat=values["seat"],
            dice=parse_dice(values["dice"]) if values["dice"] else (),
            points=parse_number(points, field="points", what="The score") if points.strip() else None,
            extra_yahtzee=bool(bonus),
        )


class ScorepadForm(PageForm):
    """What is being entered on a scorepad: a box whose score is wanted, or dice that need a box."""

    seat = Text()
    box = Text()
    dice = Text()


class ReplayForm(StepForm):
    player = WholeNumber("The player")

    def seat(self, players: int, *, usual: int) -> int:
        """The seat whose review is wanted. The address counts players from 1."""
        player = self.value("player") or usual + 1
        return require_between(player, 1, players, field="player", what="The player") - 1


class DiceForm(PageForm):
    """Typed dice, or a press of “Roll for me”."""

    roll = Flag()

    def __init__(self, sent: QueryDict, *, example: str) -> None:
        super().__init__(sent)
        self.fields["dice"] = Text(default=example)

    def typed(self) -> str:
        """The dice as text, not yet checked."""
        return write_dice(roll(5)) if self.value("roll") else str(self.value("dice"))


class PositionForm(VariantForm):
    """All that the coach is told, but for the dice."""

    rolls_left = WholeNumber("The rolls left", default=2)
    upper = WholeNumber("The upper subtotal", default=0)
    used = TextList()
    yahtzee_scored = Flag()
    joker = Text(default="forced")
    need = WholeNumber("The points that you need")

    def position(self) -> Position:
        values = self.checked()
        used, joker = values["used"], self.chosen().joker
        if joker and values["yahtzee_scored"] and joker.box not in used:
            used = [*used, joker.box]
        return Position.of(
            used=used,
            upper=values["upper"],
            yahtzee_scored=values["yahtzee_scored"],
            joker=values["joker"],
            variant=self.chosen().name,
        )
