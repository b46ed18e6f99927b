import io
import os
import random
import re
import tracemalloc
import zipfile

import pytest

from games.kit.errors import InvalidInput
from games.poker.analysis.facts import facts_of
from games.poker.engine.betting.chips import UNKNOWN_STACK
from games.poker.engine.text.narration import narrate
from games.poker.histories import read_file, read_text
from games.poker.histories.explaining import explained
from games.poker.histories.files import Upload
from games.poker.histories.formats.phh.writer import write_phhs
from games.poker.histories.history import HandHistory
from games.poker.histories.reading import split_uploads
from tests.poker.histories.exports import EXPORT
from tests.poker.histories.played import as_pokerstars, random_play
from tests.poker.histories.samples import NOW, PHH, STARS, from_bytes, log, many, one, zipped
from tests.poker.histories.sites import SITES
from tests.poker.histories.test_omaha import PLO, PO

SAMPLES = {"stars": STARS, "phh": PHH, "pokernow": log(NOW, lineterminator="\n"), "json": EXPORT}


@pytest.mark.parametrize("sample", SAMPLES | SITES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_saved_again_it_is_the_same_hand(sample, line_end, encoding):
    text = (SAMPLES | SITES)[sample]
    assert from_bytes(text.replace("\n", line_end).encode(encoding)) == [one(text)]


def test_windows_1252_also_after_much_plain_text():
    euros = STARS.replace("$", "€").replace("USD", "EUR")
    assert from_bytes((many(400).replace("ë", "e") + euros).encode("cp1252"))[-1] == one(euros)


@pytest.mark.parametrize("sample", SAMPLES)
def test_spaces_that_a_web_page_made_unbreakable(sample):
    assert one(re.sub(r" (?=collected|\[0, |\[\n)", "\xa0", SAMPLES[sample])) == one(SAMPLES[sample])


def test_lines_that_a_spreadsheet_has_quoted():
    assert one(
        "".join(f'"{line}"\t\n' if "," in line else f"{line}\t\n" for line in STARS.splitlines())
    ) == one(STARS)


def test_a_zip_of_everything(tmp_path):
    files = {
        "a/1.txt": STARS,
        "a/2.phh": PHH,
        "log.txt": log(NOW),
        "__MACOSX/a/._1.txt": "x",
        "b.zip": zipped({"1.txt": STARS}),
        "c.txt": "",
    }
    (path := tmp_path / "all.zip").write_bytes(zipped(files))
    *hands, nested, empty = read_file(path)
    assert [hand.format for hand in hands] == ["pokerstars", "phh", "pokernow"]
    assert (nested.file, "Unpack it" in nested.reason, empty.reason) == (
        "all.zip/b.zip",
        True,
        "The file is empty.",
    )


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (zipped({"[Content_Types].xml": "", "xl/a.xml": ""}), "Office document"),
        (zipped({"1.txt": STARS})[:200], "damaged or cut off"),
        (zipped({}), "empty"),
        (b"{\\rtf1" + STARS.encode(), "rich text"),
        (b"Full Tilt Poker Game #1: Table", "must be from PHH, PokerStars, GGPoker, PokerNow"),
        (bytes(range(256)), "No hand was found"),
    ],
    ids=range(6),
)
def test_other_files_get_a_reason(data, why):
    [skipped] = from_bytes(data)
    assert why in skipped.reason


@pytest.mark.parametrize(
    "text",
    [
        STARS + "x\n" * 60_000 + STARS,
        f"[1]\n{PHH}# {'x' * 700_000}\n[2]\n{PHH}",
        log([*NOW, *NOW[:3], "chat " * 60_000, *NOW[3:]]),
    ],
    ids=["stars", "phh", "pokernow"],
)
def test_a_hand_over_the_limit_is_skipped_and_the_next_is_read(text):
    skipped, *_, hand = read_text(text)
    assert ("limit of 100 KB" in skipped.reason, isinstance(hand, HandHistory)) == (True, True)


def test_zips_past_the_limits_are_refused_unread():
    with pytest.raises(InvalidInput, match="limit of 20,000 files"):
        from_bytes(zipped({f"{n}.txt": "" for n in range(20_001)}))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("big.txt", STARS)
        archive.filelist[0].file_size = 2**30 + 1
    with pytest.raises(InvalidInput, match="limit of 1 GB"):
        from_bytes(data.getvalue())
    with pytest.raises(InvalidInput, match="more hands than the limit of 5,000"):
        from_bytes((PHH + "[1]\n" * 5001).encode(), most=10**6)


