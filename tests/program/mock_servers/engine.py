"""Draws and scores tokens from the table, as a server's engine would."""

import codecs
import math
import random
from dataclasses import dataclass, fields, replace
from itertools import accumulate, islice

from . import table


@dataclass(frozen=True)
class Sampler:
    temperature: float = 1
    top_k: int = 0
    top_p: float = 1
    min_p: float = 0
    repetition_penalty: float = 1

    def overridden_by(self, given):
        changed = replace(
            self, **{each.name: given[each.name] for each in fields(self) if each.name in given}
        )
        return replace(changed, top_k=max(changed.top_k, 0))

    def draw(self, ids, chance):
        logprobs = {
            number: value * (self.repetition_penalty if number in ids else 1)
            for number, value in table.next_logprobs(ids).items()
        }
        order = sorted(logprobs, key=logprobs.get, reverse=True)[: self.top_k or None]
        if self.temperature == 0:
            return order[0]
        weights = [math.exp((logprobs[number] - logprobs[order[0]]) / self.temperature) for number in order]
        enough = self.top_p * sum(weights)
        kept = [
            weight if total - weight < enough and weight >= self.min_p else 0
            for weight, total in zip(weights, accumulate(weights), strict=True)
        ]
        return chance.choices(order, kept)[0]


@dataclass(frozen=True)
class Step:
    id: int
    logprob: float | None
    rank: int | None
    top: dict | None
    # What it adds to the text: nothing until a character is whole, and nothing for the end token.
    released: str = ""
    # False where a fault keeps it out of the reply's log-probabilities.
    reported: bool = True

    @property
    def ends(self):
        return table.PIECES[self.id] == table.END


def temper(logprobs, temperature):
    if temperature in (0, 1):
        return logprobs
    total = math.log(sum(math.exp(value / temperature) for value in logprobs.values()))
    return {number: value / temperature - total for number, value in logprobs.items()}


def step_for(number, logprobs, alternatives):
    top = dict(islice(logprobs.items(), alternatives))
    return Step(number, logprobs[number], list(logprobs).index(number) + 1, top)


def write(prompt, sampler, length, seed, alternatives, tempered=False, bias=()):
    """Of `bias`, only a value that forces its token counts."""
    chance, ids, steps = random.Random(seed), list(prompt), []
    forced = [int(number) for number, value in dict(bias).items() if value >= 100]
    decoder, held = codecs.getincrementaldecoder("utf-8")("replace"), ""
    while len(steps) < length and not (steps and steps[-1].ends):
        logprobs = temper(table.next_logprobs(ids), sampler.temperature if tempered else 1)
        ids.append(forced[0] if forced else sampler.draw(ids, chance))
        step = step_for(ids[-1], logprobs, alternatives)
        held += "" if step.ends else decoder.decode(table.PIECES[step.id])
        if not decoder.getstate()[0]:
            step, held = replace(step, released=held), ""
        steps.append(step)
    return steps


def score(ids, alternatives):
    """The first token has no value."""
    later = [step_for(ids[at], table.next_logprobs(ids[:at]), alternatives) for at in range(1, len(ids))]
    return [Step(ids[0], None, None, None), *later]


def text_of(steps):
    return "".join(step.released for step in steps)


def finish_of(steps):
    return "stop" if steps and steps[-1].ends else "length"


def reported(steps):
    return [step for step in steps if step.reported]
