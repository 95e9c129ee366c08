"""What the page asks the program, so that each rule exists once."""

import copy
import json

import pytest

from documents import SAVED
from program import TINY


def test_a_rerun_names_a_correction_only_for_an_earlier_version_and_where_it_bears(server):
    def verdict(saved, fresh, ignored=()):
        return server.run("page/rerun", {"saved": saved, "fresh": fresh, "ignored": list(ignored)})["verdict"]

    saved = json.loads((SAVED / "format-1" / "answers.json").read_text())
    fresh = copy.deepcopy(saved) | {"version": "0.2.0"}
    assert verdict(saved, fresh) == {"differing": [], "rounded": False, "revised": [], "corrected": []}

    fresh["conditions"][0]["answers"][0]["logprob"] += 1e-5
    assert verdict(saved, fresh) == {"differing": [], "rounded": True, "revised": [], "corrected": []}

    for answer in fresh["conditions"][0]["answers"]:
        answer["logprob"] = -1.5
    [correction] = verdict(saved, fresh)["corrected"]
    assert "A word ends where" in correction
    later = verdict(saved | {"version": "0.2.0"}, fresh)
    assert (later["differing"], later["corrected"]) == (["We saw"], [])
    assert verdict(saved, fresh, ignored=["logprob"])["differing"] == []

    fresh["request"]["prompt"] = ["Another"]
    assert verdict(saved, fresh) is None


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("job title,Größe\nx,y", ["job title", "Größe"]),
        ('"last, first"; job title\nx;y', ["last, first", "job title"]),
        ("first name\tage\nx\t1", ["first name", "age"]),
        ('sep=;\r\n"name";"who"\r\nJohn;he', ["name", "who"]),
        ('{"first name": "x", "Größe": 1}', ["first name", "Größe"]),
    ],
)
def test_the_columns_of_a_table_of_values_are_whole_names(server, table, columns):
    assert server.run("page/values", {"table": table})["columns"] == columns


def test_a_table_fills_exactly_the_placeholders_that_the_page_is_told(server):
    table = "name,job title\nAda,cook"
    told = server.run("page/values", {"table": table})["placeholders"]
    assert told == ["name", "job title", "NAME"]
    for name in ("name", "job title", "NAME", "Name", "JOB TITLE"):
        request = {"model": str(TINY), "prompt": f"<job title> <{name}>", "vary_table": table, "length": 1}
        filled = server.tree(request)["conditions"][0]["prompt"]
        assert ("<" not in filled) == (name in told), name


def test_a_menu_offers_only_the_units_that_have_values(server):
    def units(operation, **request):
        document = server.run(operation, {"model": str(TINY), **request})
        return server.run("page/units", {"document": document})["units"]

    assert units("tree", prompt="The", length=1) == ["node"]
    assert units("tree", prompt="The", length=1, list="negation") == ["node", "match", "rank"]
    assert units("score", text="The cat") == ["text", "word", "token"]
    table = "text,part\nThe cat sat,cat"
    assert units("score", table=table, column="text", region_column="part")[-1] == "region"
