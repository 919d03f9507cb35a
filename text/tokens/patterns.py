"""The regular expression that finds tokens.

Matching takes linear time: an alternative that can fail after a scan either stops at the
next character that could start it again, or has a bound on its length.
"""

import regex

from redraft.text.tokens.token import INVISIBLE

# Scripts that are written without spaces between words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

_SPACE = rf"[\s{INVISIBLE}]"
_LETTER = rf"[\p{{L}}--[{UNSPACED}]]"
_INNER = rf"[{_LETTER}\p{{M}}\u00ad\u200c\u200d]"
_NAME = rf"[{_LETTER}\p{{M}}0-9_]"
_FILE = rf"[{_NAME}\-]"

_VALUE = r"""(?: "[^"<]*+" | '[^'<]*+' | [^\s"'<>]+?(?=/?>|\s) )"""
_TAG_NAME = r"(?: [A-Za-z_][\w:.\-]*+ | \d++ )"
# Bare words count as attributes only beside a real one, so that `a <b and c> d` is prose.
_FLAG = "(?: autofocus | checked | controls | disabled | hidden | open | required | selected )"
_ELEMENT = rf"""
    < {_TAG_NAME} (?: = {_VALUE} )?+  # As in Unity's <color=red>.
    (?: (?=[^<>=]*+=) (?: \s++ [\w:.@\-]++ (?: \s*+=\s*+ {_VALUE} )?+ )++ | (?: \s++ {_FLAG} )++ )?+
    \s*+
"""
# BBCode and shortcodes. With no end tag, `[Enter]` is prose.
_BRACKET_TAG = r"""
    \[ (?P<NAME> [A-Za-z]\w*+ ) (?: [=\ ] [^\[\]\n]*+ )?+ \] (?= .{0,500}? \[/ (?P=NAME) \] )
"""
# U+FFED and U+FFEE are the marks in target forms, so text may not bring its own.
# A terminal's escape sequence is one control, though it ends in a letter.
_CONTROL = r"\x1b \[ [0-9;?]{0,32}+ [A-Za-z] | [\p{Cc}\p{Cs}\uffed\uffee]"
# The marks of a Markdown link or image. They count as a pair once both are found.
_LINK = r"""
    \] \( (?: <[^<>\n]*+> | (?: [^\s()\[\]]++ | \( [^\s()\[\]]*+ \) | \[ \w*+ \] )++ )
          (?: \ ++ (?: "[^"\n\]]*+" | '[^'\n\]]*+' ) )?+ \)
  | \] \[ [\w\ .\-]*+ \] | ! \[
  | \^ \[ (?= [^\[\]]*+ \] \( \w++ : ) | \] \( \w++ : \  [^()\n]*+ \)  # Apple's attributes.
"""
# Minecraft's colours and styles. `§5 of the act`, `R&b` and the access key in `&about` are none.
_COLOUR = r"""
    § [a-fk-orx] | [§&] \# \p{AHex}{6} (?!;) | § \d (?= \p{L}{2} | [§%{\[<] )
  | & [\da-fk-or] (?= [\p{Lu}&%{\[<] ) (?! \w++ ; ) | (?<! \p{Alnum} ) & \d (?! \d )
  | (?<! \b \w ) & [fr] (?! \w )
  | & [\da-fk-or] (?! \w++ ; ) (?: (?<= & [\da-fk-or] .. )  # Beside another, it is one too.
      | (?<! [\w&] .. ) (?: (?= .{0,99} [^&] & [\da-fk-or] (?! \w++ ; ) )
                         | (?<= (?<! & ) & [\da-fk-or] (?! \w++ ; ) .{3,99} ) ) )
"""
_TAG = rf"{_ELEMENT} /> | <!\[CDATA\[ | \]\]> | <[!?] [^<>]++ > | {_CONTROL} | {_LINK} | {_COLOUR}"
# A tag inside a string that is itself XML.
_ESCAPED_ELEMENT = rf"""
    &lt; {_TAG_NAME} (?: \ ++ [\w:\-]++ = (?: (?! &lt; | /?&gt; ) [^<>\n] )++ )?+ \ *+
"""

