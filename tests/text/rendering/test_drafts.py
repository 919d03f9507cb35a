import pytest

from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.rendering.drafts import follow_conventions
from redraft.text.words.case import Truecaser

SAID = 'He said "yes" again.'


@pytest.mark.parametrize(
    ("taught", "source", "draft", "expected"),
    [
        ((SAID, "Er sagte »ja« dazu."), 'Press "OK".', "Drücke „OK“.", "Drücke »OK«."),
        ((SAID, "Er sagte „ja“ dazu."), "Press OK.", 'Drücke "OK".', "Drücke „OK“."),
        ((SAID, "Il dit «\xa0oui\xa0» ici."), 'See "OK".', 'Voir "OK".', "Voir «\xa0OK\xa0»."),
        ((SAID, 'Il dit "oui" ici.'), 'See "OK".', "Voir «\xa0OK\xa0».", 'Voir "OK".'),
        ((SAID, "Er sagte „ja“ dazu."), 'A 5" disk.', 'Eine 5" Platte.', 'Eine 5" Platte.'),
        (("Pay 1,200 now.", "Zahle 1’200 jetzt."), "For 3,400 days", "3.400 Tage", "3’400 Tage"),
        (("Add 1.5 kg.", "Nimm 1,5 kg."), "Use 2.5 or 25 kg", "2.5 oder 25 kg", "2,5 oder 25 kg"),
        (("Add 1.5 kg.", "Nimm 1,5 kg."), "See version 2.5.", "Version 2.5.", "Version 2.5."),
    ],
)
def test_a_draft_follows_what_a_postedit_has_shown(taught, source, draft, expected):
    shown = make_pair(Source(taught[0], "en"), taught[1], "de", Truecaser()).separators
    assert follow_conventions(draft, Source(source, "en"), "de", shown) == expected
