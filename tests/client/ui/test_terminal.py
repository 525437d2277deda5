"""The real command in a real pseudo-terminal."""

import contextlib
import os
import re
import signal
import sys

import pyte
import pytest

from tests.processes import ON_LOOPBACK, PATIENCE, environment, run, seeded_command
from tests.simulation import World

pexpect = pytest.importorskip("pexpect")
termios = pytest.importorskip("termios")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")

# A shell holds the terminal, so that its settings can be compared after the command has gone.
SETTINGS = "stty -a | sed 's/-*pendin//'"  # macOS sets that flag by itself.
SHELL = f"""
before=$({SETTINGS}); exec 3<&0; echo "tty $(tty)"
"$@" <&3 & echo "pid $!"; wait $!; echo "exit $?"
[ "$before" = "$({SETTINGS})" ] && echo same || echo changed; echo finished
"""
SEATLESS = ("host", *ON_LOOPBACK, "--no-seat", "--players", "2", "--bots", "2", "--chips", "1")
MODES = {"\x1b[?1049h": "\x1b[?1049l", "\x1b[?1000h": "\x1b[?1000l", "\x1b[?25l": "\x1b[?25h"}


class Window:
    def __init__(self, home, *args, script=SHELL, **env):
        self.screen = pyte.Screen(80, 24)
        self.written = ""
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            "sh",
            ["-c", script, "sh", *seeded_command(), *args],
            env=environment(home, **{"TERM": "xterm-256color"} | env),
            dimensions=(24, 80),
            encoding="utf-8",
            codec_errors="replace",
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def expect(self, pattern):
        return self.until(lambda: re.search(pattern, self.text), pattern)

    def until(self, holds, pattern="it"):
        while not (found := holds()):
            try:
                data = self.child.read_nonblocking(65536, PATIENCE)
            except (pexpect.EOF, pexpect.TIMEOUT):
                raise AssertionError(f"Never saw {pattern!r} on:\n{self.text}") from None
            self.written += data
            self._stream.feed(data)
        return found

    def press(self, keys):
        self.child.send(keys)

    def click(self, label, button=0):
        row = max(y for y, line in enumerate(self.screen.display) if label in line)
        place = f"{self.screen.display[row].index(label) + 1};{row + 1}"
        self.press(f"\x1b[<{button};{place}M\x1b[<{button};{place}m")

    def signal(self, number):
        os.kill(int(re.search(r"pid (\d+)", self.written)[1]), number)

    @contextlib.contextmanager
    def terminal(self):
        """The command's own end of it."""
        name = re.search(r"tty (\S+)", self.written)[1]
        descriptor = os.open(name, os.O_RDWR | os.O_NOCTTY)
        yield descriptor
        os.close(descriptor)

    def exit_code(self):
        """Wait for the command to end, and check that it left the terminal as it found it."""
        self.expect("finished")
        assert "Traceback" not in self.written
        assert re.search(r"same\s+finished", self.written)
        for on, off in MODES.items():
            assert self.written.rfind(on) <= self.written.rfind(off)
        return int(re.search(r"exit (\d+)", self.written)[1])


@pytest.fixture
def window(tmp_path):
    with contextlib.ExitStack() as stack:

        def window(who, *args, first_time=False, **env):
            if not (first_time or (tmp_path / who).exists()):
                (tmp_path / who).mkdir()
                (tmp_path / who / "last.json").write_text('{"name": "pat", "tips": false}')
            opened = Window(tmp_path / who, *args, **env)
            stack.callback(opened.child.close, force=True)
            return opened

        yield window


@pytest.fixture
def pair(window):
    """Ann hosting and Ben joined, both in the lobby."""
    ann = window("ann", "host", *ON_LOOPBACK, "--name", "Ann", "--chips", "20")
    address = ann.expect(r"(?s)thirtyone join (\S+).*q quit")[1]
    ben = window("ben", "join", address, "--name", "Ben")
    ben.expect(r"(?s)Seated: 2.*q quit")
    ann.expect(r"(?s)Ben sat down.*Enter start")
    return ann, ben