# One character, as HTML, Java's MessageFormat, Android or JSON would escape it.
ESCAPE = r"""
    & (?: [A-Za-z][A-Za-z\d]{1,30} | \#[0-9]{1,7} | \#[xX][0-9A-Fa-f]{1,6} ) ;
  | \\u [0-9A-Fa-f]{4} | \\ ['"] | (?<!') '' (?!')
"""
# A Fluent function or term, with its arguments.
FLUENT_CALL = r"""
    (?: [A-Z][A-Z\d_\-]*+ | - [A-Za-z][\w.\-]*+ ) \ *+ \( (?: [^(){}]++ | \( [^(){}]*+ \) )*+ \)
"""

PRINTF = r"""
    [\-+\#0',]{0,3} (?: \d{1,3} | \*(?:\d\$)? )? (?: \. (?: \d{1,3} | \*(?:\d\$)? ) )?
    (?: (?: hh? | ll? | [Ljqzt] | I64 )? [@EGXcdefgioprsux] | <PRI\w++> )
"""
_ROLE_END = r"(?: [:\-+.] [a-z\d_]++ ){0,3}+ :`"
_PERCENT_NAME = r"% [A-Za-z_] [A-Za-z\d_]++ (?: [.\-:] [A-Za-z\d_]++ )*+ %"
_BACKSLASHED = rf"(?: \\ {_FILE}++ (?: \. {_FILE}++ )*+ )++ \\?"
_PLACEHOLDER = rf"""
    % (?: \d{{1,2}}\$ )?+ \#@ \w++ @ | % \d\d?+ ! [\w.*\-]{{1,8}}+ !
  | {_PERCENT_NAME} (?= \\[^nrt] ) {_BACKSLASHED}
  | (?<!\d) {_PERCENT_NAME} (?= {_PERCENT_NAME} | (?! [A-Za-z\d%@(] ) )
  | (?<!\d) % (?!I64[diux]) [A-Z][A-Z\d_]++ %?
  | (?<!\d) % (?: L (?: \d\d?+ | n ) | \d{{1,2}}\$ [tT][A-Za-z] ) (?!{_NAME})
  | (?<!\d) % (?: \d{{1,2}}\$ | \(\w++\) | <\w++> )? {PRINTF}
  | (?<!\w) % [a-z]{{3,}}+ (?! {_LETTER} )  # Xcode's %arg, or Drupal's %name.
  | (?<!\d) % (?: \d{{1,2}}(?!\d) | (?: \d\$ | [\-_] )? [A-Za-z](?!{_LETTER}) )
  | %% (?: [A-Za-z_]{{2}} \w*+ %% )?
  | \[\[ \w++ \]\] | \[\^ [\w\-]++ \]
  | (?<![^\s(\[*~>]) : [a-z_] [a-z\d_]++ (?! {_LETTER} | {_ROLE_END} ) (?: :(?!\w) )?+
  | @ (?: \.[a-z]++ )?+ : \w++ (?: \.\w++ )*+ | < [@\#] [A-Z\d]++ > | (?<!\S) && (?!\S)
  | (?: \$t \( | \\ \( (?=[a-z]) ) (?: [^()\n]++ | \( [^()\n]*+ \) )++ \)
  | <% [^<>]++ (?<=%) > | (?<![\w|]) \| [A-Za-z][\w\-]*+ \| (?![\w|])
  | \{{ \s*+ (?: {FLUENT_CALL} | " (?: [^"\\\n] | \\. ){{0,64}}+ " ) \s*+ \}} | ' [{{}}|\#]++ '
  | \{{\{{\{{ [^{{}}]++ \}}\}}\}} | \$? \{{\{{ [^{{}}]++ \}}\}} | \{{% [^{{}}]++ \}}
  | [$%\#] \{{ [^{{}}]++ \}}
  | \{{ \ *+ \$?+ [\w.\[\]\-]*+ \ *+ (?: [,:!|] [^{{}}]*+ )? \}} (?! ` (?<= \{{ [a-z\-]+ \}} ` ) )
  | \$ (?: \(\w++\) | [A-Za-z_][A-Za-z\d_]++ (?: \$ | (?: / \.?+ \w++ )*+ ) | \d \$ )
  | \[ [A-Z_]++ \d [A-Z\d_]*+ \]
  | {ESCAPE}
  | \\ (?!n) [a-z]{{3,}}+ (?=\{{) (?: \{{ [\w:.\-]*+ \}} )?+ | \\[nrt]
  | \# (?: [A-Z][A-Z\d_]++ \# | (?! [\#\d] | {_LETTER}{{3}} ) )
"""

