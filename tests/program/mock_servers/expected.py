"""What the views should show, worked out from the table alone."""

from . import table


def logprobs(context, ids):
    return [table.next_logprobs([*context, *ids[:at]])[number] for at, number in enumerate(ids)]


def ranks(context, ids):
    return [
        list(table.next_logprobs([*context, *ids[:at]])).index(number) + 1 for at, number in enumerate(ids)
    ]


def likeliest(context, count):
    return [table.PIECES[number] for number in table.next_logprobs(context)][:count]


def beams(context, width, length):
    """The ids of each beam, the best first, for a search that is too short to reach the end token."""
    kept = [[]]
    for _ in range(length):
        longer = [
            [*ids, number] for ids in kept for number in list(table.next_logprobs(context + ids))[:width]
        ]
        kept = sorted(longer, key=lambda ids: -sum(logprobs(context, ids)))[:width]
    return kept
