"""What every function returns."""

import html
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from otherwords import _client, _inputs
from otherwords._program import program_environment, program_path
from otherwords.errors import BadRequestError, Error

if TYPE_CHECKING:
    import pandas


class Result:
    """A document. In a notebook it draws its interactive view, and `print` gives the terminal's picture."""

    height = 600
    """Of the view in a notebook, in pixels."""

    def __init__(self, document: dict[str, Any], inputs: Iterable[Path] = ()) -> None:
        self.document = document
        self.inputs = list(inputs)
        """The files that it was made from, which `save` does not overwrite."""

    @property
    def conditions(self) -> list[dict[str, Any]]:
        """One for each prompt, model and setting that was compared."""
        return list(self.document["conditions"])

    @property
    def studies(self) -> list[dict[str, Any]]:
        """One for each measure of a study, with its finding, cells and effects. Empty without a study."""
        return [self["study"], *self.document.get("other_studies", [])] if "study" in self.document else []

    @property
    def warnings(self) -> list[str]:
        return list(self.document["warnings"])

    def __getitem__(self, field: str) -> Any:
        return self.document[field]

    def to_pandas(self, per: str = "") -> "pandas.DataFrame":
        """The tidy table that CSV has. An unknown value is missing, and never 0.

        Args:
            per: What has a row. For a tree: node, match or rank. For a score: word, token, text or region.
                For samples: output. For answers: answer or form. Unless you choose, the first; but
                regions, if there are any. For a proofread text: correction. With a
                study, also cell, effect or item.
        """
        import pandas

        header, *rows = json.loads(self._export("rows", per=per))
        frame = pandas.DataFrame(rows, columns=header)
        # A table's own columns come back as text, which would not join to whole numbers.
        ours = {"cell": "measure", "effect": "measure", "item": "item"}.get(per, "condition")
        firsts = [
            i for i, name in enumerate(header) if name.removeprefix("otherwords_") in (ours, "source_row")
        ]
        has_table = "source_row" in header or "study" in self.document or "row" in self.conditions[0]
        for name in header[: firsts[-1] if firsts and has_table else 0]:
            if frame[name].str.fullmatch(r"0|-?[1-9]\d{0,17}").all():
                frame[name] = frame[name].astype("int64")
        return frame

    def continued(self, more: int = 0, *, max_requests: int = 200, progress: bool = True) -> "Result":
        """Finishes a run that was stopped or failed. What this result has is kept, and is not computed again.

        Args:
            more: For samples, how many outputs to add to each condition.
            max_requests: The most requests that may go to hosted services.
            progress: Whether a terminal or a notebook shows how the run is going.
        """
        if "imported" in self.document:
            raise BadRequestError("Imported outputs have no run to go on with; make more with sample.")
        request = {**self["request"], "earlier": self.document, "resume": True, "max_requests": max_requests}
        operation = "sample" if self["kind"] == "samples" else self["kind"]
        return run(operation, request | ({"more": more} if more else {}), progress)

    def to_html(self, keep_columns: str | Iterable[str] = ()) -> str:
        """A whole page, which needs no server and no network.

        Of a scored table it has the columns that the run used, and those in `keep_columns`.
        """
        return self._export("html", keep_column=_inputs.each(keep_columns)).decode()

    def save(
        self,
        path: str | os.PathLike[str] | None = None,
        per: str = "",
        *,
        excel: bool = False,
        keep_columns: str | Iterable[str] = (),
    ) -> str:
        """Writes a .json, .csv or .html file, and returns its path. With no path, adds the result to the
        page's history, and returns its id there.

        Args:
            path: A file that is there keeps its mode, and links to it stay.
            per: For CSV, what has a row, as in `to_pandas`.
            excel: Begin CSV with a byte order mark, without which Excel garbles accents.
            keep_columns: For HTML, as in `to_html`.
        """
        if path is None:
            return str(json.loads(_client.post("history/save", {"document": self.document}))["id"])
        file = Path(path).expanduser()
        if file.suffix not in (".json", ".csv", ".html"):
            raise BadRequestError(f"The format of {file} is unknown; end its name in .json, .csv or .html.")
        if file.exists() and any(read.exists() and read.samefile(file) for read in self.inputs):
            raise BadRequestError(f"{file} is an input of this result; choose another name.")
        _replace(
            file.resolve(),
            self._export(file.suffix[1:], per=per, excel=excel, keep_column=_inputs.each(keep_columns)),
        )
        return str(file)

    def _export(self, kind: str, **options: Any) -> bytes:
        return _client.post("export", {"document": self.document, "format": kind, **options})

    def _repr_html_(self) -> str:
        # All of it is in the cell's output, so it needs no route to the kernel, and outlives it.
        return (
            f'<iframe title="otherwords" sandbox="allow-scripts allow-downloads" allow="clipboard-write" '
            f'style="width: 100%; height: {int(self.height)}px; border: 1px solid #8884; resize: vertical" '
            f'srcdoc="{html.escape(self.to_html())}"></iframe>'
        )

    def __str__(self) -> str:
        command = [str(program_path()), "show", "-"]
        shown = subprocess.run(
            command,
            input=json.dumps(self.document).encode(),
            env=program_environment(),
            capture_output=True,
        )
        return (shown.stdout or shown.stderr).decode()

    def __repr__(self) -> str:
        labels = ", ".join(repr(condition["label"]) for condition in self.conditions[:3])
        return f"<otherwords {self['kind']}: {labels}{', ...' if len(self.conditions) > 3 else ''}>"


def _replace(file: Path, content: bytes) -> None:
    """Whole or not at all."""
    partial = file.with_name(f"{file.name}.{os.getpid()}.partial")
    try:
        partial.touch()
        if file.exists():
            shutil.copymode(file, partial)
        partial.write_bytes(content)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


class IncompleteError(Error):
    """A run failed midway. `result` has what had arrived, and `result.continued()` asks for the rest."""

    code = "incomplete"
    result: Result


def run(operation: str, request: Mapping[str, Any], progress: bool, *, warns: bool = True) -> Result:
    inputs = _inputs.take_files_read()
    result = Result(_client.run(operation, request, progress, warns=warns), inputs)
    if result["complete"]:
        return result
    error = IncompleteError(" ".join(result.warnings))
    error.result = result
    raise error


def load(source: str | os.PathLike[str]) -> Result:
    """Opens a .json or .html file that otherwords wrote, or a run in the history. Runs nothing.

    A run is named by its id, with @N after it for an earlier version.
    """
    name = re.fullmatch(r"([a-z0-9]+)(?:@(\d+))?", source) if isinstance(source, str) else None
    if name and not Path(source).exists():
        request = {"id": name[1], "version": name[2] and int(name[2])}
        return Result(json.loads(_client.post("history/load", request))["document"])
    try:
        content = Path(source).expanduser().read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadRequestError(f"{source} is not UTF-8; give a file that otherwords wrote.") from None
    return Result(json.loads(_client.post("read", {"file": {"content": content}})))
