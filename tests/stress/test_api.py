"""Requests made from the OpenAPI file: a good one for each route, with some fields changed."""

import json

from fuzzing import JUNK, MODEL_FIELDS, NUMBERS, TEXTS, fuzz

from program import ROOT
from server import serving

OPENAPI = json.loads((ROOT / "docs/openapi.json").read_text(encoding="utf-8"))
DOCUMENT = (ROOT / "tests/saved/format-1/tree.json").read_text(encoding="utf-8")
GOOD = {
    "score": {"text": "The cat sat. It ran."},
    "proofread": {"text": "The cat sat on teh mat. It run."},
    "tree": {"prompt": "The <X>", "length": 3},
    "sample": {"prompt": "The <X>", "length": 3, "count": 4},
    "graph": {"file": {"content": "The cat sat\nThe dog sat\nA cat ran"}},
    "answers": {"prompt": "The <X>", "answer": ["cat", "a dog"]},
    "stop": {"job": "1"},
    "vocabulary": {"prompt_token_ids": [1, 2]},
    "history/list": {},
    "history/load": {"id": "abcdefabcdef"},
    "history/versions": {"id": "abcdefabcdef"},
    "history/save": {"id": "abcdefabcdef", "document": json.loads(DOCUMENT)},
    "history/change": {"id": "abcdefabcdef"},
    "draft/save": {"draft": {}},
    "read": {"file": DOCUMENT},
    "command": {"operation": "tree", "request": {"prompt": "a"}},
    "table": {"table": "item,sentence\n1,The cat sat."},
    "export": {"document": json.loads(DOCUMENT), "format": "csv"},
}
# The most of each is allowed, and would take minutes under a sanitizer.
COSTLY = {"count", "beams", "length"}


def resolved(schema):
    return OPENAPI["components"]["schemas"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema


def value_for(schema, chance, name):
    schema = resolved(schema)
    if name in MODEL_FIELDS:
        return MODEL_FIELDS[name]
    if chance.random() < 0.05 and name not in COSTLY:
        return chance.choice(JUNK)
    if "oneOf" in schema:
        return value_for(chance.choice(schema["oneOf"]), chance, name)
    if "enum" in schema:
        return chance.choice(schema["enum"])
    kinds = schema.get("type", "string")
    match chance.choice(kinds) if isinstance(kinds, list) else kinds:
        case "string":
            return "".join(chance.choices(TEXTS, k=chance.choice([1, 1, 2, 5])))
        case "integer" | "number" if name in COSTLY:
            return chance.choice([-1, 0, 1, 2, 7, 2**40])
        case "integer" | "number":
            return chance.choice(
                [*NUMBERS[:5] * 4, *NUMBERS, *[schema.get("minimum"), schema.get("maximum")] * 3]
            )
        case "boolean":
            return chance.random() < 0.8
        case "array":
            return [value_for(schema["items"], chance, name) for _ in range(chance.choice([0, 1, 1, 2, 3]))]
        case "object" if "properties" in schema:
            return some_fields(schema, chance)
        case "object":
            values = schema.get("additionalProperties")
            return {
                chance.choice(["X", "X", *TEXTS]): value_for(
                    values if isinstance(values, dict) else {}, chance, ""
                )
            }
    return None


def some_fields(schema, chance):
    fields = schema["properties"]
    names = chance.sample(list(fields), min(len(fields), chance.randint(1, 4))) + schema.get("required", [])
    return {name: value_for(fields[name], chance, name) for name in names}


def make_request(chance):
    name = chance.choice([*GOOD, *list(GOOD)[:6] * 4])
    body = OPENAPI["paths"][f"/api/{name}"]["post"]["requestBody"]["content"]["application/json"]
    schema = resolved(body["schema"])
    models = {field: model for field, model in MODEL_FIELDS.items() if field in schema["properties"]}
    return f"/api/{name}", GOOD[name] | some_fields(schema, chance) | models


def test_every_route_has_a_good_request_but_those_that_contact_servers_or_take_bytes():
    routes = {path.removeprefix("/api/") for path, methods in OPENAPI["paths"].items() if "post" in methods}
    assert routes - set(GOOD) == {"servers/add", "servers/probe", "servers/remove", "file"}


def test_no_request_crashes_or_fails_inside(program):
    with serving(program, "--offline") as server:
        fuzz(server, make_request)