_URL_PART = rf"""[^\s{INVISIBLE}\p{{Cc}}<>"()\[\]“”„‘’«»…\u3000-\u303f\uff00-\uffef]"""
_URL_STOP = r"[.,;:!?'*،؛؟]"
_URL_RUN = rf"(?: [{_URL_PART}--{_URL_STOP}]++ | \( {_URL_PART}*+ \) | \[ {_URL_PART}*+ \] )"
_ADDRESS = rf"""
    (?: [A-Za-z][A-Za-z\d+]{{1,15}}:// | www\. | mailto:
      | (?: [a-z\d\-]{{1,63}}+ \. ){{1,4}} (?: com | edu | gov | io | net | org ) (?=/\w)
    ) (?: {_URL_STOP}*+ {_URL_RUN} )++
  | {_NAME} [{_NAME}.+%'\-]{{0,63}}+ @ {_FILE}{{1,63}}+ (?: \. {_FILE}{{1,63}}+ )++
  | (?<!{_NAME}) @ {_NAME}++ (?: [.@\-] [a-z\d_]++ )*+ (?: @(?!{_NAME}) )?+
"""

# The letters of a pattern for dates and times, as Unicode, .NET and Moment.js have them.
_DATE_FIELD = r"""
    (?: y{1,4} | Y{2,4} | M{1,5} | L{3,4} | d{1,4} | Do | DD? | E{1,5} | c{3,4} | HH? | hh? | kk
      | mm? | ss? | S{1,3} | f{3} | tt | [aAGKT] | [QXZvxz]{1,5} | '[^']*+' )
"""
# A text that is nothing but one. It has a field that is no word, and mostly more.
DATE_PATTERN = rf"""
    (?= [yYMLdDEcHhkma] [^aeiu] )
    (?= .* (?: yy | YY | MMM | LLL | EEE | dddd | [hH] [:.] mm | mm:ss
             | MM? [\-./] [dD] | [dD] [\-./] M ) )
    (?> {_DATE_FIELD} ) (?: [\-./:,_\ ()\p{{Han}}]*+ (?> {_DATE_FIELD} ) )++ [.)\p{{Han}}]?+
  | yyyy | YYYY | MMMM? | LLLL? | EEEE? | dddd
"""
# In a sentence, `YYYY-MM-DD` tells a reader what to type, and is translated.
_DATE_IN_PROSE = r"""
    (?: (?: yyyy | yy | MM?M? | dd? ) [\-./] ){1,2} (?: yyyy | yy | MM?M? | dd? )
  | HH? :mm (?: :ss )?+
"""

_PRERELEASE = r"""
    (?: [\-.~+] (?i: alpha | beta | dev | pre | rc | snapshot ) \d*+
      | [\-.~+]?+ (?i: alpha | beta | dev | post | pre | rc | [abp] ) \d++ )
    (?: [\-.+] [A-Za-z]*+ \d++ )*+
"""
_CODE = rf"""
    (?= [dHMy] [dHMy\-./:] ) (?: {_DATE_IN_PROSE} ) (?!{_NAME})
  |    (?: : [a-z]++ {_ROLE_END} | \{{ [a-z\-]++ \}} ` ) [^`]{{1,200}}+ `
  | ``[^`\n]++`` | `[^`\n]++` (?: __?+ (?!{_NAME}) | (?!{_LETTER}{{2}}) )
  | \# {_LETTER}{{3}} {_NAME}*+
  | [vV]?+ \d++ (?=\.) (?: \.\d++ ){{0,4}}+
        (?: (?: \. (?: [xX] | \*(?!\*) ) )++ | {_PRERELEASE} ) (?!{_NAME})
  | \d++ (?: \.\d++ )?+ [eE] [+\-] \d++
  | (?<!{_NAME}) (?: [CF]\# | [Ccg]\+\+ ) (?!{_NAME})
  | (?<![{_NAME}.:]) (?!\d) (?: {_NAME}++ (?: ::{_NAME}++ )++ (?:\(\))? | [a-z_]{_NAME}*+ \(\) )
  | (?<![{_NAME}/.>)\]}}]) (?: ~ | \.\.? )? (?: / \.?+ {_FILE}++ (?: \. {_FILE}++ )*+ )++ /?
  | (?: {_FILE}{{1,64}}+ / ){{2,12}}+ (?!{_NAME})
  | (?: [A-Za-z]: | \\ | HK[A-Z_]++ ) {_BACKSLASHED}
  | (?<![^\s("'“„]) (?: \* \. [A-Za-z\d]++ (?!\*) | \. [a-z] [a-z\d]++ ) (?!{_NAME})
  | (?<!{_FILE}) (?: --[a-z][a-z\d]*+ (?: -[a-z\d]++ )*+ | -[A-Za-z] ) (?!{_NAME})
  | [\dA-Fa-f]{{8}} (?: -[\dA-Fa-f]{{4}} ){{3}} -[\dA-Fa-f]{{12}}
  | (?!\d++[.,]) (?: {_NAME} {_FILE}{{0,63}}+ [./] ){{1,8}} (?<=\.)
        (?: [a-z][a-z\d_] [A-Za-z\d_]*+ | (?<=\w\w\.) [ch] ) (?!{_NAME})
  | (?<!{_NAME}) _{{0,2}}+ [{_NAME}--_]++ (?: _++ [{_NAME}--_]++ )++ _*+
  | __ [A-Za-z\d]++ __
  | [A-Z][A-Z\d]*+ -[A-Z]*+\d[A-Z\d]*+ (?: \.\d++ | -[A-Z\d]++(?![a-z]) )*+ (?![a-z])
  | (?: \d++ )?+ [A-Za-z]++ [0-9] [A-Za-z0-9]*+ (?: \.\d++ )*+
"""

