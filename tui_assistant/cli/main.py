"""The `docassist` command: the chat by default, and a module for each subcommand."""

import gc
import importlib
import io
import sys
from typing import Any

import click

from tui_assistant.cli.common import tell
from tui_assistant.errors import DocassistError
from tui_assistant.privacy import seal_environment

COMMANDS = (
    "chat",
    "ask",
    "search",
    "index",
    "rate",
    "export",
    "review",
    "extract",
    "eval",
    "stats",
    "improve",
    "mlflow",
    "doctor",
    "forget",
)
_OWN_OPTIONS = ("--help", "-h", "--version")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"tui_assistant.cli.{cmd_name}").command
        command.name = cmd_name
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if len(args) > 2 and args[0] == "--model" and args[2] in COMMANDS:
            args = [args[2], *args[:2], *args[3:]]
        completing_a_command = ctx.resilient_parsing and not args
        if not completing_a_command and not (args and args[0] in (*COMMANDS, *_OWN_OPTIONS)):
            args = ["chat", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, "file")]

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DocassistError as error:
            tell(str(error))
            ctx.exit(error.exit_code)


@click.group(
    cls=Commands,
    subcommand_metavar="[PATH]... | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="docassist")
def docassist() -> None:
    """Chat with your PDFs, with every claim checked against its page.

    \b
      docassist reports/*.pdf   chat with these files or folders
      docassist --demo          chat with the sample documents
      docassist --resume [ID]   reopen a session
    """


def main() -> None:
    # Imports make a million long-lived objects. Short sweeps of the new ones do not stall typing;
    # a sweep of them all does, and slows the start.
    gc.set_threshold(2000, 4, 2500)
    seal_environment()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # The library expands patterns itself; click would also rewrite a question that has a "?".
        docassist(prog_name="docassist", windows_expand_args=False)
    finally:
        gc.freeze()  # all is saved and closed, and Python's last sweeps would take over a second
