"""The stored shapes of hands and imports. The JSON file has what release 0.1.0 wrote for its `texts`."""

import json
import zlib
from pathlib import Path

import pytest

from games.kit.versions import NewerFormat
from games.lobby.runs import services as runs
from games.poker.analysis.facts import Flag, Position
from games.poker.histories.reading import pasted
from games.poker.models import HandImport, HandRecord, HandSheet, KeptHand, Piece
from games.poker.repository import sheets
from games.poker.repository.codecs import downloads, facts, kept_hands
from games.poker.repository.codecs import imports as import_codec
from games.poker.repository.codecs.packing import pack, unpack
from games.poker.repository.codecs.sheets import read_sheet
from games.poker.services import imports
from tests.html import text
from tests.poker.histories.samples import STARS
from tests.poker.importing import listed, upload

RELEASED = json.loads(Path(__file__).with_name("stored_by_0_1_0.json").read_text(encoding="utf-8"))
SINCE_THE_RELEASE = {"time_zone", "time_zone_abbreviation", "partial_date"}


@pytest.fixture
def received(db, monkeypatch):
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", 3)
    imports.receive([pasted(each) for each in RELEASED["texts"]], ["Four files"], imports.owner(None))
    return HandImport.objects.get()


@pytest.fixture
def imported(received):
    imports.work(received.slug, 100)
    return HandImport.objects.get()


def test_a_piece_is_stored_as_released(received):
    packed = Piece.objects.get().packed
    assert zlib.decompress(packed).decode() == RELEASED["piece"]
    *hands, skipped = import_codec.read_piece(packed, None)
    assert [(hand.line, hand.format) for hand in hands[:2]] == [(1, "pokerstars"), (1, "phh")]
    assert (hands[2].format, [list(skipped)]) == ("pokernow", RELEASED["skips"])


def test_a_runs_input_is_stored_as_released(received, monkeypatch):
    monkeypatch.setattr(imports, "AT_ONCE_HANDS", 0)
    imports.go_on(received.slug, received.visitor_id)
    stored = runs.read(HandImport.objects.get().run).input
    assert stored == RELEASED["run_input"] | {"import": received.slug}


def test_hands_their_facts_and_skips_are_stored_as_released(imported):
    assert imported.skips == RELEASED["skips"]
    assert [bytes(hand.facts).hex() for hand in KeptHand.objects.order_by("pk")] == RELEASED["facts"]
    for record, released in zip(HandRecord.objects.order_by("pk"), RELEASED["hands"], strict=True):
        assert {
            key: value for key, value in unpack(record.packed).items() if key not in SINCE_THE_RELEASE
        } == released
        assert kept_hands.unpack_hand(pack(released), 1).digest == record.hand.digest


def test_a_sheet_is_stored_as_released(imported):
    sheet = HandSheet.objects.get()
    released = bytearray.fromhex(RELEASED["sheet"]["lines"])
    for line, hand in enumerate(KeptHand.objects.order_by("pk")):  # Only the hands' keys may differ.
        released[60 * line : 60 * line + 8] = hand.pk.to_bytes(8, "little")
    assert (sheet.stakes, bytes(sheet.lines)) == (RELEASED["sheet"]["stakes"], released)
    assert bytes(sheet.facts).hex() == RELEASED["sheet"]["facts"]


def test_a_released_sheet_is_read():
    stored = RELEASED["sheet"]
    lines, seats = bytes.fromhex(stored["lines"]), bytes.fromhex(stored["facts"])
    sheet = read_sheet(stakes=stored["stakes"], lines=lines, facts=seats, format_version=None)
    assert (sheet.lines["pot"][0], sheet.lines["players"][0], sheet.lines["own"]["net"][0]) == (34.5, 3, 1600)
    assert sheet.facts["net"][:3].tolist() == [-50, -1700, 1600]
    assert sheet.facts[:3].tobytes() == facts.read_facts(bytes.fromhex(RELEASED["facts"][0]), None).tobytes()


def test_flags_and_positions_have_their_released_values():
    before_the_flop = [
        Flag.HAD_A_DECISION,
        Flag.PUT_CHIPS_IN,
        Flag.RAISED,
        Flag.FACED_ONE_RAISE,
        Flag.THREE_BET,
    ]
    after_it = [Flag.COULD_C_BET, Flag.C_BET, Flag.SAW_FLOP, Flag.SHOWDOWN, Flag.WON]
    assert [Flag.YOURS, Flag.RESULT_KNOWN, *before_the_flop, *after_it] == [1 << bit for bit in range(12)]
    slugs = ["early", "middle", "hijack", "cutoff", "button", "small_blind", "big_blind"]
    assert [Position(value).slug for value in range(7)] == slugs


def test_an_import_is_downloaded_as_released(imported):
    [batch] = imports.recent(imported.visitor_id)
    own = {"id": imported.slug, "visitor": imported.visitor_id, "created": imported.created}
    assert list(downloads.write_import(batch).items()) == list((RELEASED["download"] | own).items())


def test_a_hand_from_a_newer_release_is_refused_in_words(owner):
    upload(owner, STARS)
    [hand] = listed(owner)
    HandRecord.objects.update(format_version=2, packed=b"packed in a new way")
    for page in (hand, "/poker/hands/"):
        response = owner.get(page)
        assert response.status_code == 400
        assert "This hand was stored by a newer release of Cardsite (format 2)." in text(response)


@pytest.mark.parametrize(
    ("model", "column", "hands_a_sheet"), [(KeptHand, "facts_version", 2), (HandSheet, "format_version", 1)]
)
def test_facts_and_sheets_are_read_by_version(owner, monkeypatch, model, column, hands_a_sheet):
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", hands_a_sheet)
    upload(owner, STARS)
    assert model.objects.update(**{column: None}) == 1
    assert owner.get("/poker/hands/statistics/").status_code == 200
    model.objects.update(**{column: 2})
    assert "stored by a newer release" in text(owner.get("/poker/hands/statistics/"))


def test_an_import_from_a_newer_release_is_left_alone(received):
    HandImport.objects.update(format_version=2)
    with pytest.raises(NewerFormat, match="This import"):
        imports.read(received.slug, received.visitor_id)
    with pytest.raises(NewerFormat, match="This import"):
        imports.work(received.slug, 100)
    assert (Piece.objects.count(), KeptHand.objects.count()) == (1, 0)
