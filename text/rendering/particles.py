"""Gives a particle the form that the sound before it asks for, as `파일를` becomes `파일을`."""

from itertools import pairwise
from unicodedata import normalize

import regex

from redraft.language.facts import language
from redraft.text.tokens.tokenizer import Kind, tokenize


def fit_particles(text: str, lang: str, draft: str = "") -> str:
    """A term or a rule puts in a noun, and leaves the particle of the one that was there.

    What a `draft` has stays, since the end of a name may look like a particle.
    """
    if not (forms := language(lang).particles):
        return text
    for host, particle in reversed(list(pairwise(tokenize(text, lang)))):
        if particle.space or host.kind is not Kind.WORD or host.surface + particle.surface in draft:
            continue
        sounds = normalize("NFD", host.surface)
        for ending, misfit, fitting in forms:
            if (found := regex.match(misfit, particle.surface)) and regex.search(ending, sounds):
                text = text[: particle.start] + fitting + text[particle.start + found.end() :]
                break
    return text
