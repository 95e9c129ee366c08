"""Events in many wordings, to plant in stories. A model wrote them, and nothing was tuned on them."""

import random
import re

MOTIFS = [
    [
        "{0} broke an arm falling off a ladder.",
        "{0} tumbled from the ladder and fractured a wrist.",
        "the ladder slipped, and {0} landed hard enough to break an arm.",
        "a fall from the top rung left {0} with a broken arm.",
        "{0} lost balance on the ladder and snapped a bone in one arm.",
        "{0} ended up with an arm in plaster after falling off the ladder.",
        "{0} fell while climbing a ladder, and the arm was clearly broken.",
        "the ladder gave way under {0}, who broke an elbow.",
    ],
    [
        "{0} won a large sum in the lottery.",
        "{0}'s lottery ticket turned out to be the winner.",
        "{0} hit the jackpot in the weekly draw.",
        "all six of {0}'s lottery numbers came up.",
        "{0} became rich overnight thanks to a lottery ticket.",
        "the grand prize of the lottery went to {0}.",
        "{0} checked the ticket twice, and it really had won the jackpot.",
        "a lucky ticket brought {0} a fortune in prize money.",
    ],
    [
        "{0} was fired for coming late to work.",
        "the boss dismissed {0} for being late once too often.",
        "{0} lost the job because of constant lateness.",
        "the manager sacked {0} for never arriving on time.",
        "{0} turned up late for the shift again and was let go.",
        "{0}'s employer ended the contract over repeated tardiness.",
        "being late one more time cost {0} the job.",
        "{0} overslept, got to the office late, and was fired on the spot.",
    ],
    [
        "{0}'s car broke down on the motorway.",
        "the engine died and left {0} stranded at the roadside.",
        "{0}'s old van sputtered to a halt and would not start again.",
        "{0} had to call a tow truck when the car gave out.",
        "smoke poured from under the bonnet, and {0} had to pull the car over.",
        "the car stalled miles from any garage, and {0} could not restart it.",
        "{0} was stuck beside the highway with a dead engine.",
        "engine trouble brought {0}'s drive to a sudden stop.",
    ],
    [
        "{0} baked a cake for a neighbour's birthday.",
        "{0} made a birthday cake for the man next door.",
        "for the neighbour's birthday, {0} put a chocolate cake in the oven.",
        "{0} spent the morning icing a birthday cake for a friend across the road.",
        "the woman next door turned eighty, so {0} baked her a sponge cake.",
        "{0} surprised the neighbour with a homemade birthday cake.",
        "{0} whisked eggs and flour into a cake for the neighbour's party.",
        "a cake with candles, baked by {0}, marked the neighbour's birthday.",
    ],
]
NAMES = ["Ingrid", "Lars", "Freya", "Erik", "Astrid", "Magnus", "Elin"]
OPENINGS = ["", "That week, ", "Soon afterwards, ", "As it happened, ", "Not long after, "]


def planted(story: str, wording: str, chance: random.Random, latest: float = 1) -> tuple[str, str]:
    """The story with the event at the end of some paragraph, and the event's sentence."""
    sentence = chance.choice(OPENINGS) + wording.format(chance.choice(NAMES))
    sentence = sentence[0].upper() + sentence[1:]
    ends = [each.end() for each in re.finditer(r"\.(?=\n\n)", story)]
    end = chance.choice(ends[: round(latest * len(ends))])
    return f"{story[:end]} {sentence}{story[end:]}", sentence
