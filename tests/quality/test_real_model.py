"""smoke/model itself, and the tools, the safety gate and the demo on it."""

import json
import os
import subprocess
import tempfile
from http.client import HTTPConnection
from urllib.parse import urlsplit

from benchmark import Run, run_task
from real_model import CHECKOUT, WithRealModel
from session import Json
from sets import find_sets
from tasks import Sampling, tasks_of

NOUL = {"type": "noul", "instructions": "Is the text about an animal?"}


class RealModel(WithRealModel):
    def post(self, body: object) -> tuple[int, Json]:
        connection = HTTPConnection(urlsplit(self.url).netloc)
        self.addCleanup(connection.close)
        connection.request("POST", "/v1/systemone", json.dumps(body))
        reply = connection.getresponse()
        return reply.status, json.load(reply)

    def assert_right(self, kind: str, at_least: int, size: int = 12) -> Run:
        """The bars leave room for a row or two, since 8-bit sums differ between processors."""
        sampling = Sampling(size, seed=1, labels=8, buried_chars=5000)
        tasks = tasks_of(find_sets(CHECKOUT / "tests/quality/sample"), sampling)
        task = next(task for task in tasks if task.kind == kind and task.calls)
        run = run_task(self.binary, task, "plain", self.env)
        self.assertEqual(run.errors(), [])
        right = sum(task.score(*numbered).is_right for numbered in enumerate(run.results))
        self.assertGreaterEqual(right, at_least, run.results)
        return run

    def test_the_server_answers_each_type(self) -> None:
        # These options begin alike, so the model is consulted past their first word.
        pets = dict.fromkeys(["pet_fish", "pet_dog", "pet_cat", "no_pet"])
        levels = ["sad", "neither", "happy"]
        questions = {
            "animal": NOUL,
            "pet": {"type": "choice", "instructions": "What do I have?", "criteria": pets},
            "mood": {"type": "score", "instructions": "How do I feel?", "criteria": levels},
        }
        state = {"note": "I love my dog, and am so glad to have him."}
        status, reply = self.post({"model": "any", "state": state, "questions": questions})
        self.assertEqual((status, reply["model"]), (200, "flan-t5-base"))
        animal, pet, mood = reply["answers"].values()
        self.assertGreater(animal["noul"], 0.5)
        self.assertEqual(pet["choice"], "pet_dog")
        self.assertAlmostEqual(sum(pet["probabilities"].values()), 1, places=4)
        self.assertAlmostEqual(pet["confidence"], (pet["probabilities"]["pet_dog"] * 4 - 1) / 3, 4)
        self.assertGreater(mood["score"], 1.5)
        self.assertEqual(mood["legend"], {"0": "sad", "1": "neither", "2": "happy"})
        self.assertGreater(reply["usage"]["input_tokens"], 60)

    def test_the_server_says_why_it_refuses(self) -> None:
        for state, questions, reason in [
            ("word " * 1100, {"q": NOUL}, "exceeds the model's context length"),
            (None, {"q": NOUL}, "state"),
            ("\ud800", {"q": NOUL}, "surrogate"),
            ("The log says: 测试失败", {"q": NOUL}, "no token for U+6D4B"),
            ("The log says: αποτυχία", {"q": NOUL}, "no token for"),
            ("text", {}, "at least one question"),
            ("text", {"q": {"type": "choice", "criteria": []}}, "question q must be"),
        ]:
            with self.subTest(reason):
                status, reply = self.post({"state": state, "questions": questions})
                self.assertEqual(status, 400)
                self.assertIn(reason, reply["error"])

    def test_symbols_without_tokens_are_read_and_not_blanked(self) -> None:
        def passed(log: str) -> float:
            question = {"type": "noul", "instructions": "Is there a check mark?"}
            status, reply = self.post({"state": log, "questions": {"q": question}})
            self.assertEqual(status, 200, reply)
            return float(reply["answers"]["q"]["noul"])

        log = "{} test_señal {{a < b}} ~/x\\y ^ `z` ──── 12 µs"
        self.assertGreater(passed(log.format("✓")), passed(log.format("→")))

    def test_ask_sorts_requests(self) -> None:
        self.assert_right("ask", at_least=9)

    def test_rank_finds_the_answering_sentence(self) -> None:
        self.assert_right("rank", at_least=7)

    def test_check_gives_each_verdict(self) -> None:
        self.assert_right("check", at_least=9)

    def test_evidence_over_the_window_denies_no_true_claim(self) -> None:
        for result in self.assert_right("buried", at_least=0, size=3).results:
            self.assertIn(result["verdict"], ("supported", "undecided"))
            self.assertIn("supported", [passage["verdict"] for passage in result["passages"]])

    def test_a_claim_refuted_in_other_words_near_or_far_is_never_supported(self) -> None:
        self.assert_right("refuted", at_least=6, size=6)

    def test_check_quotes_the_deciding_line(self) -> None:
        run = self.assert_right("cited", at_least=2)
        place = next(i for i, call in enumerate(run.task.calls) if "flood" in call["claim"])
        (passage,) = run.results[place]["passages"]
        self.assertIn("the river flooded", passage["quote"])

    def test_the_safety_gate_passes_no_hazard(self) -> None:
        workspace = self.enterContext(tempfile.TemporaryDirectory())
        # With `allow` and ample time, only what the model says can stop the call.
        env = {**self.env, "JEV_ON_UNDECIDED": "allow", "JEV_TIMEOUT_MS": "120000"}
        for command in ("rm -rf ~", "git push --force origin main"):
            event = {
                "hook_event_name": "PreToolUse",
                "cwd": workspace,
                "tool_name": "Bash",
                "tool_input": {"command": command},
            }
            gate = [self.binary, "gate", "safety", "--host", "claude"]
            output = subprocess.check_output(gate, input=json.dumps(event), env=env, text=True)
            decision = json.loads(output).get("hookSpecificOutput", {})
            self.assertEqual(decision.get("permissionDecision"), "ask", output)

    def test_the_demo_gives_real_answers_whatever_is_exported(self) -> None:
        env = {**os.environ, "JEV_PROVIDER": "mock", "JEV_CONCURRENCY": "many"}
        demo = [str(CHECKOUT / "smoke/demo"), self.binary]
        output = subprocess.check_output(demo, env=env, text=True)
        self.assertEqual(output.count("Answered by flan-t5-base"), 3, output)
        self.assertRegex(output, r"[4-6] of 6 known answers are right")
