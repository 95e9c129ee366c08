"""From Python's values to a request's."""

import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol, TypeAlias, runtime_checkable
from urllib.parse import urlencode

from otherwords import _client
from otherwords._program import program
from otherwords.errors import TooLargeError

# So that a huge file is not read into memory only to be refused.
MOST_FILE_BYTES = 200_000_000


@runtime_checkable
class Frame(Protocol):
    """A pandas DataFrame."""

    columns: Any

    def to_json(self, *arguments: Any, **options: Any) -> Any: ...


@runtime_checkable
class HasUrl(Protocol):
    """What `from_transformers` returns."""

    @property
    def url(self) -> str: ...


@runtime_checkable
class HasDocument(Protocol):
    """A result."""

    @property
    def document(self) -> dict[str, Any]: ...


File: TypeAlias = str | os.PathLike[str]
Model: TypeAlias = File | HasUrl
Rows: TypeAlias = Frame | Iterable[Mapping[str, Any] | str]
Table: TypeAlias = File | Rows
Messages: TypeAlias = File | Iterable[Mapping[str, Any]]
WordList: TypeAlias = File | Mapping[str, Iterable[str]]
Outputs: TypeAlias = (
    Table
    | HasDocument
    | Iterable[str]
    | Iterable[os.PathLike[str]]
    | Mapping[str, Iterable[str]]
    | Mapping[str, Frame]
)


_reading = threading.local()


def take_files_read() -> list[Path]:
    """Those that this thread has read since the last call, which are its request's inputs."""
    files: list[Path] = vars(_reading).pop("files", [])
    return files


@contextmanager
def reading(**options: str) -> Iterator[None]:
    """Sets how this thread's files are read: their encoding, sheet and header."""
    _reading.options = options
    try:
        yield
    finally:
        del _reading.options


def read_text(path: File, use: str = "table") -> str:
    """By the program, so that it is read as the command line and the page read it."""
    file = Path(path).expanduser()
    vars(_reading).setdefault("files", []).append(file.absolute())
    query = urlencode(
        {"name": os.fspath(path), "use": use, **vars(_reading).get("options", {})}, errors="replace"
    )
    if file.stat().st_size > MOST_FILE_BYTES:
        raise TooLargeError(
            f"{path} is larger than the limit of {MOST_FILE_BYTES // 10**6} MB; give a part of it."
        )
    return _client.post(f"file?{query}", file.read_bytes()).decode()


def each(value: Any) -> list[Any]:
    """A single value may stand for a list of one."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else [value]


def model(value: Model) -> str:
    if isinstance(value, HasUrl):
        return value.url
    # The program stays in the folder where it started.
    moved = Path(value).is_dir() and Path.cwd() != program().folder
    return str(Path(value).absolute()) if moved else os.fspath(value)


def models(value: Model | Iterable[Model]) -> list[str]:
    return [model(item) for item in each(value)]


def document(value: HasDocument) -> dict[str, Any]:
    return value.document


def placeholders(value: Mapping[str, Any]) -> dict[str, list[Any]]:
    return {name: each(values) for name, values in value.items()}


def conversations(value: Messages | Iterable[Messages]) -> list[Any]:
    """One conversation or several, each a list of messages or a file's text."""
    items = each(value)
    if items and isinstance(items[0], Mapping):
        items = [items]
    return [
        (item and read_text(item, "prose") + "\n")
        if isinstance(item, str | os.PathLike)
        else [*map(dict, item)]
        for item in items
    ]


def overrides(value: Any) -> list[dict[str, Any]]:
    converters: dict[str, Callable[[Any], Any]] = {"model": models, "messages": conversations}
    return [
        {name: converters[name](own) if name in converters else own for name, own in item.items()}
        for item in each(value)
    ]


def table(value: Table) -> str:
    if isinstance(value, str | os.PathLike):
        return read_text(value) or "\n"
    if isinstance(value, Frame):
        return str(
            value.to_json(
                orient="records", lines=True, force_ascii=False, date_format="iso", double_precision=15
            )
        )
    rows = ({"text": row} if isinstance(row, str) else dict(row) for row in value)
    return "".join(json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows) or "\n"


def words(value: File | Iterable[str]) -> str:
    return (read_text(value, "list") if isinstance(value, str | os.PathLike) else "\n".join(value)) or "\n"


def word_lists(value: WordList | Iterable[WordList]) -> list[Any]:
    lists: list[Any] = []
    for item in each(value):
        if isinstance(item, Mapping):
            lists += [{"name": name, "content": "\n".join(each(entries))} for name, entries in item.items()]
        elif isinstance(item, str) and not Path(item).is_file():
            lists.append(item)
        else:
            lists.append({"name": Path(item).stem, "content": read_text(item, "list")})
    return lists


def outputs(value: Outputs) -> list[dict[str, str]]:
    """Files, as `graph` takes them. The keys of a dict become conditions, as prompts do."""
    if isinstance(value, HasDocument):
        return [{"name": "", "content": json.dumps(value.document)}]
    if isinstance(value, Frame):
        return [{"name": "", "content": table(value)}]
    if isinstance(value, Mapping) and any(isinstance(own, Frame) for own in value.values()):
        return [file | {"name": str(key)} for key, own in value.items() for file in outputs(own)]
    if isinstance(value, Mapping):
        items: list[Any] = [
            {"prompt": key, "output": text} for key, texts in value.items() for text in each(texts)
        ]
    else:
        items = each(value)
    if isinstance(value, str) or (items and all(isinstance(item, os.PathLike) for item in items)):
        return [{"name": os.fspath(path), "content": read_text(path)} for path in items]
    return [
        {
            "name": "",
            "content": table(item if isinstance(item, Mapping) else {"output": item} for item in items),
        }
    ]
