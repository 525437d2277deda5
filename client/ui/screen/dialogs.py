"""What takes over the keys for a moment: a question, a line to type, help, or a menu."""

from collections.abc import Callable, Sequence
from functools import partial

from client.ui.actions import Action, removable
from client.ui.screen.frame import Screen, Shortcut
from client.ui.screen.lines import Block, Span, indented, padded
from client.ui.sitting import Controls
from protocol.game.rules import PRESETS, SETTINGS, Rules, Setting
from protocol.text import called, clean
from protocol.wire import messages as m

_BACK = Shortcut("escape", "back")


class Dialog:
    scrolls = False
    """Whether the arrows scroll the body, and so never reach `press`."""

    def press(self, key: str) -> "Dialog | None":
        """Take a key, and return the dialog that is open after it."""
        raise NotImplementedError

    def over(self, screen: Screen) -> Screen:
        """The screen with this dialog on it."""
        raise NotImplementedError

    def is_stale(self) -> bool:
        """Whether the table has moved on from what this is about."""
        return False


class Question(Dialog):
    """Only an answer's own letter says yes, so a repeated key or Enter never does."""

    def __init__(
        self, text: str, answers: Callable[[], Sequence[Action]], *, must_be_seen: bool = False
    ) -> None:
        self._text, self._answers = text, answers
        self._open = not must_be_seen

    def press(self, key: str) -> None:
        for answer in self._answers():
            if self._open and key.lower() == answer.key:
                answer.run()

    def over(self, screen: Screen) -> Screen:
        self._open = True
        keys = [
            *(Shortcut(answer.key, answer.label) for answer in self._answers()),
            Shortcut("n", "no"),
        ]
        return screen._replace(prompt=Span(self._text, "notice"), keys=keys, usual_keys=())

    def is_stale(self) -> bool:
        return not self._answers()


class Typing(Dialog):
    def __init__(
        self, label: str, longest: int, done: Callable[[str], None], then: Dialog | None = None
    ) -> None:
        self._label, self._longest, self._done, self._then = label, longest, done, then
        self._text = ""

    def press(self, key: str) -> Dialog | None:
        if key == "enter" and (text := clean(self._text)):
            self._done(text)
        if key in ("enter", "escape"):
            return self._then
        if key == "backspace":
            self._text = self._text[:-1]
        elif key == "c-u":
            self._text = ""
        elif key == "c-w":
            self._text = self._text.rstrip().rpartition(" ")[0]
        elif len(key) == 1:
            self.paste(key)
        return self

    def paste(self, text: str) -> None:
        self._text = (self._text + text)[: self._longest]

    def over(self, screen: Screen) -> Screen:
        screen = self._then.over(screen) if self._then else screen
        shown = clean(self._text) + " " * self._text.endswith(" ")
        keys = [Shortcut("enter", "done" if self._then else "send"), Shortcut("escape", "cancel")]
        return screen._replace(typed=f"{self._label}: {shown}_", keys=keys, usual_keys=())


class Reading(Dialog):
    """Something to read, in place of the table."""

    scrolls = True

    def __init__(self, draw: Callable[[int], Block]) -> None:
        self._draw = draw

    def press(self, key: str) -> None:
        pass

    def over(self, screen: Screen) -> Screen:
        return Screen(screen.title, lambda width, _: self._draw(width), screen.prompt, [_BACK])


class Menu(Dialog):
    """A list with a cursor. A click on a row sends the key `#<row>`."""

    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self.row = 0

    def move(self, key: str, rows: int) -> None:
        step = {"up": -1, "down": 1}.get(key, 0)
        self.row = (int(key[1:]) if key[1:].isdigit() and key[0] == "#" else self.row + step) % rows

    def unless_left(self, key: str) -> "Menu | None":
        """Any letter leaves, as it may have been a word that opened the menu."""
        return None if key in ("enter", "escape") or len(key) == 1 else self

    def listing(self, labels: Sequence[str], height: int) -> Block:
        top = max(0, min(self.row - height // 2, len(labels) - height))
        rows = [
            [
                Span("▶ " if row == self.row else "  ", "key"),
                Span(label, "chosen" if row == self.row else "", f"#{row}"),
            ]
            for row, label in enumerate(labels)
        ]
        return indented(rows[top : top + height], 1)


class Removing(Menu):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        # Fixed now, so that someone who comes or goes can't slip under the cursor.
        self._names = removable(controls)

    def press(self, key: str) -> Dialog | None:
        self.move(key, len(self._names))
        if key != "enter":
            return self.unless_left(key)
        name = self._names[self.row]
        remove = partial(self.controls.session.request, m.Remove(name))
        answers = [Action("y", "yes", "remove", remove)]
        return Question(
            f"Remove {called(name)} from the table?", lambda: answers, must_be_seen=True
        )

    def over(self, screen: Screen) -> Screen:
        return screen._replace(
            body=lambda _, height: self.listing(self._names, height),
            prompt=Span("Remove whom from the table?", "notice"),
            keys=[
                Shortcut("up", "up"),
                Shortcut("down", "down"),
                Shortcut("enter", f"remove {self._names[self.row]}"),
                _BACK,
            ],
            usual_keys=(),
        )


class RulesMenu(Menu):
    """Every change goes to the table at once, where the others see it."""

    def press(self, key: str) -> Dialog | None:
        rules, settings = self._rules, self._settings()
        self.move(key, len(settings) + 1)
        if step := {"left": -1, "right": 1}.get(key):
            if not self.row:
                self._set(PRESETS[_next(list(PRESETS), rules.nearest_preset()[0], step)])
            elif (setting := settings[self.row - 1]).values:
                value = _next(list(map(str, setting.values)), str(setting.of(rules)), step)
                self._set(rules.changed({setting.name: value}))
            else:
                return Typing(
                    setting.name,
                    20,
                    lambda text: self._set(rules.changed({setting.name: text})),
                    self,
                )
        return self.unless_left(key)

    def over(self, screen: Screen) -> Screen:
        rules, settings = self._rules, self._settings()
        rows = {"preset": rules.nearest_preset()[0]} | {s.name: s.of(rules) for s in settings}
        labels = [
            f"{padded(name, 18)}{'none' if value is None else value}"
            for name, value in rows.items()
        ]
        about = settings[self.row - 1].purpose if self.row else "a usual form of the game"
        return screen._replace(
            body=lambda _, height: self.listing(labels, height),
            prompt=Span(f"{about[0].upper()}{about[1:]}.", "strong"),
            keys=[
                Shortcut("up", "up"),
                Shortcut("down", "down"),
                Shortcut("left", "change"),
                Shortcut("right", "change"),
                Shortcut("enter", "done"),
            ],
            usual_keys=(),
        )

    def is_stale(self) -> bool:
        return self.controls.stage != "lobby"

    @property
    def _rules(self) -> Rules:
        assert self.controls.session.status
        return self.controls.session.status.rules

    def _settings(self) -> list[Setting]:
        settings = [setting for setting in SETTINGS.values() if setting.used_by(self._rules)]
        self.row = min(self.row, len(settings))
        return settings

    def _set(self, rules: Rules) -> None:
        self.controls.session.request(m.SetRules(rules))


def _next(values: Sequence[str], current: str, step: int) -> str:
    return values[(values.index(current) + step) % len(values)]
