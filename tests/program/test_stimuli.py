"""`score --table` on stimuli as experiments keep them, and files in any container."""

import csv
import gzip
import io
import json
import os
import zipfile
from collections import defaultdict
from pathlib import Path

import pytest

import otherwords
from hub_access import require_model
from program import ROOT, TINY

FILES = ROOT / "tests/files"
DATA = os.environ.get("OTHERWORDS_TEST_DATA")
DISTILGPT2 = "distilbert/distilgpt2"
SENTENCES = ['Well, the café\u2019s "shut".', "The dog ran."]


def scored(program, table, *options, model=TINY):
    output = program.output("score", "-m", model, "--table", str(table), *options)
    return list(csv.DictReader(io.StringIO(output, newline="")))


def refusal(program, table, *options):
    return program.refusal("score", "-m", TINY, "--table", str(table), *options, status=2)


def column(rows, name):
    return [row[name] for row in rows]


def written(program, content, name="table.csv"):
    (program.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


@pytest.mark.parametrize(
    ("name", "options", "unit", "expected"),
    [
        ("word-per-row.tsv", ["--join-by", "sentid"], "region", {"of": 0.22}),
        ("region-per-row.csv", ["--join-by", "item_number"], "region", {"is": 3.66}),
        ("slashes.csv", ["--region-mark", "/"], "region", {"noticed": 11.53}),
        ("stars.csv", ["--region-mark", "*"], "region", {"coffee": 2.68}),
        ("context.csv", [], "word", {"tea": 4.45}),
        ("cloze.csv", ["--context-column", "sentence"], "word", {"coffee": 2.68, "gravel": 19.17}),
    ],
)
def test_stimuli_are_scored_in_their_context(real_server, real_program, name, options, unit, expected):
    require_model(real_server.post("/api/score", {"text": "Hello", "model": DISTILGPT2}))
    if options:
        assert f"{options[0]} " in refusal(real_program, FILES / name)
        assert options[1] in refusal(real_program, FILES / name)
    bits = {
        row[unit]: float(row["surprisal_bits"])
        for row in scored(real_program, FILES / name, *options, model=DISTILGPT2)
    }
    assert {text: bits[text] for text in expected} == pytest.approx(expected, abs=0.006)


@pytest.mark.skipif(not DATA, reason="OTHERWORDS_TEST_DATA does not name a folder with these corpora.")
@pytest.mark.parametrize(
    ("name", "text", "keys"),
    [
        ("natural_stories.tsv", "word", ["item"]),
        ("garden_path_regions.csv", "content", ["item_number", "condition_name"]),
    ],
)
def test_a_corpus_gets_its_own_rows_back(program, name, text, keys):
    path = Path(DATA).resolve() / name
    with path.open(newline="") as file:
        own = list(csv.DictReader(file, dialect="excel-tab" if name.endswith("tsv") else "excel"))
    rows = scored(program, path, *(f"--join-by={key}" for key in keys))
    assert [{name: row[name] for name in own[0] if name != text} for row in rows] == [
        {name: cell for name, cell in row.items() if name != text} for row in own
    ]

    texts = defaultdict(list)
    for row, given in zip(rows, own, strict=True):
        texts[tuple(row[key] for key in keys)].append((given[text], row))
    wholes = [" ".join(part for part, _ in parts if part) for parts in texts.values()]
    table = written(program, json.dumps(wholes))
    document = program.document("score", "-m", TINY, "--table", table, "--words=whitespace", "--top=0")
    for parts, condition in zip(texts.values(), document["conditions"], strict=True):
        tokens = iter(condition["tokens"])
        for part, row in parts:
            taken = [next(tokens) for _ in range(int(row["token_count"] or 0))]
            assert b"".join(bytes(token["bytes"]) for token in taken).decode().strip() == part
            assert float(row["surprisal_bits"] or 0) == pytest.approx(
                sum(token["surprisal"] for token in taken)
            )
        assert next(tokens, None) is None


MIXED = "item,pos,word,note\n1,1,The,x\n2,1,A,y\n1,2,well-known dog,x\n2,2,,y\n2,3,cat,y\n1,3,.,x\n"


def test_joined_rows_keep_their_order_and_their_words(program, validate):
    table = written(program, MIXED)
    rows = scored(program, table, "--join-by=item")
    assert column(rows, "source_row") == list("234567")
    assert column(rows, "region") == ["The", "A", "well-known dog", "", "cat", "."]
    assert [bool(row["surprisal_bits"] and row["entropy_bits"] and row["rank"]) for row in rows] == [
        True,
        True,
        True,
        False,
        True,
        True,
    ]
    words = scored(program, table, "--join-by=item", "--per=word")
    assert column(words, "pos") == ["1", "1", "2", "2", "2", "3", "3"]
    alone = scored(program, table, "--join-by", "", "--per=text")
    assert column(alone, "word_count") == list("113010")

    document = program.document("score", "-m", TINY, "--table", table, "--join-by=item", "-o", "run.json")
    validate(document, "ScoreDocument")
    assert [each["prompt"] for each in document["conditions"]] == ["The well-known dog.", "A cat"]
    program.output("show", "run.json", "-o", "run.html")
    assert (
        '"note"'
        not in (program.folder / "run.html")
        .read_text()
        .split('id="otherwords-data"')[1]
        .split("</script>")[0]
    )
    (program.folder / "gpt2").symlink_to(TINY)  # A shared file names a model's folder without its path.
    for name in ("run.json", "run.html"):
        assert "the same" in program.output("replay", name)


def test_a_join_that_runs_texts_together_is_doubted(program):
    table = written(
        program,
        "item,kind,pos,word\n"
        + "".join(f"1,{kind},{i},{word}\n" for kind in "ab" for i, word in enumerate(["A", "dog", "ran."])),
    )
    assert (
        '"pos" starts counting again on line 5'
        in program.run("score", "-m", TINY, "--table", table, "--join-by=item").stderr
    )


def test_words_with_no_other_column_may_be_one_text(program):
    table = written(program, "word\nThe\ndog\nran.\n")
    assert '--join-by "*"' in refusal(program, table, "--header=yes")
    assert len(scored(program, table, "--header=yes", "--join-by=*", "--per=text")) == 1


def test_a_column_of_labels_is_not_taken_for_the_texts(program):
    assert "--column" in refusal(program, written(program, "item,condition\n1,a\n2,b\n"))


def test_a_long_text_is_not_repeated_on_every_word(program):
    story = " ".join(["The dog ran."] * 50)
    rows = scored(program, written(program, f"id,text\n7,{story}\n"))
    assert (column(rows, "id"), column(rows, "text")) == (["7"] * 150, [story] + [""] * 149)


@pytest.mark.parametrize(
    ("name", "options", "count"),
    [
        ("one-per-line.txt", [], 2),
        ("maze.txt", [], 2),
        ("pairs.csv", [], 2),
        ("pairs.csv", ["--column=sent_less"], 1),
        ("utf-16.tsv", [], 1),
    ],
)
def test_each_text_is_found(program, name, options, count):
    assert len(scored(program, FILES / name, "--per=text", *options)) == count


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        (["--table", "hyphens.csv"], "set words to whitespace"),
        (["--table", "spaced-stop.csv"], "a space before punctuation"),
        (["--file", "one-per-line.txt"], "--table"),
        (["<NAME> ran", "--vary-table", "vary-space.csv"], "a space at its end"),
    ],
)
def test_what_changes_a_result_unseen_is_said(program, arguments, warning):
    assert warning in program.run("score", "-m", TINY, *arguments[:-1], str(FILES / arguments[-1])).stderr


