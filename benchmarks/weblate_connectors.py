"""Checks Weblate's own three connectors against a server that has no English to German.

    redraft serve --source en --target pt --store "$(mktemp -d)/store.db"
    python benchmarks/weblate_connectors.py http://127.0.0.1:8000

Run the second line in an environment that has Weblate, which is too large for the tests.
"""

import sys
import tempfile
from unittest import mock

import django
import requests
from django.conf import settings


def configure(folder: str) -> None:
    """Weblate's example settings, with no database and no Redis."""
    from weblate import settings_example

    values = {name: value for name, value in vars(settings_example).items() if name.isupper()}
    memory = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
    values |= {"DATA_DIR": folder, "CACHE_DIR": folder, "SITE_DOMAIN": "localhost"}
    values |= {"CACHES": {"default": memory, "avatar": memory}, "LOGGING": {"version": 1}}
    values["DATABASES"] = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
    settings.configure(**values | {"SECRET_KEY": "unused"})
    django.setup()


def check(url: str) -> None:
    from weblate.lang.models import Language
    from weblate.machinery.libretranslate import LibreTranslateTranslation
    from weblate.machinery.modernmt import ModernMTTranslation

    taught = {"source": "red door", "target": "porta vermelha"}
    requests.post(f"{url}/postedit", json=taught, timeout=60).raise_for_status()
    connectors = {"libretranslate": LibreTranslateTranslation, "modernmt": ModernMTTranslation}
    for path, connector in connectors.items():
        form = connector.settings_form(connector, data={"url": f"{url}/{path}/", "key": "any"})
        assert form.is_valid(), form.errors
        service = connector(form.cleaned_data)
        pair = service.get_languages(Language(code="en"), Language(code="pt"))

        def translate(text: str, service=service, pair=pair) -> str:
            return service.download_multiple_translations(*pair, [(text, None)])[text][0]["text"]

        assert translate(taught["source"]) == taught["target"]
        print(f"{connector.name} saves its settings, and translates {' to '.join(pair)}.")

    service.create_glossary(*pair, "weblate:1:en:pt-PT:0a", "cat\tgato")
    assert translate("cat") == "gato"
    [id] = service.list_glossaries().values()
    service.delete_glossary(id)
    assert translate("cat") == "cat"
    print("ModernMT sends its glossary, and deletes it.")


def check_deepl(url: str) -> None:
    from weblate.lang.models import Language
    from weblate.machinery.deepl import DeepLTranslation

    fields = {"url": f"{url}/deepl/", "key": "any", "formality": "prefer_more", "context": "Pets"}
    form = DeepLTranslation.settings_form(DeepLTranslation, data=fields)
    assert form.is_valid(), form.errors
    service = DeepLTranslation(form.cleaned_data)
    pair = service.get_languages(Language(code="en"), Language(code="pt"))
    # Of a string in Weblate's database, the class asks only for its project and its glossary.
    unit = mock.Mock(**{"translation.component.project.id": 1})

    def translate(text: str, terms: str = "") -> str:
        with mock.patch.object(service, "get_glossary_tsv", return_value=terms):
            return service.download_multiple_translations(*pair, [(text, unit)])[text][0]["text"]

    assert translate("red door") == "porta vermelha"
    print(f"DeepL saves its settings, and translates {' to '.join(pair)}.")
    assert translate('cat <x id="4"></x>', "cat\tgato") == 'gato <x id="4"></x>'
    assert translate("cat", "cat\tbichano") == "bichano"
    [id] = service.list_glossaries().values()
    service.delete_glossary(id)
    assert (service.list_glossaries(), translate("cat")) == ({}, "cat")
    print("DeepL sends its glossary, updates it, and deletes it.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        configure(data)
        check(sys.argv[1].rstrip("/"))
        check_deepl(sys.argv[1].rstrip("/"))
