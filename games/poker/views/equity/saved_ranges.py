"""The calculator's buttons that save and delete ranges.

`save` and `delete` never lose a range: they ask, and the answer is `keep` or `forget`. With those comes
`was`, the digest of the range that was shown, so that an answer sent again cannot lose a newer one.
"""

from dataclasses import dataclass
from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest

from games.kit.errors import blame
from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.poker.forms.equity import CalculatorForm, ConfirmationForm, DeleteRangeForm, SaveRangeForm
from games.poker.services import equity as services

BUTTONS = ("save", "keep", "delete", "forget")
TAG = "saved-ranges"


@dataclass(frozen=True)
class Confirmation:
    """A saved range to ask about, before it is deleted or replaced by `new`."""

    name: str
    text: str
    new: str = ""

    @property
    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()[:16]


def save_or_delete(request: HttpRequest) -> Confirmation | None:
    """Do what the button says and add a message, or return what must be confirmed first."""
    if "delete" in request.POST or "forget" in request.POST:
        return _delete(request)
    return _save(request)


def form_context(request: HttpRequest, *, seat: str) -> dict[str, object]:
    """What `poker/equity/saved_ranges.html` takes. `seat` is the player whose range would be saved."""
    sent = request.POST or request.GET
    return {
        "saved": services.saved_ranges(visitor_of(request)),
        "range_name": sent.get("range_name", ""),
        "seat": seat,
        "seat_sent": "seat" in sent,
        "seat_chosen": "save" in sent or bool(sent.get("range_name")),
    }


def news_context(request: HttpRequest) -> dict[str, object]:
    """The waiting messages. Those about saved ranges go beside the buttons, not at the top of the page."""
    waiting = list(messages.get_messages(request))
    return {
        "range_news": [message for message in waiting if message.extra_tags == TAG],
        "messages": [message for message in waiting if message.extra_tags != TAG],
    }


def _save(request: HttpRequest) -> Confirmation | None:
    form = SaveRangeForm(request.POST)
    typed = form.chosen_range()
    name = services.clean_range_name(form.value("range_name"))
    visitor = get_or_create_visitor(request)
    with blame(f"ranges.{form.place_shown()}"):
        text = services.range_to_save(typed)

    stored = services.add_range(visitor, name, text)
    if stored != text:
        confirmation = Confirmation(name, stored, new=text)
        if not ConfirmationForm(request.POST).agrees("keep", digest=confirmation.digest):
            return confirmation
        if not services.replace_range(visitor, name, old=stored, new=text):
            return confirmation  # Another request changed it meanwhile.
    player = CalculatorForm(request.POST).seat_to_show()
    messages.success(request, f"Player {player}'s range is saved as “{name}”.", TAG)
    return None


def _delete(request: HttpRequest) -> Confirmation | None:
    name = services.clean_range_name(DeleteRangeForm(request.POST).name())
    stored = services.saved_ranges(visitor_of(request)).get(name)
    if stored is None:
        messages.info(request, "You have no saved range by that name.", TAG)
        return None
    confirmation = Confirmation(name, stored)
    if not ConfirmationForm(request.POST).agrees("forget", digest=confirmation.digest):
        return confirmation
    services.delete_range(get_or_create_visitor(request), name)
    messages.success(request, f"“{name}” is deleted.", TAG)
    return None
