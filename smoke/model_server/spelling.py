"""Rewrites the characters that a model has no tokens for, where that keeps their meaning."""

import re
import unicodedata
from collections.abc import Callable

STAND_INS = {
    "{": "(",
    "}": ")",
    "`": "'",
    "<": " less than ",
    "\\": " backslash ",
    "^": " caret ",
    "~": " tilde ",
}
ACCENTED = re.compile(
    r"LATIN (SMALL|CAPITAL) (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})(?: WITH .*)?"
)
GREEK = "[\u0370-\u03ff]"


class Unreadable(ValueError):
    """The model would see a blank in place of some of the text, and answer all the same."""


def spelled(text: str, is_known: Callable[[str], bool]) -> str:
    """Symbols become their names, and Latin letters lose their accents. No other word can be."""
    unknown = "".join(character for character in set(text) if not is_known(character))
    if not unknown:
        return text
    # A Greek letter alone is a symbol, as in a unit of time; several are a word.
    in_greek_words = set("".join(re.findall(f"{GREEK}{{2,}}", text)))

    def respell(run: re.Match[str]) -> str:
        character = run[1]
        name, kind = unicodedata.name(character, ""), unicodedata.category(character)
        if character in STAND_INS:
            return STAND_INS[character] * len(run[0])
        if letter := ACCENTED.fullmatch(name):
            return (letter[2].lower() if letter[1] == "SMALL" else letter[2]) * len(run[0])
        if kind in ("Cc", "Cf") or name.startswith(("BOX DRAWINGS", "VARIATION", "COMBINING")):
            return " "
        is_symbol = kind[0] in "PS" or name.startswith(("LATIN", "MODIFIER", "GREEK"))
        if is_symbol and character not in in_greek_words:
            return f" {name.lower().rpartition(' letter ')[2]} "
        raise Unreadable(
            f"the model has no token for U+{ord(character):04X} ({name or 'unnamed'}), so it "
            "cannot read this text; use a model that knows the language"
        )

    return re.sub(f"([{re.escape(unknown)}])\\1*", respell, text)
