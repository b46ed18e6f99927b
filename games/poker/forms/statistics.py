"""Paging through opponents. The statistics' filter is `hands.SearchForm`."""

from games.kit.errors import require_between
from games.lobby.web.forms import PageNumberForm

LAST_PAGE = 10**9


class OpponentsForm(PageNumberForm):
    def number(self) -> int:
        return require_between(super().number(), 1, LAST_PAGE, field="page", what="The page")
