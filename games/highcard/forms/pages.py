"""What each page sends besides a setup."""

from django.http import QueryDict

from games.highcard.engine.decks import parse_deck
from games.highcard.engine.setup import Setup
from games.highcard.forms.setups import SECOND, SetupForm
from games.kit.errors import InvalidInput
from games.lobby.web.forms import Flag, PageForm, StepForm, Text, WholeNumber


class SeedForm(PageForm):
    seed = Text()

    def typed_seed(self) -> str | None:
        """None if it is blank. Services check it, as they do the API's."""
        return self.value("seed").strip() or None


class DealForm(SeedForm):
    people = Text()
    sit = Flag()

    def choosing(self) -> bool:
        return bool(self.value("people") == "choose")


class SimulationForm(SeedForm):
    games = WholeNumber("The number of games", required=True)

    def __init__(self, sent: QueryDict) -> None:
        super().__init__(sent)
        self.first = SetupForm.from_page(sent)
        self.second = SetupForm.from_page(sent, SECOND) if "versus" in sent else None

    def setups(self) -> list[Setup]:
        first = self.first.setup()
        if self.second is None:
            return [first]
        try:
            return [first, self.second.setup()]
        except InvalidInput as error:
            message = f"In the second setup: {error.message}"
            raise InvalidInput(message, code=error.code, field=SECOND + (error.field or "")) from None


class MoveForm(PageForm):
    seat = WholeNumber("The seat", required=True)
    card = Text()

    def chosen_card(self) -> int | None:
        """None to flip the top card."""
        cards = parse_deck(self.value("card"))
        if len(cards) > 1:
            raise InvalidInput("Play one card at a time.", field="card")
        return cards[0] if cards else None


class ReplayForm(StepForm):
    page = WholeNumber("The page")
    auto = Text()

    def __init__(self, sent: QueryDict) -> None:
        super().__init__(sent, what="The round")
