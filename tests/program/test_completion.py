import shlex
import subprocess

import pytest


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (["s"], ["serve", "score", "sample", "show", "servers"]),
        (["tree", "Hi", "--len"], ["--length", "--length-penalty"]),
        (["tree", "--chat", "o"], ["on", "off"]),
        (["answers", "--list", "occ"], ["occupations"]),
        (["graph", "out"], []),
    ],
)
def test_bash_completes_commands_options_and_their_values(program, typed, offered):
    words = f"COMP_WORDS=(otherwords {shlex.join(typed)}); COMP_CWORD={len(typed)}"
    script = program.output("completion") + f'{words}; _otherwords; echo "${{COMPREPLY[@]}}"'
    assert subprocess.check_output(["bash", "-c", script], text=True).split() == offered
