"""Figures and LaTeX tables from a script. The browser tests compare each kind with the page's own export."""

import base64
import os
import re
import shutil
import struct
import subprocess
from xml.etree import ElementTree

import pytest

import otherwords
from program import TINY

TREE = ["tree", "We saw", "-m", TINY, "-k3", "-n6"]
LABELS = ["a_b 5%", "[x]\\y & #1 ${~^}<é>"]
SVG = "{http://www.w3.org/2000/svg}"


def require(*names):
    if not any(map(shutil.which, names)) and not os.environ.get("CI"):
        pytest.skip(f"{names[0]} is not installed.")


@pytest.fixture
def drawing(program):
    require("chromium-headless-shell", "chromium", "google-chrome")
    (program.folder / "temporary").mkdir()
    yield program.with_environment(TMPDIR=str(program.folder / "temporary"))
    assert list((program.folder / "temporary").iterdir()) == []


def tool(*command):
    require(command[0])
    return subprocess.check_output(command, text=True)


def words_of(path):
    return [each.text for each in ElementTree.parse(path).find(f"{SVG}g[@id='words']")]


def test_a_length_gives_one_page_of_that_width_with_words_of_seven_points_in_real_fonts(drawing):
    for name in ["tree.pdf", "tree.svg"]:
        drawing.output(*TREE, "--width", "8.5cm", "-o", name)
    facts = tool("pdfinfo", drawing.folder / "tree.pdf")
    assert re.search(r"Pages: +1\n", facts)
    points = 8.5 / 2.54 * 72
    assert float(re.search(r"Page size: +([\d.]+)", facts)[1]) == pytest.approx(points, abs=1)
    fonts = tool("pdffonts", drawing.folder / "tree.pdf").splitlines()[2:]
    inter = [each for each in fonts if "Inter" in each]
    assert inter
    assert all(re.search(r"TrueType +\S+ +yes", each) for each in inter)
    svg = ElementTree.parse(drawing.folder / "tree.svg").getroot()
    smallest = min(float(each.get("font-size")) for each in svg.iter(f"{SVG}text"))
    assert smallest * points / float(svg.get("viewBox").split()[2]) >= 6.99


def test_a_png_has_three_pixels_for_each_and_a_figure_repeats_to_the_byte(drawing):
    for name in ["a.png", "b.png"]:
        drawing.output(*TREE, "--width", "500", "-o", name)
    content = (drawing.folder / "a.png").read_bytes()
    assert struct.unpack(">I", content[16:20]) == (1500,)
    assert content == (drawing.folder / "b.png").read_bytes()


def test_detail_decides_what_is_drawn(drawing):
    nodes = len(drawing.condition(*TREE[1:2], *TREE[4:])["nodes"]) - 1
    counts = {}
    for detail in ["1", "most"]:
        drawing.output(*TREE, "--detail", detail, "-o", "tree.svg")
        counts[detail] = sum(
            bool(re.fullmatch(r"[<>]?[\d.]+%", word)) for word in words_of(drawing.folder / "tree.svg")
        )
    assert counts["1"] < nodes <= counts["most"]


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        (["--layout", "flow"], "one of stacked, side-by-side"),
        (["--select", "no such branch"], "the text that leads to a token"),
        (["--set", "colour=outcome"], "it has detail, layout, nodes"),
        (["--detail", "lots"], "or most"),
    ],
)
def test_a_setting_that_does_not_fit_is_refused_and_the_run_is_kept(drawing, options, remedy):
    result = drawing.run(*TREE, *options, "-o", "tree.svg")
    assert result.status == 2
    assert remedy in result.stderr
    assert not (drawing.folder / "tree.svg").exists()
    kept = re.search(r"otherwords show (\w+)", result.stderr)[1]
    assert drawing.document("show", kept)["request"]["prompt"] == ["We saw"]


@pytest.mark.parametrize("width", ["10", "wide", "8.5em", "-400", "nan", "9e9"])
def test_a_bad_width_is_refused_before_the_run(program, width):
    assert "pixels" in program.refusal(
        "tree", "A", "-m", "no/model", "--width", width, "-o", "a.svg", status=2
    )


