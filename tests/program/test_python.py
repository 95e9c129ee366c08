"""`import otherwords`, on the tiny models."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import otherwords
from documents import COMMANDS, EMBEDDER, FORCE, MASKED, OTHER, as_shared, write_inputs
from mock_servers.usage import mock_of
from otherwords._program import program as private_program
from program import PATIENCE_SECONDS, TINY

pytestmark = [
    pytest.mark.usefixtures("package_environment"),
    pytest.mark.filterwarnings("ignore::UserWarning"),
]

CALLS = {
    "tree": lambda: otherwords.tree(
        "<A> saw",
        vary={"A": ["We", "東京"]},
        model=TINY,
        beams=2,
        length=3,
        top=2,
        edit=json.loads(FORCE),
        list="words.txt",
        keywords=True,
    ),
    "score": lambda: otherwords.score("Teh 🫖 is hot.", model=[TINY, Path(OTHER)], top=1, suggest_at=0),
    "table": lambda: otherwords.score(table="rows.csv", region_column="region", model=MASKED, top=1),
    "sample": lambda: otherwords.sample(
        "We saw", model=TINY, count=6, length=3, temperature=(0.5, 1), embedder=EMBEDDER, phrase="the", seed=3
    ),
    "graph": lambda: otherwords.graph("outputs.csv", by="group", embedder=EMBEDDER, pattern=r"\d+"),
    "answers": lambda: otherwords.answers(
        ["We saw", "They saw"], model=TINY, answer=["fox|hen", "🫖"], articles=True
    ),
}


@pytest.mark.parametrize("name", CALLS)
def test_the_command_line_http_and_python_give_one_document(program, server, monkeypatch, name):
    write_inputs(program.folder)
    monkeypatch.chdir(program.folder)
    document = program.document(*COMMANDS[name])
    result = CALLS[name]()
    assert result.document == document
    files = [
        file | {"content": Path(file["name"]).read_text()} for file in document["request"].get("file", [])
    ]
    assert server.run(COMMANDS[name][0], document["request"] | ({"file": files} if files else {})) == document

    assert otherwords.load(result.save("run.json")).document == document
    assert otherwords.load(result.save("run.html")).document == as_shared(document)
    assert otherwords.load(result.save()).document == document
    assert str(result) == program.output("show", "run.json")
    saved = pd.read_csv(result.save("run.csv"), keep_default_na=False)
    assert (list(result.to_pandas().columns), len(result.to_pandas())) == (list(saved.columns), len(saved))


def test_graph_takes_a_list_a_dict_a_frame_and_a_result():
    def groups(outputs, **options):
        result = otherwords.graph(outputs, merge="exact", **options)
        return [[output["text"] for output in condition["outputs"]] for condition in result.conditions]

    first, second = ["a red\nfox", '"=1+1", he said', "text"], ["42", " 東京"]
    frame = pd.DataFrame({"set": [1, 1, 1, 2, 2], "reply": first + second})
    assert groups(first) == groups(pd.Series(first)) == [first]
    assert groups({"one": first, "two": second}) == [first, second]
    assert (
        groups(frame, column="reply", by="set")
        == groups(frame.to_dict("records"), column="reply", by="set")
        == [first, second]
    )
    assert groups(otherwords.graph(first, merge="exact")) == [first]


def test_a_frame_has_exact_texts_and_numbers_and_joins_to_its_stimuli():
    stimuli = pd.DataFrame(
        {"item": [7, 8], "code": ["007", "8"], "sentence": ["=1+1", 'He said "no", twice']}
    )
    result = otherwords.score(table=stimuli, column="sentence", model=TINY, start="none")
    frame = result.to_pandas(per="token")
    tokens = [token for condition in result.conditions for token in condition["tokens"]]
    assert frame["token"].tolist() == [token["text"] for token in tokens]
    assert [None if pd.isna(value) else value for value in frame["logprob"]] == [
        token["logprob"] for token in tokens
    ]
    assert len(frame.merge(stimuli, on=["item", "code", "sentence"])) == len(tokens)


def test_errors_and_warnings_have_the_programs_words(program):
    with pytest.raises(otherwords.TooLargeError) as raised:
        otherwords.tree("We", model=TINY, beams=65)
    assert isinstance(raised.value, ValueError)
    assert f"otherwords: {raised.value}" == program.refusal("tree", "We", "-m", TINY, "-k65", status=2)
    with pytest.raises(otherwords.NotFoundError, match="does not exist"):
        otherwords.score("We", model="./no such folder")
    with pytest.warns(otherwords.RunWarning, match="ends in a space") as caught:
        otherwords.tree("We ", model=TINY, length=1)
    assert caught[0].filename == __file__


def test_a_key_that_is_set_after_the_first_call_is_used(monkeypatch):
    otherwords.tree("We", model=TINY, length=1)
    first = private_program()
    otherwords.tree("We", model=TINY, length=1)
    assert private_program() is first
    with mock_of("vllm") as mock:
        monkeypatch.setenv("LAB_KEY", "made-up-key")
        subprocess.run(
            [sys.executable, "-m", "otherwords", "servers", "add", "lab", mock.url, "--key-env", "LAB_KEY"],
            check=True,
        )
        assert otherwords.tree("The ferry", model="lab:table", length=1)["complete"]
    assert first.process.poll() is not None


def is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("ending", ["pass", "os.kill(os.getpid(), 9)"])
def test_no_process_is_left_behind_and_pandas_is_not_needed(ending):
    script = f"""
