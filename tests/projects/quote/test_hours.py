"""A quote's hours, at the team's own pace."""

import pytest

from redraft.projects.quote.project import Quote, analyze
from redraft.store.records import Context, PostEdit
from tests.projects.office import WORKSPACE

TEXT = "".join(f"Paint {'wall ' * 8}{letter}x.\n\n" for letter in "abcdefghij")


def work(office, count, seconds):
    """Segments of ten words. Every other one needs two edits, which doubles its time."""
    shown = "eins zwei drei vier fünf sechs sieben acht neun zehn"
    edited = shown.replace("zwei", "a").replace("acht", "b")
    postedits = [
        PostEdit(
            *(str(n), "en", "de", f"{'word ' * 9}{n}", edited if n % 2 else shown),
            Context(WORKSPACE),
            mt=shown,
            seconds=seconds * (1 + n % 2),
        )
        for n in range(count)
    ]
    office.store.put_postedits([(it, {}) for it in postedits])


def hours(office, text=TEXT):
    project, _ = office.project(a_txt=text)
    return Quote.of(analyze(office.ann.actor.project(project))).hours


def test_too_little_timed_work_gives_no_figure(office):
    work(office, 29, 24)
    assert hours(office) is None


@pytest.mark.parametrize("seconds", [24, 48])
def test_like_work_takes_as_long_again_and_repetitions_take_nothing(office, seconds):
    work(office, 40, seconds)
    assert hours(office) == hours(office, TEXT * 2) == pytest.approx(15 * seconds / 3600, rel=0.02)
