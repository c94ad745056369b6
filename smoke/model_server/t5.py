"""Asks a T5 model how likely each of several answers to a prompt is."""

import unicodedata
from collections import defaultdict
from pathlib import Path

import numpy as np
from ctranslate2 import Translator
from sentencepiece import SentencePieceProcessor

from .spelling import spelled

TOKENIZER = "spiece.model"
END = "</s>"

# Options that are together less likely than this are not worth a pass to tell apart.
NEGLIGIBLE = 0.01

Tokens = list[int]


class T5:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = SentencePieceProcessor(model_file=str(folder / TOKENIZER))
        self._translator = Translator(str(folder))

    def tokens(self, text: str) -> Tokens:
        """Raises Unreadable for text that would reach the model as blanks."""
        text = spelled(unicodedata.normalize("NFKC", text), self._is_known)
        return [*self._tokenizer.encode(text), self._tokenizer.piece_to_id(END)]

    def _is_known(self, character: str) -> bool:
        return self._tokenizer.unk_id() not in self._tokenizer.encode(character)

    def probabilities(self, prompt: Tokens, options: list[Tokens]) -> list[float]:
        """The chance of each option, if the model may write nothing but one of them.

        The model is consulted only where the options part ways. Most differ in their first
        token, so one pass serves them all; scoring each whole would take a pass for each.
        """
        result = [0.0] * len(options)
        # Each entry holds options that agree up to a position, and the chance of that beginning.
        pending = [(list(range(len(options))), 0, 1.0)]
        while pending:
            group, position, chance = pending.pop()
            first = options[group[0]]
            if chance < NEGLIGIBLE or all(options[other] == first for other in group):
                for option in group:
                    result[option] = chance / len(group)
                continue
            branches = defaultdict(list)
            for option in group:
                branches[options[option][position]].append(option)
            shares = self._next_token(prompt, first[:position], list(branches))
            for branch, share in zip(branches.values(), shares, strict=True):
                pending.append((branch, position + 1, chance * share))
        return result

    def _next_token(self, prompt: Tokens, written: Tokens, allowed: Tokens) -> list[float]:
        if len(allowed) == 1:
            return [1.0]
        (translation,) = self._translator.translate_batch(
            [self._tokenizer.id_to_piece(prompt)],
            target_prefix=[self._tokenizer.id_to_piece(written)] if written else None,
            beam_size=1,
            max_input_length=0,  # By default a long prompt is cut without a word.
            min_decoding_length=0,
            max_decoding_length=len(written) + 1,
            return_logits_vocab=True,
        )
        logits = np.array(translation.logits[0][-1], dtype=np.float64).ravel()[allowed]
        weights = np.exp(logits - logits.max())
        return [float(weight) for weight in weights / weights.sum()]