def test_a_hand_is_played_by_keys_and_mouse_and_read_off_the_screen(window, tmp_path):
    ann = window("ann", "play", "--bots", "1", "--pace", "0.01", "--chips", "20")
    # A 31 can end a hand at any moment, so go on until one hand has had a whole turn of ours.
    discarded = False
    while True:
        seen = ann.expect(r"d draw.*h hint|1 \w+\W .*4 \w+\W .*h hint|Enter next hand")[0]
        if seen.startswith("d draw"):
            ann.expect(r"\d+ (in \w+|for three)")
            if discarded:
                ann.press("d")
            else:
                ann.click("stock")
            ann.expect(r"leaves +\d+")
        elif seen.startswith("1 "):
            ann.press("4")
            ann.expect(r"(?s)\A(?!.*(Now discard|4 \w+\W +h hint))")
            discarded = True
        elif discarded:
            break
        else:
            ann.press("\r")
            ann.expect(r"(?s)\A(?!.*Enter next hand)")
    ann.expect(r"(?s)✓ \d+ hands? fair.*(pays?|owes?|draw).*You.*Bolt")
    assert "\a" in ann.written
    ann.press("qy")
    assert ann.exit_code() == 0
    assert run(tmp_path / "ann", "verify").returncode == 0


def test_the_screen_follows_the_window_when_it_is_resized(pair):
    ann, _ = pair
    ann.screen.resize(12, 40)
    ann.screen.reset()
    ann.child.setwinsize(12, 40)
    ann.expect(r"(?s)\A Thirty-One +\S{24} \n.*Rules: standard.*Enter start.*q quit")
    assert "│" not in ann.text


@pytest.mark.parametrize(("how", "code"), [("quit", 0), ("ctrl-c", 130), ("sigterm", 143)])
def test_the_terminal_is_restored_however_a_player_stops(pair, how, code):
    ann, ben = pair
    ann.press("\r")
    ben.expect("hand 1")
    if how == "sigterm":
        ben.signal(signal.SIGTERM)
    else:
        ben.press("qy" if how == "quit" else "\x03")
    assert ben.exit_code() == code
    assert ("Your seat is kept" in ben.written) == (how != "quit")


def test_the_terminal_is_restored_after_a_lost_host(pair):
    ann, ben = pair
    ann.press("\r")
    ben.expect("hand 1")
    ann.signal(signal.SIGKILL)
    ben.expect("Reconnecting")
    ben.press("qy")
    assert ben.exit_code() == 0


def test_ctrl_c_on_the_host_pauses_the_game_and_says_how_to_resume(pair):
    ann, ben = pair
    ann.press("\r")
    ben.expect("hand 1")
    ann.press("\x03")
    assert ann.exit_code() == 130
    assert "thirtyone host --resume" in ann.written
    ben.expect("The host paused the game")


def test_a_closed_lobby_sends_its_guests_back_to_their_shells(pair):
    ann, ben = pair
    ann.press("qy")
    assert (ann.exit_code(), ben.exit_code()) == (0, 0)
    assert "The host closed the table." in ben.written


def test_a_dumb_terminal_gets_plain_mode(window):
    ann = window("ann", "play", "--quiet", "--chips", "20", TERM="dumb")
    ann.expect("Hand 1")
    ann.press("quit yes\r")
    assert ann.exit_code() == 0
    assert not re.search("[\x1b\a]", ann.written)


def test_an_encoding_without_the_symbols_gets_ascii(window):
    ann = window("ann", "play", "--name", "Chloé", PYTHONIOENCODING="ascii")
    ann.expect(r"(?s)-{40}.*\+-----\+")
    ann.press("qy")
    assert ann.exit_code() == 0
    assert ann.written.isascii()


def test_replay_steps_forward_and_back_on_the_table(window, tmp_path):
    record = tmp_path / "game.t31"
    record.write_bytes(World(1).play().host.record)
    ann = window("ann", "replay", str(record), "--hand", "2")
    ann.expect(r"Hand 2 of 8, move 0 of")
    ann.press("\x1b[C\x1b[C")
    ann.expect(r"(?s)discarded.*Hand 2 of 8, move 2 of")
    ann.press("\x1b[D\x1b[D\x1b[D")
    ann.expect(r"(?s)pay.*Hand 1 of 8, the showdown")
    ann.press("q")
    assert ann.exit_code() == 0


