import os
import random

import pytest


@pytest.fixture(params=range(int(os.environ.get("FUZZ_SEEDS", 2))), ids="seed{}".format)
def rng(request):
    """A test that takes this runs once for each seed. `make sanitize` asks for more of them."""
    return random.Random(request.param)
