"""Notes on hands and on players."""

from games.lobby.web.forms import PageForm, Text
from games.poker.forms.hand_fields import Trimmed


class HandNoteForm(PageForm):
    note = Text()
    tags = Text()


class PlayerNoteForm(PageForm):
    player = Trimmed()
    note = Text()
