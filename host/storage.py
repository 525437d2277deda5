"""What a host keeps so that it can resume: one private file, and the record so far."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from protocol import files
from protocol.errors import Malformed, Problem
from protocol.fair.entries import Onlooker, Page
from protocol.fair.record import MAGIC, SUFFIX, RecordFile, Writer
from protocol.game.rules import Rules
from protocol.packing import Bytes32, Part, frame, pack, unpack

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Options(Part, frozen=True, kw_only=True):
    name: str
    """The name of the host's own player."""
    player_key: Bytes32
    """That player's public key. Only its client may give orders."""
    seated: bool = True
    rules: Rules = Rules()
    players: int | None = None
    level: str = "normal"
    pace: float = 1.0
    turn_time: float | None = None
    assists: bool = True
    code: str | None = None
    bind: str | None = None
    port: int = 0


class HouseBot(Part, frozen=True):
    name: str
    secret: Bytes32


class SavedTable(Part, frozen=True):
    format: Literal[1]
    key: Bytes32
    options: Options
    bots: tuple[HouseBot, ...]
    seed: Bytes32 | None


class Storage:
    """Keeps nothing, for a game that can't be resumed."""

    def save(self, secrets: SavedTable) -> None:
        pass

    def begin(self, first: Page) -> Writer | None:
        return None

    def forget(self) -> None:
        pass

    def keep_past(self, game: bytes, pages: Sequence[Page]) -> None:
        pass

    def past(self) -> Iterable[Writer]:
        """The finished games that were kept, oldest first."""
        return ()

    def drop_past(self, game: bytes) -> None:
        pass


class TableFiles(Storage):
    """A table's files, held against other programs until `close`."""

    def __init__(self, path: Path, lock: "BaseFileLock") -> None:
        self.path = path
        self._lock = lock
        self._file: RecordFile | None = None

    @classmethod
    def new(cls, public_key: bytes) -> "TableFiles":
        path = files.home() / "tables" / f"{public_key[:8].hex()}.table"
        lock = files.claim(path)
        assert lock
        return cls(path, lock)

    @classmethod
    def last_unfinished(cls) -> "TableFiles":
        paths = files.newest_first(files.home().glob("tables/*.table"))
        for path in paths:
            if lock := files.claim(path):
                return cls(path, lock)
        if paths:
            raise Problem("The unfinished game is already being hosted, in another window.")
        raise Problem("There is no unfinished game to resume. Open a table with `thirtyone host`.")

    def load(self) -> tuple[SavedTable, Writer]:
        try:
            secrets: SavedTable = unpack(self.path.read_bytes(), SavedTable)
            self.path.with_suffix(SUFFIX).stat()
        except (OSError, Malformed):
            raise Problem(
                f"The saved game {self.path} is damaged or from a newer version, "
                "so it can't be resumed. Move it away to resume an earlier one."
            ) from None
        self._file = RecordFile(self.path.with_suffix(SUFFIX))
        return secrets, self._file

    def save(self, secrets: SavedTable) -> None:
        files.write_private(self.path, pack(secrets))

    def begin(self, first: Page) -> Writer:
        self.forget()
        self._file = RecordFile.create(self.path.with_suffix(SUFFIX), Onlooker(), first)
        return self._file

    def forget(self) -> None:
        if self._file:
            self._file.close()
        files.remove(self.path, self.path.with_suffix(".new"), self.path.with_suffix(SUFFIX))

    def keep_past(self, game: bytes, pages: Sequence[Page]) -> None:
        with contextlib.suppress(files.DiskProblem):  # It only serves after a resume.
            data = MAGIC + b"".join(map(frame, (Onlooker(), *pages)))
            files.write_private(self._past_path(game), data)

    def past(self) -> Iterator[Writer]:
        return map(RecordFile, reversed(files.newest_first(self._past_paths())))

    def drop_past(self, game: bytes) -> None:
        files.remove(self._past_path(game))

    def close(self) -> None:
        if self._file:
            self._file.close()
        if not self.path.exists():
            files.remove(*self._past_paths())
        files.release(self.path, self._lock)

    def _past_path(self, game: bytes) -> Path:
        return self.path.with_name(f"{self.path.stem}-{game[:8].hex()}{SUFFIX}")

    def _past_paths(self) -> Iterator[Path]:
        return self.path.parent.glob(f"{self.path.stem}-*{SUFFIX}")
