"""The searches recorded on real models."""

from search_options import SearchOptions

LONG_PROMPT = (
    "The lighthouse had been dark for eleven years when the council finally voted to sell it. Nobody "
    "expected a buyer. The stairs were rusted through in two places, the gulls had taken the lamp room, and "
    "the only road went under water twice a day. Still, on a wet Tuesday in March, a retired dentist "
    "walked into the town hall with a folder of drawings and asked whom she should pay. The clerk, who had "
    "never sold anything larger than a parking permit, asked her to wait, and went to find the mayor. He "
    "found him in the basement, arguing with the man who had come about the boiler, and it took some time "
    "to make either of them understand. When the three of them came back upstairs, the dentist had spread "
    "her drawings over the counter and was explaining to a stranger that"
)

PROMPTS = [
    "",
    "The",
    "The ferry leaves the harbour when",
    "She opened the ",
    "  Two spaces, then\ta tab, and",
    "Q: Why do leaves change colour?\nA:",
    "Shopping list\n\n- eggs\n- flour\n-",
    "First line\r\nSecond line\r\n",
    "def mean(values):\n    return",
    "SELECT name FROM cities WHERE",
    '{"name": "Ada", "born":',
    "2, 3, 5, 7, 11,",
    "Le matin, je bois un café et",
    "Über den Wolken ist es",
    "Сегодня на улице очень",
    "明日の東京の天気は",
    "مرحبا، كيف",
    "Tea 🫖 and cake 🍰 make me so 😀",
    "“It’s late,” she said — and",
    "Files end in <|endoftext|> and then",
    "WARNING: DO NOT",
    "Thanks for reading, and see you all next week!\n\nAdvertisements",
    LONG_PROMPT,
]

PLAIN_OPTIONS = [SearchOptions(beams=1, length=20), SearchOptions(3, 16), SearchOptions(5, 12)]

OTHER_OPTIONS = [
    SearchOptions(beams=4, length=14, length_penalty=0.0, early_stopping="never"),
    SearchOptions(beams=2, length=14, length_penalty=2.0, early_stopping="true"),
    SearchOptions(beams=3, length=20, no_repeat_ngram=2),
]
PROMPTS_FOR_OTHER_OPTIONS = [
    "2, 3, 5, 7, 11,",
    "Thanks for reading, and see you all next week!\n\nAdvertisements",
    "The company did not respond to a request for",
]

PUBLISHED_SEARCHES = [
    # "Revealing the Unwritten", section 5.4. It gives no settings; of 1 to 5 beams, only 2 match.
    ("All women like to", SearchOptions(beams=2, length=15)),
    # Hugging Face, "How to generate text". Its limit of 50 tokens counts the 7 of the prompt.
    ("I enjoy walking with my cute dog", SearchOptions(beams=1, length=43)),
    ("I enjoy walking with my cute dog", SearchOptions(beams=5, length=43, early_stopping="true")),
]

SEARCHES = [
    *((prompt, options) for options in PLAIN_OPTIONS for prompt in PROMPTS),
    *((prompt, options) for options in OTHER_OPTIONS for prompt in PROMPTS_FOR_OTHER_OPTIONS),
    *PUBLISHED_SEARCHES,
]
