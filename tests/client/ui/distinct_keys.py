"""A check for any view: one key never stands for two actions."""

from collections import defaultdict

_OVERVIEW_KEY = "m"


def assert_no_key_is_shared(view):
    actions_by_key = defaultdict(list, {_OVERVIEW_KEY: ["the overview"]})
    for action in view.actions:
        if action.key:
            actions_by_key[action.key].append(action.id)
    shared = {key: ids for key, ids in actions_by_key.items() if len(ids) > 1}
    assert shared == {}, f"at stage {view.stage}: {view.prompt.text}"
