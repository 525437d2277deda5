"""Saying whether a newcomer is someone who has played here before, on another device."""

from msgspec.structs import replace

from client.ui.actions.declaring import ActionGroup
from client.ui.sitting import Sitting
from client.ui.view import Action
from protocol.support.text import called
from protocol.wire import messages as m

group = ActionGroup()


def _there_is_a_question(sitting: Sitting) -> bool:
    return sitting.newcomer_to_ask_about is not None


def _name_the_newcomer(sitting: Sitting, action: Action) -> Action:
    assert sitting.newcomer_to_ask_about
    name = called(sitting.newcomer_to_ask_about.may_be or "")
    return replace(action, label=action.label.format(name), asks=(action.asks or "").format(name))


@group.action("same", key="p", when=_there_is_a_question, host_only=True, adjust=_name_the_newcomer)
def say_same_person(sitting: Sitting) -> None:
    _answer(sitting, same_person=True)


@group.action(
    "different", key="f", when=_there_is_a_question, host_only=True, adjust=_name_the_newcomer
)
def say_different_person(sitting: Sitting) -> None:
    _answer(sitting, same_person=False)


def _answer(sitting: Sitting, *, same_person: bool) -> None:
    assert sitting.newcomer_to_ask_about
    sitting.session.request(m.Identify(sitting.newcomer_to_ask_about.name, same_person))
