"""A past game, told move by move, with a bot's opinion where it would have played otherwise."""

from collections.abc import Iterator

from client.review.chapters import Chapter
from client.ui.words import fairness
from client.ui.words.news import News
from client.ui.words.play import tell_showdown, tell_turn, tell_winner
from client.ui.words.spoken import hands_shown
from client.ui.words.voice import Voice
from protocol.fair.report import Report
from protocol.game.moves import Move

NO_OPINION = "The hard bot has nothing against any later move."


class Replay:
    def __init__(self, report: Report, chapters: list[Chapter], *, spoken: bool) -> None:
        assert report.audit
        self.report, self.chapters, self.ledger = report, chapters, report.audit.ledger
        self.voice = Voice(report.names, spoken=spoken)
        seats = self.ledger.start.seats
        self._judged = [n for n, seat in enumerate(seats) if not seat.bot] or range(len(seats))
        self._opinions: dict[int, dict[int, str]] = {}

    def opinions(self, chapter: Chapter) -> dict[int, str]:
        """By position."""
        if (number := chapter.story.number) not in self._opinions:
            found = chapter.opinions(self._judged, self.voice.card)
            self._opinions[number] = {at: self._opinion(*it) for at, it in found.items()}
        return self._opinions[number]

    def _opinion(self, move: Move, reason: str) -> str:
        named = f"{move.kind} {self.voice.card(move.card)}" if move.card else move.kind
        return f'The hard bot would rather {named}: "{reason}."'

    def news(self, chapter: Chapter, position: int) -> Iterator[News]:
        """What has happened by `position`: whole turns, and the half of one that is under way."""
        story, voice, opinions = chapter.story, self.voice, self.opinions(chapter)
        assert story.dealer is not None
        yield News("hand", f"Hand {story.number}. {voice.do([story.dealer], 'deals', 'deal')}.")
        steps, held_back = story.steps[:position], []
        for count, step in enumerate(steps, 1):
            held_back += [News("alert", opinions[count])] if count in opinions else []
            if step.move.kind not in ("draw", "take") or count == len(steps):
                yield News(
                    "knock" if step.move.kind == "knock" else "move",
                    tell_turn(steps[:count], voice),
                )
                yield from held_back
                held_back = []
        if position > len(story.steps) and story.outcome:
            told = tell_showdown(chapter.after, chapter.hand_at(position), story.outcome, voice)
            yield News("result", " ".join(told))

    def lines(self, only: int | None = None) -> Iterator[str]:
        ledger, voice = self.ledger, self.voice
        yield f"Game of {fairness.when(ledger.start.time)}: {fairness.cast(ledger)}."
        yield fairness.headline(self.report.audit, self.report.findings)
        for chapter in self.chapters if only is None else [self.chapters[only - 1]]:
            opening, *rest = self.news(chapter, chapter.length - 1)
            yield from ("", opening.text)
            for seat, cards in sorted(chapter.hand_at(0).cards.items()):
                yield f"{voice.name(seat)} is dealt {voice.cards(cards)}."
            yield f"The first discard is {voice.card(chapter.hand_at(0).first_discard)}."
            yield from (news.text + "." * (news.kind in ("move", "knock")) for news in rest)
            if outcome := chapter.story.outcome:
                yield from hands_shown(
                    chapter.after, chapter.hand_at(chapter.length), outcome, voice
                )
        if only is None and ledger.phase == "ended":
            yield from ("", tell_winner(ledger.game, voice))
