"""Merging with the default embedder."""

import pytest

from hub_access import require_model

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def graph(real_server):
    require_model(real_server.post("/api/graph", {"file": {"content": "word"}}))

    def of(*outputs, **options):
        return real_server.run("graph", {"file": {"content": "\n".join(outputs)}, **options})

    return of


def labels(document):
    return {node["label"] for node in document["graph"]["nodes"]}


def test_near_synonyms_merge_unless_the_threshold_is_high(graph):
    outputs = ("It was a big house", "It was a large house")
    assert labels(graph(*outputs)) == {"It was a big/large house"}
    assert labels(graph(*outputs, merge=0.95)) == {"It was", "a big", "a large", "house"}
    assert graph(*outputs)["graph"]["embedder"]["id"] == EMBEDDER


def test_both_years_can_be_seen_even_when_they_may_merge(graph):
    outputs = ("born in 1745", "born in 1746")
    assert labels(graph(*outputs)) == {"born in", "1745", "1746"}
    assert labels(graph(*outputs, merge_contrasts=True)) == {"born in 1745/1746"}


def test_words_that_the_embedder_cannot_read_stay_distinct(graph):
    words = {"你好", "再见", "Привет", "Пока", "café", "🫖", "🦊"}
    assert labels(graph(*words)) == words


def test_another_language_is_noticed(graph):
    assert (
        "seem not to be"
        in graph("Le chat dort sur le tapis rouge", "Le chien court dans le jardin")["warnings"][0]
    )
    assert graph("The cat sleeps on the red rug", "The dog runs in the garden")["warnings"] == []


def test_stop_words_can_be_replaced(graph):
    outputs = ("chat sur tapis", "chat dans tapis")
    assert labels(graph(*outputs, stop_words="Sur,\ndans")) == {"chat dans/sur tapis"}
    assert "sur" in labels(graph(*outputs, merge=0.8))
