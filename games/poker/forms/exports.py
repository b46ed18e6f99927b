"""Choosing what to download."""

from enum import StrEnum

from django.http import QueryDict

from games.kit.errors import require_choice
from games.lobby.web.forms import PageForm, Text


class ExportFormat(StrEnum):
    CSV = "csv"
    PHH = "phh"
    PHH_WITH_RAKE = "phh-with-rake"


class ExportForm(PageForm):
    def __init__(self, sent: QueryDict) -> None:
        super().__init__(sent)
        self.fields["as"] = Text()  # Python keeps the word for itself.

    def chosen(self) -> ExportFormat | None:
        """The format to download in, or None for the page that offers them."""
        if not (text := self.value("as")):
            return None
        return ExportFormat(require_choice(text, list(ExportFormat), field="as", what="format"))