def test_ctrl_c_ends_a_game_against_bots_with_a_whole_record(window, tmp_path):
    ann = window("ann", "play", "--chips", "20")
    ann.expect(r"Hand 1\.")
    ann.press("\x03")
    assert ann.exit_code() == 130
    assert run(tmp_path / "ann", "verify").returncode == 0


def test_a_first_game_whose_window_is_closed_can_be_taken_up_with_its_tips(window, tmp_path):
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann" / "last.json").write_text('{"name": "pat"}')
    ann = window("ann", "play", "--bots", "1", "--chips", "20")
    ann.expect("Tip: ")
    ann.signal(signal.SIGHUP)
    assert ann.exit_code() == 129
    window("ann", "play", "--resume").expect("Tip: ")


def test_the_end_of_a_terminals_input_keeps_the_seat_in_plain_mode(window):
    ann = window("ann", "host", *ON_LOOPBACK, "--players", "2", "--chips", "20")
    ben = window(
        "ben",
        "join",
        ann.expect(r"(?s)thirtyone join (\S+).*q quit")[1],
        "--plain",
        "--name",
        "Ben",
    )
    ben.expect("Hand 1")
    ben.press("\x04")
    assert ben.exit_code() == 130
    assert "Your seat is kept" in ben.written
    assert "Ben left" not in ann.expect(r"(?s).*Ben is away.*")[0]


def test_a_host_with_no_seat_can_end_its_game_by_typing(window, tmp_path):
    host = window("ann", *SEATLESS, "--pace", "60")
    host.expect("Hand 1")
    host.press("quit end\r")
    assert host.exit_code() == 0
    assert not list((tmp_path / "ann").glob("tables/*"))


def test_a_host_with_no_seat_plays_on_as_a_background_job(home):
    shell = pexpect.spawn(
        "sh",
        [
            "-mc",
            '"$@" & wait $!; echo "exit $?"',
            "sh",
            *seeded_command(),
            *SEATLESS,
            "--pace",
            "0.01",
        ],
        env=environment(home),
        timeout=PATIENCE,
    )
    with shell:
        assert re.search(rb"(?s)wins the game.*exit 0", shell.read())


@pytest.mark.parametrize("looks", [(), ("--plain",)])
def test_a_host_whose_terminal_is_stopped_goes_on_hosting(window, start, looks):
    ann = window("ann", "host", *ON_LOOPBACK, "--name", "Ann", *looks)
    address = ann.expect(r"(?s)thirtyone join (\S+).*(q quit|Type bot)")[1]
    with ann.terminal() as terminal:
        termios.tcflow(terminal, termios.TCOOFF)  # What Ctrl-S does.
        ben = start("ben", "join", address, "--name", "Ben")
        for line in ("one", "two"):
            ben.type(f"say {line}")
            ben.expect(f'Ben: "{line}"')
        termios.tcflow(terminal, termios.TCOON)
    ann.expect('Ben: "two"')


@pytest.mark.parametrize(("answer", "then"), [("y", "hand 1"), ("n", "Seated: 1")])
def test_a_plain_host_offers_to_resume_a_recent_game(window, pair, answer, then):
    ann, ben = pair
    ann.press("\r")
    ben.expect("hand 1")
    ann.signal(signal.SIGKILL)
    ann.expect("finished")
    ann = window("ann", "host", *ON_LOOPBACK)
    ann.expect(r"left unfinished 1 minute ago\. Resume it\?")
    ann.press(f"{answer}\r")
    ann.expect(then)


def test_a_first_game_asks_for_a_name_gives_tips_until_told_not_to_and_can_be_left(window):
    ann = window("ann", "play", "--bots", "1", "--chips", "20", "--pace", "0.01", first_time=True)
    ann.expect(r"What is your name\? \(Enter for pat\)")
    ann.press("Ann\r")
    ann.expect(r"(?s)Tip: .*q quit")
    ann.press("i")
    seal = ann.expect(r"(?s)\A(?!.*Tip:).*?(\S{24}).*q quit")[1]
    ann.press("qp")
    assert (ann.exit_code(), "thirtyone play --resume" in ann.written) == (0, True)
    ann = window("ann", "play")
    ann.expect(r"against bots was left unfinished")
    ann.press("y\r")
    ann.expect(rf"(?s){seal}.*(d draw|Enter next)")
    assert not re.search("Tip:|What is your name", ann.written)
