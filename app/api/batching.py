"""Dynamic batching: digits whose requests arrive together go through the network together."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from inkdigit import Answer, InputError, Recogniser
from inkdigit.imaging.inputs import Source


@dataclass
class Group:
    sources: list[Source] = field(default_factory=list)
    outcomes: list[Answer | InputError] = field(default_factory=list)


class Batcher:
    """Nobody waits for company: a group takes only the requests that the event loop already has in hand."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.recogniser = recogniser
        self.forming: defaultdict[float, Group] = defaultdict(Group)  # by min_confidence

    async def predict(self, source: Source, min_confidence: float) -> Answer:
        group = self.forming[min_confidence]
        place = len(group.sources)
        group.sources.append(source)
        await asyncio.sleep(0)  # the other requests join
        if not group.outcomes:  # the first to wake does the work for all
            self.forming.pop(min_confidence, None)
            group.outcomes = self.recogniser.predict_many(
                group.sources, min_confidence=min_confidence, return_errors=True
            )
        if isinstance(outcome := group.outcomes[place], InputError):
            raise outcome
        return outcome
