"""What site generators and MDX add to Markdown."""

import pytest

from redraft.text.errors import InputError
from tests.formats.documents.translating import sources, translated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a [b]({{ site.url }}/help/) c", "A [B]({{ site.url }}/help/) C"),
        ('a [b]({{< ref "x.md" >}}) c', 'A [B]({{< ref "x.md" >}}) C'),
        ("a ![b]({% link x.png %}) c", "A ![B]({% link x.png %}) C"),
        ("a [b][r]\n\n[r]: {{ site.url }}/x", "A [B][r]\n\n[r]: {{ site.url }}/x"),
        ("<p>a {% if x > 1 %}b{% endif %}</p>", "<p>A {% if x > 1 %}B{% endif %}</p>"),
        ("a {{ x | plus: *y* }} b", "A {{ x | plus: *y* }} B"),
        (
            "a\n{% highlight ruby %}\nputs x\n\nend\n{% endhighlight %}\nb",
            "A\n{% highlight ruby %}\nputs x\n\nend\n{% endhighlight %}\nB",
        ),
        (
            "{{< highlight go >}}\nx\n{{< /highlight >}}\n\na",
            "{{< highlight go >}}\nx\n{{< /highlight >}}\n\nA",
        ),
        ("![a](x.png){ align=left } b", "![A](x.png){ align=left } B"),
        (
            '[a](x){ .button title="y z" } b {in braces}',
            '[A](x){ .button title="y z" } B {IN BRACES}',
        ),
        ("# a { #id }\n\nb\n{: .note}", "# A { #id }\n\nB\n{: .note}"),
        (
            "+++\ntitle = 'a'\nx = '''\nsummary = \"y\"\n'''\n[z]\ndescription = \"w\"\n+++\nb",
            "+++\ntitle = \"A\"\nx = '''\nsummary = \"y\"\n'''\n[z]\ndescription = \"w\"\n+++\nB",
        ),
    ],
)
def test_only_the_words_change(text, expected):
    assert translated("a.md", text) == expected


def test_attributes_stay_with_their_link():
    assert translated("a.md", "[a](x){ .b } c", 'C <g id="1">A</g>!') == "C [A](x){ .b }!"


def test_broken_front_matter_is_named():
    with pytest.raises(InputError, match="broken TOML in its front matter"):
        sources("a.md", "+++\ntitle = \n+++\n")


def test_a_heading_that_is_linked_keeps_its_id():
    text = "[a](#the-rm-file) [b](#x-1) [c](#y)\n\n## the `rm` file\n\n# x\n# x\n# y {#y}\n# z\n"
    assert translated("a.md", text).split("\n\n", 1)[1] == (
        '## <a id="the-rm-file"></a>THE `rm` FILE\n\n# X\n# <a id="x-1"></a>X\n# Y {#y}\n# Z\n'
    )


MDX = """---
title: one
---
import Tabs from '@theme/Tabs';
export const meta = {
  name: 'it is {',

  size: 2,
};

# two {meta.name}

<Tabs
  values={[{label: 'x', value: a > b}]}>
    <Tab value="apple" label="three">
        four <Badge kind={{a: 1}}>five</Badge> six <Icon name="x" /> <code>x</code>
    </Tab>
</Tabs>

{/* it's a note */}

<div className="box">
seven {/* x */} eight
</div>
"""


def test_mdx_keeps_its_modules_components_and_expressions():
    expected = MDX
    for word in ("one", "two", "three", "four", "five", "six", "seven", "eight"):
        expected = expected.replace(word, word.upper())
    assert translated("a.mdx", MDX) == expected
    assert translated("a.mdx", MDX.replace("\n", "\r\n")) == expected.replace("\n", "\r\n")


def test_a_translation_cannot_start_an_expression_in_mdx():
    assert translated("a.mdx", "a", "{x} <3 a < b") == r"\{x} \<3 a \< b"


def test_a_block_ends_a_paragraph_in_mdx_at_any_depth():
    text = "<A>\n\t<B>\n\t\t{0}\n\t\t```\n\t\tx\n\t\t```\n\t\t{0}\n\t</B>\n</A>\n"
    assert translated("a.mdx", text.format("a\n\t\tb")) == text.format("A B")
