import json
from typing import Any

from django.db import models


class OrderedJson(models.JSONField[Any, Any]):
    """PostgreSQL's own JSON type sorts an object's keys, and ours are often players in seat order."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value, separators=(",", ":"))
