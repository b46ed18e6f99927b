"""iPoker. It looks like XML, but is so often broken that its tags are only searched for."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from games.poker.engine.hand.events import UNKNOWN, CardNames
from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.dates import When
from games.poker.histories.formats.base import BadText, Format, HandText
from games.poker.histories.formats.splitting import split_at
from games.poker.histories.history import IPOKER, HandHistory, Unreadable
from games.poker.histories.transcripts import text
from games.poker.histories.transcripts.playing import play
from games.poker.histories.transcripts.text import amount
from games.poker.histories.transcripts.transcript import Seat, Step, Street, Transcript, Verb, Win

_SIGNATURE = re.compile(r"<session sessioncode=|<gametype>|<game gamecode=")
_START = re.compile(r"<(?:game\s|session\b|root\b)")
_NEEDED = "mode|gametype|tablename|tablecurrency|currency|nickname|tournament\\w+|uncalled_bet_enabled"
_FIELD = re.compile(rf"<({_NEEDED}|startdate|smallblind|bigblind)>([^<]{{0,200}})</")
_TAG = re.compile(r"<(game|player|round|action|cards)\s((?:\"[^\"<]*\"|[^<>\"]){1,1000})>([^<]{0,60})")
_ATTRIBUTE = re.compile(r"(\w{1,20})=\"([^\"]*)\"")
_GAME = re.compile(r"(.*?)(?: +(\S*\d[^/]*)/(.+))?")
_NO_LIMIT = re.compile(r" (?:SL|БЛ|ÁË)$")
_VERBS = {
    "0": Verb.FOLD,
    "1": Verb.SMALL_BLIND,
    "2": Verb.BIG_BLIND,
    "3": Verb.CALL,
    "4": Verb.CHECK,
    "5": Verb.WAGER,
    "6": Verb.WAGER,
    "7": Verb.WAGER,
    "15": Verb.ANTE,
    "23": Verb.RAISE_TO,
}
_ALL_IN, _SITTING_OUT = "7", ("8", "9")


def split(file: TextIO) -> Iterator[HandText | BadText]:
    """Each game, after the fields of its session's header."""
    header = ""
    for part in split_at(_START, file):
        if isinstance(part, BadText):
            yield part
            continue
        game, _, after = (
            part.text.partition("</game>") if part.text.startswith("<game") else ("", "", part.text)
        )
        if game:
            yield HandText(part.line, header + game)
        if "<gametype>" in after:
            header = "".join(found[0] + ">" for found in _FIELD.finditer(after) if found[1] != "startdate")


def read(hand: str) -> HandHistory:
    fields = {name: html.unescape(value).strip() for name, value in _FIELD.findall(hand)}
    tags = [(tag, _attributes(inside), after) for tag, inside, after in _TAG.findall(hand)]
    told = _header(fields, next((found.get("gamecode", "") for tag, found, _ in tags if tag == "game"), ""))
    rounds: list[list[tuple[int, Step | Street]]] = [[]]
    is_posting, pockets = True, []
    for tag, found, after in tags:
        if tag == "player" and found.get("name"):
            _seat(told, found)
        elif tag == "round":
            rounds.append([])
            is_posting = found.get("no") == "0"
        elif tag == "action" and found.get("type") not in _SITTING_OUT:
            rounds[-1].append((_number(found.get("no", "")), _step(found, is_posting=is_posting)))
        elif tag == "cards" and found.get("type", "").lower() in text.STREETS:
            rounds[-1].append((-1, Street(text.STREETS[found["type"].lower()], _cards(after))))
        elif tag == "cards" and set(cards := _cards(after)) - {UNKNOWN}:
            pockets.append(Step(found.get("player", ""), Verb.SHOW, cards=cards))
    # A round's actions are often grouped by player.
    told.steps = [step for steps in rounds for _, step in sorted(steps, key=lambda pair: pair[0])]
    _deal(told, pockets)
    _mend_stacks(told)
    return play(told)


def _attributes(inside: str) -> dict[str, str]:
    found = dict(_ATTRIBUTE.findall(inside))
    return {name: html.unescape(value) for name, value in found.items()} if "&" in inside else found


