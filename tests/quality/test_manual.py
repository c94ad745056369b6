"""The manual's links lead somewhere, and its examples run on the real model."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from real_model import CHECKOUT, WithRealModel

GUIDES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
BLOCK = re.compile(r"(<!-- not run: .+ -->\n)?```(\w*)\n((?s:.*?))```")
# 1 and 3 are verdicts, which depend on the model.
STOP_AT_FAILURE = "trap 'status=$?; ((status == 1 || status == 3)) || exit $status' ERR\n"


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def examples_of(page: Path) -> list[list[str]]:
    commands = []
    for excuse, language, code in BLOCK.findall(page.read_text()):
        if language == "sh" and not excuse:
            commands.append(["bash", "-c", f"{STOP_AT_FAILURE}{code}true"])
        elif language == "python" and not excuse:
            commands.append([sys.executable, "-c", code])
    return commands


class Links(unittest.TestCase):
    def test_each_link_within_the_project_has_a_target(self) -> None:
        for page in [*GUIDES, *CHECKOUT.glob("docs/*/*.md")]:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text())):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))


class Examples(WithRealModel):
    def test_each_page_runs_from_top_to_bottom(self) -> None:
        self.assertGreaterEqual(len(examples_of(CHECKOUT / "README.md")), 5)
        for page in GUIDES:
            with self.subTest(page=page.name), tempfile.TemporaryDirectory() as home:
                folder = shutil.copytree(CHECKOUT / "docs/examples", Path(home, "examples"))
                Path(home, "jevcore-mcp").symlink_to(self.binary)
                env = self.env | {
                    "HOME": home,
                    "PATH": f"{home}:{os.environ['PATH']}",
                    # Only written to an env file, since the route is local.
                    "TYPESAFE_API_KEY": "k" * 24,
                }
                for command in examples_of(page):
                    done = subprocess.run(
                        command, cwd=folder, env=env, capture_output=True, text=True, check=False
                    )
                    self.assertEqual(done.returncode, 0, f"{command[-1]}\n{done.stderr}")
