"""Prints the OpenAPI schema, from which `make lint` generates the types of the editor's scripts."""

import json

from redraft.engine import Engine, Model
from redraft.server.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app([Engine(Model.empty("en", "de"))]).openapi()))
