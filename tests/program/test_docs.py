"""The commands in the README and the docs, as they stand, on tiny models under the real ones' names."""

import json
import re
import subprocess

import pytest

from program import BINARY, PATIENCE_SECONDS, ROOT

# Other programs, developers' verbs, and what would serve for ever, contact a server or need PyTorch.
NOT_RUN = re.compile(
    r"^(curl|vllm|ray|rsvg-convert) |^\./run( +#| (test|lint|record|serve|servers) )"
    r"|-m (\"http|lab:|google-t5)"
)
MODELS = ROOT / "tests/models"


def script_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return "\n".join(line for line in lines if not NOT_RUN.search(line))


SCRIPTS = {page.name: script_of(page) for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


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
