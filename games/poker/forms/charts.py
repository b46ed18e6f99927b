"""The pre-flop charts, and the drill on them."""

from games.kit.errors import require_between
from games.lobby.web.forms import PageForm, Text, WholeNumber
from games.poker.bots.shark.spots import ChartSpot
from games.poker.equity.combos import COMBOS
from games.poker.forms.fields import RequiredNumber


class SpotForm(PageForm):
    """A table's size, its stacks in big blinds, and the actions so far, a letter for each."""

    players = Text(default="6")
    depth = Text(default="100")
    line = Text()

    def spot(self) -> ChartSpot:
        return ChartSpot.find(self.value("players"), self.value("depth"), self.value("line"))


class ScoreForm(PageForm):
    """The drill's score so far."""

    right = WholeNumber("The score", default=0)
    asked = WholeNumber("The score", default=0)


class AnswerForm(PageForm):
    """The hand that the drill asked about, and the letter of the action that was chosen."""

    combo = RequiredNumber("The hand")
    answer = Text()

    def checked_combo(self) -> int:
        return require_between(self.value("combo"), 0, len(COMBOS) - 1, field="combo", what="The hand")
