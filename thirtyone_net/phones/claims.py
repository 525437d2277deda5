"""Giving a seat back to someone whose browser has forgotten its token.

A name proves nothing, so a claim has to get past the seat's old phone and then past a person:

    checking  --the old phone stays silent-->  waiting  --someone says yes-->  granted
    checking, waiting  --the old phone is heard, a second phone asks, someone says no,
                         or nobody answers in time-->  refused

docs/verification.md says what this can't prevent.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from client.session.session import Session
from client.ui.web.guest import ClaimState, ClaimStatus
from client.ui.words import phones as words
from protocol.support.text import comparable
from thirtyone_net.phones.folders import GuestFolder

SILENCE_NEEDED = 8.0
"""Seconds that the old phone has to answer in. One that is awake answers at once."""
TIME_TO_ANSWER = 180.0
_CLAIMS_REMEMBERED = 100


@dataclass
class _Claim:
    folder: GuestFolder
    name: str
    token_hash: str
    """The token that would get the seat."""
    timer: asyncio.TimerHandle | None = None
    state: ClaimState = "checking"
    refusal: str = ""


class Claims:
    """The claims to the seats that one laptop runs. A seat has at most one that is open."""

    def __init__(self, own_session: Session, tell_everyone: Callable[[str], None]) -> None:
        """`tell_everyone` redraws every view on this laptop, with any text given as news."""
        self._own_session = own_session
        self._tell_everyone = tell_everyone
        self._claims: dict[str, _Claim] = {}

    # For the phone that asks.

    def begin(self, folder: GuestFolder, name: str, token_hash: str) -> None:
        rival = self._open_claim_to(folder)
        if rival and rival.token_hash == token_hash:
            return  # The same request has been sent twice.
        self.withdraw(token_hash)
        claim = _Claim(folder, name, token_hash)
        self._claims[token_hash] = claim
        if len(self._claims) > _CLAIMS_REMEMBERED:
            self.withdraw(next(iter(self._claims)))
        if rival:
            # Whoever approves could not tell which of the two phones they were saying yes to.
            self._end(rival, "refused", words.TWO_ARE_ASKING)
            self._end(claim, "refused", words.TWO_ARE_ASKING)
            return
        claim.timer = asyncio.get_running_loop().call_later(SILENCE_NEEDED, self._ask_people, claim)
        self._tell_everyone("")  # This ends the old phone's poll, so that it is heard again.

    def withdraw(self, token_hash: str) -> None:
        claim = self._claims.pop(token_hash, None)
        if claim and claim.state in ("checking", "waiting"):
            self._end(claim, "refused")

    def status(self, token_hash: str) -> ClaimStatus | None:
        claim = self._claims.get(token_hash)
        if claim is None:
            return None
        leader = self._leader()
        texts: dict[ClaimState, str] = {
            "checking": words.CHECKING_OLD_PHONE,
            "waiting": words.who_can_approve(
                self._own_session.name, leader, leader_is_asking=leader == claim.name
            ),
            "granted": words.CLAIM_GRANTED,
            "refused": claim.refusal,
        }
        return ClaimStatus(claim.state, texts[claim.state])

    # For the old phone.

    def object_for(self, folder: GuestFolder) -> bool:
        """Refuse any claim to a seat whose phone has just been heard. Say whether there was one."""
        claim = self._open_claim_to(folder)
        if claim:
            self._end(claim, "refused", words.SEAT_IN_USE)
        return claim is not None

    # For those who approve.

    def to_be_answered_by(self, session: Session) -> tuple[str, ...]:
        return tuple(claim.name for claim in self._waiting() if self._may_answer(session, claim))

    def grant(self, name: str) -> None:
        claim = self._waiting_for(name)
        claim.folder.give_to(claim.token_hash)
        self._end(claim, "granted")
        self._tell_everyone(words.seat_was_moved(claim.name))

    def refuse(self, name: str) -> None:
        self._end(self._waiting_for(name), "refused", words.CLAIM_REFUSED)

    def close(self) -> None:
        for token_hash in list(self._claims):
            self.withdraw(token_hash)

    def _may_answer(self, session: Session, claim: _Claim) -> bool:
        if session is self._own_session:
            return True
        me = session.me
        if me is None or me.name == claim.name:
            return False
        return me.leads or (me.role == "person" and self._leader() == claim.name)

    def _leader(self) -> str | None:
        """The name of whoever runs the table, if this is the laptop of a party."""
        status = self._own_session.status
        if status is None or not self._own_session.player.hosts:
            return None
        return next((person.name for person in status.people if person.leads), None)

    def _ask_people(self, claim: _Claim) -> None:
        claim.state = "waiting"
        claim.timer = asyncio.get_running_loop().call_later(
            TIME_TO_ANSWER, self._end, claim, "refused", words.CLAIM_UNANSWERED
        )
        self._tell_everyone(words.claim_is_waiting(claim.name))

    def _end(self, claim: _Claim, state: ClaimState, refusal: str = "") -> None:
        if claim.timer:
            claim.timer.cancel()
        claim.state = state
        claim.refusal = refusal
        self._tell_everyone("")

    def _open_claim_to(self, folder: GuestFolder) -> _Claim | None:
        for claim in self._claims.values():
            same_seat = claim.folder is folder
            if same_seat and claim.state in ("checking", "waiting"):
                return claim
        return None

    def _waiting(self) -> list[_Claim]:
        return [claim for claim in self._claims.values() if claim.state == "waiting"]

    def _waiting_for(self, name: str) -> _Claim:
        return next(
            claim for claim in self._waiting() if comparable(claim.name) == comparable(name)
        )
