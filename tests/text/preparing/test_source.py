import weakref

from redraft.text.preparing.source import Source, reusing_sources


def test_a_text_is_read_once_in_a_request_and_not_kept_after_it():
    with reusing_sources():
        held = weakref.ref(Source.of("Open the file.", "en"))
        assert Source.of("Open the file.", "en") is held()
        assert Source.of("Open the file.", "de") is not held()
    assert held() is None
