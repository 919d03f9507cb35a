"""How each platform names a language in its files and folders."""

from redraft.language.tags import is_script, script_of, subtags

# Android and Java before 17 look these up by the codes that ISO 639 has withdrawn.
_FORMER = {"he": "iw", "id": "in", "yi": "ji"}
_MODIFIERS = {"Latn": "@latin", "Cyrl": "@cyrillic"}
_REGIONS = {"hans": "CN", "hant": "TW"}


def names(code: str) -> dict[str, str]:
    """By the placeholder that stands for it in a path."""
    language, *rest = subtags(code)
    script = next((it.title() for it in rest if is_script(it)), "")
    region = next((it.upper() for it in rest if len(it) == 2 or it.isdecimal()), "")
    variants = [it for it in rest if it.title() != script and it.upper() != region]
    parts = list(filter(None, [language, script, region, *variants]))
    # Chinese is told apart by its script on Apple's systems, and by its region in gettext.
    by_script = language == "zh" and region in ("", *_REGIONS.values())
    country = region or _REGIONS.get(script.lower(), "")
    modifier = _MODIFIERS.get(script, "".join(f"@{it}" for it in variants))
    former = _FORMER.get(language, language)
    if script or variants or len(language) > 2 or region.isdecimal():
        android = "+".join(["b", former, *parts[1:]])
    else:
        android = former + f"-r{region}" * bool(region)
    return {
        "lang": code,
        "language": language,
        "locale": "_".join(parts),
        "posix": language + f"_{country}" * bool(country) + modifier,
        "android": android,
        "apple": f"zh-{script_of(code).title()}" if by_script else "-".join(parts),
    }
