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

    def add(self, content, name="text.txt", **fields):
        files = {"file": (name, content.encode() if isinstance(content, str) else content)}
        return self.call("POST", "/editor/documents", files=files, data=fields)["id"]

    def segments(self, document):
        return self.call("GET", f"/editor/documents/{document}")["segments"]

    def suggestion(self, document, position):
        return self.call("GET", f"/editor/documents/{document}/segments/{position}/suggestion")

    def change(self, document, position, action, target, replaces=None, **fields):
        change = {"action": action, "target": target, "replaces": replaces, **fields}
        return self.send("PUT", f"/editor/documents/{document}/segments/{position}", json=change)

    def teach(self, source, target, **fields):
        postedit = {"source": source, "target": target, **fields}
        return self.call("POST", "/postedit", json=postedit)["id"]

    def postedits(self):
        return self.call("GET", "/postedits")["items"]

    def learned(self):
        return [postedit["target"] for postedit in reversed(self.postedits())]