def test_with_no_browser_it_says_how_to_get_one_before_the_run(program):
    lacking = program.with_environment(PATH=str(program.folder))
    assert "apt install chromium" in lacking.refusal("tree", "A", "-m", "no/model", "-o", "a.pdf", status=1)


def test_a_browser_that_fails_is_quoted(program):
    broken = program.folder / "browser"
    broken.write_text("#!/bin/sh\necho no usable sandbox >&2\n")
    broken.chmod(0o755)
    result = program.with_environment(OTHERWORDS_BROWSER=str(broken)).run(*TREE, "-o", "a.pdf")
    assert result.status == 1
    assert "no usable sandbox" in result.stderr


def test_a_studys_tables_compile_and_keep_their_labels_and_numbers(program):
    rows = [
        f"{item},{label},the {noun} {verb}"
        for item, noun in enumerate(["fox", "hen", "cat"])
        for label, verb in zip(LABELS, ["ran", "sat"], strict=True)
    ]
    (program.folder / "rows.csv").write_text("\n".join(["item,kind,text", *rows]))
    command = ["--table", "rows.csv", "--column", "text", "--item", "item", "--by", "kind", "-m", TINY]
    study = program.document("score", *command, "-o", "study.tex")["study"]
    paper = program.folder / "paper.tex"
    paper.write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{study}\end{document}"
    )
    require("pdflatex")
    compiled = subprocess.run(
        ["pdflatex", "-halt-on-error", paper], cwd=program.folder, capture_output=True, text=True
    )
    assert compiled.returncode == 0, compiled.stdout
    printed = tool("pdftotext", "-layout", paper.with_suffix(".pdf"), "-")
    for text in [
        "5%",
        "[x]\\y & #1",
        *(f"{cell['mean']:.2f}" for cell in study["cells"]),
        f"{abs(study['effects'][0]['estimate']):.2f}",
    ]:
        assert text in printed
    assert r"{a\_b 5\%}" in (program.folder / "study.tex").read_text()


def test_a_result_with_no_study_has_no_latex_table(program):
    assert "has none" in program.run(*TREE, "-o", "tree.tex").stderr


@pytest.mark.usefixtures("package_environment")
def test_python_saves_the_same_figure_and_shows_a_still_one(drawing):
    drawing.output(*TREE, "--width", "400", "--detail", "most", "--set", "nodes=words", "-o", "theirs.svg")
    result = otherwords.tree("We saw", model=TINY, beams=3, length=6)
    result.save(drawing.folder / "ours.svg", width=400, detail="most", settings={"nodes": "words"})
    assert words_of(drawing.folder / "ours.svg") == words_of(drawing.folder / "theirs.svg")
    with pytest.raises(otherwords.BadRequestError, match="stacked"):
        result.save(drawing.folder / "ours.pdf", layout="flow")
    png, _ = result._repr_png_()
    assert png.startswith(b"\x89PNG")
    assert base64.b64encode(png).decode() in result._repr_html_()


@pytest.mark.usefixtures("package_environment")
def test_a_notebook_with_no_browser_still_has_its_view(monkeypatch):
    monkeypatch.setenv("OTHERWORDS_BROWSER", "none")
    result = otherwords.tree("We saw", model=TINY, length=2)
    assert result._repr_png_() is None
    assert result._repr_html_().startswith("<iframe")


@pytest.mark.usefixtures("package_environment")
def test_the_pages_address_can_go_through_a_proxy(monkeypatch):
    port, token = re.fullmatch(r"http://127.0.0.1:(\d+)/\?token=(\w+)", otherwords.page_url()).groups()
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/me/")
    assert otherwords.page_url("jupyter") == f"/user/me/proxy/{port}/?otherwords_token={token}"
    assert (
        otherwords.page_url("https://example.org/{port}")
        == f"https://example.org/{port}/?otherwords_token={token}"
    )
