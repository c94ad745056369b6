"""The benchmark's own reading and counting, with no model."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from baselines import bm25_best, wilson_interval
from benchmark import Run
from session import Json
from sets import Citation, Pair, Sets, Text, find_sets, searches_of
from tasks import Sampling, buried_task, check_task, cited_task, quote_remark, refuted_task

HERE = Path(__file__).parent


def sets_in(files: dict[str, str]) -> tuple[Sets, str]:
    """The sets that are found in those files, and the complaints."""
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()) as log:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        return find_sets(Path(folder)), log.getvalue()


class Reading(unittest.TestCase):
    def test_sets_are_known_by_their_form(self) -> None:
        sets, complaints = sets_in(
            {
                "a.tsv": 'Sentiment\tText\ngood\t"fine\nbad\t"a ""b"" c"\ngood\tlovely\n',
                "b.csv": "p,h,gold\nIt rains.,It is wet.,entailment\nx,y,-\n",
                "c.jsonl": '{"id": 1, "hypothesis": "h", "premise": "p", "label": "neutral"}\n',
            }
        )
        self.assertEqual(sets.texts["a.tsv"][1], Text('a "b" c', "bad"))
        self.assertEqual(sets.pairs["b.csv"], [Pair("It rains.", "It is wet.", "supported")])
        self.assertEqual(sets.pairs["c.jsonl"], [Pair("p", "h", "insufficient")])
        self.assertEqual(complaints, "")

    def test_a_file_of_another_form_is_named(self) -> None:
        files = {"a.csv": "w,x,y,z\n1,2,3,4\n", "b.json": "{", "c.csv": "", "d.json": "[1]"}
        sets, complaints = sets_in(files)
        self.assertEqual(sets, Sets())
        for name in files:
            self.assertIn(name, complaints)

    def test_an_answer_belongs_to_its_sentence_in_the_whole_article(self) -> None:
        question = {"question": "q", "answers": [{"answer_start": 7}]}
        paragraphs = [
            {"context": "One. Two.", "qas": []},
            {"context": "Three. Four.", "qas": [question]},
            {"context": "Five.", "qas": []},
        ]
        (search,) = searches_of({"paragraphs": paragraphs})
        self.assertEqual(search.sentences, ["One.", "Two.", "Three.", "Four.", "Five."])
        self.assertEqual(search.answers, {3})


class Counting(unittest.TestCase):
    def test_bm25_prefers_the_rare_word(self) -> None:
        self.assertEqual(bm25_best("the otter", ["the the the", "an otter swims", "the end"]), 1)

    def test_the_interval_is_wilsons(self) -> None:
        self.assertEqual([round(end, 3) for end in wilson_interval(8, 10)], [0.49, 0.943])

    def test_failed_and_undecided_calls_are_not_right(self) -> None:
        task = check_task("set", [Pair("e", "c", "supported")] * 4)
        results: list[Json] = [
            {"verdict": "supported"},
            {"verdict": "contradicted"},
            {"verdict": "undecided"},
            {"error": "down"},
        ]
        run = Run(task, "plain", results, seconds=2.2, model_seconds=2)
        self.assertEqual(
            run.cells()[3:],
            ["4", "25% (5-70)", "commonest label 100%", "50%", "50%", "0.55", "10.0%"],
        )
        self.assertEqual(run.errors(), ["down"])
        unsupported = cited_task("set", [Citation("c", ["line"], False, set())])
        self.assertFalse(unsupported.score(0, {"error": "down"}).is_right)

    def test_only_true_claims_are_buried_and_their_verdicts_counted(self) -> None:
        pairs = [Pair("proof", "true", "supported"), Pair("other", "false", "contradicted")]
        task = buried_task("set", pairs, ["filler"], Sampling(9, 1, 8, buried_chars=70))
        (call,) = task.calls
        self.assertEqual(sorted(call["evidence"].split("\n")), [*["filler"] * 10, "proof"])
        assert task.remark
        self.assertEqual(task.remark([{"verdict": "conflicted"}]), "1 conflicted")

    def test_a_claim_is_refuted_near_its_support_and_far_from_it(self) -> None:
        pairs = [Pair("pro", "c", "supported"), Pair("con", "c", "contradicted")]
        task = refuted_task("set", pairs, ["filler"], Sampling(9, 1, 8, buried_chars=70))
        near, far = (call["evidence"] for call in task.calls)
        self.assertIn("pro\ncon", near)
        self.assertRegex(far, r"^pro\n(filler\n|\n){11}con$")
        verdicts = ("supported", "unknown", "undecided", "conflicted")
        right = [task.score(0, {"verdict": verdict}).is_right for verdict in verdicts]
        self.assertEqual(right, [False, False, True, True])

    def test_quotes_are_held_against_the_labelled_sentences(self) -> None:
        row = Citation("claim", [f"Line {letter}." for letter in "abcdefghij"], True, {2})
        passages = [
            {"verdict": "supported", "lines": [3, 3], "quote": "Line c."},
            {"verdict": "supported", "lines": [5, 5], "quote": "Line e."},
            {"verdict": "supported", "lines": [1, 10]},
            {"verdict": "contradicted", "lines": [3, 3], "quote": "Line c."},
        ]
        self.assertRegex(
            quote_remark([row], [{"passages": passages}]),
            r"nothing in 1 of 3 .* 1 of 2 \(50%\) quotes .* 0\.2 would",
        )


class Command(unittest.TestCase):
    def test_every_task_is_run_in_both_wordings(self) -> None:
        command = [sys.executable, str(HERE / "benchmark.py"), str(HERE / "sample"), "--size", "2"]
        output = subprocess.check_output(
            [*command, "--binary", os.environ["JEVCORE_TEST_BINARY"]],
            env={"JEV_PROVIDER": "mock"},
            text=True,
        )
        self.assertRegex(output, r"\| ask \| requests\.csv.* \| either \| 2 \|")
        for kind in ("rank", "check", "buried", "cited"):
            for wording in ("plain", "full"):
                self.assertRegex(output, rf"\| {kind} \|.* \| {wording} \| 2 \|")
        self.assertIn("The answers are synthetic.", output)