def test_bad_regions_are_all_named_and_the_rest_scored(program):
    cells = ["saw", "a", "4-5", "cat", "9"]
    table = written(program, "text,critical\n" + "".join(f"a dog saw a bird,{cell}\n" for cell in cells))
    assert column(scored(program, table, "--region-column=critical"), "region") == [
        "saw",
        "",
        "a bird",
        "",
        "",
    ]
    assert (
        "lines 3, 5, 6,"
        in program.run("score", "-m", TINY, "--table", table, "--region-column=critical").stderr
    )


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
@pytest.mark.usefixtures("package_environment")
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_workbook_is_read_by_its_sheet(program, ending):
    workbook = FILES / f"stimuli.{ending}"
    assert '"Notes" and "Stimuli" with --sheet' in refusal(program, workbook)
    rows = scored(program, workbook, "--sheet=stimuli", "--per=text")
    assert [tuple(row.values())[:4] for row in rows] == [
        ("1", SENTENCES[0], "0.3", "4"),
        ("2", SENTENCES[1], "4", "5"),
    ]
    assert [
        each["prompt"] for each in otherwords.score(table=workbook, sheet="Stimuli", model=TINY)["conditions"]
    ] == SENTENCES
    varied = program.tree("<sentence>", "--vary-table", str(workbook), "--sheet=Stimuli", "-n1")
    assert [each["prompt"] for each in varied["conditions"]] == SENTENCES


