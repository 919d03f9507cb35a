"""A workspace's preferences for one language pair, read and written without any model."""

from redraft.language.address import address_refusal
from redraft.language.tags import matches
from redraft.store.records import Preference
from redraft.store.store import Store
from redraft.text.errors import InputError


class Preferences:
    def __init__(self, store: Store, workspace: str, languages: tuple[str, str]) -> None:
        self._store, self._workspace, self._languages = store, workspace, languages

    def all(self) -> dict[str, str]:
        """By name. Those that are unset are absent."""
        return {stored.name: stored.value for stored in self._stored()}

    def set(self, name: str, value: str | None) -> None:
        """None unsets it."""
        if name == "address" and value and (refusal := address_refusal(self._languages[1])):
            raise InputError(refusal)
        new = [Preference(*self._languages, name, value, self._workspace)] if value else []
        ended = {old.id for old in self._stored() if old.name == name} - {it.id for it in new}
        self._store.delete_all("preference", self._workspace, ended)
        self._store.put_preferences(new)

    def _stored(self) -> list[Preference]:
        """An earlier model may have spelled this language pair in another way."""
        return [
            stored
            for stored in self._store.iter_preferences(self._workspace)
            if all(map(matches, (stored.source_lang, stored.target_lang), self._languages))
        ]
