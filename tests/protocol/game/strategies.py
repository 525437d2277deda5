"""This Hypothesis strategy generates rules for the property tests."""

from hypothesis import strategies as st

from protocol.game.rules import SETTINGS
from tests.protocol.game.positions import house


@st.composite
def any_rules(draw):
    """Generate any set of rules whose settings agree with each other."""
    rules = house(goal=draw(st.sampled_from(SETTINGS["goal"].values)))
    chosen = {
        name: draw(st.sampled_from(setting.values or ("none", "0.25")))
        for name, setting in SETTINGS.items()
        if name != "goal" and setting.used_by(rules)
    }
    if chosen["first-turn-knock"] == "forbidden":
        del chosen["opening-knock"]
    if draw(st.booleans()):
        del chosen["hands"]
    return rules.changed(chosen)
