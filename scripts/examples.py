"""Run the `console` examples of the README and the docs again, and write their output back."""

import io
import os
import re
import shlex
from contextlib import redirect_stdout
from pathlib import Path

from tarot_sim.cli import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^(```console\n\$ tarot-sim ((?:.*\\\n)*.*)\n)(?s:.*?)^```", re.MULTILINE)


def refreshed(page: Path) -> str:
    def rerun(example: re.Match[str]) -> str:
        with redirect_stdout(io.StringIO()) as output:
            status = run(shlex.split(example[2].replace("\\\n", " ")))
        assert status == 0, example[2]
        return f"{example[1]}{output.getvalue()}```"

    return EXAMPLE.sub(rerun, page.read_text("utf-8"))


if __name__ == "__main__":
    os.environ["LC_ALL"] = "C.UTF-8"
    for page in PAGES:
        page.write_text(refreshed(page), "utf-8")
