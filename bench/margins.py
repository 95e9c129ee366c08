"""Fits the proofreader's margins, on the half of each data set that the report does not use.

The program gives every edit that both models judged, and its choice among them is then repeated here
under other margins. That is exact only near the present ones, so after a large change, build and
fit again.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from bench import correction_measures as measures
from bench.correction_measures import Corpora, Mark
from bench.otherwords_server import OtherwordsServer
from bench.proofreading import mark_of, proofread_each
from bench.setting import Setting

RULES_FILE = Path(__file__).parents[1] / "src/score/proofread/rules.json"
# What a mark is worth. REALEC's labels miss many mistakes, so a mark without one costs little.
RIGHT = 1.0
NOT_IN_REFERENCE = -1.3
NOT_LABELLED = -0.75
FALSE_ALARM = -2.5
PAIR_WEIGHT = 0.5  # BLiMP's sentences are all of one pattern.
COST_OF_A_BIT = 0.25  # Of moving a margin, so that a rare rule does not follow its few cases.
NEIGHBOUR_CHARACTERS = 15

Rules = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Candidate:
    mark: Mark
    rule: str
    causal_bits: float
    masked_bits: float
    slip_bits: float  # What its margin has above its rule's.
    was_made: bool
    worth: float

    def gain(self, rules: Rules) -> float:
        return self.causal_bits + rules[self.rule]["masked_weight"] * (self.masked_bits - self.causal_bits)

    def lead(self, rules: Rules) -> float:
        return self.gain(rules) - rules[self.rule]["margin_bits"] - self.slip_bits

    def rules_out(self, other: "Candidate") -> bool:
        """The other was judged without this one, unless that was made, and may mend the same mistake."""
        reach = 0 if self.was_made and other.was_made else NEIGHBOUR_CHARACTERS * (not self.was_made)
        return other.mark.start - reach < self.mark.end and self.mark.start - reach < other.mark.end + (
            not other.was_made
        )


def chosen(candidates: Sequence[Candidate], rules: Rules) -> list[Candidate]:
    made: list[Candidate] = []
    passing = (each for each in candidates if each.lead(rules) > 0 and each.gain(rules) > 0)
    for each in sorted(passing, key=lambda own: -own.lead(rules)):
        if not any(other.rules_out(each) for other in made):
            made.append(each)
    return made


def worths(data: Corpora, marks_of: Mapping[str, list[Mark]]) -> Iterator[tuple[str, list[float]]]:
    for row in data.corrected:
        verdicts = (measures.is_in_a_reference(row, mark) for mark in marks_of[row["text"]])
        yield row["text"], [RIGHT if each else NOT_IN_REFERENCE for each in verdicts]
    for row in data.labelled:
        words = (measures.marked_words(row, [mark]) for mark in marks_of[row["text"]])
        yield (
            row["text"],
            [RIGHT if any(row["words"][i][2] for i in each) else NOT_LABELLED for each in words],
        )
    for text in data.correct:
        yield text, [FALSE_ALARM] * len(marks_of[text])
    for good, bad in data.pairs:
        yield good, [FALSE_ALARM * PAIR_WEIGHT] * len(marks_of[good])
        mended = (measures.corrected(bad, [mark]) == good for mark in marks_of[bad])
        yield bad, [PAIR_WEIGHT * (RIGHT if each else NOT_LABELLED) for each in mended]


def candidates_by_text(
    data: Corpora, conditions: Mapping[str, Any], rules: Rules
) -> dict[str, list[Candidate]]:
    edits = {text: each["corrections"] + each.get("near_misses", []) for text, each in conditions.items()}
    return {
        text: [
            Candidate(
                mark_of(edit),
                edit["rule"],
                edit["causal_bits"],
                edit["masked_bits"],
                edit["margin_bits"] - rules[edit["rule"]]["margin_bits"],
                i < len(conditions[text]["corrections"]),
                worth,
            )
            for i, (edit, worth) in enumerate(zip(edits[text], own, strict=True))
        ]
        for text, own in worths(data, {text: [*map(mark_of, own)] for text, own in edits.items()})
    }


def best_setting(
    name: str, sentences: Sequence[Sequence[Candidate]], rules: Rules, start: Rules
) -> dict[str, float]:
    own = [each for each in sentences if any(candidate.rule == name for candidate in each)]
    usual = start[name]["margin_bits"]
    merits = {}
    for weight in (0.25, 0.5, 0.75):
        margins = [usual + step / 2 for step in range(-8, 21)]
        trials = ({**rules, name: {"margin_bits": each, "masked_weight": weight}} for each in margins)
        totals = [sum(made.worth for each in own for made in chosen(each, trial)) for trial in trials]
        # The mean over a bit on either side does not reward a lucky gap between two cases.
        for i, margin in enumerate(margins[2:-2], 2):
            moved = abs(margin - usual) + 16 * abs(weight - 0.5)
            merits[margin, weight] = mean(totals[i - 2 : i + 3]) - COST_OF_A_BIT * moved
    margin, weight = max(merits, key=lambda setting: merits[setting])
    return {"margin_bits": margin, "masked_weight": weight}


def fit(sentences: Sequence[Sequence[Candidate]], start: Rules) -> Rules:
    rules = dict(start)
    for name in [*rules, *rules]:
        rules[name] = best_setting(name, sentences, rules, start)
    return rules


def write_rules(rules: Rules) -> None:
    RULES_FILE.write_text(
        "{\n" + ",\n".join(f'  "{name}": {json.dumps(own)}' for name, own in rules.items()) + "\n}\n"
    )


def fit_margins(setting: Setting) -> None:
    """Rewrites rules.json, from which the program must have been built."""
    if (data := measures.read_half(for_tuning=True, most=setting.sample)) is None:
        return
    rules = json.loads(RULES_FILE.read_text())
    with closing(OtherwordsServer(setting.program, setting.threads)) as server:
        conditions = proofread_each(server, data.texts(), near_misses=True)
    write_rules(fit([*candidates_by_text(data, conditions, rules).values()], rules))
