"""A conversation with the model about the entry, which code keeps within its rounds and tokens."""

from collections.abc import Sequence
from copy import copy
from itertools import groupby

from reviews.agents.answer import SHAPE, Answer, Request, read_answer
from reviews.agents.options import AgentOptions
from reviews.agents.prompting import render
from reviews.agents.reading import Reader
from reviews.agents.requests import describe_search, serve
from reviews.evidence.index import Index
from reviews.findings import Exchange
from reviews.model.asking import AskModel, Question, Turn
from reviews.model.tokens import count_tokens

# For a criterion's question, a first answer and its repair.
TOKENS_KEPT_TO_ANSWER = 1_500
LEAST_ROUND_TOKENS = 300
TOKENS_A_LINE = 14


class Inquiry:
    def __init__(self, instructions: str, index: Index, ask_model: AskModel, options: AgentOptions) -> None:
        self.reader = Reader(index.corpus)
        self.searches: tuple[str, ...] = ()
        self.exchanges: list[Exchange] = []
        self.tokens_left = options.prompt_tokens
        self._index = index
        self._ask_model = ask_model
        self._options = options
        self.rounds_used = 0
        self._shared: list[Exchange] = []
        self._criterion: str | None = None
        self._vote = 0
        self._add(Turn(role="system", content=instructions))

    def fork(self, criterion: str, vote: int) -> "Inquiry":
        """Go on alone about one criterion, from everything gathered so far."""
        other = copy(self)
        other.reader = self.reader.fork()
        other._shared, other.exchanges = self._shared + self.exchanges, []
        other._criterion, other._vote = criterion, vote
        return other

    @property
    def rounds_left(self) -> int:
        has_room = self.tokens_left >= TOKENS_KEPT_TO_ANSWER + LEAST_ROUND_TOKENS
        return self._options.rounds - self.rounds_used if has_room else 0

    def tell(self, text: str) -> None:
        self._add(Turn(role="user", content=text))

    def ask(self, stage: str, template: str, **values: object) -> Answer:
        """Raises ModelFailure where there is no reply, and Unsound where it cannot be read."""
        limits = {"rounds": self.rounds_left, "requests": self._options.requests}
        self.tell(
            render(template, **limits, lines=round(self._round_tokens() // TOKENS_A_LINE, -1), **values)
        )
        reply = self._ask_model(Question(stage=stage, turns=self._turns(), shape=SHAPE, vote=self._vote))
        self._add(Turn(role="assistant", content=reply.text))
        return read_answer(reply.text)

    def follow_up(self, requests: Sequence[Request]) -> None:
        served = requests[: self._options.requests]
        results = serve(served, self._index, self.reader, self._round_tokens())
        self.searches += tuple(describe_search(request) for request in served if _is_search(request))
        self.rounds_used += 1
        self.tell(render("results", results=results, dropped=len(requests) - len(served)))

    def _round_tokens(self) -> int:
        """In a small context, a round leaves two fifths of the room to those that may follow."""
        room = self.tokens_left - TOKENS_KEPT_TO_ANSWER
        share = room * 3 // 5 if self.rounds_left > 1 else room
        return min(self._options.round_tokens, max(share, LEAST_ROUND_TOKENS))

    def _add(self, turn: Turn) -> None:
        self.exchanges.append(Exchange(criterion=self._criterion, vote=self._vote, **dict(turn)))
        self.tokens_left -= count_tokens(turn.content)

    def _turns(self) -> tuple[Turn, ...]:
        # Many chat templates refuse two user turns in a row.
        by_role = groupby(self._shared + self.exchanges, key=lambda exchange: exchange.role)
        return tuple(Turn(role=role, content="\n\n".join(e.content for e in run)) for role, run in by_role)


def _is_search(request: Request) -> bool:
    return request.action == "search" and bool((request.query or "").strip())
