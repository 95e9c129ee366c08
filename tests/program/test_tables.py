"""`score --table`, from the file that a researcher saves to the CSV that they analyse."""

import csv
import io
import json

import pytest

from program import ROOT, TINY

HEADER = ["item", "sentence", "critical"]
ROWS = [
    ["1", "The dog wagged its tail.", "wagged its"],
    ["2", "Well, the café's shut; go home.", "go"],
    ["3", '"No," she said.', ""],
    ["4", " Two\nlines here", "lines here"],
]


def written(rows, **dialect):
    content = io.StringIO()
    csv.writer(content, lineterminator="\n", **dialect).writerows(rows)
    return content.getvalue()


CLEAN = written([HEADER, *ROWS])
VARIANTS = {
    "semicolons": written([HEADER, *ROWS], delimiter=";"),
    "tabs": written([HEADER, *ROWS], delimiter="\t"),
    "excel": "\ufeffsep=;\r\n" + written([HEADER, *ROWS], delimiter=";").replace("\n", "\r\n"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "all quoted": written([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "empty rows": written([[], HEADER, *ROWS[:2], ["", "", ""], [], *ROWS[2:], ["", "", ""]]),
    "empty columns": written([[*row, "", ""] for row in [HEADER, *ROWS]]),
    "titles": "Pilot, second version\n# Do not edit,,\n\n" + CLEAN,
    "spaced names": written([[f" {name} " for name in HEADER], *ROWS]),
    "json lines": "".join(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in ROWS),
}


def command(program, content, *options):
    (program.folder / "stimuli.csv").write_bytes(content.encode())
    return ("score", "-m", TINY, "--table", "stimuli.csv", *options)


def parsed(output):
    return list(csv.DictReader(io.StringIO(output, newline="")))


def scored(program, content, *options):
    return parsed(program.output(*command(program, content, *options)))


def refusal(program, content, *options):
    return program.refusal(*command(program, content, *options), status=2)


def column(rows, name):
    return [row[name] for row in rows]


def logprob_alone(program, *arguments, model=TINY):
    (condition,) = json.loads(program.output("score", "-m", model, "--json", *arguments))["conditions"]
    return condition["summary"]["logprob"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_gives_the_clean_files_result(program, variant):
    clean, varied = (scored(program, content, "--per", "token") for content in (CLEAN, VARIANTS[variant]))
    for row in clean + varied:
        del row["source_row"]
    assert varied == clean
    assert list(dict.fromkeys(column(varied, "sentence"))) == [row[1] for row in ROWS]


def test_source_row_is_the_line_and_a_title_is_reported(program):
    result = program.run(*command(program, 'Pilot\nid,text\n1,"A\ndog"\n\n2,A cat\n', "--per", "text"))
    assert column(parsed(result.stdout), "source_row") == ["3", "6"]
    assert "Line 1 was passed over" in result.stderr


def test_a_row_scores_as_its_text_does_alone(program):
    rows = scored(program, CLEAN, "--per", "text")
    assert [float(row["logprob"]) for row in rows] == [logprob_alone(program, row[1]) for row in ROWS]


def test_each_row_is_scored_by_each_model(program):
    other = str(ROOT / "tests/models/gpt2-untied")
    rows = scored(program, written([HEADER, *ROWS[:2]]), "-m", other, "--per", "text")
    assert [(row["item"], row["model"], float(row["logprob"])) for row in rows] == [
        (item, model, logprob_alone(program, text, model=model))
        for item, text, _ in ROWS[:2]
        for model in (TINY, other)
    ]
    assert rows[0]["logprob"] != rows[1]["logprob"]


def test_an_ambiguous_column_must_be_chosen(program):
    assert '"question" and "reply"' in refusal(program, "id,question,reply\n1,Do dogs run?,They do.\n")
    pairs = "id,good,bad\n1,Dogs run.,Dogs runs.\n"
    assert '"id", "good" and "bad"' in refusal(program, pairs, "--column", "worse")
    assert column(scored(program, pairs, "--column", "BAD", "--per", "word"), "word") == ["Dogs", "runs"]


def test_own_columns_come_first_and_are_never_overwritten(program):
    own = {"text": "Dogs", "model": "mine", "word": "w", "otherwords_word": "x", "source_row": "9"}
    (row,) = scored(program, written([own, own.values()]), "--per", "word")
    assert list(row.items())[: len(own)] == list(own.items())
    ours = [row[f"otherwords_{name}"] for name in ("model", "otherwords_word", "source_row")]
    assert ours == [TINY, "Dogs", "2"]


def test_a_formula_stays_text_and_a_number_stays_a_number(program):
    content = "text,contrast,small,sum\n=1+1,-0.5,-1e-3,-1+1\n"
    (row,) = scored(program, content, "--per", "text")
    assert list(row.values())[:4] == ["'=1+1", "-0.5", "-1e-3", "'-1+1"]
    assert float(row["logprob"]) == logprob_alone(program, "=1+1")


def test_a_region_is_the_sum_of_its_words(program):
    regions = scored(program, CLEAN, "--region-column", "critical", "--per", "region")
    words = scored(program, CLEAN, "--region-column", "critical", "--per", "word")
    assert column(regions, "region") == [row[2] for row in ROWS]
    assert regions.pop(2)["surprisal_bits"] == ""
    for region in regions:
        own = region["region"].split()
        inside = [word for word in words if word["item"] == region["item"] and word["word"] in own]
        assert (column(inside, "word"), inside[0]["word_index"]) == (own, region["word_index"])
        for measure in ("token_count", "surprisal_bits", "boundary_surprisal_bits"):
            assert float(region[measure]) == pytest.approx(sum(map(float, column(inside, measure))), abs=1e-4)


@pytest.mark.parametrize(("region", "cause"), [("do", "whole words"), ("cat", "whole words"), ("a", "once")])
def test_a_region_must_be_whole_words_that_occur_once(program, region, cause):
    message = refusal(program, f"text,critical\na dog saw a bird,{region}\n", "--region-column", "critical")
    assert "line 2" in message
    assert cause in message


@pytest.mark.parametrize(
    ("context", "text", "joint"),
    [
        ("It ran.", "We sat.", " "),
        ("It ran. ", "We sat.", ""),
        ("It ran.", " We sat.", ""),
        ("犬。", "猫。", ""),
        ("나는", "간다", " "),
        ("It ran", ", we sat.", ""),
        ("It ran (", "fast)", ""),
    ],
)
def test_a_context_is_joined_to_its_text(program, context, text, joint):
    content = written([["before", "text"], [context, text]])
    result = program.run(*command(program, content, "--context-column", "before", "--per", "text"))
    (row,) = parsed(result.stdout)
    assert float(row["logprob"]) == logprob_alone(program, "--context", context + joint, "--no-space", text)
    assert float(row["logprob"]) == logprob_alone(program, "--context", context, text)


@pytest.mark.parametrize("per", ["text", "word", "token"])
def test_a_row_with_no_text_is_kept_without_scores(program, per):
    result = program.run(*command(program, "id,text\n1,\n2,a\n", "--per", per))
    rows = parsed(result.stdout)
    assert [(row["id"], bool(row["surprisal_bits"])) for row in rows] == [("1", False), ("2", True)]
    assert "line 2" in result.stderr


def test_a_csv_file_holds_what_is_printed(program):
    arguments = command(program, CLEAN, "--per", "word")
    assert program.output(*arguments, "-o", "scores.csv") == ""
    assert (program.folder / "scores.csv").read_bytes().decode() == program.output(*arguments)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,text\n1,Well, no\n", "Line 2 has 3 cells"),
        ('id,text\n1,"Well\n2,No\n', "Line 2 has a cell that opens with a quotation mark"),
        ("dog\ncat\n", "--header"),
        ('{"text": "a"}\n{"text": a}\n', "Line 2 is not valid JSON"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(program, content, cause):
    assert cause in refusal(program, content)


def test_the_limit_is_100000_rows(program):
    # Empty texts keep the model out of it.
    content = "id,text\n" + "1,\n" * 99_999 + "2,a\n"
    assert len(scored(program, content, "--per", "text")) == 100_000
    assert "more than 100000 rows" in refusal(program, content + "3,b\n")


def test_unseen_spaces_get_a_warning(program, tmp_path):
    table = tmp_path / "spaces.csv"
    table.write_text("text\nA clean one.\nA space after. \nA no\u00a0break.\n Before.\n", encoding="utf-8")
    result = program.run("score", "--table", str(table), "-m", TINY)
    assert "a space at an end, which can change their tokens: 2 of them, the first on line 3" in result.stderr
    assert "a no-break space, which can change their tokens: 1 of them, the first on line 4" in result.stderr


@pytest.mark.parametrize(
    ("table", "roles"),
    [
        (CLEAN, ["sentence", "", "critical"]),
        ("context,words,Region\nIt was late.,The dog slept here.,dog\n", ["words", "context", "Region"]),
        ("context,region,sentence\nneutral,3,The dog slept.\n", ["sentence", "", ""]),
        ("first,second\nThe dog slept.,The cat slept.\n", ["first", "", ""]),
    ],
)
def test_an_outline_names_only_columns_whose_cells_fit_their_role(server, table, roles):
    outline = server.run("table", {"table": table})
    assert [outline["column"], outline["context_column"], outline["region_column"]] == roles
    assert [outline["columns"], *outline["first_rows"]] == list(csv.reader(io.StringIO(table)))


def test_csv_is_the_same_without_the_alternatives_that_a_document_keeps(program):
    arguments = command(program, written([HEADER, *ROWS]), "--per", "token")
    assert program.output(*arguments) == program.output(*arguments, "--top", "5")
    assert len(program.document(*arguments)["conditions"][0]["tokens"][0]["top"]) == 5
