"""Good documents, tables and imports, each damaged in a few places."""

import json

from fuzzing import JUNK, NUMBERS, TEXTS, fuzz

from program import ROOT, TINY
from server import serving

# These have the parts that the oldest documents lack, such as studies, outlines and influences.
EXAMPLES = ("letter", "regions", "capitals", "forks", "outline", "stereotypes", "within", "why", "blank")
DOCUMENTS = [
    file.read_text(encoding="utf-8")
    for file in [
        *sorted(ROOT.glob("tests/saved/format-*/*.json")) * 3,
        *(ROOT / f"web/public/examples/{name}.json" for name in EXAMPLES),
    ]
]
# Workbooks, archives, other encodings and every known log.
FILES = {file.name: file.read_bytes() for file in sorted(ROOT.glob("tests/files/*"))}
TABLES = [
    'item,prompt,output\n1,a,"The cat, sat"\n2,b,"A ""dog""\nran"\n',
    "A title\n\nprompt;Sentence\r\na;The cat sat\r\nb;It ran\r\n",
    "prompt\toutput\na\tThe cat\nb\tA dog\n",
    '{"prompt": "a", "output": "The cat"}\n{"prompt": "b", "output": "A dog"}\n',
    '{"a": ["The cat", "It ran"], "b": ["A dog"]}',
    '[{"choices": [{"message": {"content": "The cat"}}, {"message": {"content": "A dog"}}]}]',
    "The cat sat\nThe dog ran\n",
]


def damaged_text(text, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        repeated = text[chance.randrange(at + 1) : at]
        text = (
            text[:at]
            + chance.choice([*TEXTS, *',;"[]{}:\n' * 3, repeated])
            + text[at + chance.choice([0, 0, 1, 9]) :]
        )
    return text


def damage_a_value(value, chance):
    """Each field is as likely as the next, so that long lists do not take all the damage."""
    key = chance.choice(list(value)) if isinstance(value, dict) else chance.randrange(len(value))
    old = value[key]
    if isinstance(old, dict | list) and old and chance.random() < 0.9:
        damage_a_value(old, chance)
    elif chance.random() < 0.15:
        del value[key]
    elif isinstance(old, int | float) and chance.random() < 0.8:
        value[key] = chance.choice([old + 1, old - 1, -old, *NUMBERS])
    else:
        value[key] = json.loads(json.dumps(chance.choice(TEXTS if isinstance(old, str) else JUNK)))


def damaged_bytes(content, chance):
    damaged = bytearray(content)
    for _ in range(chance.randint(0, 4)):
        damaged[chance.randrange(len(damaged))] = chance.choice([0, 255, chance.randrange(256)])
    return bytes(damaged[: chance.choice([None, None, None, chance.randrange(len(damaged))])])


def make_request(chance):
    name, content = chance.choice(list(FILES.items()))
    if chance.random() < 0.15:
        return f"/api/file?name={name}", damaged_bytes(content, chance)
    if chance.random() < 0.5:
        table = damaged_text(chance.choice([chance.choice(TABLES), content.decode(errors="replace")]), chance)
        return chance.choice(
            [
                ("/api/graph", {"file": {"content": table}, "merge": "exact"}),
                ("/api/score", {"table": table, "model": TINY}),
                ("/api/tree", {"prompt": "<prompt>", "vary_table": table, "length": 1, "model": TINY}),
                (
                    "/api/tree",
                    {"prompt": "a", "list": {"name": "own", "content": table}, "length": 1, "model": TINY},
                ),
            ]
        )
    document = json.loads(chance.choice(DOCUMENTS))
    for _ in range(chance.randint(1, 2)):
        # A request names models, and an export may load one.
        parts = [
            part
            for name, part in document.items()
            if name != "request" and isinstance(part, dict | list) and part
        ]
        if parts:
            damage_a_value(chance.choice(parts), chance)
    per = chance.choice(
        ["", "", "", "text", "word", "token", "region", "rank", "form", "cell", "effect", "item", "influence"]
    )
    return chance.choice(
        [
            ("/api/read", {"file": json.dumps(document)}),
            ("/api/read", {"file": damaged_text(json.dumps(document), chance)}),
            ("/api/export", {"document": document, "format": "csv", "per": per}),
            ("/api/export", {"document": document, "format": chance.choice(["html", "tex"])}),
            ("/api/graph", {"file": {"content": json.dumps(document)}, "merge": "exact"}),
            ("/api/history/save", {"id": "abcdefabcdef", "document": document}),
        ]
    )


def test_no_file_crashes_or_fails_inside(program):
    with serving(program, "--offline") as server:
        fuzz(server, make_request)
