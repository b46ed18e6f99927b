from django.http import HttpRequest
from ninja import File, Router, UploadedFile

from games.kit.errors import InvalidInput
from games.kit.words import quote
from games.lobby.web.schemas import REFUSALS
from games.poker.api.schemas.imports import HistoriesOut
from games.poker.histories.files import Upload
from games.poker.services import imports

router = Router()


@router.post("histories/read", response={200: HistoriesOut, **REFUSALS}, url_name="read-histories")
def read_hand_histories(request: HttpRequest, file: File[UploadedFile]) -> HistoriesOut:
    """One file or zip of up to 10 MB, as a multipart upload."""
    if unknown := sorted({*request.POST, *request.FILES} - {"file"}):
        raise InvalidInput(
            f"The field {quote(unknown[0])} is unknown.", code="unknown_field", field=unknown[0]
        )
    if len(request.FILES.getlist("file")) > 1:
        raise InvalidInput("Send one file, or a zip of several.", field="file")
    assert file.file
    return HistoriesOut.of(imports.read_only(Upload(file.name or "", file.file)))
