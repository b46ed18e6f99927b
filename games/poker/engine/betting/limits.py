from enum import StrEnum


class Limit(StrEnum):
    """How much one may bet."""

    NO = "no"
    POT = "pot"
