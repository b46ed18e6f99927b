"""The pre-flop charts, and the drill on them."""

from games.kit.errors import require_between, require_choice
from games.lobby.web.forms import PageForm, Text, WholeNumber
from games.poker.bots.shark.preflop.charts import Table
from games.poker.bots.shark.preflop.spots import ChartSpot, table_named
from games.poker.equity.combos import COMBOS
from games.poker.forms.fields import RequiredNumber


class SpotForm(PageForm):
    """A table's size, its stacks in big blinds, its antes, and the actions so far, a letter for each."""

    players = Text(default="6")
    depth = Text(default="100")
    ante = Text(default="no")
    line = Text()

    def table(self) -> Table:
        ante = require_choice(self.value("ante"), ("no", "yes"), field="ante")
        return table_named(self.value("players"), self.value("depth"), ante=ante == "yes")

    def spot(self) -> ChartSpot:
        return ChartSpot.find(self.table(), self.value("line"))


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


class LeakAnswerForm(PageForm):
    """An answer in the drill of a leak. `turn` counts the answers, so that none is taken twice."""

    question = Text()
    answer = Text()
    turn = WholeNumber("The turn", default=0)
