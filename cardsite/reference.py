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
            _route(method=method.upper(), path=path, operation=operation, shapes=shapes)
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
        _field(name=each["name"], schema=each["schema"], required=each["required"], shapes=shapes)
        for each in operation["parameters"]
    ]
    return operation | {
        "method": method,
        "path": path,
        "group": operation["tags"][0],
        "needs_token": bool(operation.get("security")),
        "curl_options": _curl_options(operation, body),
        "takes": [*parameters, *_fields(body, shapes)],
        "status": status,
        "gives": list(_fields(_body(response, shapes), shapes)),
    }


def _curl_options(operation: Schema, body: Schema) -> str:
    options = ' -H "Authorization: Bearer $TOKEN"' if operation.get("security") else ""
    if "examples" in body:
        return f"{options} --json '{json.dumps(body['examples'][0])}'"
    if "multipart/form-data" in operation.get("requestBody", {}).get("content", {}):
        return f"{options} -F file=@hands.txt"
    return options


def _body(message: Schema, shapes: Schema) -> Schema:
    return next((_resolved(each["schema"], shapes) for each in message.get("content", {}).values()), {})


def _resolved(schema: Schema, shapes: Schema) -> Schema:
    return shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _fields(schema: Schema, shapes: Schema, prefix: str = "") -> Iterator[dict[str, Any]]:
    """An object's fields, each followed by those inside it."""
    for name, field in schema.get("properties", {}).items():
        yield _field(
            name=prefix + name, schema=field, required=name in schema.get("required", ()), shapes=shapes
        )
        inside = list(_objects_in(field, shapes, prefix + name))
        if len(inside) == 1:  # Of several, each is shown under a route that gives only that one.
            path, inner = inside[0]
            yield from _fields(inner, shapes, f"{path}.")


def _objects_in(schema: Schema, shapes: Schema, path: str) -> Iterator[tuple[str, Schema]]:
    """The objects that a field may be or hold, each with its path."""
    schema = _resolved(schema, shapes)
    if "properties" in schema:
        yield path, schema
    elif "items" in schema:
        yield from _objects_in(schema["items"], shapes, f"{path}[]")
    for option in schema.get("anyOf", ()):
        yield from _objects_in(option, shapes, path)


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
        return " or ".join(dict.fromkeys(_type(option, shapes) for option in schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return ", ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return f"list of {_type(schema['items'], shapes)}"
    return str(schema.get("type", "any"))
