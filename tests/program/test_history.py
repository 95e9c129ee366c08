"""The history's file: what it keeps through kills, full disks, other processes and other versions."""

import json
import random
import resource
import shutil
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

import pytest

from documents import COMMANDS, SAVED
from program import TINY
from server import serving, started

DOCUMENT = json.loads((SAVED / "format-1/tree.json").read_text())


@pytest.fixture
def database(program):
    return program.folder / ".local/share/otherwords/otherwords.db"


def query(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


def edited(label):
    return DOCUMENT | {"warnings": [label]}


def listed(program, *options):
    return [run["name"] or run["title"] for run in program.document("history", *options)["runs"]]


def test_name_search_pin_delete_restore_and_export(program, database, validate):
    assert listed(program) == []
    assert not database.exists()
    documents = [program.tree(prompt, "-n1", "--save") for prompt in ("Die Fähre", "100% sure", "The hen")]
    page = program.document("history")
    validate(page, "HistoryPage")
    hen, _, ferry = (run["id"] for run in page["runs"])
    assert program.document("show", ferry) == documents[0]
    assert listed(program, "--search", "FÄHRE die") == ["Die Fähre"]
    assert listed(program, "--search", "%") == ["100% sure"]
    assert listed(program, "--search", "' OR 1 --") == []

    program.output("history", "name", ferry, "Harbour")
    program.output("history", "pin", ferry)
    program.output("history", "delete", hen)
    assert listed(program) == ["Harbour", "100% sure"]
    assert listed(program, "--search", "harb") == ["Harbour"]
    assert hen in program.refusal("show", hen, status=2)
    program.output("history", "restore", hen)
    assert listed(program, "--skip", "1", "--limit", "1") == ["The hen"]

    program.output("history", "export", "out")
    assert json.loads((program.folder / f"out/{hen}.json").read_text()) == documents[2]
    assert len(json.loads((program.folder / "out/index.json").read_text())) == 3


def test_a_deleted_run_is_erased_after_a_day(program, database):
    program.tree("A private matter", "-n1", "--save")
    program.output("history", "delete", program.document("history")["runs"][0]["id"])
    query(database, "UPDATE runs SET deleted_at = deleted_at - 25 * 60 * 60")
    program.tree("Another", "-n1", "--save")
    assert b"private" not in database.read_bytes()


def test_an_entry_keeps_its_name_when_saved_again_and_the_draft_outlives_the_server(program, validate):
    with serving(program) as server:
        assert server.get("/api/draft").json() == {"draft": None}
        server.run("draft/save", {"draft": {"text": "So far"}})
        server.run("history/save", {"id": "abcdefgh", "document": DOCUMENT})
        server.run("history/change", {"id": "abcdefgh", "name": "Mine", "pinned": True})
        grown = server.tree({"prompt": "We", "model": TINY, "length": 2})
        server.run("history/save", {"id": "abcdefgh", "document": grown, "view": {"zoom": 2}})
        assert server.post("/api/history/save", {"id": "../../etc", "document": grown}).status == 400
    with serving(program) as server:
        assert server.get("/api/draft").json() == {"draft": {"text": "So far"}}
        saved = server.run("history/load", {"id": "abcdefgh"})
    validate(saved, "SavedRun")
    assert (saved["document"], saved["view"], saved["run"]["name"]) == (grown, {"zoom": 2}, "Mine")


def test_fifty_kills_during_writes_lose_no_run_that_was_acknowledged(program, database):
    acknowledged = {}
    pause = random.Random(1).uniform
    interrupted_writes = 0
    for kill in range(50):
        with started(program) as (server, process), ThreadPoolExecutor(2) as writers:
            began = threading.Event()

            def write(name, server=server, began=began):
                with suppress(OSError, HTTPException):
                    for number in range(10_000):
                        document = DOCUMENT | {"warnings": [f"{name} {number}"]}
                        saved = server.post("/api/history/save", {"document": document})
                        acknowledged[saved.json()["id"]] = document
                        began.set()

            results = [writers.submit(write, f"{kill} {writer}") for writer in range(2)]
            assert began.wait(60)
            threading.Event().wait(pause(0, 0.01))
            # The journal exists only within a transaction.
            journal = database.with_name("otherwords.db-journal")
            while not journal.exists() and not all(result.done() for result in results):
                pass
            process.kill()
            process.wait()
            interrupted_writes += journal.exists()
            for result in results:
                result.result()
    assert interrupted_writes > 0
    with serving(program) as server:
        for run, document in acknowledged.items():
            assert server.run("history/load", {"id": run})["document"] == document
    assert query(database, "PRAGMA integrity_check") == [("ok",)]


def test_a_full_disk_gives_a_message_and_damages_nothing(program, database):
    with started(program) as (server, process):
        first = server.run("history/save", {"document": DOCUMENT})["id"]
        before = database.read_bytes()
        # Past this size a write fails as on a full disk, which only root could make.
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (len(before) + 8192, resource.RLIM_INFINITY))
        for run in ("", first):
            reply = server.post(
                "/api/history/save", {"id": run, "document": DOCUMENT | {"warnings": ["x" * 100_000]}}
            )
            assert "free some space" in reply.json()["error"]["message"]
        assert server.run("history/load", {"id": first})["document"] == DOCUMENT
        assert database.read_bytes() == before
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        server.run("history/save", {"document": DOCUMENT})
    assert len(listed(program)) == 2


