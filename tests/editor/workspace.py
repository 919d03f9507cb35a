"""One workspace of a server, as its API shows it."""


class Workspace:
    def __init__(self, http, name):
        self.http = http
        self.name = name

    def send(self, method, path, query=None, **request):
        params = {"workspace": self.name, **(query or {})}
        return self.http.request(method, path, params=params, **request)

    def call(self, method, path, query=None, **request):
        answer = self.send(method, path, query, **request)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def add(self, content, name="text.txt", project="-", **fields):
        files = {"file": (name, content.encode() if isinstance(content, str) else content)}
        return self.call("POST", f"/projects/{project}/documents", files=files, data=fields)["id"]

    def segments(self, document):
        return self.call("GET", f"/projects/-/documents/{document}")["segments"]

    def suggestion(self, document, position):
        return self.call("GET", f"/editor/documents/{document}/segments/{position}/suggestion")

    def change(self, document, position, action, target, replaces=None, **fields):
        change = {"action": action, "target": target, "replaces": replaces, **fields}
        return self.send(
            "PUT", f"/projects/-/documents/{document}/segments/{position}", json=change
        )

    def do(self, document, position, action, target=None, **fields):
        """As a page does that is up to date. Without a target, the text stays."""
        [old] = (it["target"] for it in self.segments(document) if it["position"] == position)
        answer = self.change(document, position, action, target or old, old, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def column(self, document, *names):
        rows = [tuple(segment[name] for name in names) for segment in self.segments(document)]
        return rows if len(names) > 1 else [value for (value,) in rows]

    def history(self, document, position):
        return self.call("GET", f"/projects/-/documents/{document}/segments/{position}/history")

    def teach(self, source, target, **fields):
        postedit = {"source": source, "target": target, **fields}
        return self.call("POST", "/postedit", json=postedit)["id"]

    def postedits(self):
        return self.call("GET", "/postedits")["items"]

    def learned(self):
        return [postedit["target"] for postedit in reversed(self.postedits())]
