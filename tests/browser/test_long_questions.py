"""Questions too long for an address, behind the manual's nginx with its default buffers."""

from itertools import combinations, cycle, islice

import pytest
from playwright.sync_api import expect

from games.kit.cards import DECK
from tests.server import serving
from tests.site.test_recipe import nginx

LONG_NAMES = [chr(0x4E00 + seat) * 40 for seat in range(23)]


def weighted(length):
    """Every combo at a weight of its own, over and over. Suit symbols make it as many bytes as can be."""
    combos = ["".join(map(str, pair)) for pair in combinations(DECK, 2)]
    symbols = str.maketrans("cdhs", "♣♦♥♠")
    terms = [f"{combo.translate(symbols)}:0.{at % 9 + 1}" for at, combo in enumerate(combos)]
    return ",".join(islice(cycle(terms), length // 9))


@pytest.fixture(scope="module")
def proxy(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxied")
    (folder / "nginx").mkdir()
    with (
        serving(folder, CARDSITE_TRUSTED_PROXIES="127.0.0.1") as server,
        nginx(folder / "nginx", server.port) as port,
    ):
        yield f"https://127.0.0.1:{port}"


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def page(chromium, proxy, request):
    context = chromium.new_context(
        base_url=proxy, ignore_https_errors=True, java_script_enabled=request.param
    )
    page, refusals = context.new_page(), []
    page.on("response", lambda response: response.status >= 400 and refusals.append(response.status))
    yield page
    context.close()
    assert refusals == []


def test_ten_of_the_longest_ranges_are_calculated_saved_and_refined(page):
    page.goto("/poker/equity/?" + "&".join(["range=random"] * 10))
    for seat in range(1, 11):
        page.get_by_label(f"Player {seat}", exact=True).fill(weighted(30_000))
    page.get_by_role("button", name="Calculate").click()
    expect(page.get_by_text("too long for one")).to_be_visible(timeout=30_000)
    assert "random" not in page.url

    page.get_by_text("Saved ranges").click()
    page.get_by_label("A name for").fill("Long")
    page.get_by_role("button", name="Save the range").click()
    expect(page.get_by_text("is saved as “Long”")).to_be_visible(timeout=30_000)
    expect(page.get_by_label("Player 10", exact=True)).to_have_value(weighted(30_000))

    page.get_by_role("button", name="Refine").click()
    page.wait_for_url("**/runs/*/")
    run = page.url
    page.get_by_role("button", name="Change the question").click()
    expect(page.get_by_text("too long for one")).to_be_visible(timeout=30_000)
    page.goto(run)
    page.get_by_role("button", name="Cancel").click()


@pytest.mark.parametrize("length", [450, 1100, 1800])
def test_a_link_that_is_offered_opens(page, length):
    page.goto("/poker/equity/")
    page.get_by_label("Player 2", exact=True).fill(weighted(length))
    page.get_by_role("button", name="Calculate").click()
    combos = page.get_by_role("cell", name=f" of {length // 9}")  # The first player blocks some.
    expect(combos).to_be_visible()
    page.goto(page.get_by_label("A link to this question").input_value())
    expect(combos).to_be_visible()
    page.locator(".masthead summary", has_text="Tools").click()
    page.get_by_role("link", name="Who won?").click()
    expect(page.get_by_role("heading", name="Who won?")).to_be_visible()


def test_the_editor_reads_a_long_range(chromium, proxy):
    with chromium.new_context(base_url=proxy, ignore_https_errors=True) as context:
        page = context.new_page()
        page.goto("/poker/equity/")
        page.get_by_label("Player 2", exact=True).fill(weighted(30_000))
        expect(page.get_by_text("1,326 combos")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "button"),
    [
        (
            "/poker/showdown/?board=AsAhAdAcKs"
            + "".join(f"&hand={a}{b}" for a, b in zip(DECK[:46:2], DECK[1:46:2], strict=True)),
            "Judge",
        ),
        ("/poker/pots/?" + "&".join(["put_in=10&hand=1"] * 23), "Split the pots"),
        ("/poker/settle/?" + "&".join(["bought=10&stack=10"] * 23), "Settle up"),
    ],
    ids=["showdown", "pots", "settle"],
)
def test_a_full_table_of_long_names(page, address, button):
    page.goto(address)
    for seat, name in enumerate(LONG_NAMES, 1):
        page.get_by_label(f"Name of player {seat}", exact=True).fill(name)
    page.get_by_role("button", name=button).click()
    expect(page.locator("#verdict")).to_contain_text(LONG_NAMES[-1])
    if button != "Settle up":
        page.get_by_role("button", name="Save").click()
        page.wait_for_url("**/saved/*/")
        expect(page.locator("main")).to_contain_text(LONG_NAMES[-1])


def test_a_long_deck_of_high_card(page):
    """Its address is under 4 KB, but not with the other headers of a redirect."""
    page.goto("/highcard/?deck=1-52")
    page.get_by_label("Deck:").fill(", ".join(str(1000 + 7 * n) for n in range(780)))
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.get_by_role("heading", name="Round log")).to_be_visible()