def test_two_servers_and_the_command_line_share_one_history(program):
    with serving(program) as one, serving(program) as other, ThreadPoolExecutor(4) as clients:
        arguments = ("tree", "We", "-m", TINY, "-n1", "--save")
        with program.start(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as command:
            saved = clients.map(
                lambda server: server.run("history/save", {"document": DOCUMENT}), [one, other] * 15
            )
            ids = {run["id"] for run in saved}
        assert (command.returncode, len(ids)) == (0, 30)
        lists = [server.run("history/list", {})["runs"] for server in (one, other)]
    assert lists[0] == lists[1]
    assert len({run["id"] for run in lists[0]} - ids) == 1
    assert len(lists[0]) == 31


def install(database, source):
    database.parent.mkdir(parents=True)
    shutil.copy(source, database)


def test_a_file_of_schema_2_opens_whole(program, database):
    install(database, SAVED / "schema-2.db")
    runs = {run["name"]: run for run in program.document("history")["runs"]}
    assert set(runs) == set(COMMANDS)
    assert [name for name, run in runs.items() if run["pinned"]] == ["tree"]
    for name, run in runs.items():
        assert program.document("show", run["id"]) == json.loads(
            (SAVED / f"format-1/{name}.json").read_text()
        )
    with serving(program) as server:
        assert server.get("/api/draft").json() == {"draft": {"text": "So far"}}
        assert server.get("/api/servers").json()["servers"][0]["key_env"] == "LAB_KEY"
        pinned = runs["tree"]["id"]
        server.run("history/save", {"id": pinned, "document": edited("new"), "base": 1, "supersedes": True})
    assert program.document("show", f"{pinned}@1") == DOCUMENT
    assert query(database, "PRAGMA user_version") == [(4,)]


def test_a_file_of_schema_1_is_migrated(program, database):
    install(database, SAVED / "schema-2.db")
    for table in ("views", "documents", "runs", "drafts"):
        query(database, f"DROP TABLE {table}")
    query(database, "PRAGMA user_version = 1")
    assert listed(program) == []
    assert query(database, "PRAGMA user_version") == [(4,)]
    assert program.document("servers")["servers"][0]["name"] == "lab"


@pytest.mark.parametrize(
    ("damage", "words"), [("newer", "from a newer otherwords"), ("garbage", "is damaged")]
)
def test_a_newer_or_damaged_file_is_refused_untouched(program, database, damage, words):
    install(database, SAVED / "schema-2.db")
    if damage == "newer":
        query(database, "PRAGMA user_version = 99")
    else:
        database.write_text("This is no database. " * 100)
    before = database.read_bytes()
    assert words in program.run("history").stderr
    result = program.run("tree", "We", "-m", TINY, "-n1", "--save", "--json")
    assert result.status != 0
    assert words in result.stderr
    assert json.loads(result.stdout)["kind"] == "tree"
    assert database.read_bytes() == before


def test_a_stale_save_is_refused_and_earlier_versions_stay(program, validate):
    name = "abcdef012345"
    with serving(program) as server:

        def save(label, base, **more):
            return server.post(
                "/api/history/save", {"id": name, "document": edited(label), "base": base, **more}
            )

        assert [save(label, base).json()["version"] for base, label in enumerate("abc")] == [1, 2, 3]
        for base in (0, 2, 4):
            stale = save("stale", base, view={"stale": True})
            assert (stale.status, stale.json()["error"]["code"]) == (409, "conflict")
        server.run("history/change", {"id": name, "base": 2, "view": {"stale": True}})
        loaded = server.run("history/load", {"id": name})
        assert (loaded["document"], loaded["view"]) == (edited("c"), {})
        # As when the reply to a save was lost.
        assert save("c", 2).json()["version"] == 3
        versions = server.run("history/versions", {"id": name})
        validate(versions, "RunVersions")
        assert [each["version"] for each in versions["versions"]] == [2, 1]

        server.run("history/change", {"id": name, "deleted": True})
        assert (save("d", 3).status, listed(program)) == (404, [])
    program.output("history", "restore", name)
    program.output("history", "restore", f"{name}@1")
    assert [program.document("show", name + at)["warnings"] for at in ("", "@3", "@2")] == [
        ["a"],
        ["c"],
        ["b"],
    ]
    assert len(program.output("history", "versions", name).splitlines()) == 3
    program.output("history", "export", "backup")
    assert json.loads((program.folder / f"backup/{name}@2.json").read_text()) == edited("b")


def test_typing_keeps_the_history_small_but_never_replaces_what_was_pinned(program, database):
    name = "abcdef012345"
    with serving(program) as server:
        for base in range(200):
            request = {"id": name, "document": edited(str(base)), "base": base, "supersedes": True}
            run = server.run("history/save", request)
            if base == 50:
                server.run("history/change", {"id": name, "pinned": True})
                size = database.stat().st_size
    assert run["earlier_versions"] == 1
    assert program.document("show", f"{name}@51") == edited("50")
    assert database.stat().st_size < size + 4 * len(json.dumps(DOCUMENT))


def test_an_export_replaces_only_its_own_files(program):
    program.tree("We", "-n1", "--save")
    program.output("history", "export", "backup")
    program.output("history", "export", "backup")
    index = program.folder / "site/index.json"
    index.parent.mkdir()
    index.write_text('{"pages": []}')
    assert "index.json is not from otherwords" in program.refusal("history", "export", "site", status=2)
    assert (list(index.parent.iterdir()), index.read_text()) == ([index], '{"pages": []}')


def test_runs_of_one_prompt_can_be_told_apart(program):
    for count in (2, 3):
        options = ("-m", TINY, "--length=2", "--seed=7", "--merge", "exact", "--save")
        program.output("sample", "A <X>", "--vary", "X=cat", "--vary", "X=dog", f"--count={count}", *options)
    assert [run["details"] for run in program.document("history")["runs"]] == [
        "cat / dog · 3 samples · seed 7",
        "cat / dog · 2 samples · seed 7",
    ]
