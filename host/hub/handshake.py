"""Letting a connection in: the version, a private table's code, and proof of a key."""

from collections import Counter
from collections.abc import Callable

from host.refusal import TurnedAway
from protocol.fair import claims
from protocol.fair.keys import is_signed, is_weak
from protocol.support.errors import Malformed
from protocol.support.packing import unpack
from protocol.wire import limits
from protocol.wire import messages as m
from protocol.wire.limits import RateLimit
from protocol.wire.pairing import Pairing


class JoinLimits:
    """The limits that all joining connections share."""

    def __init__(self, host_key: bytes, code: str | None) -> None:
        self.host_key = host_key
        self.code = code
        self.joining: Counter[str] = Counter()
        self.pairing: set[HostHandshake] = set()
        self._wrong = RateLimit(*limits.WRONG_CODES)
        self._wrong_from: dict[str, RateLimit] = {}

    def has_room(self, address: str) -> bool:
        from_there = self.joining[address]
        return from_there < limits.JOINING_PER_ADDRESS and self.joining.total() < limits.JOINING

    def check_guesses(self, address: str, now: float) -> None:
        from_there = self._wrong_from.get(address)
        if self._wrong.used_up(now) or (from_there and from_there.used_up(now)):
            raise TurnedAway("Too many wrong codes were tried. Try again in a minute.", "busy")

    def count_wrong_guess(self, address: str, now: float) -> None:
        recent = {a: tries for a, tries in self._wrong_from.items() if not tries.untouched(now)}
        recent.setdefault(address, RateLimit(*limits.WRONG_CODES_PER_ADDRESS)).spend(now)
        self._wrong_from = recent
        self._wrong.spend(now)


class HostHandshake:
    """One connection's way in: hello, [pair, confirm,] join, [what a resumed host has lost]."""

    def __init__(
        self, shared: JoinLimits, address: str, nonce: bytes, knows: Callable[[bytes], bool]
    ) -> None:
        self._limits, self._address, self._nonce, self._knows = shared, address, nonce, knows
        self.extensions: tuple[str, ...] = ()
        self.join: m.Join | None = None
        self._greeted = False
        self._asked_for_code = False
        self._pairing: Pairing | None = None
        self._cleared = shared.code is None
        shared.joining[address] += 1

    def receive(self, packed: bytes, now: float) -> m.JoiningHost | m.Join | m.GivenBack:
        """The reply to a message, or else the message itself, once its sender has earned entry."""
        if not self._greeted:
            self._greeted = True
            # The host's own hello tells the client which side has to upgrade.
            hello: m.Hello = unpack(packed, m.Hello)
            self.extensions = hello.extensions
            if hello.version != limits.VERSION:
                raise TurnedAway("This table runs another version of thirtyone.")
            return m.Challenge(self._nonce, private=not self._cleared)
        match unpack(packed, m.JoiningClient):
            case m.GivenBack() as given if self.join:
                return given
            case _ if self.join:
                raise Malformed
            case m.Pair(message) if self._limits.code and not (self._pairing or self._cleared):
                return self._pair(self._limits.code, message, now)
            case m.Confirm(proof) if self._pairing:
                return self._confirm(self._pairing, proof, now)
            case m.Join() as join if not self._pairing and (
                self._cleared or not self._asked_for_code
            ):
                return self._join(join)
        raise Malformed

    def close(self, now: float) -> None:
        """The connection has joined or gone."""
        self._limits.joining -= Counter([self._address])
        self._limits.pairing.discard(self)
        if self._pairing:  # Pairing costs the host time, so giving up halfway is not free.
            self._limits.count_wrong_guess(self._address, now)

    def _pair(self, code: str, message: bytes, now: float) -> m.Pair:
        self._limits.check_guesses(self._address, now)
        # Hundreds of guesses, none of them wrong yet, would stop the game for seconds.
        if len(self._limits.pairing) >= limits.PAIRING:
            raise TurnedAway("Too many are joining. Try again in a few seconds.", "busy")
        self._limits.pairing.add(self)
        self._pairing = Pairing("host", code, self._limits.host_key)
        if not self._pairing.finish(message):
            raise Malformed
        return m.Pair(self._pairing.message)

    def _confirm(self, pairing: Pairing, proof: bytes, now: float) -> m.Confirm:
        # The player proves first and the limit is checked again, so parallel guesses gain nothing.
        self._pairing = None
        self._limits.check_guesses(self._address, now)
        if not pairing.proves("player", proof):
            self._limits.count_wrong_guess(self._address, now)
            raise TurnedAway(None, "wrong-code")
        self._cleared = True
        return m.Confirm(pairing.proof("host"))

    def _join(self, join: m.Join) -> m.Join | m.CodeNeeded:
        claim = claims.join(self._limits.host_key, self._nonce)
        if is_weak(join.key) or not is_signed(join.key, claim, join.signature):
            raise TurnedAway("Your program did not prove that it holds a sound key of its own.")
        if self._cleared or self._knows(join.key):
            self.join = join
            return join
        self._asked_for_code = True
        return m.CodeNeeded()
