"""A test case with smoke/model running behind it."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


class WithRealModel(unittest.TestCase):
    binary: str
    url: str
    env: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        command = [str(CHECKOUT / "smoke/model"), "--port", "0"]
        model = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(model.terminate)
        assert model.stdout
        if not (ready := model.stdout.readline()):
            reason = "smoke/model did not start, and its reason is above"
            if os.environ.get("CI") == "true":
                raise AssertionError(reason)
            print(f"\nSKIPPED: every test on the real model, since {reason}.", file=sys.stderr)
            raise unittest.SkipTest(reason)
        cls.binary, cls.url = os.environ["JEVCORE_TEST_BINARY"], ready.split()[-1]
        cls.env = {"JEV_PROVIDER": "local", "JEV_LOCAL_BASE_URL": cls.url}
