"""DeepL's API: translating text."""

from functools import cache, partial
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from redraft.language.tags import matches
from redraft.server.cat.codes import is_unserved_probe
from redraft.server.cat.deepl.asking import (
    Answer,
    Asked,
    Calling,
    Names,
    Setup,
    count_usage,
    is_own_language,
    source_code,
)
from redraft.server.cat.deepl.markup import translate_markup
from redraft.server.cat.parameters import Sent, batch
from redraft.server.schemas import Text
from redraft.server.service import Served
from redraft.store.records import Context

router = APIRouter()


class AskedText(Asked):
    text: Text | list[Text]
    context: Text | None = None
    tag_handling: Literal["xml", "html", ""] | None = None
    ignore_tags: Names = Field([])

    def translate(self, setup: Setup, workspace: str, text: str) -> str:
        def plain(text: str) -> str:
            return setup.engine.translate(
                text,
                Context(workspace),
                address=setup.address,
                glossary=setup.glossary,
                before=[self.context] if self.context else [],
                will_learn=False,
            ).text

        return translate_markup(text, self.ignore_tags, plain) if self.tag_handling else plain(text)


@router.api_route("/v2/translate", methods=["GET", "POST"])
def translate(caller: Calling, sent: Sent, service: Served) -> Answer:
    asked, workspace = sent.read(AskedText), caller.workspace()
    texts, served = batch(asked.text), service.pairs(workspace)
    source, target = (asked.source_lang or "").lower(), asked.target_lang.lower()
    is_served = any(matches(source, it[0]) and matches(target, it[1]) for it in served)
    if is_unserved_probe(served, texts, source, target) or (
        is_own_language(asked) and not is_served
    ):
        return {"translations": [_answer(it, it, source) for it in texts]}
    setup = cache(partial(asked.setup, service, workspace))
    # Each text may be in another language.
    samples = (partial("{} {}".format, text, asked.context or "") for text in texts)
    pairs = [asked.pair(service, workspace, sample) for sample in samples]
    made: dict[tuple[tuple[str, str], str], str] = {}
    for pair in dict.fromkeys(pairs):
        own = [text for text, its in zip(texts, pairs, strict=True) if its == pair]
        each = partial(asked.translate, setup(pair), workspace)
        with setup(pair).engine.side_by_side(each, own) as results:
            made |= {(pair, text): result for text, result in zip(own, results, strict=True)}
    translations = [
        _answer(text, made[pair, text], pair[0]) for text, pair in zip(texts, pairs, strict=True)
    ]
    count_usage(service, workspace, sum(map(len, texts)))
    return {"translations": translations}


def _answer(text: str, translation: str, source_lang: str) -> Answer:
    return {
        "detected_source_language": source_code(source_lang),
        "text": translation,
        "billed_characters": len(text),
    }
