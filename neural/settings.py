"""How neural models are served."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class NeuralSettings(BaseSettings):
    """Each field can also be set as REDRAFT_<NAME>."""

    model_config = SettingsConfigDict(env_prefix="REDRAFT_", env_ignore_empty=True, frozen=True)

    # The folder of adapted models. None: beside the store.
    adapted: Path | None = None
    # A folder that `redraft models` has filled. The models in it are never fetched.
    models: Path = Field(default_factory=lambda: user_data_path("redraft", False) / "models")
    # Which of a pair's models `auto` takes. A small one is quicker, and scores lower.
    neural_size: Literal["best", "small"] = "best"
    # The hypotheses that the model's search keeps. One is greedy search.
    neural_beam: int = Field(default=2, ge=1, le=32)
    # A hypothesis that is so many nats behind the best is dropped. More is slower.
    neural_margin: float = Field(default=0.6, ge=0)
    # The encoder whose word vectors align words, and the masked language model that judges
    # wordings for a pair with no translation model. Each is a name, a folder or `none`.
    aligner: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    judge: str = "FacebookAI/xlm-roberta-base"
