"""Reading what pages send. Services check the values, so that pages and API routes refuse alike."""

from collections import defaultdict
from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from games.kit.errors import InvalidInput, require_between
from games.kit.notation import parse_number


class PageForm(forms.Form):
    """A form whose page writes its own HTML. A fault is an `InvalidInput`, as it is from a service."""

    def __getitem__(self, name: str) -> forms.BoundField:
        """Django would cache it. That makes a cycle, which only the garbage collector can free."""
        return self.fields[name].get_bound_field(self, name)

    def checked(self) -> dict[str, Any]:
        """The cleaned values, or `InvalidInput` for the first field at fault."""
        for name, errors in self.errors.as_data().items():
            raise InvalidInput(errors[0].messages[0], code=errors[0].code or "invalid", field=name)
        return self.cleaned_data

    def value(self, name: str) -> Any:
        return self.checked()[name]


class Text(forms.Field):
    """Text just as it was typed, or the default if the field was not sent."""

    def __init__(self, *, default: str = "") -> None:
        super().__init__(required=False)
        self.default = default

    def to_python(self, value: str | None) -> str:
        return self.default if value is None else value


class TextList(forms.Field):
    """Every value of a field that a page repeats, such as a column of names."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: list[str] | None) -> list[str]:
        return list(value or ())


class Flag(forms.Field):
    """Whether the field was sent at all: a button that was pressed, or a box that is ticked."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: str | None) -> bool:
        return value is not None


class WholeNumber(forms.Field):
    """A whole number as people type it. `what` starts its error, as in `The big blind`."""

    def __init__(self, what: str, *, required: bool = False, default: int | None = None) -> None:
        super().__init__(required=required)
        self.what, self.default = what, default

    def read(self, text: str, name: str = "") -> int | None:
        if not text.strip() and not self.required:
            return self.default
        return parse_number(text.strip(), field=name, what=self.what)

    def to_python(self, value: str | None) -> int | None:
        try:
            return self.read(value or "")
        except InvalidInput as error:
            raise forms.ValidationError(error.message, code=error.code) from None


class PageNumberForm(PageForm):
    """Which page of a long list to show."""

    page = WholeNumber("The page", default=1)

    def number(self) -> int:
        return self.value("page") or 1


class StepForm(PageForm):
    """Where a replay stands."""

    def __init__(self, sent: QueryDict, what: str = "The step") -> None:
        super().__init__(sent)
        self.fields["step"] = WholeNumber(what)
        self._what = what

    def step(self, *, last: int, first: int = 0) -> int:
        """The step that was asked for, or else the last."""
        step = self.value("step")
        return require_between(last if step is None else step, first, last, field="step", what=self._what)


class PlayerRow(NamedTuple):
    name: str
    who: str


class PlayersForm(PageForm):
    """The rows of `components/players.html`."""

    name = TextList()
    who = TextList()

    def rows(self, *, usual: str) -> list[PlayerRow]:
        """The rows that are not empty, even if another field is at fault. A name alone gets `usual`."""
        rows = zip_longest(self["name"].data, self["who"].data, fillvalue="")
        return [PlayerRow(name, who or usual) for name, who in rows if who or name.strip()]


def echo(sent: QueryDict) -> defaultdict[str, str]:
    """What was typed, for a template to show again."""
    return defaultdict(str, {name: sent.get(name, "") for name in sent})
