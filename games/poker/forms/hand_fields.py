"""Fields for the pages of hands and imports."""

from collections.abc import Mapping
from typing import Any

from django import forms

from games.lobby.web.forms import Text
from games.poker.histories.files import Upload
from games.poker.histories.reading import PASTED, pasted


class Trimmed(Text):
    """Text without the spaces around it."""

    def to_python(self, value: str | None) -> str:
        return super().to_python(value).strip()


class _EveryFile(forms.Widget):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return files.getlist(name)


class _EveryText(forms.Widget):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return [*files.getlist(name), *data.getlist(name)]


class Files(forms.Field):
    """Every file that was chosen, as an `Upload`."""

    widget = _EveryFile

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[Upload]:
        return [Upload(file.name or "", file.file) for file in value if file.file]


class PastedTexts(forms.Field):
    """Every text that is not blank, as an `Upload`. `takes_uploads` puts a long one among the files."""

    widget = _EveryText

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[Upload]:
        uploads = []
        for text in value:
            if not isinstance(text, str):
                uploads.append(Upload(PASTED, text.file))
            elif text.strip():
                uploads.append(pasted(text))
        return uploads
