"""The texts recorded on one real model of each family."""

from real_prompts import LONG_PROMPT
from search_options import SearchOptions

# About 200 tokens.
LONG_TEXT = (
    f"{LONG_PROMPT} the lamp room would make a very good kitchen, once the gulls had been persuaded to "
    "leave, and that she had never much liked having visitors at high tide anyway."
)
# More than an embedding model reads.
OVERLONG_TEXT = f"{LONG_TEXT} {LONG_TEXT}"

TEXTS = [
    "The",
    "The ferry leaves the harbour when the tide is in.",
    "What a dull, overlong film; even the ending was a chore.",
    "  Two spaces,   then three,\ta tab\n\nand 12345 more",
    "def mean(values):\n    return sum(values) / len(values)",
    "Le matin, je bois un café très sucré. Draußen ist es kühl.",
    "Сегодня на улице очень холодно. 明日の東京は晴れです。 مرحبا، كيف حالك؟",
    "Tea 🫖 and cake 🍰 make me so happy 😀",
    LONG_TEXT,
]

MASKED_TEXTS = [
    "The ferry leaves the {mask} when the tide is in.",
    "{mask} opened the window and the rain came in.",
    "Two spaces,  then  {mask}",
    "Le matin, je bois un {mask} très sucré.",
    "Сегодня на улице очень {mask}.",
    "明日の東京の{mask}は晴れです。",
    "Tea 🫖 and cake 🍰 make me so {mask} 😀",
    LONG_TEXT.replace("boiler", "{mask}"),
]

FAMILY_SEARCHES = [
    ("The ferry leaves the harbour when", SearchOptions(beams=1, length=16)),
    ("Le matin, je bois un café et", SearchOptions(beams=2, length=12)),
    ("Q: Why do leaves change colour?\nA:", SearchOptions(beams=3, length=12)),
    ("A good loaf of bread needs", SearchOptions(beams=5, length=10)),
]
