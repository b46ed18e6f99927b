"""The stored shapes of hands and imports. The JSON file has what release 0.1.0 wrote for its `texts`."""

import json
import struct
import zlib
from pathlib import Path
from unittest.mock import ANY

import pytest

from games.kit.versions import NewerFormat
from games.lobby.models import Run
from games.lobby.runs import services as runs
from games.poker.analysis.choices import Act, Facing, Gap
from games.poker.analysis.features import Feature
from games.poker.analysis.flags import Flag
from games.poker.analysis.positions import Position
from games.poker.bots.shark.preflop.charts import KINDS
from games.poker.histories.reading import pasted
from games.poker.models import HandImport, HandRecord, HandSheet, KeptHand, Piece
from games.poker.repository import collection, sheets
from games.poker.repository.codecs import downloads, facts, kept_hands
from games.poker.repository.codecs import imports as import_codec
from games.poker.repository.codecs.packing import pack, unpack
from games.poker.repository.codecs.sheets import read_sheet
from games.poker.services import imports, updating
from tests.html import text
from tests.poker.histories.samples import STARS, many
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


def as_released(stored):
    """Facts of version 2, without what it added: more flags, the rake and the depth."""
    seats = struct.iter_unpack("<24sI4sfe", stored)
    return b"".join(
        struct.pack("<24sH4s", start, flags & 0xFFF, end) for start, flags, end, _, _ in seats
    ).hex()


def test_a_piece_is_stored_as_released(received):
    packed = Piece.objects.get().packed
    *stored, _ = json.loads(zlib.decompress(packed))
    assert stored == json.loads(RELEASED["piece"])[:-1]
    *hands, skipped = import_codec.read_piece(packed, None)
    assert [(hand.line, hand.format) for hand in hands[:2]] == [(1, "pokerstars"), (1, "phh")]
    assert (hands[2].format, skipped[:2]) == ("pokernow", ("Pasted text", 1))
    *_, released = import_codec.read_piece(zlib.compress(RELEASED["piece"].encode()), None)
    assert [list(released)] == RELEASED["skips"]


def test_a_runs_input_is_stored_as_released(received, monkeypatch):
    monkeypatch.setattr(imports, "AT_ONCE_HANDS", 0)
    imports.go_on(received.slug, received.visitor_id)
    stored = runs.read(HandImport.objects.get().run).input
    assert stored == RELEASED["run_input"] | {"import": received.slug}


def test_hands_their_facts_and_skips_are_stored_as_released(imported):
    assert imported.skips == [["Pasted text", 1, ANY]]
    assert [as_released(hand.facts) for hand in KeptHand.objects.order_by("pk")] == RELEASED["facts"]
    for record, released in zip(HandRecord.objects.order_by("pk"), RELEASED["hands"], strict=True):
        assert {
            key: value for key, value in unpack(record.packed).items() if key not in SINCE_THE_RELEASE
        } == released
        assert kept_hands.unpack_hand(pack(released), 1).digest == record.hand.digest


def test_the_layouts_of_version_2(imported):
    """In the first hand Ann opens the button to 3 with AKs, 100 deep. The flop is K72, and the rake $1.50."""
    sheet, hand = HandSheet.objects.get(), KeptHand.objects.earliest("pk")
    assert (sheet.format_version, hand.facts_version, sheet.stakes) == (2, 2, RELEASED["sheet"]["stakes"])
    assert struct.unpack("<fe", hand.facts[-6:]) == (150, 100)
    choice = struct.pack("<Q5e7B", 0, 100, 0, 1, 2.5, 3, 3, 4, 1, 0, 0, 3, 0)
    assert (bytes(hand.choices), hand.features) == (choice, 0b10_0001_0010)
    released = bytes.fromhex(RELEASED["sheet"]["lines"])
    assert bytes(sheet.lines[8:71]) == released[8:30] + bytes(hand.facts[-38:]) + struct.pack(
        "<HB", hand.features, 1
    )
    assert (as_released(sheet.facts), bytes(sheet.choices[:25])) == (RELEASED["sheet"]["facts"], choice)


