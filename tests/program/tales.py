"""Long outputs that are made for the tests, in which only the planted sentences recur."""

import random

from studies import json_lines


def filler(chance, sentences):
    def word():
        return "".join(chance.choices("bdfgklmnprstvz", k=3)).replace("", "o")[1:]

    return [
        f"The {word()} {word()} was in the {word()} with a {word()} and a {word()}." for _ in range(sentences)
    ]


def tale(seed, *events):
    """The events in order, evenly spread among some 200 words."""
    chance = random.Random(seed)
    parts = [" ".join(filler(chance, 16 // (len(events) + 1) + 1))]
    for event in events:
        parts += [event, " ".join(filler(chance, 16 // (len(events) + 1) + 1))]
    return "\n\n".join(part for part in parts if part)


def graph_of(server, rows, **options):
    content = json_lines(row if isinstance(row, dict) else {"output": row} for row in rows)
    return server.run("graph", {"file": {"content": content}, "merge": "exact", **options})


def text_of(document, span):
    return document["conditions"][span["condition"]]["outputs"][span["output"]]["text"][
        span["start"] : span["end"]
    ]
