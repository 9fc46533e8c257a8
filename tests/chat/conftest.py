from contextlib import ExitStack

import pytest

from tests.conftest import OFFLINE_LIBRARY
from tui_assistant.chat.assistant import Assistant
from tui_assistant.workspace import Workspace

REPORTS = {
    f"{name.lower()}-{year}.txt": (
        f"{name} Annual Report {year}\n\n{name} makes {product}.\f"
        f"{name}'s revenue in {year} was NOK {revenue} million.\n\n"
        f"{name} had {revenue + 7} employees at the end of {year}."
    )
    for name, product, revenues in (("Alfa", "anchors", (310, 420)), ("Beta", "buoys", (550, 660)))
    for year, revenue in zip((2023, 2024), revenues, strict=True)
}
IN_PASSING = {
    f"{name.lower()}-2024.txt": (
        f"{name} Annual Report 2024\fResults\nNOK million 2024 2023\nRevenue {revenue} 380\n"
        "Wages 120 110\n\nThe auditor was chosen in 2012, as at Alfa."
    )
    for name, revenue in (("Alfa", 410), ("Beta", 770))
}
CONTRACT = {
    "contract.txt": "Service agreement\n\nThe monthly fee is NOK 12,000.\f"
    "Either party may terminate with 90 days of written notice.\f"
    "The setup charge is NOK 3,000."
}


class Chat:
    def __init__(self, workspace, folder):
        self.workspace, self.folder, self.events = workspace, folder, []
        self.assistant = Assistant(workspace)
        self.session = workspace.sessions.create([str(folder)])

    async def ask(self, question, **options):
        self.events.clear()
        return await self.assistant.ask(
            question, session=self.session, emit=self.events.append, **options
        )


@pytest.fixture
def open_chat(tmp_path, home):
    """`open_chat({name: text})` gives a conversation about those files."""
    with ExitStack() as stack:

        def opener(files, settings=""):
            folder = tmp_path / "docs"
            folder.mkdir(exist_ok=True)
            for name, text in files.items():
                (folder / name).write_text(text, encoding="utf-8")
            if settings:
                home.settings_file.write_text(OFFLINE_LIBRARY + settings, encoding="utf-8")
            workspace = stack.enter_context(Workspace())
            workspace.library.add([folder])
            workspace.library.wait()
            return Chat(workspace, folder)

        yield opener
