import subprocess
import sys

import pytest

from tests.support.model_server import NAME, Model
from tui_assistant.errors import ModelError, UsageError
from tui_assistant.events import ignore
from tui_assistant.models.addresses import address_of
from tui_assistant.models.choice import (
    NO_MODEL,
    RECOMMENDED_MODEL,
    ModelChoice,
    choose_model,
    list_ollama_models,
    pull_model,
)
from tui_assistant.models.destinations import remote_destinations
from tui_assistant.settings import (
    AzureSettings,
    LibrarySettings,
    OpenAISettings,
    Settings,
    TrackingSettings,
)

NOT_FOR_DEFAULT = {
    "big:120b-cloud": Model(),
    "innocent": Model(remote_host="https://cloud.example:443"),
    "vectors": Model(("embedding",)),
}


def test_the_default_is_a_local_chat_model(model_server):
    model_server.models = {**NOT_FOR_DEFAULT, NAME: Model()}
    assert choose_model(Settings()).label == "ollama:stand-in (local)"
    model_server.models[RECOMMENDED_MODEL] = Model()
    assert choose_model(Settings()).name == RECOMMENDED_MODEL


def test_without_a_local_chat_model_the_default_is_none(model_server):
    model_server.models = NOT_FOR_DEFAULT
    assert choose_model(Settings()) == NO_MODEL
    model_server.stop()
    assert choose_model(Settings()) == NO_MODEL


def test_cloud_models_are_never_shown_as_local(model_server):
    model_server.models |= NOT_FOR_DEFAULT
    listed = {choice.name: choice.local for choice in list_ollama_models(Settings())}
    assert listed == {NAME: True, "big:120b-cloud": False, "innocent": False}
    assert "remote: cloud.example" in choose_model(Settings(model="ollama:innocent")).label
    assert not choose_model(Settings(model="Ollama:other:cloud")).local
    through_v1 = Settings(model="openai:big:120b-cloud", openai=OpenAISettings(model_server.url))
    assert choose_model(through_v1).remote_hosts == ["ollama.com"]


@pytest.mark.parametrize("spec", ["llama3", "llama3:8b", "ollama:", "azure:unconfigured"])
def test_a_model_that_cannot_be_reached_as_written_is_a_usage_error(spec):
    with pytest.raises(UsageError, match=r"ollama:NAME|endpoint under \[azure\]"):
        choose_model(Settings(model=spec))


@pytest.mark.parametrize(
    ("variable", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":1234", "http://127.0.0.1:1234"),
        ("::1", "http://[::1]:11434"),
        ('"localhost:99/"', "http://localhost:99"),
        ("http://localhost", "http://localhost"),
        ("gpu.example", "http://127.0.0.1:11434"),
        ("localhost.gpu.example:5", "http://127.0.0.1:11434"),
        ("localhost:port", "http://127.0.0.1:11434"),
    ],
)
def test_ollama_host_counts_only_when_it_is_this_machine(monkeypatch, variable, url):
    monkeypatch.setenv("OLLAMA_HOST", variable)
    assert address_of("ollama", Settings()) == url


@pytest.mark.parametrize(
    "tail", ["", "/", "/openai/v1/", "/openai/deployments/x/chat?api-version=1"]
)
def test_an_azure_endpoint_may_be_pasted_in_any_form(tail):
    settings = Settings(azure=AzureSettings(endpoint=f"https://alfa.example{tail}"))
    assert address_of("azure", settings) == "https://alfa.example/openai/v1"


@pytest.mark.parametrize("endpoint", ["http://alfa.example", "https://me:secret@alfa.example"])
def test_an_address_that_would_expose_a_secret_is_refused(endpoint):
    with pytest.raises(UsageError) as refusal:
        address_of("azure", Settings(azure=AzureSettings(endpoint=endpoint)))
    assert "secret" not in str(refusal.value)


def test_every_destination_off_this_machine_is_listed():
    settings = Settings(
        azure=AzureSettings(endpoint="https://alfa.example"),
        library=LibrarySettings(embedder="azure:vectors"),
        tracking=TrackingSettings(server="https://team.example", otlp_endpoint="localhost:4318"),
    )
    choice = ModelChoice("ollama", "big", "http://gpu.example:11434")
    assert remote_destinations(settings, choice) == [
        "gpu.example:11434 (model)",
        "alfa.example (embedder)",
        "team.example (MLflow server)",
    ]
    assert remote_destinations(Settings(), NO_MODEL) == []


def test_a_model_is_pulled_with_progress(model_server):
    events = []
    pull_model(Settings(), "new", events.append)
    assert [(event.done, event.total) for event in events] == [(1, 4), (4, 4)]
    assert "new" in model_server.models
    with pytest.raises(ModelError, match="does not exist"):
        pull_model(Settings(), "missing", ignore)


def test_choosing_loads_no_heavy_library(model_server):
    script = (
        "import sys, tui_assistant.models.choice as c, tui_assistant.models.destinations;"
        "print(c.choose_model(c.Settings()).name, *sys.modules)"
    )
    name, *modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert name == NAME
    assert not {"langchain_core", "pydantic", "ollama", "openai"} & set(modules)
