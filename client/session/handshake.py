"""A client's way in: the version, a private table's code, and proof of its key."""

from protocol.support.errors import CodeRequired, Malformed, Problem
from protocol.support.packing import unpack
from protocol.wire import messages as m
from protocol.wire.limits import VERSION
from protocol.wire.pairing import Pairing


class ClientHandshake:
    """Says nothing of the player until a host that should know the code has proved that it does."""

    def __init__(self, host_key: bytes, code: str | None, *, returning: bool) -> None:
        self._host_key, self._code, self._returning = host_key, code, returning
        self.extensions: tuple[str, ...] = ()
        self._greeted = False
        self._nonce: bytes | None = None
        self._pairing: Pairing | None = None
        self._paired = False
        self._joining = self._gave_back = False

    def receive(self, packed: bytes) -> m.JoiningHost | bytes | None:
        """What to send next, or the host's last word. Bytes are the challenge to join with."""
        if not self._greeted:
            self._greeted = True
            hello: m.Hello = unpack(packed, m.Hello)
            _check_version(hello.version)
            self.extensions = hello.extensions
            return None
        match message := unpack(packed, m.JoiningHost):
            case m.Challenge(nonce, private) if self._nonce is None:
                self._nonce = nonce
                if self._code and not private:
                    raise Problem(
                        "You gave a code, but this table asks for none, so it is not the one "
                        "you meant. Check the address, or unset THIRTYONE_CODE."
                    )
                return self._pair() if private and not self._returning else self._join()
            case m.CodeNeeded() if self._joining and not self._pairing:
                return self._pair()
            case m.Pair(theirs) if (
                self._pairing and not self._paired and self._pairing.finish(theirs)
            ):
                self._paired = True
                return m.Confirm(self._pairing.proof("player"))
            case m.Confirm(proof) if self._pairing and self._paired:
                if not self._pairing.proves("host", proof):
                    raise Problem("This table does not know the code: it is not yours.")
                return self._join()
            case m.GiveBack() if self._joining and not self._gave_back:
                self._gave_back = True
                return message
            case m.Welcome() if self._joining:
                return message
            case m.Goodbye():
                return message
        raise Malformed

    def _pair(self) -> m.Pair:
        if self._code is None:
            raise CodeRequired(
                "This table is private. Ask the host for its code, and set THIRTYONE_CODE."
            )
        self._joining = False
        self._pairing = Pairing("player", self._code, self._host_key)
        return m.Pair(self._pairing.message)

    def _join(self) -> bytes | None:
        self._joining = True
        return self._nonce


def _check_version(theirs: int) -> None:
    if theirs != VERSION:
        who = "you need" if theirs > VERSION else "the host needs"
        raise Problem(
            f"This table speaks version {theirs} of the protocol and your program "
            f"speaks {VERSION}: {who} to upgrade thirtyone."
        )
