"""The API's reference page, drawn from its OpenAPI schema. It needs no script, and looks like the site."""

import json
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

Schema = dict[str, Any]


class ReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema()
        shapes = schema["components"]["schemas"]
        routes = [
            _route(method.upper(), path, operation, shapes)
            for path, operations in schema["paths"].items()
            for method, operation in operations.items()
        ]
        return render(
            request, "reference.html", {"routes": routes, "site": request.build_absolute_uri("/")[:-1]}
        )


def _route(method: str, path: str, operation: Schema, shapes: Schema) -> dict[str, Any]:
    body = _body(operation.get("requestBody", {}), shapes)
    status, response = min(operation["responses"].items(), key=lambda item: str(item[0]))
    parameters = [
        _field(each["name"], each["schema"], each["required"], shapes) for each in operation["parameters"]
    ]
    return operation | {
        "method": method,
        "path": path,
        "group": operation["tags"][0],
        "needs_token": bool(operation.get("security")),
        "example": json.dumps(body["examples"][0]) if "examples" in body else "",
        "upload": "multipart/form-data" in operation.get("requestBody", {}).get("content", {}),
        "takes": [*parameters, *_fields(body, shapes)],
        "status": status,
        "gives": list(_fields(_body(response, shapes), shapes)),
    }


def _body(message: Schema, shapes: Schema) -> Schema:
    return next((_resolved(each["schema"], shapes) for each in message.get("content", {}).values()), {})


def _resolved(schema: Schema, shapes: Schema) -> Schema:
    return shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _fields(schema: Schema, shapes: Schema, prefix: str = "") -> Iterator[dict[str, Any]]:
    """An object's fields, each followed by those inside it."""
    for name, field in schema.get("properties", {}).items():
        yield _field(prefix + name, field, name in schema.get("required", ()), shapes)
        for option in field.get("anyOf", [field]):
            inner = _resolved(option.get("items", option), shapes)
            yield from _fields(inner, shapes, f"{prefix}{name}{'[]' if 'items' in option else ''}.")


def _field(name: str, schema: Schema, required: bool, shapes: Schema) -> dict[str, Any]:
    default = json.dumps(schema["default"]) if schema.get("default") not in (None, "") else ""
    about = schema.get("description", "")
    return {
        "name": name,
        "type": _type(schema, shapes),
        "required": required,
        "about": about,
        "default": default,
    }


def _type(schema: Schema, shapes: Schema) -> str:
    schema = _resolved(schema, shapes)
    if "anyOf" in schema:
        return " or ".join(_type(option, shapes) for option in schema["anyOf"])
    if "enum" in schema or "const" in schema:
        return ", ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return f"list of {_type(schema['items'], shapes)}"
    return str(schema.get("type", "any"))
