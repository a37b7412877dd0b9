"""Meaning search, where the `semantic` extra and its model are installed."""

import os
from contextlib import suppress

from judge import paths
from judge.errors import InputError
from judge.store.database import Database

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")


def has_extra() -> bool:
    from importlib.util import find_spec

    return all(map(find_spec, ("numpy", "onnxruntime", "tokenizers")))


def has_model(folder: str) -> bool:
    return all(map(os.path.isfile, _files(folder)))


def is_in_use() -> bool:
    return has_model(paths.model_directory()) and has_extra()


def likeness(database: Database, game: str, question: str) -> dict[str, float]:
    """Each entry's likeness to `question`, nearest first. It is empty without the model."""
    if not is_in_use():
        return {}
    from judge.ask.embedding import encoder

    return encoder(*_files(paths.model_directory())).likeness(database, game, question)


def install(database: Database, folder: str | None) -> None:
    """Take the model's files from `folder`, or else download them, and make the entries' vectors."""
    if not has_extra():
        raise InputError(
            'Meaning search needs its extra. In a clone of judge, run: pip install ".[semantic]"'
        )
    if folder and not has_model(folder):
        raise InputError(f"{folder} must hold {' and '.join(FILES)}, as in {REPOSITORY} on Hugging Face.")
    from pathlib import Path

    from judge.ask.embedding import Encoder, encoder

    sources = _files(folder) if folder else list(map(_download, FILES))
    # A model that does not load never replaces one that does.
    checked = Encoder(*sources)
    for source, target in zip(sources, map(Path, _files(paths.model_directory())), strict=True):
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(Path(source).read_bytes())
    encoder.cache_clear()
    for game in database.games():
        checked.refresh(database, game)


def remove() -> None:
    for file in _files(paths.model_directory()):
        with suppress(FileNotFoundError):
            os.remove(file)


def _files(folder: str) -> list[str]:
    return [os.path.join(folder, name) for name in FILES]


def _download(name: str) -> str:
    try:
        from huggingface_hub import hf_hub_download

        return str(hf_hub_download(REPOSITORY, name, revision=REVISION))
    # The hub's errors have no common base.
    except Exception as error:
        cause = f"Could not download {name} of {REPOSITORY} ({type(error).__name__})."
        raise InputError(f"{cause} Check the connection, or give a folder that holds the model.") from error
