"""What `proofread` corrects with its default models, and what it leaves alone."""

import json
import subprocess

import pytest

import otherwords
from documents import MASKED
from hub_access import require_model
from program import TINY
from scoring import TOLERANCE, bits, recorded_total
from studies import rows_of

LETTER = (
    "She go to school every day and have many freinds. Their is a book on teh table. "
    "The results was surprising to Dr. Okonkwo."
)
MENDED = (
    "She goes to school every day and has many friends. There is a book on the table. "
    "The results were surprising to Dr. Okonkwo."
)


def proofread(server, text, **options):
    reply = server.post("/api/proofread", {"text": text, **options})
    require_model(reply)
    return reply.json()


def corrected(server, text, **options):
    corrections = proofread(server, text, **options)["conditions"][0]["corrections"]
    for each in reversed(corrections):
        text = text[: each["start"]] + each["replacement"] + text[each["end"] :]
    return text, [each["kind"] for each in corrections]


def test_a_letter_gets_its_six_corrections_and_no_other(real_server, validate):
    kinds = ["inflection", "inflection", "spelling", "confusable", "spelling", "inflection"]
    assert corrected(real_server, LETTER) == (MENDED, kinds)
    assert corrected(real_server, MENDED) == (MENDED, [])
    document = proofread(real_server, LETTER)
    validate(document, "ScoreDocument")
    assert all(each["gain_bits"] > each["margin_bits"] for each in document["conditions"][0]["corrections"])


@pytest.mark.parametrize(
    ("text", "mended", "kind"),
    [
        ("I would of come earlier.", "I would have come earlier.", "confusable"),
        ("He ate a apple for lunch.", "He ate an apple for lunch.", "article"),
        ("She is very interested on music.", "She is very interested in music.", "preposition"),
        ("She opened the the window.", "She opened the window.", "doubled_word"),
        (
            "I think that it very important for us.",
            "I think that it is very important for us.",
            "missing_word",
        ),
        ("For example many people like to travel.", "For example, many people like to travel.", "comma"),
        (
            "The company has raised it's prices again.",
            "The company has raised its prices again.",
            "apostrophe",
        ),
        ("However the plan did not work.", "However, the plan did not work.", "comma"),
        ("The main different is the price.", "The main difference is the price.", "inflection"),
        ("We pay taxes to the govenment.", "We pay taxes to the government.", "spelling"),
        ("Nevetheless, we must go on.", "Nevertheless, we must go on.", "spelling"),
        ("Yesterday i went home.", "Yesterday I went home.", "capital"),
        ("We have alot of work to do.", "We have a lot of work to do.", "split"),
        ("I did it by my self last week.", "I did it by myself last week.", "join"),
        ("The childs are playing in the garden.", "The children are playing in the garden.", "spelling"),
        ("Tea 🫖 isn’t hot, and I dont like it.", "Tea 🫖 isn’t hot, and I don’t like it.", "apostrophe"),
        ("The results\nwas clear.", "The results\nwere clear.", "inflection"),
    ],
)
def test_each_kind_of_mistake(real_server, text, mended, kind):
    assert corrected(real_server, text) == (mended, [kind])


@pytest.mark.parametrize(
    "text",
    [
        "We analysed the colour of the neighbour's grey programme, and learnt a lot.",
        "We analyzed the color of the neighbor's gray program, and learned a lot.",
        "Dr. Smyth met Teh and Freind in Wolverhampton.",
        "Call `teh freind` or get_teh_value at https://exmaple.com/teh, or write to teh@exmaple.com.",
        "Run this:\n\n```\nteh freind are here\n```\n",
    ],
)
def test_names_code_addresses_and_both_spellings_are_left_alone(real_server, text):
    assert corrected(real_server, text) == (text, [])


@pytest.mark.parametrize(
    "text", ["However hard I try, I can not win.", "Row row your boat boat down down the stream stream."]
)
def test_what_only_looks_like_a_mistake_is_left_alone(real_server, text):
    assert corrected(real_server, text) == (text, [])


def test_the_users_own_words_are_left_alone_and_offered(real_server):
    assert corrected(real_server, "The book is on teh table.", dictionary="teh\n")[1] == []
    text = "We cultured the organoids, and then we stained the organiods."
    assert corrected(real_server, text, dictionary="organoids")[0] == text.replace("organiods", "organoids")


