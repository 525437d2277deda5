"""One connection to a host, with no I/O: joining, framing and heartbeats."""

import re
from collections.abc import Callable, Iterator

import msgspec

from client.session.handshake import ClientHandshake
from protocol.support.packing import Deframer, frame, unpack
from protocol.support.text import CHAT_CHARACTERS, NAME_BYTES, clean, fit_name
from protocol.wire import limits
from protocol.wire import messages as m

Incoming = m.Welcome | m.GiveBack | m.FromHost
Outgoing = m.JoiningClient | m.FromClient

# It is shown as a command to type, so it must have no room for words.
_NUMERIC_ADDRESS = re.compile(r"[0-9a-f.:\[\]]{1,53}")


class ClientChannel:
    def __init__(
        self,
        handshake: ClientHandshake,
        join: Callable[[bytes], m.Join],
        now: float,
        *,
        local: bool,
    ) -> None:
        self.joined = self.parted = False
        self._handshake, self._join, self.local = handshake, join, local
        self._deframer = Deframer()
        self._outbox = [frame(m.Hello(limits.VERSION, m.EXTENSIONS))]
        self._heard = self._spoke = now

    @property
    def extensions(self) -> tuple[str, ...]:
        """Those that the host announced."""
        return self._handshake.extensions

    def send(self, message: Outgoing) -> None:
        self._outbox.append(frame(_fitted(message)))

    def outgoing(self, now: float) -> bytes:
        if (
            self.joined
            and not (self._outbox or self.local)
            and now - self._spoke >= limits.HEARTBEAT
        ):
            self.send(m.Ping())
        data, self._outbox = b"".join(self._outbox), []
        if data:
            self._spoke = now
        return data

    def silent(self, now: float) -> bool:
        return not self.local and now - self._heard >= limits.SILENCE

    def receive(self, data: bytes, now: float) -> Iterator[Incoming]:
        self._heard = now
        for packed in self._deframer.feed(data):
            if self.parted:
                return
            if self.joined:
                message = _cleaned(unpack(packed, m.FromHost))
                self.parted = isinstance(message, m.Goodbye)
                yield message
                continue
            step = self._handshake.receive(packed)
            if isinstance(step, m.Welcome | m.Goodbye):
                self.joined = isinstance(step, m.Welcome)
                self.parted = not self.joined
                yield _cleaned(step)
            elif isinstance(step, m.GiveBack):
                yield step
            elif isinstance(step, bytes | m.Pair | m.Confirm):
                self.send(self._join(step) if isinstance(step, bytes) else step)


def _fitted(message: Outgoing) -> Outgoing:
    """Whatever a person typed, the host must be able to read it and say what is wrong with it."""
    match message:
        case m.Say(text):
            return m.Say(clean(text)[: 2 * CHAT_CHARACTERS])
        case m.Remove(name) | m.LetBack(name) | m.Rename(name):
            return type(message)(clean(name)[:NAME_BYTES])
    return message


def _cleaned(message: Incoming) -> Incoming:
    """An honest host has cleaned its text already, but we can't know that this one is."""
    replace = msgspec.structs.replace
    match message:
        case m.Welcome(name):
            return replace(message, name=fit_name(name))
        case m.Said(name, text):
            return m.Said(fit_name(name), clean(text)[:CHAT_CHARACTERS])
        case m.Goodbye(reason, text):
            return m.Goodbye(reason, clean(text)[:CHAT_CHARACTERS])
        case m.Answer(str(refusal)):
            return m.Answer(clean(refusal)[:CHAT_CHARACTERS])
        case m.Details():
            lists = (
                name for name in message.__struct_fields__ if type(getattr(message, name)) is tuple
            )
            you = message.you and fit_name(message.you)
            return replace(
                message,
                you=you,
                level=clean(message.level),
                keys={fit_name(name): key for name, key in message.keys.items()},
                **{it: (*map(fit_name, getattr(message, it)),) for it in lists},
            )
        case m.Status():
            people = tuple(replace(person, name=fit_name(person.name)) for person in message.people)
            addresses = tuple(filter(_NUMERIC_ADDRESS.fullmatch, message.addresses))
            return replace(message, people=people, addresses=addresses)
    return message
