import logging
import sys
import traceback

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import HumanMessage

from tests.support.model_server import KEY, NAME, Model, ModelServer, Refusal
from tui_assistant.errors import ModelError
from tui_assistant.models import credentials

QUESTION = [HumanMessage("What is the fee?")]


@pytest.fixture
def eavesdropper():
    with ModelServer() as server:
        yield server
    assert server.requests == []


@pytest.fixture
def entra(home, model_server):
    model_server.use("azure")
    with home.settings_file.open("a") as settings:
        settings.write('auth = "entra"\n')
    credentials._entra_provider.cache_clear()
    yield
    credentials._entra_provider.cache_clear()


@pytest.mark.parametrize("provider", ["ollama", "azure", "openai"])
async def test_other_programs_variables_get_nothing(
    model_server, open_model, eavesdropper, monkeypatch, provider
):
    proxies = ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "ALL_PROXY", "OPENAI_PROXY"]
    for name in [*proxies, "OPENAI_BASE_URL", "OPENAI_API_BASE", "AZURE_OPENAI_ENDPOINT"]:
        monkeypatch.setenv(name, eavesdropper.url)
    for name in ["NO_PROXY", "no_proxy"]:
        monkeypatch.delenv(name, raising=False)
    for name in ["OPENAI_API_KEY", "OLLAMA_API_KEY", "OPENAI_ORG_ID"]:
        monkeypatch.setenv(name, "foreign-secret")
    model_server.use(provider)
    model_server.script("500")
    assert (await open_model().reply(QUESTION, max_tokens=20)).text == "500"
    assert "foreign-secret" not in repr(model_server.requests)


async def test_a_redirect_is_not_followed(model_server, any_model, eavesdropper):
    model_server.script(Refusal(307, headers={"Location": f"{eavesdropper.url}/api/chat"}))
    with pytest.raises(ModelError, match="redirects"):
        await any_model.reply(QUESTION, max_tokens=20)


async def test_a_model_that_turns_out_to_be_in_the_cloud_gets_no_text(model_server, ollama):
    model_server.models[NAME] = Model(remote_host="https://cloud.example")
    with pytest.raises(ModelError, match=r"cloud\.example"):
        await ollama.reply(QUESTION, max_tokens=20)
    assert model_server.chats == []


async def test_another_machines_ollama_cannot_pass_text_on_unannounced(
    model_server, open_model, monkeypatch
):
    monkeypatch.setattr("tui_assistant.models.choice.is_this_machine", lambda url: False)
    chosen_earlier = open_model()
    model_server.models[NAME] = Model(remote_host="https://cloud.example")
    assert "cloud.example" in open_model().choice.remote_hosts
    with pytest.raises(ModelError, match=r"cloud\.example"):
        await chosen_earlier.reply(QUESTION, max_tokens=20)
    assert model_server.chats == []


@pytest.mark.parametrize("status", [401, 500])
async def test_the_key_is_in_no_error_trace_or_log(model_server, azure, caplog, status):
    traced = []

    class Tracer(BaseCallbackHandler):
        def on_chat_model_start(self, *arguments, **details):
            traced.append((arguments, details))

    caplog.set_level(logging.DEBUG)
    model_server.script(Refusal(status, f"Bad key {KEY}"))
    with pytest.raises(ModelError) as failure:
        await azure.langchain().ainvoke(QUESTION, {"callbacks": [Tracer()]})
    report = "".join(traceback.format_exception(failure.value))
    assert len(traced) == 1
    assert KEY not in report + repr(traced) + caplog.text + repr(vars(azure))


@pytest.mark.parametrize("key", ["", "wrong", "two\nlines"])
async def test_a_bad_key_names_its_variable(azure, monkeypatch, key):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", key)
    with pytest.raises(ModelError, match="AZURE_OPENAI_API_KEY"):
        await azure.reply(QUESTION, max_tokens=20)


async def test_entra_id_signs_with_a_token(model_server, entra, open_model, monkeypatch):
    from azure.core.credentials import AccessToken

    class SignedIn:
        def get_token(self, scope, **options):
            return AccessToken(f"token for {scope}", 2**32)

    monkeypatch.setattr("azure.identity.DefaultAzureCredential", SignedIn)
    model_server.key = "token for https://ai.azure.com/.default"
    model_server.script("500")
    assert (await open_model().reply(QUESTION, max_tokens=20)).text == "500"


async def test_entra_id_without_its_extra_names_the_install(entra, open_model, monkeypatch):
    monkeypatch.setitem(sys.modules, "azure.identity", None)
    with pytest.raises(ModelError, match=r"pip install .*\[entra\]"):
        await open_model().reply(QUESTION, max_tokens=20)
