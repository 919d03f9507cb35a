"""Finds the translation in an LLM's answer, among its reasoning and its remarks.

Each thing is taken off only if the source has nothing like it.
"""

from collections.abc import Iterator
from functools import cache

import regex

from redraft.language.facts import any_pattern
from redraft.language.names import name_of
from redraft.language.tags import OWN_LANGUAGE, same_language
from redraft.neural.llm.prompt import Prompt, restore_control_tokens

_MOST_PARAGRAPHS = 8
_LONGEST = 20_000  # Characters, after the reasoning.

_REASONING = regex.compile(r"\A\s*(?:<(?:think|thinking|reasoning)>|\[THINK\]|<\|channel\|?>)")
_REASONING_END = regex.compile(
    r"(?r)</(?:think|thinking|reasoning)>|\[/THINK\]|<\|channel\|>final<\|message\|>|<channel\|>"
)
_END_OF_TURN = regex.compile(r"(?:<\|\w{1,20}\|>|<end_of_turn>|</s>)\s*\Z")
_FENCE = regex.compile(r"^ *```\w* *$", regex.MULTILINE)
_UNPRINTABLE = regex.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff]")

# An LLM may agree to the task in the language of the prompt, whatever it is to write.
_PROMPTED_ASSENT = regex.compile(r"\A(?:Sure|Certainly|Of course)[!.] ")
_PREFACE = regex.compile(r"\A([^:：]{1,150})[:：]\**(?:\s+|\Z|(?<=：))")
_QUOTED_AT_END = regex.compile(r"""\A(.{1,300}\s)["„“«]([^"„“”«»]+)["“”»]\.?\Z""")
_ASIDE = regex.compile(r"(?r)(?<=[.!?。\"“”»]) ?[(\[（][^()\[\]（）]+[)\]）]\.?\Z")
_WRAPPED = regex.compile(r"""\A(?:(\*\*|[*`"'])(.+)\1|[„“«「]\s?(.+?)\s?[“”»」])\Z""", regex.DOTALL)
_OPENS = regex.compile(r"""\A\W*[*`"'„“”‘«»「]""")


def has_reasoning(answer: str) -> bool:
    return bool(_REASONING.match(answer))


def candidates(answer: str, prompt: Prompt) -> Iterator[str]:
    """The paragraphs that may be the translation, in order."""
    source = prompt.text
    answer = _without_reasoning(_UNPRINTABLE.sub("", answer), source)[:_LONGEST]
    if not _END_OF_TURN.search(source):
        answer = _END_OF_TURN.sub("", answer)
    lines = restore_control_tokens(_FENCE.sub("", answer)).split("\n")
    is_alone = sum(bool(line.strip()) for line in lines) == 1
    kept = "\n".join(_without_remarks(line.strip(), prompt, is_alone) for line in lines)
    paragraphs = regex.split(r"\n{2,}", kept.strip())
    for paragraph in filter(None, paragraphs[:_MOST_PARAGRAPHS]):
        while not _OPENS.match(source) and (wrapped := _WRAPPED.match(paragraph)):
            if regex.search(r'["„“”«»]', inner := wrapped[2] or wrapped[3]) and _has_quotes(source):
                break  # It may start with one quotation and end with another.
            paragraph = inner
        yield paragraph


def _without_reasoning(answer: str, source: str) -> str:
    """A chat template may have opened the reasoning itself, so that only its end is seen."""
    if _REASONING_END.search(source) or has_reasoning(source):
        # The translation has such marks too. Reasoning is parted from it by an empty line.
        end = _REASONING_END.search(answer, endpos=answer.rstrip().rfind("\n\n") + 1)
        return answer[end.end() :] if end else answer
    if end := _REASONING_END.search(answer):
        return answer[end.end() :]
    return "" if has_reasoning(answer) else answer


def _without_remarks(line: str, prompt: Prompt, is_alone: bool) -> str:
    """Empty if the whole line is a remark, which a line that stands alone is not taken for."""
    source = prompt.text
    theirs, ours = map(name_of, prompt.languages)
    translating, assent, courtesy = _remarks()
    if (preface := _PREFACE.match(line)) and _colons(line) > _colons(source):
        label, rest = preface[1].strip("*_# "), line[preface.end() :]
        if label.startswith(theirs) and rest == source:
            return ""
        is_about_task = ours in label or _is_new(translating, label, source)
        if is_about_task or assent.match(label) or not (rest or is_alone):
            line, is_alone = rest, True
    if not same_language(prompt.languages[1], OWN_LANGUAGE):
        line = _PROMPTED_ASSENT.sub("", line)
    quoted = None if _has_quotes(source) else _QUOTED_AT_END.match(line)
    if quoted and (_is_new(translating, quoted[1], source) or f"{ours} " in quoted[1]):
        return quoted[2]
    if not is_alone and (_is_new(translating, line, source) or _is_new(courtesy, line, source)):
        return ""
    return line if regex.search(r"[(\[（]", source) else _ASIDE.sub("", line)


@cache
def _remarks() -> tuple[regex.Pattern[str], ...]:
    """The word for translating, assent, and how a remark begins: each in any language."""
    assent = f"{any_pattern('assent')}[,!.]"
    patterns = any_pattern("translating"), assent, rf"\A\W*(?:{assent}|{any_pattern('courtesy')})"
    return tuple(regex.compile(pattern, regex.IGNORECASE) for pattern in patterns)


def _is_new(pattern: regex.Pattern[str], text: str, source: str) -> bool:
    return bool(pattern.search(text)) and not pattern.search(source)


def _colons(text: str) -> int:
    return text.count(":") + text.count("：")


def _has_quotes(text: str) -> bool:
    return bool(regex.search(r'["„“”«»「]', text))
