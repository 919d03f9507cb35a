"""What a request does without, for a server that refuses it.

No one request suits all. vLLM takes no `chat_template_kwargs` for Mistral's models, its older
releases no `reasoning_effort` of `none`, and Gemma 2 no system turn.
"""

import re
from collections.abc import Collection, Sequence
from typing import Any

from redraft.neural.llm.prompt import Message

SYSTEM_TURN = "a system turn"
# Least missed first, each with the words by which a refusal names it.
_CONCESSIONS = {
    "reasoning_effort": re.compile(r"(?i)reasoning|does not support thinking"),
    "chat_template_kwargs": re.compile(r"(?i)chat.template"),
    SYSTEM_TURN: re.compile(r"(?i)system (?:role|message|prompt|instruction)|roles must alternate"),
}
_TOO_LONG = re.compile(r"(?i)context (?:length|size|window)|too (?:long|large)|\btokens\b")


def without(body: dict[str, Any], conceded: Collection[str]) -> dict[str, Any]:
    body = {name: value for name, value in body.items() if name not in conceded}
    if SYSTEM_TURN in conceded and _has_system_turn(body):
        system, first, *rest = body["messages"]
        joined = Message(role="user", content=f"{system['content']}\n\n{first['content']}")
        body["messages"] = [joined, *rest]
    return body


def next_concession(body: dict[str, Any], refusal: str, *, may_guess: bool) -> str | None:
    """What to leave out of a refused request: what the refusal names, or else the next in turn."""
    left = [name for name in _CONCESSIONS if name in body]
    left += [SYSTEM_TURN] * _has_system_turn(body)
    named = [name for name in reversed(left) if _CONCESSIONS[name].search(refusal)]
    guessed = left if may_guess and not _TOO_LONG.search(refusal) else []
    return next(iter(named or guessed), None)


def _has_system_turn(body: dict[str, Any]) -> bool:
    messages: Sequence[Message] = body.get("messages", ())
    return len(messages) > 1 and messages[0]["role"] == "system"