import os, sys, otherwords
otherwords.tree("We", model={TINY!r}, length=1).to_html()
assert not {{"pandas", "torch"}} & set(sys.modules)
print(otherwords._program.program().process.pid, flush=True)
{ending}"""
    process_id = int(subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE).stdout)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while is_running(process_id):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_progress_shows_and_an_interrupt_cancels_only_the_run(hub):
    script = f"""
import signal
import otherwords
signal.signal(signal.SIGINT, signal.default_int_handler)  # Under nohup it is inherited as ignored.
try:
    otherwords.tree("We", model="tiny/stalled")
except KeyboardInterrupt:
    first = otherwords._program.program()
    print(otherwords.tree("We", model={TINY!r}, length=1)["kind"], otherwords._program.program() is first)"""
    screen, terminal = os.openpty()
    environment = {**os.environ, "HF_ENDPOINT": hub.url, "HF_HUB_CACHE": os.environ["OTHERWORDS_HOME"]}
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=terminal, env=environment
    ) as python:
        os.close(terminal)
        shown = b""
        while b"Downloading tiny/stalled" not in shown:
            shown += os.read(screen, 1000)
        python.send_signal(signal.SIGINT)
        assert python.communicate(timeout=PATIENCE_SECONDS)[0] == b"tree True\n"
    os.close(screen)


def test_a_result_is_continued_without_asking_for_its_outputs_again():
    with mock_of("vllm") as mock:
        first = otherwords.sample("The ferry", model=mock.model, chat="off", count=3, length=4, merge="exact")
        otherwords.close()
        mock.watched.clear()
        outputs = first.continued(2).conditions[0]["outputs"]
        assert (len(mock.watched), len(outputs), outputs[:3]) == (2, 5, first.conditions[0]["outputs"])


def test_saving_spares_the_input_and_keeps_a_files_mode_and_links(tmp_path):
    rated, private, link = (tmp_path / name for name in ("rated.csv", "private.csv", "link.csv"))
    rated.write_text("output,rater\ncafé,ann\n")
    result = otherwords.graph(rated, merge="exact")
    with pytest.raises(otherwords.BadRequestError, match="an input"):
        result.save(rated)
    assert rated.read_text() == "output,rater\ncafé,ann\n"
    private.touch(mode=0o600)
    link.symlink_to(private)
    result.save(link, excel=True)
    assert (link.is_symlink(), private.stat().st_mode & 0o777) == (True, 0o600)
    assert private.read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_page_has_only_the_columns_that_were_chosen():
    result = otherwords.score(
        table=[{"text": "the fox", "item": "item-7", "mail": "a@b.example"}], model=TINY
    )
    page = result.to_html(keep_columns="item")
    assert ("item-7" in page, "a@b.example" in page, "item-7" in result.to_html()) == (True, False, False)
