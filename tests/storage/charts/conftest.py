import json

import pytest

from navicomputer.storage.charts import read_chart


@pytest.fixture
def saved(tmp_path):
    """Writes text, bytes or a JSON value to a file."""

    def save(content, name="chart.csv"):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def read(saved):
    """Reads each content as a file of one chart: a.csv, b.csv and so on, or a.json for a JSON value."""

    def read(*contents):
        suffixes = ["csv" if isinstance(content, str | bytes) else "json" for content in contents]
        return read_chart([saved(content, f"{'abc'[n]}.{suffixes[n]}") for n, content in enumerate(contents)])

    return read
