"""Prints the Python package's functions, from the OpenAPI file that is named."""

import json
import sys
import textwrap
from pathlib import Path
from typing import Any

HEAD = '''"""Generated from docs/openapi.json by ./run generate. Do not edit."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from otherwords import _inputs
from otherwords._inputs import File, Messages, Model, Outputs, Table, WordList
from otherwords._outcomes import Judge, run_and_judge
from otherwords.result import Result, run
'''
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
OUTPUTS_HELP = (
    "The outputs: a list of texts, a dict of such lists to compare, a DataFrame, a list of dicts, a result, "
    "a file's path, or a list of Path objects."
)
# The type, the function of `_inputs` that converts it, and what the help must add.
OWN_FORMS = {
    "vary": ("Mapping[str, str | Iterable[str]]", "placeholders", ""),
    "list": ("WordList | Iterable[WordList]", "word_lists", "A dict gives lists of your own, by name."),
    "stop_words": ("File | Iterable[str]", "words", "A file's path, or the words."),
    "dictionary": ("File | Iterable[str]", "words", "A file's path, or the words."),
    "earlier": ("Result", "document", ""),
    "file": ("Outputs", "outputs", ""),
    "messages": ("Messages | Iterable[Messages]", "conversations", "A list of dicts, or a file's path."),
}
# These may be a function instead, which is not sent but called on each output.
JUDGES = ("extract", "check", "outcome")
JUDGE_HELP = (
    "Or a function of an output's text, and if it takes two arguments of a dict of its row. It returns the "
    "outcome, True or False as a verdict, or None."
)


def scalar_type(schema: dict[str, Any]) -> str:
    if "oneOf" in schema:
        return " | ".join(map(scalar_type, schema["oneOf"]))
    if "enum" in schema:
        return f"Literal{json.dumps(schema['enum'])}"
    kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    return f"Iterable[{scalar_type(schema['items'])}]" if kind == "array" else SCALARS[kind]


def form_of(name: str, schema: dict[str, Any]) -> tuple[str, str, str]:
    is_list = schema.get("type") == "array"
    if name in OWN_FORMS:
        return OWN_FORMS[name]
    if name.endswith("model") or name == "embedder":
        return ("Model | Iterable[Model]", "models", "") if is_list else ("Model", "model", "")
    if schema.get("x-file-content"):
        return "Table", "table", "A file's path, a DataFrame or a list of dicts."
    if not is_list:
        return scalar_type(schema), "", ""
    if schema["items"].get("type") == "object":
        return "Mapping[str, Any] | Iterable[Mapping[str, Any]]", "overrides", ""
    return f"{scalar_type(schema['items'])} | {scalar_type(schema)}", "each", ""


def function(operation: str, summary: str, fields: dict[str, Any], file_fields: dict[str, Any]) -> str:
    parameters, helps, entries = [], [], []
    reading = {name: file_fields[name] for name in ("encoding", "sheet", "header")}
    for name, schema in sorted((fields | reading).items(), key=lambda field: "x-positional" not in field[1]):
        kind, convert, more = form_of(name, schema)
        if name in JUDGES:
            kind, more = f"{kind} | Judge", JUDGE_HELP
        default = schema["default"]
        default = default[0] if isinstance(default, list) and default else default
        argument = "outputs" if name == "file" else name
        value = f"_inputs.{convert}({argument})" if convert else argument
        if name == "file":
            parameters.append(f"{argument}: {kind}")
        elif default is None or default in ([], {}) or (convert and default == ""):
            parameters.append(f"{name}: {kind} | None = None")
            value = f"None if {name} is None else {value}" if convert else value
        else:
            parameters.append(f"{name}: {kind} = {default!r}")
        if "x-positional" in schema:
            parameters.append("*")
        text = (
            OUTPUTS_HELP
            if name == "file"
            else schema["description"].removesuffix(" Over HTTP, the file's content.")
        )
        helps.append(
            textwrap.fill(
                f"{argument}: {text} {more}", 108, initial_indent=" " * 8, subsequent_indent=" " * 12
            )
        )
        if name in fields:
            entries.append(f'"{name}": {value}')
    helps.append("        progress: Whether a terminal or a notebook shows how the run is going.")
    runner = "run_and_judge" if "own_outcome" in fields else "run"
    return (
        f"\n\ndef {operation}({', '.join(parameters)}, progress: bool = True) -> Result:\n"
        f'    r"""{summary}\n\n    Args:\n' + "\n".join(helps) + '\n    """\n'
        f"    with _inputs.reading({', '.join(f'{name}={name}' for name in reading)}):\n"
        f"        request = {{{', '.join(entries)}}}\n"
        f'    return {runner}("{operation}", request, progress)\n'
    )


def main(path: Path) -> None:
    api = json.loads(path.read_text(encoding="utf-8"))
    print(HEAD, end="")
    for path_name, methods in api["paths"].items():
        operation, route = path_name.removeprefix("/api/"), methods.get("post")
        # Only an operation has a stream of events.
        if not route or "application/x-ndjson" not in route["responses"]["200"].get("content", {}):
            continue
        schema = route["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
        schemas = api["components"]["schemas"]
        print(
            function(
                operation,
                route["summary"],
                schemas[schema]["properties"],
                schemas["FileRequest"]["properties"],
            ),
            end="",
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