@pytest.mark.slow
@pytest.mark.parametrize("text", [STARS, f"[1]\n{PHH}", log(NOW), EXPORT], ids=SAMPLES)
def test_memory_does_not_grow_with_the_file(text):
    def peak(size):
        data = io.BytesIO(text.encode() * (size // len(text)))
        tracemalloc.start()
        assert sum(1 for _ in split_uploads([Upload("file", data)])) == size // len(text)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(3_000_000) < 1.3 * peak(1_000_000)


NASTY = [
    "",
    "0",
    "-1",
    "9" * 30,
    "0.001",
    "1e9",
    "inf",
    "²",
    "\0",
    "\n",
    '"',
    "'",
    "[",
    "]",
    "(",
    ": ",
    "??",
    "Ah",
    "p9",
    "p2",
    "Ann",
    "Bo",
    "SECOND FLOP",
    "[]",
    "{}",
    "true",
]


def mangled(chance, text):
    for _ in range(chance.randint(1, 3)):
        parts = re.split(chance.choice([r"(?<=\n)", r"\b", r"(?<=, )"]), text)
        at, other = chance.randrange(len(parts)), chance.choice(parts)
        parts[at] = chance.choice(["", other, parts[at] + other, chance.choice(NASTY)])
        text = "".join(parts) or text
    return text


FUZZED = (
    SAMPLES
    | SITES
    | {
        "omaha": PLO,
        "omaha in phh": f"{PO}_limit = 'no'\n_afterwards = ['p1 Qs??????']\n",
    }
)


@pytest.mark.parametrize("sample", [*FUZZED, "all-ins"])
@pytest.mark.slow
def test_fuzzed_text_gives_a_hand_that_adds_up_or_a_reason(sample):
    chance, read, rounds = random.Random(sample), 0, int(os.environ.get("FUZZ_ROUNDS", 1200))
    for number in range(rounds):
        text = FUZZED.get(sample) or as_pokerstars(random_play(chance, ante=2), number)
        for hand in read_text(mangled(chance, text)):
            if not isinstance(hand, HandHistory):
                assert hand.reason.endswith(".")
                continue
            read, hand = read + 1, hand.played_by(0)
            stacks = [UNKNOWN_STACK if stack is None else stack for stack in hand.stacks]
            replay, _ = narrate(hand.names, stacks, explained(hand), hand.decimals)
            assert None in hand.nets or (
                replay.chips.pot,
                [end - start for end, start in zip(replay.chips.stacks, stacks, strict=True)],
            ) == (0, hand.nets)
            assert facts_of(hand)
            assert "Hands written" in "".join(write_phhs([hand], raked=True))
    assert rounds / 30 < read < rounds * 0.9


@pytest.mark.slow
def test_a_fuzzed_zip_gives_hands_or_reasons():
    chance, good = random.Random(1), zipped(SAMPLES)
    for _ in range(600):
        data = bytearray(good)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert from_bytes(bytes(data))
        except InvalidInput as refusal:
            assert "limit" in refusal.message  # noqa: PT017 - only some are refused.


@pytest.mark.parametrize(
    "text",
    [
        log([f"-- starting hand #1{' ' * 570}x", *NOW[1:]]),
        STARS.replace("Seat 2: Bo (", "Seat 2: V" + " (1, " * 19_000),
        STARS.replace("Ann: checks", "Z collected 1 from " + "pot" * 32_000 + " x"),
    ],
    ids=range(3),
)
def test_lines_made_to_stall_a_pattern_get_their_answer(text):
    """A pattern that backtracked on these would take hours over a hundred."""
    assert len(list(read_text(text * 100))) == 100


def test_every_copy_of_a_hand_has_one_digest():
    stars = STARS.replace("#1001", "#250000001001")
    copies = [
        stars,
        stars.replace("Dealt to Ann [Ah Kh]\n", ""),
        "".join(write_phhs([one(stars)], raked=True)),
    ]
    assert len({one(text).digest for text in copies}) == 1
    assert one(log(NOW)).digest == one(log([entry for entry in NOW if "Your" not in entry])).digest
    unnumbered = PHH.replace("hand = 7", "")
    assert one(f"[1]\n{unnumbered}").digest == one(f"[2]\n{unnumbered}").digest
    assert one(PHH).digest != one(PHH.replace("p1 ????", "p1 4c4d")).digest
