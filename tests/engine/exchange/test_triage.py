from redraft.engine import Context, Engine, Model
from redraft.engine.exchange.files import translate_file
from redraft.engine.exchange.triage import Triage


def test_a_file_reports_the_segments_that_need_a_look():
    engine, triage = Engine(Model.empty("en", "de")), Triage()
    engine.learn("Open the door.", "Öffnen Sie die Tür.")
    text = b"Open the door.\nWeather changes quickly.\nDo not open the door.\n"
    translate_file(engine, text, "a.txt", Context(), triage=triage)
    assert [(it.segment, bool(it.findings)) for it in triage.worst_first()] == [
        (3, True),
        (2, False),
    ]
    assert triage.summary() == "Segments that need a look: 2 of 3. Worst first: 3, 2"
