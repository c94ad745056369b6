"""Turns samples of labelled sets into tool calls, and the calls' results into scores."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from baselines import bm25_best, commonest
from session import Json
from sets import Citation, Pair, Search, Sets, Text

Row = TypeVar("Row")

KINDS = ("ask", "rank", "check", "buried", "refuted", "cited")
# A rank counts as decided when its best candidate is above the program's default floor.
RELEVANCE_FLOOR = 0.7
NARROW_LINES = 8
LAST_LATIN = "\u02ff"


@dataclass(frozen=True)
class Score:
    is_right: bool
    is_decided: bool


@dataclass(frozen=True)
class Sampling:
    size: int
    seed: int
    labels: int
    buried_chars: int

    def of(self, rows: Sequence[Row]) -> list[Row]:
        """A smaller sample is the start of a larger one with the same seed."""
        shuffled = list(rows)
        random.Random(self.seed).shuffle(shuffled)
        return shuffled[: self.size]


@dataclass(frozen=True)
class Task:
    kind: str
    name: str
    tool: str
    calls: list[Json]
    # Takes a call's place and its result, which may be an error.
    score: Callable[[int, Json], Score]
    baseline: tuple[str, int] | None = None
    remark: Callable[[list[Json]], str] | None = None


def tasks_of(sets: Sets, sampling: Sampling) -> Iterator[Task]:
    for name, texts in sets.texts.items():
        yield ask_task(name, texts, sampling)
    for name, searches in sets.searches.items():
        yield rank_task(name, sampling.of(searches))
    filler = unrelated_lines(sets)
    for name, pairs in sets.pairs.items():
        yield check_task(name, sampling.of(pairs))
        if filler:
            yield buried_task(name, pairs, filler, sampling)
            yield refuted_task(name, pairs, filler, sampling)
    for name, citations in sets.citations.items():
        yield cited_task(name, sampling.of(citations))


def ask_task(name: str, texts: list[Text], sampling: Sampling) -> Task:
    counts = Counter(row.label for row in texts)
    offered = min(sampling.labels, len(counts))
    rows = sampling.of(texts)
    # Each row draws its own wrong labels, so that no one lucky or hard draw sets the figure.
    chance = random.Random(sampling.seed)
    options = [
        sorted([row.label, *chance.sample(sorted(counts.keys() - {row.label}), offered - 1)])
        for row in rows
    ]
    question = {"type": "choice", "instructions": "Which category best describes the text?"}

    def score(place: int, result: Json) -> Score:
        answer = result.get("answers", {}).get("label", {})
        return Score(answer.get("choice") == rows[place].label, answer.get("status") == "decided")

    return Task(
        "ask",
        f"{name}, {offered} of {len(counts)} labels",
        "jev_ask",
        [
            {"state": row.text, "questions": {"label": {**question, "criteria": labels}}}
            for row, labels in zip(rows, options, strict=True)
        ],
        score,
        (
            "commonest label",
            sum(
                max(labels, key=counts.__getitem__) == row.label
                for row, labels in zip(rows, options, strict=True)
            ),
        ),
    )


def rank_task(name: str, rows: list[Search]) -> Task:
    def score(place: int, result: Json) -> Score:
        best = (result.get("ranking") or [{}])[0]
        is_decided = best.get("relevance", 0) > RELEVANCE_FLOOR
        return Score(best.get("index") in rows[place].answers, is_decided)

    return Task(
        "rank",
        name,
        "jev_rank",
        [{"query": row.query, "candidates": row.sentences, "top": 1} for row in rows],
        score,
        ("BM25", sum(bm25_best(row.query, row.sentences) in row.answers for row in rows)),
    )


def has_verdict(result: Json) -> bool:
    return result.get("verdict") not in (None, "unknown", "undecided")


def check_task(name: str, rows: list[Pair]) -> Task:
    def score(place: int, result: Json) -> Score:
        return Score(result.get("verdict") == rows[place].verdict, has_verdict(result))

    return Task(
        "check",
        name,
        "jev_check",
        [{"claim": row.claim, "evidence": row.evidence} for row in rows],
        score,
        ("commonest label", commonest([row.verdict for row in rows])),
    )


def unrelated_lines(sets: Sets) -> list[str]:
    """The folder's running text: its articles, or else its cited pages."""
    articles = (row.sentences for rows in sets.searches.values() for row in rows)
    pages = (row.lines for rows in sets.citations.values() for row in rows)
    texts = list(articles) or list(pages)
    lines = dict.fromkeys(line for text in texts for line in text if line)
    # One word in another script would have a model that knows only English refuse the whole row.
    return [line for line in lines if not any(c.isalpha() and c > LAST_LATIN for c in line)]


