"""The readers suggest options as the command line spells them. Here they become keywords."""

from __future__ import annotations

import re
import shlex

_FLAGS = frozenset(("directed", "ground", "skip_missing", "undirected", "wrap"))

# What follows an option is its value after "as in", or if it is a choice or a NAME=COST.
_SHELL_WORD = r"""(?:'[^']*'|\\'|[^\s;,'"\\]|,(?=\S))+"""
_CHOICE = r"(?:yes|no|none|edges?|matrix|planar|point|comma|straight-line|great-circle|\w+=\w+)\b"
_SUGGESTION = rf"(as in )?--([a-z][a-z-]*)(?: ((?(1){_SHELL_WORD}|{_CHOICE})))?"
_QUOTED_OR_SUGGESTION = re.compile(rf"(?<!\S)(?:'[^']*'|{_SUGGESTION})")


def _terrain(entries: str) -> dict[str, object]:
    pairs = (entry.rpartition("=") for entry in entries.split(","))
    return {name: 1 if cost == "1" else cost for name, _, cost in pairs}


def _keyword(match: re.Match[str]) -> str:
    if match[2] is None:
        return "the grid's `tiles`" if match[0] == "'cairnway info'" else match[0]
    lead, name, word = match[1] or "", match[2].replace("-", "_"), match[3]
    if word is None:
        return f"{lead}{name}=True" if name in _FLAGS else f"{lead}`{name}`"
    text = shlex.split(word)[0]
    if name == "terrain":
        return f"{lead}terrain={_terrain(text)!r}"
    value = text == "yes" if name in ("header", "comments") else text
    return f"{lead}{name}={value!r}"


def for_python(message: str) -> str:
    """The message with `--weight km` as `weight='km'`, and so on. Quoted names are the user's."""
    return _QUOTED_OR_SUGGESTION.sub(_keyword, message)
