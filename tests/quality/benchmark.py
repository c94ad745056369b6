"""Measures how often each tool is right on labelled data, on the route that the environment sets.

docs/internals/quality.md describes the forms of data, and what each figure means.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from baselines import wilson_interval
from session import Json, Relay, open_session
from sets import find_sets
from tasks import KINDS, Sampling, Task, tasks_of

WORDINGS = ("plain", "full")
# Slow models are measured too, so a call may take an hour unless the user says otherwise.
DEFAULTS = {"JEV_TIMEOUT_MS": "3600000"}
RELAYED = {"local": "JEV_LOCAL_BASE_URL", "chat": "JEV_CHAT_BASE_URL"}
HEADINGS = (
    "Task", "Set", "Wording", "Rows", "Right (95% interval)", "Baseline", "Decided",
    "Right when decided", "Seconds a row", "Added by the program",
)  # fmt: skip


@dataclass(frozen=True)
class Run:
    task: Task
    wording: str
    results: list[Json]
    seconds: float
    # Known only on this machine, where a relay can stand between the program and the model.
    model_seconds: float | None

    def errors(self) -> list[str]:
        return [
            str(result.get("error", "a call was incomplete"))
            for result in self.results
            if "error" in result or "incomplete" in result
        ]

    def cells(self) -> list[str]:
        scores = [self.task.score(place, result) for place, result in enumerate(self.results)]
        decided = [score for score in scores if score.is_decided]
        total, right = len(scores), sum(score.is_right for score in scores)
        low, high = wilson_interval(right, total)
        baseline = self.task.baseline
        return [
            self.task.kind,
            self.task.name,
            "either" if self.task.kind == "ask" else self.wording,
            str(total),
            f"{right / total:.0%} ({low * 100:.0f}-{high * 100:.0f})",
            f"{baseline[0]} {baseline[1] / total:.0%}" if baseline else "",
            f"{len(decided) / total:.0%}",
            f"{sum(score.is_right for score in decided) / len(decided):.0%}" if decided else "",
            f"{self.seconds / total:.2f}",
            f"{self.seconds / self.model_seconds - 1:.1%}" if self.model_seconds else "",
        ]

    def remarks(self) -> list[str]:
        remarks = [self.task.remark(self.results)] if self.task.remark else []
        if errors := self.errors():
            remarks.append(f"{len(errors)} of the calls failed, the first with: {errors[0]}")
        return [f"{self.task.kind}, {self.task.name}, {self.wording}: {text}" for text in remarks]


def run_task(binary: str, task: Task, wording: str, env: Mapping[str, str]) -> Run:
    settings = {**DEFAULTS, **env, "JEV_WORDING": wording}
    relay = None
    variable = RELAYED.get(settings.get("JEV_PROVIDER", "").lower())
    if variable and not settings.get("JEV_CHAT_API_KEY"):
        relay = Relay(settings.get(variable) or "http://127.0.0.1:11434")
        if relay.target.hostname in ("127.0.0.1", "localhost", "::1"):
            # Any other address is left for the program to allow or refuse.
            settings[variable] = relay.url
    try:
        with open_session(binary, settings) as session:
            start = time.monotonic()
            results = [session.call(task.tool, arguments) for arguments in task.calls]
            seconds = time.monotonic() - start
    finally:
        if relay:
            relay.shutdown()
            relay.server_close()
    return Run(task, wording, results, seconds, relay.busy_seconds if relay else None)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("tests/quality/benchmark", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="labelled sets, such as tests/quality/sample")
    add("--binary", help="the program; by default the release preset is built")
    add("--size", type=positive, default=50, help="rows of each set (%(default)s)")
    add("--seed", type=int, default=1, help="chooses the rows (%(default)s)")
    add("--wording", choices=WORDINGS, action="append", help="only this wording; repeatable")
    add("--task", choices=KINDS, action="append", help="only this task; repeatable")
    add("--labels", type=positive, default=8, help="the most labels that ask offers (%(default)s)")
    add("--buried-chars", type=positive, default=8000, help="unrelated text (%(default)s)")
    add("--results", type=Path, help="a file to which each call and its result are added")
    return parser.parse_args()


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def save_results(path: Path, run: Run) -> None:
    with path.open("a", encoding="utf-8") as file:
        for place, (call, result) in enumerate(zip(run.task.calls, run.results, strict=True)):
            right = run.task.score(place, result).is_right
            line = {"task": run.task.kind, "wording": run.wording, "right": right}
            print(json.dumps({**line, "arguments": call, "result": result}), file=file)


def main() -> int:
    options = parse_arguments()
    sampling = Sampling(options.size, options.seed, options.labels, options.buried_chars)
    tasks = [
        task
        for task in tasks_of(find_sets(options.folder), sampling)
        if task.calls and task.kind in (options.task or KINDS)
    ]
    if not tasks:
        print(f"{options.folder} holds no labelled set for these tasks.", file=sys.stderr)
        return 2

    print_row(list(HEADINGS))
    print("|" + "---|" * len(HEADINGS))
    runs = []
    for task in tasks:
        wordings = options.wording or WORDINGS
        # The questions of `ask` are the user's own, whatever the wording.
        for wording in wordings[:1] if task.kind == "ask" else wordings:
            runs.append(run_task(options.binary, task, wording, os.environ))
            print_row(runs[-1].cells())
            if options.results:
                save_results(options.results, runs[-1])

    print()
    for run in runs:
        for remark in run.remarks():
            print(f"- {remark}")
    results = [result for run in runs for result in run.results if result.get("model")]
    for route, model in sorted({(result["provider"], result["model"]) for result in results}):
        synthetic = " The answers are synthetic." if route == "mock" else ""
        print(f"- Answered by {model} on the route {route}, with seed {options.seed}.{synthetic}")
    return 2 if any(run.errors() for run in runs) else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        print(f"tests/quality/benchmark: {error}", file=sys.stderr)
        sys.exit(2)
