"""Comparing prompts, placeholder values, models and lengths in one run."""

from program import TINY


def search_of(condition):
    return condition["prompt_token_ids"], condition["nodes"], condition["beams"]


def prompts_of(document):
    return [condition["prompt"] for condition in document["conditions"]]


def test_several_prompts_give_in_order_what_each_gives_alone(program):
    prompts = ["The ferry leaves", "A", "The ferry"]
    together = program.tree(*prompts)["conditions"]
    assert [search_of(each) for each in together] == [search_of(program.condition(each)) for each in prompts]


def test_vary_gives_every_combination(program):
    document = program.tree(
        "<WHO> saw <WHAT>, <WHO> said",
        *["--vary", "WHO=She", "--vary", "WHO=He", "--vary", "WHAT=rain", "--vary", "WHAT=a=b"],
    )
    assert prompts_of(document) == [
        "She saw rain, She said",
        "She saw a=b, She said",
        "He saw rain, He said",
        "He saw a=b, He said",
    ]
    last = document["conditions"][-1]
    assert last["values"] == {"WHO": "He", "WHAT": "a=b"}
    assert search_of(last) == search_of(program.condition("He saw a=b, He said"))
    assert len({condition["label"] for condition in document["conditions"]}) == 4


def test_values_may_be_empty_spaces_or_look_like_placeholders(program):
    document = program.tree(
        "a<X>b<Y>", *["--vary", "X=", "--vary", "X= ", "--vary", "X=<Y>", "--vary", "Y=c"]
    )
    assert prompts_of(document) == ["abc", "a bc", "a<Y>bc"]


def test_vary_needs_its_placeholder(program):
    assert "WHO" in program.refusal("tree", "-m", TINY, "She saw", "--vary", "WHO=He", status=2)


def test_repeated_options_leave_the_prompt_alone(program):
    assert prompts_of(program.tree("-n", "2", "[a, b]", "--vary", "X=[c]", "<X>")) == ["[a, b]", "[c]"]


def test_repeated_model(program, model_copy):
    model_copy.set_json("config.json", layer_norm_epsilon=0.5)
    first, second = program.tree("The ferry", "-m", str(model_copy))["conditions"]
    assert [first["model"]["id"], second["model"]["id"]] == [TINY, str(model_copy)]
    assert first["label"] != second["label"]
    assert search_of(first) != search_of(second)
    assert search_of(first) == search_of(program.condition("The ferry"))
    assert search_of(second) == search_of(program.condition("The ferry", model=str(model_copy)))


def test_repeated_length(program):
    conditions = program.tree("The ferry", "-n", "7", "-n", "2")["conditions"]
    assert [condition["length"] for condition in conditions] == [7, 2]
    assert [search_of(condition) for condition in conditions] == [
        search_of(program.condition("The ferry", "-n", length)) for length in ["7", "2"]
    ]
