"""The escapes of C, as gettext reads them in a PO file's strings."""

import re

_NAMED = dict(zip("ntrabfv\\\"'?", "\n\t\r\a\b\f\v\\\"'?", strict=True))
_BYTE = r"\\(?:[0-7]{1,3}|x[0-9A-Fa-f]{1,2})"
_ESCAPE = re.compile(rf"((?:{_BYTE})+)|\\(.)")
_CONTROL = re.compile(r"([\x00-\x09\x0b-\x1f\x7f])(?=([0-9A-Fa-f])?)")


def unescape(string: str, charset: str) -> str:
    """An octal or hexadecimal escape is a byte in the file's charset. An unknown one stays."""

    def character(escape: re.Match[str]) -> str:
        if escape[1] is None:
            return _NAMED.get(escape[2], escape[0])
        digits = escape[1].split("\\")[1:]
        data = bytes(int(d[1:], 16) if d[0] == "x" else int(d, 8) % 256 for d in digits)
        return data.decode("ascii" if data.isascii() else charset, "replace")

    return _ESCAPE.sub(character, string)


def escape_controls(lines: str, model: str) -> str:
    """Write each control character as the lines of `model` do: ESC as `\\033`, or as `\\x1b`."""
    spellings = {_NAMED[name]: f"\\{name}" for name in "trabfv"}
    for escape in re.findall(rf"{_BYTE}|\\.", model):
        spellings[unescape(escape, "ascii")] = escape

    def spelled(control: re.Match[str]) -> str:
        octal = f"\\{ord(control[1]):03o}"
        spelling = spellings.get(control[1], octal)
        # gettext would read a digit that follows as a part of the number.
        return octal if control[2] and spelling[1] not in _NAMED else spelling

    return _CONTROL.sub(spelled, lines)
