import re

import examples
import pytest


@pytest.mark.parametrize("page", examples.PAGES, ids=lambda page: page.name)
def test_examples_run_and_show_todays_output(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    assert examples.refreshed(page) == text, "run scripts/examples.py"
    names = {}
    for code in re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        exec(code, names)
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link
