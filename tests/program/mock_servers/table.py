"""A language model small enough to check by eye: a table of what follows the last token or two."""

import math
from functools import cache

END, START, USER, ASSISTANT = b"<|endoftext|>", b"<s>", b"<|user|>", b"<|assistant|>"
SPECIALS = (END, START, USER, ASSISTANT)
# The two tokens of " ☕".
CUP_HEAD, CUP_TAIL = b" \xe2\x98", b"\x95"
WORDS = (
    " the| a| cat| dog| boat| sat| ran| left| is| was| on| home| early| late| and| yes|yes| no| maybe"
    "|The| The| ferry| answer| red| blue|Red|Blue| today| slowly| tea"
)
# Single bytes come last, so that any text has tokens.
PIECES = [
    *(word.encode() for word in WORDS.split("|")),
    *SPECIALS,
    CUP_HEAD,
    *(bytes([n]) for n in range(256)),
]
ID = {piece: number for number, piece in enumerate(PIECES)}

ROWS = {
    (b" answer", b" is"): {b" yes": 0.5, b" no": 0.25, b"yes": 0.125, b" maybe": 0.1},
    (b" a",): {b" cat": 0.5, b" dog": 0.3, b" boat": 0.18},
    (b" the",): {b" boat": 0.45, b" dog": 0.33, b" cat": 0.2},
    (b" cat",): {b" sat": 0.6, b" ran": 0.25, b" is": 0.13},
    (b" dog",): {b" ran": 0.7, b" sat": 0.17, b" was": 0.11},
    (b" boat",): {b" left": 0.55, b" was": 0.31, b" is": 0.12},
    (b" ferry",): {b" left": 0.5, b" is": 0.3, b" was": 0.18},
    (b" left",): {b" early": 0.36, b" the": 0.33, b" home": 0.29},
    (b" is",): {b" late": 0.8, b" red": 0.11, b" blue": 0.07},
    (b" was",): {b" early": 0.52, b" late": 0.27, b" red": 0.19},
    (b" sat",): {b" on": 0.75, b" and": 0.14, b" today": 0.09},
    (b" ran",): {b" home": 0.62, b" slowly": 0.21, b" and": 0.15},
    (b" late",): {b" today": 0.58, b" and": 0.24, b".": 0.16},
    (b" today",): {b".": 0.85, b" and": 0.13},
    (b".",): {END: 0.65, b" The": 0.33},
    (b" The",): {b" cat": 0.47, b" dog": 0.29, b" boat": 0.22},
    (b"a", b"n"): {b"'": 0.68, b" sat": 0.3},
    (b"n", b"'"): {b"t": 0.9, b" and": 0.09},
    (b"#",): {CUP_HEAD: 0.5, b" ": 0.4},
    (b" tea",): {CUP_HEAD: 0.7, b" is": 0.28},
    (CUP_HEAD,): {CUP_TAIL: 0.9, b"\x83": 0.08},
    # Each kind of byte that is no character alone.
    (b"~",): {b"\xc3": 0.25, b"\xe0": 0.2, b"\xed": 0.17, b"\xf0": 0.15, b"\xf4": 0.12, b"\xbf": 0.09},
    (ASSISTANT,): {b"Red": 0.55, b"Blue": 0.3, b"The": 0.13},
    (b"Red",): {b" and": 0.66, b" is": 0.32},
    (b"Blue",): {b" is": 0.72, b" and": 0.26},
    (b" and",): {b" the": 0.48, b" a": 0.34, b" blue": 0.16},
    (): {b" and": 0.4, b" the": 0.26, b" a": 0.19, b" today": 0.13},
}


@cache
def ranked_row(key):
    """What a row leaves over goes to the other tokens, each 0.7 of the one before, so that none tie."""
    row = {ID[piece]: probability for piece, probability in ROWS[key].items()}
    others = [number for number in range(len(PIECES)) if number not in row]
    scale = (1 - sum(row.values())) / sum(0.7**place for place in range(len(others)))
    row |= {number: scale * 0.7**place for place, number in enumerate(others)}
    return {number: math.log(row[number]) for number in sorted(row, key=row.get, reverse=True)}


def next_logprobs(ids):
    """By token id, the likeliest first."""
    last = tuple(PIECES[number] for number in ids[-2:])
    return ranked_row(next(key for key in (last, last[-1:], ()) if key in ROWS))


def encode(text):
    """The longest piece first. Typed special tokens are read as those tokens, as servers do."""
    rest, ids = text.encode(), []
    while rest:
        piece = next(rest[:size] for size in range(len(END), 0, -1) if rest[:size] in ID)
        ids.append(ID[piece])
        rest = rest[len(piece) :]
    return ids


def spell(ids):
    return b"".join(PIECES[number] for number in ids)


def decode(ids):
    return spell(ids).decode(errors="replace")


def encode_chat(messages, continue_last=False):
    text = "".join(
        (ASSISTANT if message["role"] == "assistant" else USER).decode() + message["content"] + END.decode()
        for message in messages
    )
    return encode(text.removesuffix(END.decode()) if continue_last else text + ASSISTANT.decode())
