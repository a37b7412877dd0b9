"""The sentence model, and the vectors that it makes of entries. It needs the `semantic` extra."""

import hashlib
import os
from functools import cache

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer

from judge.errors import InputError
from judge.store.database import Database
from judge.store.vectors import passage_texts, read_vectors, write_vectors
from judge.text.plain import printable
from judge.text.sentences import sentences

Vectors = NDArray[np.float32]

# An entry is as near as the mean of this many of its nearest sentences and phrasings.
_NEAREST = 3


class Encoder:
    def __init__(self, network: str, tokenizer: str) -> None:
        options = SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            self._tokenizer = Tokenizer.from_file(tokenizer).compile()
            self._session = InferenceSession(network, options, providers=["CPUExecutionProvider"])
        # Both libraries raise bare exceptions.
        except Exception as error:
            raise InputError(f"The model {network} cannot be loaded. Run `judge model install`.") from error
        self._identity = str(os.path.getsize(network))
        self._vectors: dict[str, bytes] = {}

    def encode(self, text: str) -> Vectors:
        """A unit vector. Texts go one at a time, since a quantized model's result shifts with its batch."""
        ids = np.array([self._tokenizer.encode(printable(text), padding=None).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector), dtype=np.float32)

    def likeness(self, database: Database, game: str, question: str) -> dict[str, float]:
        asked = self.encode(question)
        found = {}
        for entry, blob in self.refresh(database, game).items():
            nearest = np.sort(np.frombuffer(blob, np.int8).reshape(-1, len(asked)) @ asked)[-_NEAREST:]
            found[entry] = float(nearest.mean() + nearest[-1]) / 2 / 127
        return dict(sorted(found.items(), key=lambda item: -item[1]))

    def refresh(self, database: Database, game: str) -> dict[str, bytes]:
        """Each entry's vectors. Those of new or changed entries are made and stored."""
        texts = passage_texts(database, game)
        keys = {e: hashlib.sha1(repr((self._identity, texts[e])).encode()).hexdigest() for e in texts}
        if not self._vectors.keys() >= set(keys.values()):
            self._vectors |= read_vectors(database, game)
        if missing := [entry for entry in texts if keys[entry] not in self._vectors]:
            self._vectors |= {keys[entry]: self._blob(texts[entry]) for entry in missing}
            write_vectors(database.path, game, {key: self._vectors[key] for key in keys.values()})
        return {entry: self._vectors[key] for entry, key in keys.items()}

    def _blob(self, texts: list[str]) -> bytes:
        parts = dict.fromkeys(sentence for text in texts for sentence in sentences(text))
        return (np.array([self.encode(part) for part in parts]) * 127).round().astype(np.int8).tobytes()


encoder = cache(Encoder)