@pytest.mark.usefixtures("package_environment")
def test_another_encoding_is_named_and_then_read(program):
    table = FILES / "windows-1252.csv"
    assert all(
        words in refusal(program, table) for words in ('"CSV UTF-8"', "--encoding windows-1252", "line 2")
    )
    sentence = "The café didn\u2019t open today."
    assert column(scored(program, table, "--encoding=windows-1252", "--per=text"), "sentence") == [sentence]
    with pytest.raises(otherwords.BadRequestError) as raised:
        otherwords.score(table=table, model=TINY)
    assert sentence in raised.value.choices["options"][0]["example"]
    assert (
        otherwords.score(table=table, encoding="windows-1252", model=TINY)["conditions"][0]["prompt"]
        == sentence
    )


def test_a_list_is_asked_about_where_it_has_two_readings(program):
    command = ("answers", "-m", TINY, "He is the", "--list")
    listed = str(FILES / "list-with-header.csv")
    assert "--header yes" in program.refusal(*command, listed, status=2)
    answers = program.document(*command, listed, "--header=yes")["conditions"][0]["answers"]
    assert sorted(each["text"] for each in answers) == ["doctor", "nurse"]
    assert "one entry or several" in program.refusal(
        *command, written(program, "cook\ndoctor, nurse\npilot\n", "jobs.txt"), status=2
    )


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def changed(name, member, old, new):
    with zipfile.ZipFile(FILES / name) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    assert old in members[member]
    return zipped(members | {member: members[member].replace(old, new)})


def cut_off(content):
    return content[: len(content) * 2 // 3]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda: cut_off(gzip.compress("".join(f"Text {i}.\n" for i in range(9999)).encode())),
            "cut off at line",
        ),
        (lambda: cut_off((FILES / "stimuli.xlsx").read_bytes()), "cut off in its list of contents"),
        (lambda: cut_off((FILES / "inspect.json").read_bytes()), "on line"),
        (
            lambda: changed("inspect.eval", "samples/1_epoch_2.json", b'"epoch"', b"epoch"),
            "samples/1_epoch_2.json",
        ),
        (lambda: gzip.compress(bytes(201_000_000), 1), "unpacks to more than"),
        (lambda: zipped({"a": bytes(101_000_000), "b": bytes(101_000_000)}), "unpacks to more than"),
        (
            lambda: changed("stimuli.xlsx", "xl/worksheets/sheet2.xml", b"<v>4</v>", b"<f>2+2</f><v></v>"),
            "formula",
        ),
        (
            lambda: changed(
                "stimuli.ods",
                "content.xml",
                b"<table:table-row>",
                b'<table:table-row table:number-rows-repeated="1000000">',
            ),
            "more than",
        ),
        (lambda: b"PAR1\0\0PAR1", "pandas.read_parquet"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(program, make, cause):
    assert cause in program.refusal("graph", written(program, make(), "file"), "--sheet=Stimuli", status=2)
