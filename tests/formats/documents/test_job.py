import pytest

from redraft.formats.documents.core.tagging import TAG
from redraft.formats.documents.job import extract, merge
from redraft.formats.documents.segment import Edit
from redraft.formats.file import File
from redraft.text.errors import InputError
from tests.formats.documents.translating import opened, shout, sources, translated

PAGE = File("a.html", b"<p>Press <b>Go</b> or <code>a</code>. Then wait.</p>")


def test_a_job_has_inline_codes_and_comes_back_into_its_file():
    job, count = extract(PAGE, "en", "de")
    assert count == 2
    assert b'Press <g id="1" ctype="bold">Go</g> or <x id="2" equiv-text="a"/>.' in job
    done = opened("a.xlf", job).write({0: Edit('<x id="2"/> oder <g id="1">Los</g> & so.')})
    merged = b"<p><code>a</code> oder <b>Los</b> &amp; so. Then wait.</p>"
    assert merge(PAGE, File("a.xlf", done)) == (merged, 1, 1)


def test_a_job_that_trados_has_segmented_is_merged():
    job = extract(PAGE, "en", "de")[0].decode()
    marked = '<seg-source><mrk mtype="seg" mid="1">Then wait.</mrk></seg-source>'
    marked += '<target><mrk mtype="seg" mid="1">Warten.</mrk></target>'
    job = job.replace("Then wait.</source>", f"Then wait.</source>{marked}")
    assert merge(PAGE, File("a.xlf", job.encode()))[0].endswith(b". Warten.</p>")


def test_a_job_is_refused_for_another_file():
    job = File("a.xlf", extract(PAGE, "en", "de")[0])
    with pytest.raises(InputError, match="give the file that the job was made from"):
        merge(File("a.html", PAGE.content.replace(b"wait", b"go")), job)


def words(texts):
    return "".join(TAG.sub("", "".join(texts)).split())


def test_real_files_go_through_a_job_as_they_are_translated_directly(shared):
    for path in sorted((shared / "documents").iterdir()):
        file, data = File.at(path), path.read_bytes()
        job = extract(file, "en", "de")[0]
        assert merge(file, File("a.xlf", job))[0] == data, path.name
        merged = merge(file, File("a.xlf", translated("a.xlf", job)))[0]
        assert merged == translated(path.name, data), path.name
        expected = [shout(s.source) for s in opened(path.name, data).segments]
        if path.suffix != ".ts":  # It keeps its sources.
            assert words(sources(path.name, merged)) == words(expected), path.name
