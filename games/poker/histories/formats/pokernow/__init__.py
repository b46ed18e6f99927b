"""PokerNow's two downloads: a game's log, which is CSV, and its JSON export."""

from games.poker.histories.formats.base import Format
from games.poker.histories.formats.pokernow import json_reader, json_splitter, log_reader, log_splitter

LOG = Format(
    name="pokernow", signature=log_splitter.SIGNATURE, split=log_splitter.split, read=log_reader.read
)
JSON = Format(
    name="pokernow-json", signature=json_splitter.SIGNATURE, split=json_splitter.split, read=json_reader.read
)
