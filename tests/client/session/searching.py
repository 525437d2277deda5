"""What the searches for a hostile host's next trick have in common."""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

EVENINGS = int(os.environ.get("THIRTYONE_EVENINGS", "60"))
PICK = st.integers(0, 30)


def search_settings(steps):
    return settings(
        max_examples=EVENINGS,
        stateful_step_count=steps,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate] if "THIRTYONE_NO_SHRINKING" in os.environ else list(Phase),
    )
