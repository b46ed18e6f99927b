"""Uploading hand histories, and answering an import's report."""

from games.kit.errors import InvalidInput
from games.lobby.web.forms import Flag, PageForm, Text
from games.poker.forms.hand_fields import Files, PastedTexts
from games.poker.histories.files import MOST_UPLOADED, Upload, too_large


class UploadForm(PageForm):
    files = Files()  # type: ignore[assignment]  # A form takes its fields out of its class.
    text = PastedTexts()

    def uploads(self) -> list[Upload]:
        """The files and then the pasted texts, or `InvalidInput` if there are none or they are too large."""
        uploads = [*self.value("files"), *self.value("text")]
        if not uploads:
            raise InvalidInput("Choose a file, or paste some hands.", code="missing_field", field="file")
        if sum(each.size for each in uploads) > MOST_UPLOADED:
            raise too_large("The upload is", MOST_UPLOADED)
        return uploads


class ReportForm(PageForm):
    """The buttons of an import's report. With none of these, the import just goes on."""

    delete = Flag()
    you = Text()
    also = Flag()

    @property
    def says_who(self) -> bool:
        """Whether it answers who you are. A blank answer is “none of these”."""
        return "you" in self.data
