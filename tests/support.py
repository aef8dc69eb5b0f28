"""What several test files need: outside data, small worlds and the command line."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("AFFORD_TEST_DATA", ROOT.parent / "shared" / "data"))


def outside(relative):
    """A path in the outside test data. Without it the test is skipped, or in CI fails."""
    path = DATA / relative
    if not path.exists():
        reason = f"outside test data is absent: set AFFORD_TEST_DATA to find {relative}"
        if os.environ.get("AFFORD_REQUIRE_DATA"):
            pytest.fail(reason)
        pytest.skip(reason)
    return path
