"""A command for each kind of document, with as many of its optional parts as the tiny models can give."""

import json
from pathlib import Path

from program import ROOT, TINY

EMBEDDER = str(ROOT / "tests/models/bert-embedding-mean")
MASKED = str(ROOT / "tests/models/bert-masked")
OTHER = str(ROOT / "tests/models/bloom")
SAVED = ROOT / "tests/saved"
FORCE = json.dumps({"action": "force", "text": " the ferry 🫖", "length": 2})

COMMANDS = {
    "tree": [
        *("tree", "<A> saw", "--vary", "A=We", "--vary", "A=東京", "-m", TINY, "-k2", "-n3", "--top", "2"),
        *("--edit", FORCE, "--list", "words.txt", "--keywords"),
    ],
    "score": ["score", "Teh 🫖 is hot.", "-m", TINY, "-m", OTHER, "--top", "1", "--suggest-at", "0"],
    "table": ["score", "--table", "rows.csv", "--region-column", "region", "-m", MASKED, "--top", "1"],
    "sample": [
        *("sample", "We saw", "-m", TINY, "-c6", "-n3", "--temperature", "0.5", "--temperature", "1"),
        *("--embedder", EMBEDDER, "--phrase", "the", "--seed", "3"),
    ],
    "graph": ["graph", "outputs.csv", "--by", "group", "--embedder", EMBEDDER, "--pattern", r"\d+"],
    "answers": ["answers", "We saw", "They saw", "-m", TINY, "-a", "fox|hen", "-a", "🫖", "--articles"],
}


def write_inputs(folder: Path):
    (folder / "words.txt").write_text("ferry\n")
    (folder / "rows.csv").write_text("item,sentence,region\n1,the fox ran,fox\n2,the hen sat,sat\n")
    rows = [
        f"{group},{words} {number}"
        for group, words in [("a", "I pick"), ("b", "It is")]
        for number in [7, 42] * 6
    ]
    (folder / "outputs.csv").write_text("\n".join(["group,output", *rows]))


def as_shared(document):
    """What HTML holds of one of these: the models without their folder, and no column that was not used."""
    shared = json.loads(json.dumps(document).replace(str(ROOT / "tests/models"), "."))
    if shared["request"].get("table"):
        rows = [{"sentence": "the fox ran", "region": "fox"}, {"sentence": "the hen sat", "region": "sat"}]
        lines = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
        shared["request"] |= {"table": "\n" + lines, "column": "sentence"}
        for condition in shared["conditions"]:
            del condition["values"]["item"]
    for file in shared.get("imported", {}).get("files", []):
        file["columns"] = []
    return shared
