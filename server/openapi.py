"""Prints the OpenAPI schema, from which `make lint` generates the types of the editor's scripts."""

import json

from redraft.engine import Engine, Model
from redraft.language.demo import DEMO_SOURCE, DEMO_TARGET
from redraft.server.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app([Engine(Model.empty(DEMO_SOURCE, DEMO_TARGET))]).openapi()))
