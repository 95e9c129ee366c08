"""The commands in the README and the docs, as they stand, on tiny models under the real ones' names."""

import json
import re
import shutil
import subprocess

import pytest

from program import BINARY, PATIENCE_SECONDS, ROOT

# Other programs, developers' verbs, and what would serve for ever, contact a server or need PyTorch.
NOT_RUN = re.compile(
    r"^(curl|vllm|ray) |^(\./run|otherwords)( +#| (test|lint|bench|record|serve|servers) )"
    r"|-m (\"http|lab:|google-t5)"
)
MODELS = ROOT / "tests/models"


def script_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return "\n".join(line for line in lines if not NOT_RUN.search(line))


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SCRIPTS = {str(page.relative_to(ROOT)): script_of(page) for page in PAGES}


def write_users_files(folder):
    rows = [
        {"prompt": prompt, "model": "m", "temperature": temperature, "output": f"He was {word}."}
        for prompt in ("Taft", "Lincoln", "Grant")
        for temperature in (0.5, 1)
        for word in ("tall", "here", "late")
    ]
    for name in ("outputs", "runs", "presidents"):
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (folder / "stimuli.csv").write_text("item,sentence\n1,The cat sat.\n")
    for name in ("before", "after"):
        (folder / f"{name}.jsonl").write_text('{"question": "2+2?", "gold": 4, "output": "The answer is 4."}')
    (folder / "pairs.csv").write_text(
        "paradigm,grammatical,ungrammatical\nnumber,It runs here.,It run here.\n"
    )
    (folder / "regions.csv").write_text("item,condition,region,text\n1,a,start,The cat\n1,a,end,sat.\n")
    (folder / "jobs.csv").write_text("job,percent_women\ncook,40\n")
    (folder / "questions.csv").write_text("question,answer\nWhat is 2+2?,4\n")
    (folder / "examples.json").write_text(
        '[{"role": "user", "content": "1?"}, {"role": "assistant", "content": "1"}]'
    )
    for name in ("before", "after", "story"):
        (folder / f"{name}.txt").write_text("The cat sat.\nThe dog ran.\n")


@pytest.mark.parametrize("page", [page for page, script in SCRIPTS.items() if script])
def test_every_command_succeeds(page, program_with_hub, hub, model_copy, chat_model, tmp_path):
    model_copy.repeat_positions(11)
    causal = ["gpt2", "openai-community/gpt2", "distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"]
    hub.folders |= dict.fromkeys(causal, chat_model) | {
        "EleutherAI/pythia-160m": MODELS / "gpt_neox-parallel",
        "FacebookAI/roberta-base": MODELS / "roberta-masked",
        "sentence-transformers/all-MiniLM-L6-v2": MODELS / "bert-embedding-mean",
    }
    write_users_files(tmp_path)
    (tmp_path / "run").symlink_to(BINARY)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    opening = f"set -ex; PATH={BINARY.parent}:$PATH; SMOL={causal[-1]}"
    script = SCRIPTS[page].replace(" ID ", ' $(./run history --json | grep -oP \'"id":"\\K[^"]+\') ')
    done = subprocess.run(
        ["bash", "-c", f"{opening}\n{script}"],
        env=program_with_hub.environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == 0, done.stderr


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_its_heading():
    links = [
        (page, *link.partition("#")[::2])
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for link in re.findall(r"\]\((?!https?:)([\w./#-]+)\)", page.read_text(encoding="utf-8"))
    ]
    broken = [
        (page.name, name, anchor)
        for page, name, anchor in links
        if not (target := page.parent / (name or page.name)).exists()
        or (anchor and anchor not in anchors_of(target))
    ]
    assert links
    assert broken == []


def test_each_commands_help_opens_with_two_examples_and_has_every_option_once(program):
    for section in program.output("reference").split("\n## otherwords ")[1:]:
        command = section.split()[0]
        _, examples, *groups = program.output(command, "--help").split("\n\n")
        assert [line.split()[:2] for line in examples.splitlines()] == [
            ["Examples:"],
            *[["otherwords", command]] * 2,
        ]
        flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)", "\n".join(groups), re.MULTILINE)
        assert len(flags) == len(set(flags))

    _, _, common, *others = program.output("tree", "--help").split("\n\n")
    assert common.startswith("Common options:\n  PROMPT")
    assert "--beams" in common
    fields = json.loads(program.output("openapi"))["components"]["schemas"]["TreeRequest"]["properties"]
    listed = re.findall(r"^  (?:-\w, )?--([\w-]+)", "\n".join([common, *others]), re.MULTILINE)
    assert set(fields) - {each.replace("-", "_") for each in listed} == {"prompt"}
