"""What takes over the keys for a moment: a question, a line to type, help, or a menu."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from prompt_toolkit.buffer import Buffer

from client.ui.screen.frame import Screen, Shortcut
from client.ui.screen.lines import Block, Span, indented, padded
from client.ui.screen.replaying import ReplayScreen
from client.ui.view import Action, TableView
from client.ui.words.replay import Replay
from protocol.support.text import JOINERS, called, clean

Perform = Callable[[str], object]

_BACK = Shortcut("escape", "back")
_UP_DOWN = Shortcut("up", "up"), Shortcut("down", "down")


class Dialog:
    scrolls = False
    """Whether the arrows scroll the body, and so never reach `press`."""

    def __init__(self, action: Action, perform: Perform) -> None:
        self.action, self.perform = action, perform

    def press(self, key: str) -> "Dialog | None":
        """Take a key, and return the dialog that is open after it."""
        return None

    def over(self, screen: Screen) -> Screen:
        """The screen with this dialog on it."""
        raise NotImplementedError

    def follow(self, view: TableView) -> bool:
        """False if the table has moved on from what this is about."""
        return True


class Question(Dialog):
    """Only an answer's own letter says yes, so a repeated key or Enter never does."""

    def __init__(self, action: Action, perform: Perform, moment: str | None = None) -> None:
        super().__init__(action, perform)
        self._moment, self._seen = moment, bool(action.menu)

    def press(self, key: str) -> None:
        for answer in self._answers:
            if self._seen and key.lower() == answer.key:
                self.perform(answer.id)

    def over(self, screen: Screen) -> Screen:
        self._seen = True
        keys = [*(Shortcut(it.key, it.label) for it in self._answers), Shortcut("n", "no")]
        prompt = Span(self.action.asks or "", "notice")
        return screen._replace(prompt=prompt, keys=keys, usual_keys=())

    def follow(self, view: TableView) -> bool:
        now = [it for it in view.actions if it.id == self.action.id and it.refusal is None]
        self.action = next(iter(now), self.action)
        return self._moment is None or (view.moment == self._moment and bool(now))

    @property
    def _answers(self) -> Sequence[Action]:
        return self.action.menu or [replace(self.action, key="y")]


class Typing(Dialog):
    def __init__(self, action: Action, perform: Perform, then: Dialog | None = None) -> None:
        super().__init__(action, perform)
        self._then, self.line = then, Buffer(multiline=False)

    def press(self, key: str) -> Dialog | None:
        if key == "enter" and (text := clean(self.line.text)):
            self.perform(f"{self.action.id} {text}")
        if key in ("enter", "escape"):
            return self._then
        if len(key) == 1:
            self.paste(key)
        return self

    def follow(self, view: TableView) -> bool:
        return self._then is None or self._then.follow(view)

    def paste(self, text: str) -> None:
        room = max(0, (self.action.longest or 0) - len(self.line.text))
        kept = (
            " " if it.isspace() else it if it in JOINERS or clean(f"a{it}") != "a" else ""
            for it in text[:room]
        )
        self.line.insert_text("".join(kept))

    def over(self, screen: Screen) -> Screen:
        screen = self._then.over(screen) if self._then else screen
        label = self.action.label if self._then else self.action.id.capitalize()
        keys = [Shortcut("enter", "done" if self._then else "send"), Shortcut("escape", "cancel")]
        return screen._replace(typed=(label, clean(self.line.text)), keys=keys, usual_keys=())


class Reading(Dialog):
    """Something to read, in place of the table."""

    scrolls = True

    def __init__(self, draw: Callable[[int], Block]) -> None:
        self._draw = draw

    def over(self, screen: Screen) -> Screen:
        return Screen(screen.title, lambda width, _: self._draw(width), screen.prompt, [_BACK])


class Replaying(Dialog):
    """It takes the whole window, until the next game begins."""

    def __init__(self, replay: Replay) -> None:
        self.screen = ReplayScreen(replay, leaving="close")

    def press(self, key: str) -> Dialog | None:
        self.screen.press(key)
        return None if key in ("q", "escape") else self

    def over(self, screen: Screen) -> Screen:
        return screen

    def follow(self, view: TableView) -> bool:
        return view.stage in ("end", "lobby")


class Menu(Dialog):
    """A list with a cursor. A click on a row sends the key `#<row>`."""

    row = 0

    def move(self, key: str, rows: int) -> "Menu | None":
        """Any letter leaves, as it may have been a word that opened the menu."""
        step = {"up": -1, "down": 1}.get(key, 0)
        self.row = (int(key[1:]) if key[1:].isdigit() and key[0] == "#" else self.row + step) % rows
        return None if key in ("enter", "escape") or len(key) == 1 else self

    def listing(
        self,
        screen: Screen,
        labels: Sequence[str],
        prompt: Span,
        *keys: Shortcut,
        groups: Sequence[str] = (),
    ) -> Screen:
        def body(_: int, height: int) -> Block:
            lines: Block = []
            for row, label in enumerate(labels):
                if groups and row and groups[row] != groups[row - 1]:
                    lines.append([Span(groups[row].capitalize(), "dim")])
                if chosen := row == self.row:
                    at = len(lines)
                cursor = Span("▶ " if chosen else "  ", "key")
                lines.append([cursor, Span(label, "chosen" if chosen else "", f"#{row}")])
            top = max(0, min(at - height // 2, len(lines) - height))
            return indented(lines[top : top + height], 1)

        return screen._replace(body=body, prompt=prompt, keys=[*_UP_DOWN, *keys], usual_keys=())


class Picking(Menu):
    """Its options are fixed, so that someone who comes or goes can't slip under the cursor."""

    def press(self, key: str) -> Dialog | None:
        if key != "enter":
            return self.move(key, len(self.action.options))
        option = self.action.options[self.row]
        asks = (self.action.asks or "{}?").format(called(option))
        return Question(
            replace(self.action, id=f"{self.action.id} {option}", asks=asks), self.perform
        )

    def over(self, screen: Screen) -> Screen:
        action = self.action
        choose = Shortcut("enter", f"{action.label} {action.options[self.row]}")
        return self.listing(screen, action.options, Span(action.about, "notice"), choose, _BACK)


class Settings(Menu):
    """Every change goes to the table at once, where the others see it."""

    def press(self, key: str) -> Dialog | None:
        setting = self.action.menu[self.row]
        if (step := {"left": -1, "right": 1}.get(key)) and not setting.options:
            return Typing(setting, self.perform, self)
        if step:
            at = (
                setting.options.index(setting.value) + step
                if setting.value in setting.options
                else 0
            )
            self.perform(f"{setting.id} {setting.options[at % len(setting.options)]}")
        return self.move(key, len(self.action.menu))

    def over(self, screen: Screen) -> Screen:
        labels = [f"{padded(setting.label, 19)}{setting.value}" for setting in self.action.menu]
        prompt = Span(self.action.menu[self.row].about, "strong")
        change = Shortcut("left", "change"), Shortcut("right", "change")
        groups = [setting.group for setting in self.action.menu]
        return self.listing(
            screen, labels, prompt, *change, Shortcut("enter", "done"), groups=groups
        )

    def follow(self, view: TableView) -> bool:
        now = [it for it in view.actions if it.id == self.action.id and it.menu]
        self.action = next(iter(now), self.action)
        self.row = min(self.row, len(self.action.menu) - 1)
        return bool(now)
