"""Requests made from the OpenAPI file: a good one for each route, with some fields changed."""

import json
import shutil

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
    "models/describe": {},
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
# Abilities that need several fields at once, and so would hardly ever come up by chance.
PAIRS = "item,kind,good,bad\n1,a,It is.,It are.\n1,b,He is.,He are.\n2,a,I am.,I is.\n2,b,We are.,We is."
VALUES = "X,kind,right\ncat,a,the\ndog,a,on\nhen,b,it\ncow,b,and"
STORY = "The cat sat down. It was tired. The dog ran off.\nThe cat sat down. The end came.\n" * 4
FURTHER = {
    "score": [
        {"table": PAIRS, "good": "good", "bad": "bad", "item": "item", "by": ["kind"]},
        {"table": "item,word\n1,The\n1,cat\n2,A\n2,dog", "column": "word", "join_by": ["item"]},
        {"text": ["The | cat | sat.", "A | dog | ran."], "region_mark": "|"},
    ],
    "sample": [{"prompt": "The <X>", "vary_table": VALUES, "length": 3, "count": 4, "expect": "<right>"}],
    "graph": [
        {"file": {"content": STORY}, "outline": "on", "extract": "(dog|end)"},
        {"file": {"content": PAIRS}, "column": "good", "item": "item", "by": ["kind"], "expect": "is"},
    ],
    "answers": [
        {"prompt": "The <X>", "vary_table": VALUES, "answer": ["is"], "versus": "are", "by": ["kind"]},
        {"prompt": "The cat sat", "answer": ["on", "a dog"], "within": 3, "paths": 20},
        {
            "prompt": "The cat sat",
            "answer": ["on", "in"],
            "why": True,
            "masked_model": MODEL_FIELDS["masked_model"],
        },
        {"prompt": "The <BLANK> sat.", "answer": ["cat", "a dog"]},
    ],
}
# The most of each is allowed, and would take minutes under a sanitizer.
COSTLY = {"count", "beams", "length", "paths", "within"}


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
    good = chance.choice([GOOD[name], *FURTHER.get(name, [])])
    return f"/api/{name}", good | some_fields(schema, chance) | models


def test_every_route_has_a_good_request_but_those_that_contact_servers_or_take_bytes():
    routes = {path.removeprefix("/api/") for path, methods in OPENAPI["paths"].items() if "post" in methods}
    assert routes - set(GOOD) == {"servers/add", "servers/probe", "servers/remove", "file"}


def test_the_requests_of_further_abilities_are_good(program):
    with serving(program, "--offline") as server:
        for name, requests in FURTHER.items():
            for request in requests:
                embedder = {"embedder": MODEL_FIELDS["embedder"]} if name in ("sample", "graph") else {}
                model = {} if name == "graph" else {"model": MODEL_FIELDS["model"]}
                assert server.run(name, request | embedder | model)["complete"]


def test_no_request_crashes_or_fails_inside(program):
    browser = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with serving(program.with_environment(OTHERWORDS_BROWSER=browser), "--offline") as server:
        fuzz(server, make_request)
