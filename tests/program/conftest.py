import json
import os

import pytest
from jsonschema import Draft202012Validator

pytest.register_assert_rewrite("hub_access", "program", "scoring", "server", "workers")

import otherwords  # noqa: E402
from hub_access import program_with_users_hub  # noqa: E402
from mock_hub import running_hub  # noqa: E402
from model_copy import ModelCopy  # noqa: E402
from program import BINARY, ROOT, Program  # noqa: E402
from server import serving  # noqa: E402


def isolated_program(folder):
    """Sees none of the user's cache, token, proxy or colour settings, and has no network."""
    environment = {"HOME": str(folder), "HF_HUB_OFFLINE": "1", "LANG": "C.UTF-8", "TERM": "xterm-256color"}
    return Program({"PATH": os.environ["PATH"], **environment}, folder)


@pytest.fixture
def program(tmp_path):
    return isolated_program(tmp_path)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(isolated_program(tmp_path_factory.mktemp("server"))) as running:
        yield running


@pytest.fixture(scope="module")
def real_program(tmp_path_factory):
    return program_with_users_hub(tmp_path_factory.mktemp("real"))


@pytest.fixture(scope="module")
def real_server(real_program):
    with serving(real_program) as running:
        yield running


@pytest.fixture
def hub():
    with running_hub() as running:
        yield running


@pytest.fixture
def program_with_hub(program, hub):
    return program.with_environment(HF_HUB_OFFLINE=None, HF_ENDPOINT=hub.url)


@pytest.fixture
def model_copy(tmp_path):
    return ModelCopy(tmp_path / "my model")


@pytest.fixture(scope="session")
def openapi():
    return json.loads((ROOT / "docs/openapi.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def validate(openapi):
    def against_schema(value, name):
        schema = {"$ref": f"#/components/schemas/{name}", "components": openapi["components"]}
        Draft202012Validator(schema).validate(value)

    return against_schema


@pytest.fixture
def chat_model(model_copy):
    (model_copy.folder / "chat_template.jinja").write_text(
        "{% for message in messages %}{{ message.role }}: {{ message.content }}{{ eos_token }}{% endfor %}"
        "{% if add_generation_prompt %}assistant:{% endif %}"
    )
    return str(model_copy)


@pytest.fixture(scope="module")
def package_environment(tmp_path_factory):
    """The user's Hub cache, and a history of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OTHERWORDS_BIN", str(BINARY))
        patch.setenv("OTHERWORDS_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PYTHONPATH", str(ROOT / "python"))
        yield
        otherwords.close()
