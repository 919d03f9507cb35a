"""What other programs assume of languages, and the codes that they have of their own."""

# The language of a gettext catalogue's messages, which it seldom names.
MSGID_LANGUAGE = "en"

# Weblate compares codes letter for letter. It drops a region by itself, but asks for these.
WEBLATE_CODES = (
    *("pt-PT", "pt-BR", "pes", "nb", "no", "fil", "tl", "sr-Cyrl", "sr-Latn"),
    *("zh-CN", "zh-TW", "zh-Hans", "zh-Hant"),
)
# Their bare codes would also draw Weblate's requests for the other script.
WEBLATE_SCRIPTED = ("zh", "sr")
# Weblate saves its settings only if it can translate a word in this pair.
WEBLATE_PROBE = ("en", "de")

# Where translation models have a code that CLDR does not count as an alias.
MODEL_CODES = {"pt-BR": ("pob",), "no": ("nb",), "nb": ("no",), "ms": ("zlm",), "fil": ("tl",)}