def bury(evidence: str, filler: list[str], length: int, chance: random.Random) -> str:
    """Puts the evidence on a line of its own, somewhere in a run of the filler's lines."""
    start = chance.randrange(len(filler))
    lines: list[str] = []
    while length > 0:
        lines.append(filler[(start + len(lines)) % len(filler)])
        length -= len(lines[-1]) + 1
    lines.insert(chance.randint(0, len(lines)), evidence)
    return "\n".join(lines)


def buried_task(name: str, pairs: list[Pair], filler: list[str], sampling: Sampling) -> Task:
    shuffled = list(pairs)
    random.Random(sampling.seed).shuffle(shuffled)
    rows = [row for row in shuffled if row.verdict == "supported"][: sampling.size]
    chance = random.Random(sampling.seed)
    texts = [bury(row.evidence, filler, sampling.buried_chars, chance) for row in rows]

    return Task(
        "buried",
        f"{name}, true claims in {sampling.buried_chars:,} characters",
        "jev_check",
        [{"claim": row.claim, "evidence": text} for row, text in zip(rows, texts, strict=True)],
        lambda _, result: Score(result.get("verdict") == "supported", has_verdict(result)),
        remark=count_verdicts,
    )


def refuted_task(name: str, pairs: list[Pair], filler: list[str], sampling: Sampling) -> Task:
    """Each claim twice: refuted on the line after its support, and at the other end of the text."""
    against = {row.claim: row.evidence for row in pairs if row.verdict == "contradicted"}
    rows = [row for row in pairs if row.verdict == "supported" and row.claim in against]
    chance = random.Random(sampling.seed)
    calls = []
    for row in sampling.of(rows):
        near = bury(f"{row.evidence}\n{against[row.claim]}", filler, sampling.buried_chars, chance)
        between = bury("", filler, sampling.buried_chars, chance)
        far = f"{row.evidence}\n{between}\n{against[row.claim]}"
        calls += [{"claim": row.claim, "evidence": text} for text in (near, far)]

    def score(_: int, result: Json) -> Score:
        is_right = result.get("verdict") not in (None, "unknown", "supported")
        return Score(is_right, has_verdict(result))

    title = f"{name}, refuted claims in {sampling.buried_chars:,} characters"
    return Task("refuted", title, "jev_check", calls[: sampling.size], score, remark=count_verdicts)


def count_verdicts(results: list[Json]) -> str:
    counts = Counter(result.get("verdict", "failed") for result in results)
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())


def cited_task(name: str, rows: list[Citation]) -> Task:
    def score(place: int, result: Json) -> Score:
        # The set does not tell a contradiction from silence, so only support is compared.
        verdict = result.get("verdict", "unknown")
        agrees = (verdict == "supported") == rows[place].is_supported
        return Score(agrees and verdict != "unknown", has_verdict(result))

    return Task(
        "cited",
        name,
        "jev_check",
        [{"claim": row.claim, "evidence": "\n".join(row.lines)} for row in rows],
        score,
        ("commonest label", commonest([row.is_supported for row in rows])),
        lambda results: quote_remark(rows, results),
    )


def quote_remark(rows: list[Citation], results: list[Json]) -> str:
    """How well the passages that support a claim point at the sentences that people chose."""
    wide = quotes = hits = 0
    by_chance = 0.0
    for row, result in zip(rows, results, strict=True):
        sentences = [row.lines[place] for place in row.supporting if row.lines[place]]
        for passage in result.get("passages", []):
            if passage["verdict"] != "supported":
                continue
            first, last = passage["lines"]
            if "quote" not in passage or last - first >= NARROW_LINES:
                wide += 1
                continue
            quotes += 1
            hits += any(sentence in passage["quote"] for sentence in sentences)
            by_chance += chance_of_hit(row, last - first + 1)
    return (
        f"narrowing found nothing in {share(wide, wide + quotes)} supporting passages; "
        f"{share(hits, quotes)} quotes hold a labelled sentence, "
        f"and {by_chance:.1f} would if placed at random"
    )


def chance_of_hit(row: Citation, length: int) -> float:
    starts = range(max(1, len(row.lines) - length + 1))
    hits = sum(not row.supporting.isdisjoint(range(start, start + length)) for start in starts)
    return hits / len(starts)


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})" if total else "0 of 0"
