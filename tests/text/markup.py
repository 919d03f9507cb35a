"""Placeholders and markup of every supported syntax, and a seeded way to put them in a sentence."""

PLACEHOLDERS = [
    *["%s", "%2$d", "%-5.2f", "%,d", "%(name)s", "%@", "%1", "%L2", "%3$tY", "%<count>d", "%{who}"],
    *["%NAME%", "%email%", "%user.name%", "%#@files@", "%4$#@days@", "%%token%%", "#CITY#"],
    *["{0}", "{city}", "{1,date,long}", "{n, number, ::percent}", "{{user.name}}", "{{{raw}}}"],
    *["${total}", "$HOME", "$(ARG1)", ":attribute", "[[count]]", "[X7X]", "\\(name)", "|release|"],
    *["$t(file)", '$t(common:file, {"count": {{n}} })', "<%= name %>", "{% now %}", "'{'"],
    *["{ $user }", "{ -brand }", '{ -app(case: "dative") }', '{ NUMBER($n, style: "unit") }'],
    *[":ref:`the setup`", ":py:func:`open`", "`the guide <guide.html>`_", "{doc}`index`"],
    *["`ls -l`", "<code>a <b>and</b> b</code>", '<span translate="no">red door</span>'],
    *['<b class="x notranslate">new</b>', '<xliff:g id="n">%5$s new</xliff:g>', '<x id="7"/>'],
    *["&copy;", "&lt;size&gt;", "<!-- the > file -->", "https://example.org/a_(b)?c=1", "@j_doe"],
    *["3.2.x", "1.4.*", "2.0.0-beta.3", "1.0rc1", ".75", "1e-5", "max_len", "report.pdf", "😆"],
    *["[^note]", "%6!ld!", "%Ln", "@:common.user", "@PACKAGE@", "<@U123>", ":smile:", "$7$", "&&"],
    *["%APPDATA%\\Documents", "HKCU\\Software", "$ROOT/files", ".gitignore", "\\ref{sec:a}"],
]
PAIRS = [
    *[("<b>", "</b>"), ('<a href="/a?b=1">', "</a>"), ("<0>", "</0>"), ("&lt;i&gt;", "&lt;/i&gt;")],
    *[("**", "**"), ("*", "*"), ("_", "_"), ("~~", "~~"), ("&quot;", "&quot;"), ("''", "''")],
    *[("[", "](https://example.org/b)"), ("![", '](a.png "A title")'), ("[", "][ref]")],
    *[("[b]", "[/b]"), ("[url=https://example.org/c]", "[/url]"), ("<color=#f00>", "</color>")],
    ("\u2068", "\u2069"),
]
# Each `…` takes a sentence.
MESSAGES = [
    "{n, plural, offset:1 =0 {…} one {…} other {…}}",
    "{g, select,\n  a {…}\n  other {{n, plural, one {…} other {…}}}\n}",
    "{0,choice,0#…|1<…}",
    "{ $n ->\n    [one] …\n   *[other] …\n}",
    "<h2>…</h2>\n<ul><li>…</li><li>…</li></ul>",
    "## …\n\n- …\n- [x] …\n> …",
    "| … | … |",
    "{% if a %}…{% else %}…{% endif %} {{#each b}}…{{/each}}",
    "…\t…\tCtrl+Shift+S",
]


def decorate(sentence, rng):
    """The sentence with a pair around some words and placeholders between others, and those."""
    words = sentence.split(" ")
    plain = [n for n, word in enumerate(words) if word.isalpha()]
    spans = rng.sample(PLACEHOLDERS, rng.randint(1, 3))
    pair = rng.choice(PAIRS) if plain else ()
    if pair:
        first, last = sorted(rng.choices(plain, k=2))
        words[first] = pair[0] + words[first]
        words[last] += pair[1]
        if pair[0] == "_":  # Should it end up around code, `_max_len_` would be one name.
            words[first : last + 1] = [" ".join(words[first : last + 1])]
    for span in spans:
        words.insert(rng.randrange(len(words)), span)
    return " ".join(words), spans, pair
