"""Files whose cost would be out of proportion to their size are refused before the work is done."""

import codecs
import io
import random
import struct
import zipfile

import pytest
import tomli

from games.kit.errors import TooManyBytes
from games.poker.histories import files, read_text, zips
from tests.poker.histories.samples import (
    NOW,
    NOW_NETS,
    PHH,
    PHH_NETS,
    STARS,
    from_bytes,
    log,
    nets,
    reason,
    zipped,
)

ELEVEN = ".".join("abcdefghijk")


def never(*args, **options):
    pytest.fail("The costly work was begun.")


@pytest.mark.parametrize(
    "line",
    [
        f"{ELEVEN} = 1",
        f"[_{ELEVEN}]",
        f"[[_{ELEVEN}]]",
        f"_x = {{{ELEVEN} = 1}}",
        "_x" + " .\t'a b'" * 10 + " = 1",
        "_x" + '."\\"#"' * 10 + " = 1",
        "_x" + "\xa0.a" * 10 + " = 1",
        f'_x = {{y = """\n#"""", {ELEVEN} = 1}}',
        f"_x = {{y = '''\n\"'''', {ELEVEN} = 1}}",
        f"_x = {{y = '\\', {ELEVEN} = 1}}",
    ],
)
def test_a_long_dotted_key_is_not_parsed(line, monkeypatch):
    assert tomli.loads(line.replace("\xa0", " "))
    monkeypatch.setattr(tomli, "loads", never)
    assert "limit of 10 parts" in reason(f"{PHH}{line}\n")


@pytest.mark.parametrize(
    "line",
    [
        f"{ELEVEN[2:]} = 1",
        f"url = '{ELEVEN}' # {ELEVEN}",
        f'author = "\\"{ELEVEN}"',
        f"_note = '''\n{ELEVEN} = 1'''",
        f"_times = [{'1.5, ' * 20}]",
    ],
)
def test_other_dots_do_no_harm(line):
    assert nets(f"{PHH}{line}\n") == PHH_NETS


@pytest.mark.parametrize("claim", [(0xFFFF, 0xFFFFFFFF), (1, 1)], ids=["see the zip64 record", "a lie"])
@pytest.mark.parametrize(("limit", "most"), [("MOST_ENTRIES", 49), ("LONGEST_DIRECTORY", 2000)])
def test_a_crowded_zip64_is_not_listed(claim, limit, most, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 10)  # Past this, zip64 is written.
    data = zipped({f"{number}.txt": STARS for number in range(50)})
    entries, size = claim
    data = data[:-14] + struct.pack("<HHL", entries, entries, size) + data[-6:]
    assert len(from_bytes(data)) == 50
    monkeypatch.setattr(zips, limit, most)
    monkeypatch.setattr(zipfile, "ZipInfo", never)
    with pytest.raises(TooManyBytes, match="limit of 20,000 files"):
        from_bytes(data)


def test_the_same_bytes_of_a_zip_are_unpacked_once():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", STARS)
        archive.filelist *= 3
    *others, hand = from_bytes(data.getvalue())
    assert ([each.reason for each in others], hand.id) == (["The zip is damaged or cut off."] * 2, "1001")


def test_bytes_that_are_not_utf_8_are_decoded_a_block_at_a_time():
    calls, handler = [], codecs.lookup_error("windows")
    codecs.register_error("counted", lambda error: calls.append(1) or handler(error))
    assert (b"a\x80" * 1000).decode("utf-8", "counted") == "a€" * 1000
    assert len(calls) == 1


def test_utf_8_and_windows_1252_may_be_mixed_across_blocks():
    chance = random.Random(18)
    words = [(chance.choice(["é ", "€ ", "Zoë "]), chance.choice(["utf-8", "cp1252"])) for _ in range(30_000)]
    data = io.BytesIO(b"".join(word.encode(encoding) for word, encoding in words))
    [(_, text)] = files.unpacked([files.Upload("file", data)], files.MB)
    assert "".join(iter(lambda: text.read(999), "")) == "".join(word for word, _ in words)


@pytest.mark.parametrize("line", ["\n", ",,\n", "x\n"])
def test_a_log_of_empty_lines_is_left_early(line):
    hand, left = read_text(log(NOW, newest_first=False) + line * 500_000)
    assert (nets(hand), left.line < 2000, "hold no entry" in left.reason) == (NOW_NETS, True, True)
