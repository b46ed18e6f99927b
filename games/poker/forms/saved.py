"""Looking through a saved game."""

from games.lobby.web.forms import PageForm, WholeNumber


class LogPageForm(PageForm):
    """Which page of a long log to show."""

    page = WholeNumber("The page")

    def number(self) -> int:
        return self.value("page") or 1
