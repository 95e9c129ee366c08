"""What every function returns."""

import base64
import html
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from otherwords import _client, _inputs
from otherwords._program import program_environment, program_path
from otherwords.errors import BadRequestError, Error

if TYPE_CHECKING:
    import pandas

STILL_WIDTH = 680


class Result:
    """A document. In a notebook it draws its interactive view, and `print` gives the terminal's picture."""

    height = 600
    """Of the view in a notebook, in pixels."""

    still = True
    """Whether a notebook's output also has a still picture, for viewers that run no script."""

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
        width: int | str = "",
        layout: str = "",
        measure: str = "",
        detail: int | str = "",
        select: int | str | Iterable[str] = (),
        settings: Mapping[str, str | float | bool] | None = None,
    ) -> str:
        """Writes a figure (.svg, .png or .pdf), a table (.csv, or .tex for a study), a page (.html) or the
        document (.json), and returns its path. With no path, adds the result to the page's history, and
        returns its id there.

        Args:
            path: A file that is there keeps its mode, and links to it stay.
            per: For CSV, what has a row, as in `to_pandas`. For LaTeX, cell or effect for only that table.
            excel: Begin CSV with a byte order mark, without which Excel garbles accents.
            keep_columns: For HTML, as in `to_html`.
            width: Of a figure, in pixels or as "8.5cm", "85mm", "3.3in" or "240pt".
            layout: Which picture to draw, such as "force" or "items".
            measure: What the picture shows, such as "rank".
            detail: The step of the Detail control, from 1, or "most".
            select: What is selected, by its text or, for a row, its number.
            settings: The picture's other controls, such as {"colour": "outcome"}.
        """
        if path is None:
            return str(json.loads(_client.post("history/save", {"document": self.document}))["id"])
        file = Path(path).expanduser()
        kind = file.suffix[1:].lower()
        if kind not in ("json", "csv", "html", "svg", "png", "pdf", "tex"):
            raise BadRequestError(
                f"The format of {file} is unknown; "
                "end its name in .json, .csv, .html, .svg, .png, .pdf or .tex."
            )
        if file.exists() and any(read.exists() and read.samefile(file) for read in self.inputs):
            raise BadRequestError(f"{file} is an input of this result; choose another name.")
        picture = {
            "width": width,
            "layout": layout,
            "measure": measure,
            "detail": detail,
            "select": [select] if isinstance(select, int | str) else list(select),
            "set": [
                f"{name}={value if isinstance(value, str) else json.dumps(value)}"
                for name, value in (settings or {}).items()
            ],
        }
        content = self._export(kind, per=per, excel=excel, keep_column=_inputs.each(keep_columns), **picture)
        _replace(file.resolve(), content)
        return str(file)

    def _export(self, kind: str, **options: Any) -> bytes:
        return _client.post("export", {"document": self.document, "format": kind, **options})

    @cached_property
    def _still(self) -> bytes | None:
        try:
            return self._export("png", width=STILL_WIDTH)
        except Error:
            return None  # There is no browser, or nothing to draw. The frame still serves.

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        return (self._still, {"width": STILL_WIDTH}) if self.still and self._still else None

    def _repr_html_(self) -> str:
        # All of it is in the cell's output, so it needs no route to the kernel, and outlives it.
        frame = (
            f'<iframe title="otherwords" sandbox="allow-scripts allow-downloads" allow="clipboard-write" '
            f'style="position: relative; box-sizing: border-box; width: 100%; height: {int(self.height)}px; '
            f'border: 1px solid #8884; resize: vertical; grid-area: 1 / 1" '
            f'srcdoc="{html.escape(self.to_html())}"></iframe>'
        )
        if not (self.still and self._still):
            return frame
        # A viewer that prefers HTML and removes frames shows what lies under this one.
        return (
            f'<div style="display: grid"><img alt="{html.escape(repr(self))}" width="{STILL_WIDTH}" '
            f'style="grid-area: 1 / 1; max-width: 100%; max-height: {int(self.height)}px; '
            'object-fit: contain" '
            f'src="data:image/png;base64,{base64.b64encode(self._still).decode()}">{frame}</div>'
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
