"""The examples of the manual and of the docstrings."""

import doctest
import re
import sys

import pytest

import hotelling_pca
from support import ROOT


@pytest.mark.parametrize("with_spark", [False, pytest.param(True, marks=pytest.mark.spark)])
@pytest.mark.parametrize("page", ["docs/python.md", "crates/python/README.md", "README.md"])
def test_a_page_s_examples_run(page, with_spark, tmp_path, monkeypatch):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    names = {}
    for block in blocks:
        if with_spark or "pyspark" not in block:
            exec(compile(block, page, "exec"), names)


@pytest.mark.parametrize("name", [name for name in hotelling_pca.__all__ if name != "Report"])
def test_a_docstring_s_example_runs(name):
    example = doctest.DocTestParser().get_doctest(
        getattr(hotelling_pca, name).__doc__, {}, name, None, 0
    )
    assert example.examples
    assert doctest.DocTestRunner().run(example).failed == 0
