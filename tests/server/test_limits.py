import asyncio
import gzip

import anyio.to_thread
import httpx
import pytest


def test_a_body_over_the_limit_is_refused_declared_or_not(connect):
    client = connect(max_body_bytes=100)
    body = b'{"text": "%b"}' % (b"a" * 100)
    for content in (body, iter([body[:60], body[60:]])):
        answer = client.post("/translate", content=content)
        assert answer.status_code == 413
        assert "100 bytes" in answer.json()["detail"]


def test_uploads_have_their_own_limit(connect):
    client = connect(max_body_bytes=100, max_upload_bytes=1000)
    assert client.post("/import", files={"file": ("a.tsv", b"a\tb\n" * 100)}).status_code == 200
    assert client.post("/import", files={"file": ("a.tsv", b"a\tb\n" * 300)}).status_code == 413


@pytest.mark.parametrize("path", ["/import", "/postedit", "/modernmt/memories/1/content"])
def test_a_body_without_a_key_is_not_read(client, key, path):
    key("acme")
    chunks = iter([b"--x\r\n"])
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    assert client.post(path, content=chunks, headers=headers).status_code == 401
    assert list(chunks) == [b"--x\r\n"]


def test_requests_in_flight_are_limited_and_a_stalled_one_gives_up_its_place(connect):
    app = connect(max_requests=1, stall_seconds=0.2).app

    async def scenario():
        begun = asyncio.Event()

        async def stall():
            begun.set()
            yield await asyncio.Future()

        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            stalled = asyncio.create_task(client.post("/translate", content=stall()))
            await begun.wait()
            refused = await client.get("/postedits")
            assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
            assert (await client.get("/health")).status_code == 200
            assert (await stalled).status_code == 408
            assert (await client.get("/postedits")).status_code == 200

    asyncio.run(scenario())


def test_health_answers_while_every_thread_is_at_work(client):
    async def scenario():
        threads = anyio.to_thread.current_default_thread_limiter()
        threads.total_tokens = 1
        transport = httpx.ASGITransport(client.app)
        async with threads, httpx.AsyncClient(transport=transport) as http, asyncio.timeout(60):
            for method in ("GET", "HEAD"):
                assert (await http.request(method, "http://localhost/health")).status_code == 200

    asyncio.run(scenario())


@pytest.mark.parametrize(
    ("path", "field", "name", "fields"),
    [
        ("/translate/file", "file", "a.txt.gz", {}),
        ("/translate/file", "file", "a.po.gz", {}),
        ("/import", "file", "a.tsv.gz", {}),
        ("/import/preview", "file", "a.tmx.gz", {}),
        ("/projects/-/documents", "file", "a.xlf.gz", {}),
        ("/libretranslate/translate_file", "file", "a.txt.gz", {"source": "en", "target": "de"}),
        ("/modernmt/memories/1/content", "tmx", "a", {"compression": "gzip"}),
        ("/modernmt/memories/1/glossary", "csv", "a", {"compression": "gzip"}),
    ],
)
def test_a_packed_file_is_unpacked_only_up_to_the_limit(connect, path, field, name, fields):
    client = connect(max_unpacked_bytes=1 << 20)
    client.post("/modernmt/memories", json={"name": "a"})
    # Whatever went on unpacking would reach the broken end, and report that instead.
    packed = gzip.compress(b"a\tb\n" * 2**20)[:-100]
    answer = client.post(path, files={field: (name, packed)}, data=fields)
    assert (answer.status_code, "limit of 1 MiB" in answer.text) == (413, True)
