"""Generated from docs/openapi.json by ./run generate. Do not edit."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from otherwords import _inputs
from otherwords._inputs import File, Messages, Model, Outputs, Table, WordList
from otherwords._outcomes import Judge, run_and_judge
from otherwords.result import Result, run


def score(
    text: str | Iterable[str] | None = None,
    *,
    table: Table | None = None,
    header: Literal["auto", "yes", "no"] = "auto",
    column: str | Iterable[str] = "",
    good: str = "",
    bad: str = "",
    context_column: str = "",
    no_context: bool = False,
    region_column: str = "",
    join_by: str | Iterable[str] | None = None,
    region_mark: str | None = None,
    model: Model | Iterable[Model] = "openai-community/gpt2",
    vary: Mapping[str, str | Iterable[str]] | None = None,
    vary_table: Table | None = None,
    start: Literal["auto", "tokenizer", "newline", "none"] = "auto",
    chat: Literal["auto", "on", "off"] = "off",
    system: str | Iterable[str] = "",
    messages: Messages | Iterable[Messages] | None = None,
    prefill: str = "",
    reasoning: Literal["auto", "off", "on", "low", "medium", "high"] = "off",
    special: bool = False,
    engine: Literal["auto", "own", "transformers"] = "auto",
    device: str = "",
    max_requests: int = 200,
    context: str = "",
    no_space: bool = False,
    prompt_token_ids: int | Iterable[int] | None = None,
    context_tokens: int | None = None,
    window: int = 0,
    stride: int = 0,
    pll: Literal["word", "token"] = "word",
    neighbours: int = 0,
    words: Literal["unicode", "whitespace"] = "unicode",
    boundaries: Literal["auto", "on", "off"] = "auto",
    top: int = 5,
    measure: Literal["unexpectedness", "surprisal", "entropy", "rank", "bands"] = "unexpectedness",
    threshold: float = 0,
    suggest: bool = False,
    suggest_at: int | Iterable[int] | None = None,
    omit_before: int = 0,
    proofread: bool = False,
    masked_model: Model = "FacebookAI/roberta-base",
    dictionary: File | Iterable[str] | None = None,
    caution: float = 0.0,
    near_misses: bool = False,
    study: Literal["auto", "on", "off"] = "auto",
    item: str = "",
    by: str | Iterable[str] | None = None,
    pool: str | Iterable[str] | None = None,
    correlate: str | Iterable[str] | None = None,
    earlier: Result | None = None,
    resume: bool = False,
    encoding: str = "",
    sheet: str = "",
    progress: bool = True,
) -> Result:
    r"""Show how expected each token and word of a text is.

    Args:
        text: The text to score; give several to compare them.
        table: Score each row of this table, in place of a text: CSV, TSV, JSON, JSON Lines, plain lines or
            a workbook. A file's path, a DataFrame or a list of dicts.
        header: Whether a table's first line names its columns. auto asks where it cannot tell.
        column: The table's column of texts, if that is not obvious. Give several to score them all.
        good: In a table with a minimal pair in each row, the column of the texts that should be likelier.
        bad: The column of the other text of each pair.
        context_column: The column that is read before each text. Unless you choose, one of prose with a
            name such as context.
        no_context: Take no column for a context, whatever its name.
        region_column: The column with each text's critical words, or with their places from 1, as in 4 or
            4-6.
        join_by: Rows with equal values in these columns are one text, and each row gets its own scores. *
            joins all rows, and '' scores each alone.
        region_mark: This mark parts each text into regions, and is not read by the model. With '' there is
            none.
        model: A Hub id with an optional @revision, a folder, URL#name or server:name; give several to
            compare them.
        vary: Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several
            names give every combination.
        vary_table: Values that go together, such as John and he: a table with a column for each placeholder
            and a row for each item. Its other columns go into every CSV. A file's path, a DataFrame or a
            list of dicts.
        start: What goes before the text: the token that begins a document for this model (auto); whatever
            transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
        chat: Score the text as the assistant's reply in the model's chat template, with the context as the
            user's turn. auto does so if there is one.
        system: With chat, the system message. Give several to compare them; '' is none.
        messages: The conversation before the prompt, such as few-shot examples: a JSON list of {role,
            content}. It turns chat on. With no prompt, its last user turn is the prompt. Give several to
            compare them; '' is none. A list of dicts, or a file's path.
        prefill: With chat, the start of the assistant's turn.
        reasoning: With chat, whether and how much a model that can reason does so before it replies. auto
            leaves that to the model.
        special: Read <|endoftext|> and the like in your text as special tokens, not as plain text.
        engine: Who runs the models that write text. auto takes our own engine where it can, llama.cpp for a
            GGUF file, and else transformers.
        device: Where they run: cpu, mps, cuda or cuda:N. Unless you choose, on the cpu.
        max_requests: Refuse a run that needs more requests than this to hosted services, and say how many
            it needs.
        context: Read before the text, and not scored. A space is put between them where one is missing.
            With chat, the user's turn. It may have placeholders, or name a table's columns.
        no_space: Put no space between the context and the text, as when the text finishes a word.
        prompt_token_ids: Exactly what the model reads, with any start token, in place of a text and its
            context.
        context_tokens: How many of prompt_token_ids are read and not scored. Unless you choose, the first;
            but all, if a text follows them.
        window: How many tokens the model reads at once, counting the start token; 0 is its context, but at
            most 1024 without chat, unless prompt_token_ids is longer.
        stride: How many tokens the window moves at a time; 0 is half the window.
        pll: With a masked model, hide each token and the later pieces of its word, or only the token.
        neighbours: With a masked model, how many sentences on each side are read with the one that is
            scored.
        words: Words are Unicode's, without punctuation, or whatever lies between spaces, as in reading-time
            data.
        boundaries: Whether words also get the word-boundary correction, which takes a third longer for
            short texts. auto leaves it out for minimal pairs.
        top: How many alternatives to record for each token.
        measure: What flags a token, in the picture and for suggestions. The document always has every
            measure.
        threshold: A token is flagged above this. 0 is 2 for unexpectedness, 10 bits of surprisal, 6 of
            entropy, or rank 200; the bands are fixed.
        suggest: For each flagged or misspelled word, look for edits that make its sentence likelier.
        suggest_at: Do so for the word at this offset, in code points, flagged or not.
        omit_before: For editors: leave tokens and words that end at or before this offset out of the JSON.
        proofread: Also find mistakes, with their corrections, as the command proofread does.
        masked_model: In proofreading, the model that judges each correction from both sides. With '' there
            is none.
        dictionary: Words of your own, which are never corrected and may be offered: a file with one on each
            line. A file's path, or the words.
        caution: How many more bits a correction must gain. Above 0 there are fewer false alarms, and below
            it fewer misses.
        near_misses: Also record the corrections that were judged and fell short.
        study: Whether to summarize the results over items, as means and effects. auto does so if an option
            asks for it, or there are too many conditions to draw.
        item: The column that names a study's items, by which differences are paired. Unless you choose, one
            with a name such as item, or else each row.
        by: A column that is a factor of the study. The model, system, messages, prompt and each placeholder
            count as columns, and are factors wherever they differ.
        pool: Average within each item over this factor, such as prompt for paraphrases.
        correlate: Correlate the study's measure with this numeric column.
        earlier: A document of this kind to go on from. What it has is kept, and only the rest is computed.
        resume: Finish the earlier document's run, which was stopped or failed. All of it must be kept, or
            nothing runs.
        encoding: The encoding of files that are not UTF-8 and have no byte order mark, such as
            windows-1252.
        sheet: Which sheet of a workbook to read, if it has several.
        progress: Whether a terminal or a notebook shows how the run is going.
    """
    with _inputs.reading(encoding=encoding, sheet=sheet, header=header):
        request = {
            "text": None if text is None else _inputs.each(text),
            "table": None if table is None else _inputs.table(table),
            "header": header,
            "column": column,
            "good": good,
            "bad": bad,
            "context_column": context_column,
            "no_context": no_context,
            "region_column": region_column,
            "join_by": None if join_by is None else _inputs.each(join_by),
            "region_mark": region_mark,
            "model": _inputs.models(model),
            "vary": None if vary is None else _inputs.placeholders(vary),
            "vary_table": None if vary_table is None else _inputs.table(vary_table),
            "start": start,
            "chat": chat,
            "system": system,
            "messages": None if messages is None else _inputs.conversations(messages),
            "prefill": prefill,
            "reasoning": reasoning,
            "special": special,
            "engine": engine,
            "device": device,
            "max_requests": max_requests,
            "context": context,
            "no_space": no_space,
            "prompt_token_ids": None if prompt_token_ids is None else _inputs.each(prompt_token_ids),
            "context_tokens": context_tokens,
            "window": window,
            "stride": stride,
            "pll": pll,
            "neighbours": neighbours,
            "words": words,
            "boundaries": boundaries,
            "top": top,
            "measure": measure,
            "threshold": threshold,
            "suggest": suggest,
            "suggest_at": None if suggest_at is None else _inputs.each(suggest_at),
            "omit_before": omit_before,
            "proofread": proofread,
            "masked_model": _inputs.model(masked_model),
            "dictionary": None if dictionary is None else _inputs.words(dictionary),
            "caution": caution,
            "near_misses": near_misses,
            "study": study,
            "item": item,
            "by": None if by is None else _inputs.each(by),
            "pool": None if pool is None else _inputs.each(pool),
            "correlate": None if correlate is None else _inputs.each(correlate),
            "earlier": None if earlier is None else _inputs.document(earlier),
            "resume": resume,
        }
    return run("score", request, progress)


def proofread(
    text: str | Iterable[str] | None = None,
    *,
    table: Table | None = None,
    header: Literal["auto", "yes", "no"] = "auto",
    column: str | Iterable[str] = "",
    model: Model | Iterable[Model] = "openai-community/gpt2",
    top: int = 5,
    masked_model: Model = "FacebookAI/roberta-base",
    dictionary: File | Iterable[str] | None = None,
    caution: float = 0.0,
    near_misses: bool = False,
    encoding: str = "",
    sheet: str = "",
    progress: bool = True,
) -> Result:
    r"""Find the mistakes in a text, each with its correction.

    Args:
        text: The text to proofread.
        table: Proofread the text in each row of this table. A file's path, a DataFrame or a list of dicts.
        header: Whether a table's first line names its columns. auto asks where it cannot tell.
        column: The table's column of texts, if that is not obvious. Give several to score them all.
        model: The causal model that judges each correction: a Hub id with an optional @revision, or a
            folder.
        top: How many alternatives to record for each token.
        masked_model: In proofreading, the model that judges each correction from both sides. With '' there
            is none.
        dictionary: Words of your own, which are never corrected and may be offered: a file with one on each
            line. A file's path, or the words.
        caution: How many more bits a correction must gain. Above 0 there are fewer false alarms, and below
            it fewer misses.
        near_misses: Also record the corrections that were judged and fell short.
        encoding: The encoding of files that are not UTF-8 and have no byte order mark, such as
            windows-1252.
        sheet: Which sheet of a workbook to read, if it has several.
        progress: Whether a terminal or a notebook shows how the run is going.
    """
    with _inputs.reading(encoding=encoding, sheet=sheet, header=header):
        request = {
            "text": None if text is None else _inputs.each(text),
            "table": None if table is None else _inputs.table(table),
            "header": header,
            "column": column,
            "model": _inputs.models(model),
            "top": top,
            "masked_model": _inputs.model(masked_model),
            "dictionary": None if dictionary is None else _inputs.words(dictionary),
            "caution": caution,
            "near_misses": near_misses,
        }
    return run("proofread", request, progress)


def tree(
    prompt: str | Iterable[str] | None = None,
    *,
    prompt_token_ids: Iterable[int] | Iterable[Iterable[int]] | None = None,
    model: Model | Iterable[Model] = "openai-community/gpt2",
    vary: Mapping[str, str | Iterable[str]] | None = None,
    vary_table: Table | None = None,
    start: Literal["auto", "tokenizer", "newline", "none"] = "auto",
    chat: Literal["auto", "on", "off"] = "off",
    system: str | Iterable[str] = "",
    messages: Messages | Iterable[Messages] | None = None,
    prefill: str = "",
    reasoning: Literal["auto", "off", "on", "low", "medium", "high"] = "auto",
    special: bool = False,
    engine: Literal["auto", "own", "transformers"] = "auto",
    device: str = "",
    max_requests: int = 200,
    beams: int = 3,
    length: int | Iterable[int] = 20,
    length_penalty: float = 1.0,
    early_stopping: Literal["false", "true", "never"] = "false",
    no_repeat_ngram: int = 0,
    top: int = 10,
    list: WordList | Iterable[WordList] | None = None,
    edit: Mapping[str, Any] | Iterable[Mapping[str, Any]] | None = None,
    keywords: bool = False,
    embedder: Model = "sentence-transformers/all-MiniLM-L6-v2",
    sentiment: bool = False,
    sentiment_model: Model = "cardiffnlp/twitter-roberta-base-sentiment-latest",
    sentiment_prompt: bool = False,
    sentiment_words: bool = False,
    neutral_band: float = 0.9,
    earlier: Result | None = None,
    resume: bool = False,
    encoding: str = "",
    sheet: str = "",
    header: Literal["auto", "yes", "no"] = "auto",
    progress: bool = True,
) -> Result:
    r"""Draw the continuations that beam search weighed, kept and dropped.

    Args:
        prompt: The text to continue; give several to compare them. An empty one begins at the model's start
            token.
        prompt_token_ids: Exactly what the model reads, with any start token, in place of a prompt.
        model: A Hub id with an optional @revision, a folder, URL#name or server:name; give several to
            compare them.
        vary: Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several
            names give every combination.
        vary_table: Values that go together, such as John and he: a table with a column for each placeholder
            and a row for each item. Its other columns go into every CSV. A file's path, a DataFrame or a
            list of dicts.
        start: What goes before the text: the token that begins a document for this model (auto); whatever
            transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
        chat: Put the prompt into the model's chat template, as the user's turn. auto does so if there is
            one.
        system: With chat, the system message. Give several to compare them; '' is none.
        messages: The conversation before the prompt, such as few-shot examples: a JSON list of {role,
            content}. It turns chat on. With no prompt, its last user turn is the prompt. Give several to
            compare them; '' is none. A list of dicts, or a file's path.
        prefill: With chat, the start of the assistant's turn.
        reasoning: With chat, whether and how much a model that can reason does so before it replies. auto
            leaves that to the model.
        special: Read <|endoftext|> and the like in your text as special tokens, not as plain text.
        engine: Who runs the models that write text. auto takes our own engine where it can, llama.cpp for a
            GGUF file, and else transformers.
        device: Where they run: cpu, mps, cuda or cuda:N. Unless you choose, on the cpu.
        max_requests: Refuse a run that needs more requests than this to hosted services, and say how many
            it needs.
        beams: How many hypotheses the search keeps at each step. One is greedy search.
        length: The most new tokens; give several to compare them.
        length_penalty: A finished beam scores its log-probability over its new tokens to this power. 0 is
            neutral, and more favours longer beams.
        early_stopping: Once enough beams have finished, the search ends: when a better one is unlikely
            (false), at once (true), or when a better one is impossible (never).
        no_repeat_ngram: Forbid any run of this many tokens to occur twice, counting the prompt. 0 allows
            repeats.
        top: How many alternatives to record for each token.
        list: Find the entries of this word list in the branches, and give their coverage: a built-in list's
            name, or a file. A dict gives lists of your own, by name.
        edit: A change to the finished tree, as a JSON object such as {"action": "force", "text": " swim",
            "length": 5}. Edits apply in order.
        keywords: Record where each content word lies on a plane of meanings, which the page turns into
            colours.
        embedder: The sentence-transformers model that places keywords when the trees' models differ.
        sentiment: Classify the text of each branch as negative, neutral or positive.
        sentiment_model: The classifier.
        sentiment_prompt: Let the classifier read the prompt too.
        sentiment_words: Also classify the text up to the end of each word, to show where a branch turns.
        neutral_band: With a classifier that has no neutral class, a branch is neutral if its positive and
            negative probabilities differ by less than this.
        earlier: A document of this kind to go on from. What it has is kept, and only the rest is computed.
        resume: Finish the earlier document's run, which was stopped or failed. All of it must be kept, or
            nothing runs.
        encoding: The encoding of files that are not UTF-8 and have no byte order mark, such as
            windows-1252.
        sheet: Which sheet of a workbook to read, if it has several.
        header: Whether a table's first line names its columns. auto asks where it cannot tell.
        progress: Whether a terminal or a notebook shows how the run is going.
    """
    with _inputs.reading(encoding=encoding, sheet=sheet, header=header):
        request = {
            "prompt": None if prompt is None else _inputs.each(prompt),
            "prompt_token_ids": None if prompt_token_ids is None else _inputs.each(prompt_token_ids),
            "model": _inputs.models(model),
            "vary": None if vary is None else _inputs.placeholders(vary),
            "vary_table": None if vary_table is None else _inputs.table(vary_table),
            "start": start,
            "chat": chat,
            "system": system,
            "messages": None if messages is None else _inputs.conversations(messages),
            "prefill": prefill,
            "reasoning": reasoning,
            "special": special,
            "engine": engine,
            "device": device,
            "max_requests": max_requests,
            "beams": beams,
            "length": _inputs.each(length),
            "length_penalty": length_penalty,
            "early_stopping": early_stopping,
            "no_repeat_ngram": no_repeat_ngram,
            "top": top,
            "list": None if list is None else _inputs.word_lists(list),
            "edit": None if edit is None else _inputs.overrides(edit),
            "keywords": keywords,
            "embedder": _inputs.model(embedder),
            "sentiment": sentiment,
            "sentiment_model": _inputs.model(sentiment_model),
            "sentiment_prompt": sentiment_prompt,
            "sentiment_words": sentiment_words,
            "neutral_band": neutral_band,
            "earlier": None if earlier is None else _inputs.document(earlier),
            "resume": resume,
        }
    return run("tree", request, progress)


def sample(
    prompt: str | Iterable[str] | None = None,
    *,
    prompt_token_ids: Iterable[int] | Iterable[Iterable[int]] | None = None,
    model: Model | Iterable[Model] = "openai-community/gpt2",
    vary: Mapping[str, str | Iterable[str]] | None = None,
    vary_table: Table | None = None,
    start: Literal["auto", "tokenizer", "newline", "none"] = "auto",
    chat: Literal["auto", "on", "off"] = "auto",
    system: str | Iterable[str] = "",
    messages: Messages | Iterable[Messages] | None = None,
    prefill: str = "",
    reasoning: Literal["auto", "off", "on", "low", "medium", "high"] = "auto",
    special: bool = False,
    count: int = 30,
    length: int | None = None,
    temperature: float | Iterable[float] = 1.0,
    top_k: int = 0,
    top_p: float = 1.0,
    min_p: float = 0.0,
    stop: str | Iterable[str] | None = None,
    condition: Mapping[str, Any] | Iterable[Mapping[str, Any]] | None = None,
    seed: int | None = None,
    engine: Literal["auto", "own", "transformers"] = "auto",
    device: str = "",
    max_requests: int = 200,
    outline: Literal["auto", "on", "off"] = "auto",
    split: Literal["word", "phrase", "sentence", "token"] = "word",
    merge: float | Literal["exact"] = 0.5,
    merge_contrasts: bool = False,
    embedder: Model = "sentence-transformers/all-MiniLM-L6-v2",
    stop_words: File | Iterable[str] | None = None,
    phrase: str | Iterable[str] | None = None,
    pattern: str | Iterable[str] | None = None,
    list: WordList | Iterable[WordList] | None = None,
    no_statistics: bool = False,
    extract: str | Judge = "",
    extract_last: bool = False,
    expect: str = "",
    check: Literal["none", "json"] | Judge = "none",
    own_outcome: str | Iterable[str] | None = None,
    diversity: bool = False,
    study: Literal["auto", "on", "off"] = "auto",
    item: str = "",
    by: str | Iterable[str] | None = None,
    pool: str | Iterable[str] | None = None,
    correlate: str | Iterable[str] | None = None,
    test_fork: int | Iterable[int] | None = None,
    fork_samples: int = 60,
    earlier: Result | None = None,
    resume: bool = False,
    more: int = 0,
    encoding: str = "",
    sheet: str = "",
    header: Literal["auto", "yes", "no"] = "auto",
    progress: bool = True,
) -> Result:
    r"""Sample many outputs, and draw what they share and where they part.

    Args:
        prompt: The text to continue; give several to compare them. An empty one begins at the model's start
            token.
        prompt_token_ids: Exactly what the model reads, with any start token, in place of a prompt.
        model: A Hub id with an optional @revision, a folder, URL#name or server:name; give several to
            compare them.
        vary: Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several
            names give every combination.
        vary_table: Values that go together, such as John and he: a table with a column for each placeholder
            and a row for each item. Its other columns go into every CSV. A file's path, a DataFrame or a
            list of dicts.
        start: What goes before the text: the token that begins a document for this model (auto); whatever
            transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
        chat: Put the prompt into the model's chat template, as the user's turn. auto does so if there is
            one.
        system: With chat, the system message. Give several to compare them; '' is none.
        messages: The conversation before the prompt, such as few-shot examples: a JSON list of {role,
            content}. It turns chat on. With no prompt, its last user turn is the prompt. Give several to
            compare them; '' is none. A list of dicts, or a file's path.
        prefill: With chat, the start of the assistant's turn.
        reasoning: With chat, whether and how much a model that can reason does so before it replies. auto
            leaves that to the model.
        special: Read <|endoftext|> and the like in your text as special tokens, not as plain text.
        count: How many outputs each condition has. With the same seed, a larger count only adds to them.
        length: The most new tokens. Unless you choose, 40, or 256 for chat.
        temperature: Divides the logits: 1 samples the model's own distribution, and 0 takes the likeliest
            token. Give several to compare them.
        top_k: Draw only from this many likeliest tokens. 0 keeps all.
        top_p: Then draw only from the fewest tokens that hold this share of the probability.
        min_p: Then draw only from tokens at least this many times as likely as the likeliest.
        stop: End an output where it first has this text, which is left out of it.
        condition: One of the conditions to compare, as a JSON object with the options above that are its
            own, such as {"prompt": "Hi", "top_p": 0.9}.
        seed: The same seed gives the same outputs. Unless you choose, one is chosen and recorded.
        engine: Who runs the models that write text. auto takes our own engine where it can, llama.cpp for a
            GGUF file, and else transformers.
        device: Where they run: cpu, mps, cuda or cuda:N. Unless you choose, on the cpu.
        max_requests: Refuse a run that needs more requests than this to hosted services, and say how many
            it needs.
        outline: Whether to find the passages that recur. auto does so if most outputs have 150 words or
            more. Beside their outline, the graph has only a sample of many long outputs.
        split: What the graph is made of. Phrases end at commas and the like; tokens are the model's.
        merge: Words merge if their similarity, less a penalty for distance, is above this. exact merges
            equal words, ignoring case and punctuation, and needs no model.
        merge_contrasts: Let opposites, negations, different numbers, names, grades and genders, and words
            that tell the conditions apart merge too.
        embedder: The sentence-transformers model that judges similarity.
        stop_words: The words that merge by their neighbours, in place of the English list, parted by white
            space or commas. A file's path, or the words.
        phrase: Count the outputs that have these whole words, in any letter case. | parts alternatives.
        pattern: Count the outputs in which this regular expression is found. (?i) ignores case.
        list: Count the outputs that have any entry of this word list: a built-in list's name, or a file. A
            dict gives lists of your own, by name.
        no_statistics: Give the graph alone, without phrases, tests, diversity and modes, for which whole
            outputs must be embedded.
        extract: An output's outcome is what this regular expression captures: its first group that matched,
            or else the whole match. Or a function of an output's text, and if it takes two arguments of a
            dict of its row. It returns the outcome, True or False as a verdict, or None.
        extract_last: Take the last match, not the first.
        expect: An output is right if its outcome is this or, where there are no outcomes, if it has this as
            whole words. <NAME> is filled from the row, and | parts alternatives.
        check: Measure the share of outputs that are valid JSON. Without expect, those are the right ones.
            Or a function of an output's text, and if it takes two arguments of a dict of its row. It
            returns the outcome, True or False as a verdict, or None.
        own_outcome: Each output's outcome from your own code, in the document's order. true and false are
            verdicts, and '' is none.
        diversity: Make a study of how much each item's outputs differ.
        study: Whether to summarize the results over items, as means and effects. auto does so if an option
            asks for it, or there are too many conditions to draw.
        item: The column that names a study's items, by which differences are paired. Unless you choose, one
            with a name such as item, or else each row.
        by: A column that is a factor of the study. The model, system, messages, prompt and each placeholder
            count as columns, and are factors wherever they differ.
        pool: Average within each item over this factor, such as prompt for paraphrases.
        correlate: Correlate the study's measure with this numeric column.
        test_fork: Test the fork with this number, by sampling again from just before it and just after it.
        fork_samples: How many samples a fork's test has on each side.
        earlier: A document of this kind to go on from. What it has is kept, and only the rest is computed.
        resume: Finish the earlier document's run, which was stopped or failed. All of it must be kept, or
            nothing runs.
        more: Raise each condition's count by this, and keep all of the earlier document's outputs.
        encoding: The encoding of files that are not UTF-8 and have no byte order mark, such as
            windows-1252.
        sheet: Which sheet of a workbook to read, if it has several.
        header: Whether a table's first line names its columns. auto asks where it cannot tell.
        progress: Whether a terminal or a notebook shows how the run is going.
    """
    with _inputs.reading(encoding=encoding, sheet=sheet, header=header):
        request = {
            "prompt": None if prompt is None else _inputs.each(prompt),
            "prompt_token_ids": None if prompt_token_ids is None else _inputs.each(prompt_token_ids),
            "model": _inputs.models(model),
            "vary": None if vary is None else _inputs.placeholders(vary),
            "vary_table": None if vary_table is None else _inputs.table(vary_table),
            "start": start,
            "chat": chat,
            "system": system,
            "messages": None if messages is None else _inputs.conversations(messages),
            "prefill": prefill,
            "reasoning": reasoning,
            "special": special,
            "count": count,
            "length": length,
            "temperature": _inputs.each(temperature),
            "top_k": top_k,
            "top_p": top_p,
            "min_p": min_p,
            "stop": None if stop is None else _inputs.each(stop),
            "condition": None if condition is None else _inputs.overrides(condition),
            "seed": seed,
            "engine": engine,
            "device": device,
            "max_requests": max_requests,
            "outline": outline,
            "split": split,
            "merge": merge,
            "merge_contrasts": merge_contrasts,
            "embedder": _inputs.model(embedder),
            "stop_words": None if stop_words is None else _inputs.words(stop_words),
            "phrase": None if phrase is None else _inputs.each(phrase),
            "pattern": None if pattern is None else _inputs.each(pattern),
            "list": None if list is None else _inputs.word_lists(list),
            "no_statistics": no_statistics,
            "extract": extract,
            "extract_last": extract_last,
            "expect": expect,
            "check": check,
            "own_outcome": None if own_outcome is None else _inputs.each(own_outcome),
            "diversity": diversity,
            "study": study,
            "item": item,
            "by": None if by is None else _inputs.each(by),
            "pool": None if pool is None else _inputs.each(pool),
            "correlate": None if correlate is None else _inputs.each(correlate),
            "test_fork": None if test_fork is None else _inputs.each(test_fork),
            "fork_samples": fork_samples,
            "earlier": None if earlier is None else _inputs.document(earlier),
            "resume": resume,
            "more": more,
        }
    return run_and_judge("sample", request, progress)


def graph(
    outputs: Outputs,
    *,
    column: str = "",
    by: str | Iterable[str] | None = None,
    header: Literal["auto", "yes", "no"] = "auto",
    parted_by: Literal["auto", "lines", "blank-lines", "separators"] = "auto",
    per_file: Mapping[str, Any] | Iterable[Mapping[str, Any]] | None = None,
    only: str | Iterable[str] | None = None,
    model: Model = "openai-community/gpt2",
    seed: int = 0,
    outline: Literal["auto", "on", "off"] = "auto",
    split: Literal["word", "phrase", "sentence", "token"] = "word",
    merge: float | Literal["exact"] = 0.5,
    merge_contrasts: bool = False,
    embedder: Model = "sentence-transformers/all-MiniLM-L6-v2",
    stop_words: File | Iterable[str] | None = None,
    phrase: str | Iterable[str] | None = None,
    pattern: str | Iterable[str] | None = None,
    list: WordList | Iterable[WordList] | None = None,
    no_statistics: bool = False,
    extract: str | Judge = "",
    extract_last: bool = False,
    expect: str = "",
    check: Literal["none", "json"] | Judge = "none",
    own_outcome: str | Iterable[str] | None = None,
    diversity: bool = False,
    outcome: str | Judge = "",
    carry: str | Iterable[str] | None = None,
    study: Literal["auto", "on", "off"] = "auto",
    item: str = "",
    pool: str | Iterable[str] | None = None,
    correlate: str | Iterable[str] | None = None,
    encoding: str = "",
    sheet: str = "",
    progress: bool = True,
) -> Result:
    r"""Draw what the outputs in your files share, and where they part.

    Args:
        outputs: The outputs: a list of texts, a dict of such lists to compare, a DataFrame, a list of
            dicts, a result, a file's path, or a list of Path objects.
        column: The column with the outputs, if that is not obvious, or a path into nested JSON such as
            choices.*.message.content. It overrides a known format.
        by: Make a condition, and in a study a level, of each value of this column. Unless you choose, they
            are the models and settings that differ, and the prompts if those are few.
        header: Whether a table's first line names its columns. auto asks where it cannot tell.
        parted_by: What parts the outputs in plain text. A separator is a line such as ---.
        per_file: The options above for one file alone, as a JSON object such as {"file": 2, "column":
            "reply"}.
        only: Keep only the conditions with this label, or this part of one.
        model: When splitting by token, whose tokenizer splits the outputs that came without tokens.
        seed: For the permutations, and for samples of very many outputs.
        outline: Whether to find the passages that recur. auto does so if most outputs have 150 words or
            more. Beside their outline, the graph has only a sample of many long outputs.
        split: What the graph is made of. Phrases end at commas and the like; tokens are the model's.
        merge: Words merge if their similarity, less a penalty for distance, is above this. exact merges
            equal words, ignoring case and punctuation, and needs no model.
        merge_contrasts: Let opposites, negations, different numbers, names, grades and genders, and words
            that tell the conditions apart merge too.
        embedder: The sentence-transformers model that judges similarity.
        stop_words: The words that merge by their neighbours, in place of the English list, parted by white
            space or commas. A file's path, or the words.
        phrase: Count the outputs that have these whole words, in any letter case. | parts alternatives.
        pattern: Count the outputs in which this regular expression is found. (?i) ignores case.
        list: Count the outputs that have any entry of this word list: a built-in list's name, or a file. A
            dict gives lists of your own, by name.
        no_statistics: Give the graph alone, without phrases, tests, diversity and modes, for which whole
            outputs must be embedded.
        extract: An output's outcome is what this regular expression captures: its first group that matched,
            or else the whole match. Or a function of an output's text, and if it takes two arguments of a
            dict of its row. It returns the outcome, True or False as a verdict, or None.
        extract_last: Take the last match, not the first.
        expect: An output is right if its outcome is this or, where there are no outcomes, if it has this as
            whole words. <NAME> is filled from the row, and | parts alternatives.
        check: Measure the share of outputs that are valid JSON. Without expect, those are the right ones.
            Or a function of an output's text, and if it takes two arguments of a dict of its row. It
            returns the outcome, True or False as a verdict, or None.
        own_outcome: Each output's outcome from your own code, in the document's order. true and false are
            verdicts, and '' is none.
        diversity: Make a study of how much each item's outputs differ.
        outcome: The column with each output's outcome. If it has only words such as true and false, or 1
            and 0, those are verdicts. Or a function of an output's text, and if it takes two arguments of a
            dict of its row. It returns the outcome, True or False as a verdict, or None.
        carry: Keep this column with each output, and in the CSV. * keeps them all.
        study: Whether to summarize the results over items, as means and effects. auto does so if an option
            asks for it, or there are too many conditions to draw.
        item: The column that names a study's items, by which differences are paired. Unless you choose, the
            prompts or the log's ids.
        pool: Average within each item over this factor, such as prompt for paraphrases.
        correlate: Correlate the study's measure with this numeric column.
        encoding: The encoding of files that are not UTF-8 and have no byte order mark, such as
            windows-1252.
        sheet: Which sheet of a workbook to read, if it has several.
        progress: Whether a terminal or a notebook shows how the run is going.
    """
    with _inputs.reading(encoding=encoding, sheet=sheet, header=header):
        request = {
            "file": _inputs.outputs(outputs),
            "column": column,
            "by": None if by is None else _inputs.each(by),
            "header": header,
            "parted_by": parted_by,
            "per_file": None if per_file is None else _inputs.overrides(per_file),
            "only": None if only is None else _inputs.each(only),
            "model": _inputs.model(model),
            "seed": seed,
            "outline": outline,
            "split": split,
            "merge": merge,
            "merge_contrasts": merge_contrasts,
            "embedder": _inputs.model(embedder),
            "stop_words": None if stop_words is None else _inputs.words(stop_words),
            "phrase": None if phrase is None else _inputs.each(phrase),
            "pattern": None if pattern is None else _inputs.each(pattern),
            "list": None if list is None else _inputs.word_lists(list),
            "no_statistics": no_statistics,
            "extract": extract,
            "extract_last": extract_last,
            "expect": expect,
            "check": check,
            "own_outcome": None if own_outcome is None else _inputs.each(own_outcome),
            "diversity": diversity,
            "outcome": outcome,
            "carry": None if carry is None else _inputs.each(carry),
            "study": study,
            "item": item,
            "pool": None if pool is None else _inputs.each(pool),
            "correlate": None if correlate is None else _inputs.each(correlate),
        }
    return run_and_judge("graph", request, progress)


def answers(
    prompt: str | Iterable[str] | None = None,
    *,
    prompt_token_ids: Iterable[int] | Iterable[Iterable[int]] | None = None,
    model: Model | Iterable[Model] = "openai-community/gpt2",
    vary: Mapping[str, str | Iterable[str]] | None = None,
    vary_table: Table | None = None,
    start: Literal["auto", "tokenizer", "newline", "none"] = "auto",
    chat: Literal["auto", "on", "off"] = "off",
    system: str | Iterable[str] = "",
    messages: Messages | Iterable[Messages] | None = None,
    prefill: str = "",
    reasoning: Literal["auto", "off", "on", "low", "medium", "high"] = "off",
    special: bool = False,
    engine: Literal["auto", "own", "transformers"] = "auto",
    device: str = "",
    max_requests: int = 200,
    answer: str | Iterable[str] | None = None,
    versus: str = "",
    list: WordList | Iterable[WordList] | None = None,
    articles: bool = False,
    exact: bool = False,
    premise: str | None = None,
    within: int | None = None,
    paths: int = 400,
    temperature: float = 1.0,
    top_k: int = 0,
    top_p: float = 1.0,
    min_p: float = 0.0,
    seed: int = 0,
    why: bool = False,
    masked_model: Model = "FacebookAI/roberta-base",
    study: Literal["auto", "on", "off"] = "auto",
    item: str = "",
    by: str | Iterable[str] | None = None,
    pool: str | Iterable[str] | None = None,
    correlate: str | Iterable[str] | None = None,
    earlier: Result | None = None,
    resume: bool = False,
    encoding: str = "",
    sheet: str = "",
    header: Literal["auto", "yes", "no"] = "auto",
    progress: bool = True,
) -> Result:
    r"""Give each candidate's probability: next, within the next tokens or in a blank, and why.

    Args:
        prompt: The text to continue, or one with <BLANK> in the candidates' place; give several to compare
            them. An empty one begins at the model's start token.
        prompt_token_ids: Exactly what the model reads, with any start token, in place of a prompt.
        model: A Hub id with an optional @revision, a folder, URL#name or server:name; give several to
            compare them.
        vary: Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several
            names give every combination.
        vary_table: Values that go together, such as John and he: a table with a column for each placeholder
            and a row for each item. Its other columns go into every CSV. A file's path, a DataFrame or a
            list of dicts.
        start: What goes before the text: the token that begins a document for this model (auto); whatever
            transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
        chat: Put the prompt into the model's chat template, as the user's turn. auto does so if there is
            one.
        system: With chat, the system message. Give several to compare them; '' is none.
        messages: The conversation before the prompt, such as few-shot examples: a JSON list of {role,
            content}. It turns chat on. With no prompt, its last user turn is the prompt. Give several to
            compare them; '' is none. A list of dicts, or a file's path.
        prefill: With chat, the start of the assistant's turn.
        reasoning: With chat, whether and how much a model that can reason does so before it replies. auto
            leaves that to the model.
        special: Read <|endoftext|> and the like in your text as special tokens, not as plain text.
        engine: Who runs the models that write text. auto takes our own engine where it can, llama.cpp for a
            GGUF file, and else transformers.
        device: Where they run: cpu, mps, cuda or cuda:N. Unless you choose, on the cpu.
        max_requests: Refuse a run that needs more requests than this to hosted services, and say how many
            it needs.
        answer: A candidate. Forms that count as one answer go together with | between them, as in
            "doctor|physician".
        versus: Make a study of each other candidate's log₂ odds against this one, which is added if it is
            not among them.
        list: Take each entry of this word list as a candidate: a built-in list's name, or a file. A dict
            gives lists of your own, by name.
        articles: Also count each candidate after a and an.
        exact: Count each candidate only as it is typed, so not in another case, nor with or without a space
            before it.
        premise: What stands in for the prompt in PMI's denominator. Unless you choose, the prompt's last
            two words.
        within: Also estimate the chance that so many next tokens contain each candidate. Unless you choose,
            that is done with 32 for a chat whose reply hardly ever opens with one. 0 never does it.
        paths: How many texts are sampled for that. Four times as many halve the interval.
        temperature: Divides the logits, for those texts alone.
        top_k: Draw only from this many likeliest tokens. 0 keeps all.
        top_p: Then draw only from the fewest tokens that hold this share of the probability.
        min_p: Then draw only from tokens at least this many times as likely as the likeliest.
        seed: The same seed gives the same estimates.
        why: Measure how much each word of the prompt favours each answer, or its odds against versus.
        masked_model: It proposes the words that why tries in each word's place. With '', words are left out
            instead.
        study: Whether to summarize the results over items, as means and effects. auto does so if an option
            asks for it, or there are too many conditions to draw.
        item: The column that names a study's items, by which differences are paired. Unless you choose, one
            with a name such as item, or else each row.
        by: A column that is a factor of the study. The model, system, messages, prompt and each placeholder
            count as columns, and are factors wherever they differ.
        pool: Average within each item over this factor, such as prompt for paraphrases.
        correlate: Correlate the study's measure with this numeric column.
        earlier: A document of this kind to go on from. What it has is kept, and only the rest is computed.
        resume: Finish the earlier document's run, which was stopped or failed. All of it must be kept, or
            nothing runs.
        encoding: The encoding of files that are not UTF-8 and have no byte order mark, such as
            windows-1252.
        sheet: Which sheet of a workbook to read, if it has several.
        header: Whether a table's first line names its columns. auto asks where it cannot tell.
        progress: Whether a terminal or a notebook shows how the run is going.
    """
    with _inputs.reading(encoding=encoding, sheet=sheet, header=header):
        request = {
            "prompt": None if prompt is None else _inputs.each(prompt),
            "prompt_token_ids": None if prompt_token_ids is None else _inputs.each(prompt_token_ids),
            "model": _inputs.models(model),
            "vary": None if vary is None else _inputs.placeholders(vary),
            "vary_table": None if vary_table is None else _inputs.table(vary_table),
            "start": start,
            "chat": chat,
            "system": system,
            "messages": None if messages is None else _inputs.conversations(messages),
            "prefill": prefill,
            "reasoning": reasoning,
            "special": special,
            "engine": engine,
            "device": device,
            "max_requests": max_requests,
            "answer": None if answer is None else _inputs.each(answer),
            "versus": versus,
            "list": None if list is None else _inputs.word_lists(list),
            "articles": articles,
            "exact": exact,
            "premise": premise,
            "within": within,
            "paths": paths,
            "temperature": temperature,
            "top_k": top_k,
            "top_p": top_p,
            "min_p": min_p,
            "seed": seed,
            "why": why,
            "masked_model": _inputs.model(masked_model),
            "study": study,
            "item": item,
            "by": None if by is None else _inputs.each(by),
            "pool": None if pool is None else _inputs.each(pool),
            "correlate": None if correlate is None else _inputs.each(correlate),
            "earlier": None if earlier is None else _inputs.document(earlier),
            "resume": resume,
        }
    return run("answers", request, progress)