_PICTURE = r"""
    (?: \p{Emoji_Presentation} | \p{Extended_Pictographic}(?=[\ufe0f\p{Emoji_Modifier}])
      | [\d\#*]\ufe0f?\u20e3 )
    (?: [\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f] | \u200d\p{Extended_Pictographic} )*+
"""


def _number(group_spaces: str) -> str:
    return rf"""
        \d{{1,3}}+ (?: [{group_spaces}'’] \d{{3}}(?!\d) )++ (?: [.,]\d++ )?+
      | (?<! [^\s(\[=<>+\-−±$€£*~] ) \. \d++ (?! \.\d )
      | \d++ (?: (?: -\d++ ){{2,}}+ | (?: /\d++ ){{2,}}+ | (?: [.,:٫٬]\d++ )*+ )
    """


def compile_scanner(*, space_groups_digits: bool, segmented: str) -> regex.Pattern[str]:
    """Group 1 is the space before a token; the name of the last group says what it is.

    `segmented` is the class of the characters whose runs the language's segmenter cuts, if any.
    """
    segmented = segmented or r"\p{Han}&&\p{L}"
    group_spaces = r"\u00a0\u2009\u202f" + (r"\x20" if space_groups_digits else "")
    return regex.compile(
        rf"""
        ({_SPACE}*+)
        (?: (?P<PLAIN> [A-Za-zÀ-ÖØ-öø-ɏЀ-ҁ]++ (?= [.,:]?+ (?:\ |\Z) ) )
          | (?P<STOP> , | \.(?=\ |\Z) )
          | (?P<ADDRESS> {_ADDRESS} )
          | (?= [^\p{{L}}\d] )  # One test spares each word these alternatives.
            (?: (?P<OPEN> {_ELEMENT} > | {_ESCAPED_ELEMENT} &gt; | {_BRACKET_TAG} )
              | (?P<CLOSE> </ {_TAG_NAME} \s*+ > | &lt;/ {_TAG_NAME} &gt; | \[/ [A-Za-z]\w*+ \] )
              | (?P<TAG> {_TAG} | {_ESCAPED_ELEMENT} /&gt; )
              | (?P<PLACEHOLDER> {_PLACEHOLDER} )
            )
          | (?P<CODE> {_CODE} )
          | (?P<EMOJI> (?:{_PICTURE})++ )
          | (?P<NUMBER> {_number(group_spaces)} )
          | (?P<WORD> {_LETTER} (?: \.{_LETTER}(?!{_INNER}) )++
                    | {_LETTER} {_INNER}*+ (?: ['’] {_LETTER} {_INNER}*+ )*+ )
          | (?P<UNCUT> (?=\p{{L}}) [{segmented}]++ )
          | (?P<SYLLABLES> [\p{{Katakana}}ー]++ | \p{{L}}\p{{M}}*+ )
          | (?P<PUNCTUATION> (?P<RUN> [.\-…—|=*~\#+^_&] ) (?P=RUN)*+ | .\p{{M}}*+ )
          | (?P<END> \Z )
        )
        """,
        regex.VERBOSE | regex.VERSION1 | regex.DOTALL,
    )
