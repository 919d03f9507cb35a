"""The settings file, which gives each language pair its bitext model and its drafters."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from redraft.engine.model.folder import Model
from redraft.engine.pairs.plan import Drafters, Plan, describe, parse_pair
from redraft.language.tags import matches, subtags
from redraft.neural.llm.settings import LLMSettings
from redraft.text.errors import InputError


class _Pair(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model: Path | None = None
    neural: str | None = None
    llm: dict[str, Any] | Literal["none"] = {}


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    neural: str | None = None
    llm: dict[str, Any] = {}
    pairs: dict[str, _Pair] = {}


@dataclass(frozen=True, slots=True)
class Config:
    """What a server offers."""

    drafters: Drafters = field(default_factory=Drafters)
    plans: tuple[Plan, ...] = ()

    @classmethod
    def read(cls, path: Path | None, neural: str | None, llm: Mapping[str, Any]) -> Self:
        """`neural` and `llm` come from the command line, and beat the top of the file."""
        if path is None:
            return cls(Drafters(neural, llm_settings(llm)))
        try:
            file = _File.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
            shared = _over(file.llm, llm)
            drafters = Drafters(neural or _beside(path, file.neural), llm_settings(shared))
            plans = [_plan(path, *entry, drafters, shared) for entry in file.pairs.items()]
        except ValidationError as error:
            raise InputError(f"{path}: {_first_fault(error)}") from None
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text: save it as UTF-8") from None
        except (tomllib.TOMLDecodeError, InputError) as error:
            raise InputError(f"{path}: {error}") from None
        return cls(drafters, tuple(plans))

    def extended(self, models: Sequence[Model | Path], pairs: Sequence[str]) -> Self:
        """With the pairs of the command line. One that a model translates is that model's."""
        plans = [*self.plans, *map(self.drafters.for_model, models)]
        seen = set()
        for plan in plans:
            if (codes := tuple(map(subtags, plan.languages))) in seen:
                pair = describe(plan.languages)
                raise InputError(f"two models translate {pair}: give one for each language pair")
            seen.add(codes)
        for languages in map(parse_pair, pairs):
            if (codes := tuple(map(subtags, languages))) not in seen:
                seen.add(codes)
                plans.append(self.drafters.for_pair(languages))
        if not plans:
            raise InputError('there is no pair to serve: add --pair en:de, or [pairs."en:de"]')
        return replace(self, plans=tuple(plans))


def llm_settings(fields: Mapping[str, Any]) -> LLMSettings | None:
    """None if the fields name no LLM. A key or a timeout alone may be left over in a variable."""
    named = {"url", "model"} & set(fields)
    if len(named) == 1:
        raise InputError("an LLM needs both its URL and its model's name: --llm and --llm-model")
    try:
        return LLMSettings(**fields) if named else None
    except ValidationError as error:
        raise InputError(f"the LLM's {_first_fault(error)}") from None


def _plan(path: Path, name: str, pair: _Pair, drafters: Drafters, llm: Mapping[str, Any]) -> Plan:
    languages = parse_pair(name)
    own = llm_settings(_over(llm, pair.llm)) if isinstance(pair.llm, dict) else None
    drafters = Drafters(_beside(path, pair.neural) or drafters.neural, own)
    if pair.model is None:
        plan = drafters.for_pair(languages)
    else:
        plan = drafters.for_model(path.parent / pair.model.expanduser())
        if not all(map(matches, plan.languages, languages)):
            raise InputError(f"{pair.model} translates {describe(plan.languages)}, not {name}")
    return replace(plan, neural=plan.neural[:1]) if pair.neural else plan


def _over(shared: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """One server's key is never sent to another."""
    is_elsewhere = "url" in own and own["url"] != shared.get("url", own["url"])
    return {k: v for k, v in shared.items() if not (is_elsewhere and k == "key")} | dict(own)


def _beside(path: Path, neural: str | None) -> str | None:
    """A folder is found from the file's own. Anything else is a name."""
    folder = path.parent / Path(neural or "").expanduser()
    return str(folder) if neural and folder.is_dir() else neural


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    name = ".".join(map(str, fault["loc"][:3]))
    if fault["type"] == "extra_forbidden":
        return f"{name} is not a setting: check its spelling and its table"
    return f"{name}: {fault['msg'].removeprefix('Value error, ')}"