@pytest.mark.parametrize(
    "text",
    [
        "Der Hund läuft schnell über die Straße und bellt laut.",
        "Je ne sais pas pourquoi il est parti.",
        "Я не знаю, где он.",
        "今日は天気がいいですね。",
    ],
)
def test_another_language_is_said_to_be_so(real_server, text):
    document = proofread(real_server, text)
    (condition,) = document["conditions"]
    assert (condition["corrections"], condition["unchecked"]) == ([], [{"start": 0, "end": len(text)}])
    assert document["warning_codes"] == ["language"]


def test_a_gain_is_what_transformers_gives(real_server):
    (only,) = proofread(real_server, "The dog wagged it's tail.", masked_model="")["conditions"][0][
        "corrections"
    ]
    gain = bits(recorded_total("gpt2", "it's")) - bits(recorded_total("gpt2", "its"))
    assert (only["gain_bits"], only["masked_bits"]) == (pytest.approx(gain, abs=bits(-TOLERANCE)), None)


def test_caution_drops_the_least_sure_corrections(real_server):
    counts = [len(corrected(real_server, LETTER, caution=each)[1]) for each in (0, 8, 20)]
    assert counts[0] > counts[1] > counts[2]


def test_a_text_with_no_full_stop_is_corrected_all_along(real_server):
    text = " and ".join(f"we put {count} books on teh table in the evening" for count in range(12, 24))
    assert corrected(real_server, text)[0].count("on the table") == 12


@pytest.mark.parametrize(("line_break", "opening", "ending"), [("\n", "", "\n"), ("\r\n", "\ufeff", "")])
def test_the_patch_and_the_text_file_keep_the_files_form(
    real_server, real_program, line_break, opening, ending
):
    proofread(real_server, "Hello.")

    def content(first, last):
        return (opening + line_break.join([first, *["", "It is late."] * 5, "", last]) + ending).encode()

    file = real_program.folder / "my letter.txt"
    file.write_bytes(content("It is on teh table.", "We have many freinds."))
    patch = real_program.output("proofread", "--file", file.name, "--diff", "-o", "out.txt")
    assert patch.count("@@ -") == 2
    subprocess.run(["patch", "-p0", "--binary"], input=patch.encode(), cwd=real_program.folder, check=True)
    mended = content("It is on the table.", "We have many friends.")
    assert (file.read_bytes(), (real_program.folder / "out.txt").read_bytes()) == (mended, mended)


def test_a_table_in_the_terminal_in_csv_and_replayed(real_server, real_program):
    proofread(real_server, "Hello.")
    (real_program.folder / "rows.csv").write_text("id,text\n7,It is late.\n8,It is on teh table.\n")
    real_program.output("proofread", "--table=rows.csv", "-o", "run.json")
    assert "   3  It is on [-teh-]{+the+} table.  (spelling)" in real_program.output("show", "run.json")
    (row,) = rows_of(real_program.output("show", "run.json", "--per=correction"))
    assert [row[name] for name in ("id", "original", "replacement", "kind")] == [
        "8",
        "teh",
        "the",
        "spelling",
    ]
    assert real_program.output("replay", "run.json") == "The result is the same, to the last bit.\n"


@pytest.mark.usefixtures("package_environment")
def test_python_gives_a_row_for_each_correction(real_server):
    proofread(real_server, "Hello.")
    frame = otherwords.proofread("It is on teh tabel.", dictionary=["tabel"]).to_pandas()
    assert frame[["original", "replacement"]].to_numpy().tolist() == [["teh", "the"]]


@pytest.mark.parametrize(
    "text", ["", " \n", "-" * 40_000, "a " * 300, "x\x1b[2J is teh\t\tend , . `", "é" * 50 + " teh"]
)
def test_odd_texts_give_a_document_that_opens(program, text):
    document = program.document("proofread", "-m", TINY, "--masked-model", MASKED, "--caution=-4", "--", text)
    assert "\x1b" not in program.output("show", "-", stdin=json.dumps(document).encode())


def test_a_shared_file_has_only_those_of_the_users_words_that_the_text_has(program):
    (program.folder / "words.txt").write_text("Zorblat\nsecretcodename\n")
    models = ("-m", TINY, "--masked-model=")
    program.output("proofread", "The zorblat is here.", *models, "--dictionary=words.txt", "-o", "run.html")
    assert "secretcodename" not in (program.folder / "run.html").read_text()
    assert program.document("show", "run.html")["request"]["dictionary"] == "zorblat"
