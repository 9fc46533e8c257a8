"""How much an English message sounds like each kind of message in `examples.toml`."""

import tomllib
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from tui_assistant.workspace import Workspace

_NEAREST = 3
_PASSAGE_CHARACTERS = 500
_NO_DOCUMENT = ""

_vectors: WeakKeyDictionary[Workspace, dict[str, Any]] = WeakKeyDictionary()


def likeness(workspace: Workspace, message: str) -> dict[str, float]:
    """Empty while there is no embedder in the process."""
    encoded = workspace.library.encode([message])
    if encoded is None:
        return {}
    if workspace not in _vectors:
        _vectors[workspace] = _embedded_examples(workspace)
    return {
        kind: sum(sorted(map(float, vectors @ encoded[0]))[-_NEAREST:]) / _NEAREST
        for kind, vectors in _vectors[workspace].items()
    }


def similarity(workspace: Workspace, message: str, passages: list[str]) -> float:
    """To the most similar of them."""
    encoded = workspace.library.encode([message, *(p[:_PASSAGE_CHARACTERS] for p in passages)])
    return 0.0 if encoded is None else float(max(encoded[1:] @ encoded[0]))


def _embedded_examples(workspace: Workspace) -> dict[str, Any]:
    """Stored, since embedding them takes longer than the rest of a turn."""
    import numpy as np

    written = (Path(__file__).parent / "examples.toml").read_text(encoding="utf-8")
    encode, cache = workspace.library.encode, workspace.cache
    [probe] = encode(["example"])  # any other embedder gives another vector
    key = ["examples", written, probe.tobytes()]
    if (stored := cache.get(_NO_DOCUMENT, key, dict[str, bytes])) is None:
        stored = {kind: encode(texts).tobytes() for kind, texts in tomllib.loads(written).items()}
        cache.put(_NO_DOCUMENT, key, stored)
    return {k: np.frombuffer(v, probe.dtype).reshape(-1, len(probe)) for k, v in stored.items()}