def _header(fields: dict[str, str], number: str) -> Transcript:
    if "gametype" not in fields or not number or not (game := _GAME.fullmatch(fields["gametype"])):
        raise Unreadable("It is cut off: its session's header is missing.")
    variant, limit = text.game_of(_NO_LIMIT.sub(" NL", game[1]))
    if any(name.startswith("tournament") and value for name, value in fields.items()):
        unit = money.TOURNAMENT
    elif fields.get("mode", "real") != "real":
        unit = money.PLAY
    else:
        codes = fields.get("tablecurrency", ""), text.unit_of(game[3] or ""), fields.get("currency", "")
        unit = next((code for code in codes if re.fullmatch("[A-Z]{3}", code)), money.UNSTATED)
    small, big = (game[2], game[3]) if game[3] else (fields.get("smallblind"), fields.get("bigblind"))
    said = {"true": (False,), "false": (True,)}
    return Transcript(
        format=IPOKER,
        id=number,
        variant=variant,
        limit=limit,
        unit=unit,
        when=_when(fields.get("startdate", "")),
        table=fields.get("tablename", ""),
        stakes=(amount(small), amount(big)) if small and big else None,
        you=fields.get("nickname"),
        wins_hold_uncalled=said.get(fields.get("uncalled_bet_enabled", ""), (True, False)),
    )


def _when(written: str) -> When:
    if not (found := re.match(r"(\d{1,4})[-/.](\w{1,3})[-/.](\d{1,4})(?: (\d\d?:\d\d(?::\d\d)?))?", written)):
        return When()
    first, month, last, time = found.groups()
    return text.moment(first, month, last, time) if len(first) == 4 else text.moment(last, month, first, time)


def _seat(told: Transcript, player: dict[str, str]) -> None:
    name, chair = player["name"], _number(player.get("seat", ""))
    told.seat(name, chair, amount(player.get("chips") or "0"))
    told.wins.append(Win(name, amount(player.get("win") or "0")))
    if player.get("dealer") == "1":
        told.button = chair


def _step(action: dict[str, str], *, is_posting: bool) -> Step:
    kind = action.get("type", "")
    if kind not in _VERBS:
        raise Unreadable(f"It has an action of type {kind[:10]}, which is not known.")
    verb = Verb.SHORT_POST if is_posting and kind == _ALL_IN else _VERBS[kind]
    return Step(action.get("player", ""), verb, amount(action.get("sum") or "0"), all_in=kind == _ALL_IN)


def _deal(told: Transcript, pockets: list[Step]) -> None:
    """Your own cards were seen from the start, and others' only at the end."""
    folded = {step.name for step in told.steps if isinstance(step, Step) and step.verb is Verb.FOLD}
    posts = Verb.ANTE, Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.SHORT_POST
    after_posts = sum(isinstance(step, Step) and step.verb in posts for step in told.steps)
    for pocket in pockets:
        if pocket.name == told.you or pocket.name in folded or len(pocket.cards) > told.variant.hole_cards:
            told.steps.insert(after_posts, pocket._replace(verb=Verb.DEALT))
    is_showdown = len({step.name for step in told.steps if isinstance(step, Step)} - folded) > 1
    told.steps += [
        each for each in pockets if each.name not in folded and (is_showdown or each.name != told.you)
    ]


def _mend_stacks(told: Transcript) -> None:
    """A stack may be given after the ante, or be made up. One too small for its bets is not believed."""
    put_in, street, antes = Counter[str](), Counter[str](), Counter[str]()
    for step in told.steps:
        if isinstance(step, Street):
            street.clear()
            continue
        added = step.amount - street[step.name] if step.verb is Verb.RAISE_TO else step.amount
        put_in[step.name] += added
        (antes if step.verb is Verb.ANTE else street)[step.name] += added
    for name, (chair, stack) in told.seats.items():
        if stack is not None and stack < put_in[name]:
            told.seats[name] = Seat(chair, put_in[name] if stack + antes[name] == put_in[name] else None)


def _cards(written: str) -> CardNames:
    """The suit comes first."""
    return read_cards(" ".join("??" if card in "Xx" else card[1:] + card[0] for card in written.split()))


def _number(written: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", written):
        raise Unreadable("A seat or an action has no number.")
    return int(written)


XML = Format(name=IPOKER, signature=_SIGNATURE, split=split, read=read)
