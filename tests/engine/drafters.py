"""A stand-in for a neural model."""

from redraft.neural.serving.output import Output


class Scripted:
    """Gives its drafts in turn, and has no taste. A draft is a text, a function or an error."""

    name = "scripted"

    def __init__(self, *drafts):
        self._drafts, self.asked = drafts, []

    def drafts(self, *request):
        self.asked.append(request)
        for draft in self._drafts:
            if isinstance(draft, Exception):
                raise draft
            yield Output(draft(request[0]) if callable(draft) else draft)

    def scorer(self, text, workspace):
        return self

    def token_scores(self, text, translation, workspace):
        return []

    def score(self, texts, given="", *, whole=False):
        return [0] * len(texts)
