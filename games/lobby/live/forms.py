"""What the page of any game in play sends. Each game has its own form for the move itself."""

from django.forms import ValidationError

from games.kit.words import is_you
from games.lobby.web.forms import PageForm, Text, WholeNumber


class JoinForm(PageForm):
    name = Text()

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if is_you(name):
            raise ValidationError(
                "The others would read “You” as themselves. Give the name that they call you."
            )
        return name


class ChatForm(PageForm):
    """A line, or one of the host's requests."""

    text = Text()
    mute = WholeNumber("The seat", default=-1)
    unmute = WholeNumber("The seat", default=-1)
    spectators = Text()


class HandOverForm(PageForm):
    seat = WholeNumber("The seat", required=True)
    to = Text()


class VersionForm(PageForm):
    """The version of the game that the player was looking at."""

    version = WholeNumber("The version", required=True)
