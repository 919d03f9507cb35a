"""Before 3.11.5, which Debian 12 has, `re` keeps what a failed turn of `(?:...)*+` has read.

So `\\d+(?:,\\d+)*+` finds `9,` in `9, a`. With `(?>...)*+` every version agrees.
"""

import ast
import importlib
import re
from pathlib import Path
from re import _parser

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = [path.parent for path in ROOT.glob("*/__init__.py") if path.parent.name != "benchmarks"]
USERS = sorted(
    path.relative_to(ROOT).with_suffix("").parts
    for package in PACKAGES
    for path in package.rglob("*.py")
    if "\nimport re\n" in path.read_text("utf-8")
)
SOUND = {"ANY", "ATOMIC_GROUP", "IN", "LITERAL", "NOT_LITERAL"}


def is_unsound(node):
    if not isinstance(node, _parser.SubPattern | list | tuple):
        return False
    if len(node) == 2 and node[0] is _parser.POSSESSIVE_REPEAT:
        body = node[1][-1]
        if len(body) > 1 or str(body[0][0]) not in SOUND:
            return True
    return any(map(is_unsound, node))


def patterns_of(module):
    """Those that it has compiled, and those that it writes out in a call."""
    yield from (it for it in vars(module).values() if isinstance(it, re.Pattern))
    for node in ast.walk(ast.parse(Path(module.__file__).read_text("utf-8"))):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), name), [first, *_]) if name != "compile":
                parts = first.values if isinstance(first, ast.JoinedStr) else [first]
                yield re.compile(
                    "".join(it.value if isinstance(it, ast.Constant) else "x" for it in parts)
                )


def test_the_fault_is_recognised():
    assert is_unsound(_parser.parse(r"a|(\d+(?:,\d+)*+)"))
    assert not is_unsound(_parser.parse(r"a|(\d++(?>,\d+)*+)"))


@pytest.mark.parametrize("parts", USERS, ids=".".join)
def test_each_possessive_group_is_atomic(parts):
    patterns = patterns_of(importlib.import_module(".".join(["redraft", *parts])))
    assert [it.pattern for it in patterns if is_unsound(_parser.parse(it.pattern, it.flags))] == []