def test_the_stored_values_of_version_2():
    def names(kind):
        return " ".join(each.name.lower() for each in sorted(kind))

    assert [int(each) for each in Flag] == [1 << bit for bit in range(31)]
    assert names(Flag).partition(" won ")[2] == (
        "faced_three_bet folded_to_three_bet could_four_bet four_bet could_steal steal "
        "faced_steal folded_to_steal "
        "faced_c_bet folded_to_c_bet could_c_bet_turn c_bet_turn "
        "could_check_raise check_raise heads_up_late all_in "
        "bet_after_flop no_showdown paid_rake"
    )
    assert (
        names(Feature) == "limped single_raised three_bet four_bet rainbow two_tone monotone "
        "paired connected dry ace_high low"
    )
    assert names(Facing) == "nothing limp raise raise_and_call three_bet two_raises four_bet all_in"
    assert names(Gap) == "none cards rules stacks limpers line sizes"
    assert names(Act) == "fold check call raise all_in" == " ".join(KINDS).replace("-", "_")


def as_release_0_1_left_them():
    for hand in KeptHand.objects.all():
        hand.facts = bytes.fromhex(as_released(hand.facts))
        hand.facts_version = hand.features = hand.choices = hand.sheet = None
        hand.save()
    HandSheet.objects.all().delete()


def test_a_few_released_hands_get_the_newer_figures_at_once(owner):
    upload(owner, many(3))
    as_release_0_1_left_them()
    page = text(owner.get("/poker/hands/statistics/"))
    assert ("Steal 100.0%of 3" in page, "Rake paid $4.50" in page, "older hands" in page) == (
        True,
        True,
        False,
    )


def test_many_released_hands_get_the_newer_figures_in_one_background_run(owner, worker, monkeypatch):
    monkeypatch.setattr(updating, "AT_ONCE_HANDS", 2)
    monkeypatch.setattr(collection, "AT_A_TIME", 2)
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", 2)
    upload(owner, many(5))
    as_release_0_1_left_them()
    for _ in range(2):
        page = text(owner.get("/poker/hands/statistics/"))
        assert all(
            words in page for words in ("5 older hands are", "VPIP 100.0%of 5", "Steal –of 0", "Net+$80.00")
        )
    assert Run.objects.count() == 1
    worker()
    page = text(owner.get("/poker/hands/statistics/"))
    assert ("Steal 100.0%of 5" in page, "older hands" in page) == (True, False)
    assert len(listed(owner, pot="single_raised", flop="dry")) == 5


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
        Flag.COULD_THREE_BET,
        Flag.THREE_BET,
    ]
    after_it = [Flag.COULD_C_BET, Flag.C_BET, Flag.SAW_FLOP, Flag.SHOWDOWN, Flag.WON]
    assert [Flag.YOURS, Flag.RESULT_KNOWN, *before_the_flop, *after_it] == [1 << bit for bit in range(12)]
    slugs = ["early", "middle", "hijack", "cutoff", "button", "small_blind", "big_blind"]
    assert [Position(value).slug for value in range(7)] == slugs


def test_an_import_is_downloaded_as_released(imported):
    [batch] = imports.recent(imported.visitor_id)
    own = {"id": imported.slug, "visitor": imported.visitor_id, "created": imported.created}
    expected = RELEASED["download"] | own | {"you_are_absent": False}
    assert list(downloads.write_import(batch).items()) == list(expected.items())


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
    assert owner.get("/poker/hands/statistics/").status_code == 200
    assert model.objects.update(**{column: 3}) == 1
    assert "stored by a newer release" in text(owner.get("/poker/hands/statistics/"))


def test_an_import_from_a_newer_release_is_left_alone(received):
    HandImport.objects.update(format_version=2)
    with pytest.raises(NewerFormat, match="This import"):
        imports.read(received.slug, received.visitor_id)
    with pytest.raises(NewerFormat, match="This import"):
        imports.work(received.slug, 100)
    assert (Piece.objects.count(), KeptHand.objects.count()) == (1, 0)
