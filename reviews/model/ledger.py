"""What the model's calls cost, by stage, and which models answered."""

import threading

from reviews.model.asking import AskModel, ModelFailure, Question, Reply, Usage


class Spending(Usage):
    """The total usage, and where it went. Adds up with `+`, or with `sum(spendings, Spending())`."""

    stages: dict[str, Usage] = {}
    models: tuple[str, ...] = ()  # as the provider named them: the model behind one name can change
    fingerprints: tuple[str, ...] = ()

    @property
    def usage(self) -> Usage:
        return Usage(**{name: getattr(self, name) for name in Usage.model_fields})

    def __add__(self, other: Usage) -> "Spending":
        if not isinstance(other, Spending):
            return NotImplemented
        stages = {
            stage: self.stages.get(stage, Usage()) + other.stages.get(stage, Usage())
            for stage in self.stages | other.stages
        }
        return Spending(
            **dict(self.usage + other.usage),
            stages=stages,
            models=tuple(sorted({*self.models, *other.models})),
            fingerprints=tuple(sorted({*self.fingerprints, *other.fingerprints})),
        )


class Ledger:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spending = Spending()

    def wrap(self, ask: AskModel) -> AskModel:
        def ask_and_record(question: Question) -> Reply:
            try:
                reply = ask(question)
            except ModelFailure as failure:
                self._record(question.stage, failure.usage)
                raise
            self._record(question.stage, reply.usage, reply.model, reply.fingerprint)
            return reply

        return ask_and_record

    def spending(self) -> Spending:
        return self._spending

    def _record(self, stage: str, usage: Usage, model: str = "", fingerprint: str = "") -> None:
        spent = Spending(
            **dict(usage),
            stages={stage: usage},
            models=(model,) if model else (),
            fingerprints=(fingerprint,) if fingerprint else (),
        )
        with self._lock:
            self._spending += spent
