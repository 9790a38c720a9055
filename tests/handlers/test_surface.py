"""Features keep to the parts of a turn."""

import re
from pathlib import Path

from yuanzhuo import handlers


def test_only_the_pipeline_reaches_behind_a_turn():
    folder = Path(handlers.__file__).parent
    files = [path for name in ("features", "experts") for path in (folder / name).rglob("*.py")]
    reaching = [
        path for path in files if re.search(r"(?<!handlers\.)turn\.(scope|meter)\b", path.read_text("utf-8"))
    ]
    assert files and not reaching
