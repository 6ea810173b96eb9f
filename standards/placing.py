"""Each rule finds its dimension and criterion by name, and its bounds become points there."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from standards.checking import KnownFacts, read_condition
from standards.items import RuleItem
from standards.library import Names
from standards.points import show
from standards.problems import MAX_PROBLEMS, Problem, brief
from standards.rubric import Criterion, Dimension, Rule
from values.messages import Refusal, say


class RulePlacer:
    def __init__(self, dimensions: Sequence[Dimension], step: Fraction, known: KnownFacts) -> None:
        self.dimensions, self.step, self.known = dimensions, step, known
        self.names = Names([dimension.name for dimension in dimensions])
        self.criteria = [Names([item.name for item in dimension.criteria]) for dimension in dimensions]
        self.homeless: list[str] = []
        self._placed: dict[tuple[int, int | None], list[Rule]] = defaultdict(list)

    def at(self, dimension: int, criterion: int | None = None) -> tuple[Rule, ...]:
        return tuple(self._placed.get((dimension, criterion), ()))

    def place_all(self, shared: Sequence[RuleItem], own: Sequence[RuleItem]) -> list[Problem]:
        """Rules accumulate, except that a Standard's own rule replaces the library's of the same id."""
        replaced = {item.id for item in own}
        problems = []
        for item in [*(item for item in shared if item.id not in replaced), *own]:
            try:
                self._place(item)
            except Refusal as refusal:
                message = say("Rule %(id)s: %(problem)s", id=brief(item.id), problem=refusal.message)
                problems.append(Problem(item.line, message))
                if len(problems) == MAX_PROBLEMS:
                    break
        return problems

    def _place(self, item: RuleItem) -> None:
        outer = _find(self.names, item.dimension, item)
        inner = (
            _find(self.criteria[outer], item.criterion, item)
            if outer is not None and item.criterion
            else None
        )
        if outer is None or (item.criterion and inner is None):
            self.homeless.append(item.id)
            return
        dimension = self.dimensions[outer]
        self._placed[outer, inner].append(
            self._rule(item, dimension if inner is None else dimension.criteria[inner])
        )

    def _rule(self, item: RuleItem, home: Dimension | Criterion) -> Rule:
        at_least, at_most = self._points(item.at_least, home), self._points(item.at_most, home)
        if at_least is None and at_most is None:
            raise Refusal(say("A rule needs at_most or at_least."))
        # A library's ceiling may be above what one Standard gives; it then does nothing, and does no harm.
        if (at_least or 0) > home.max or (item.line and (at_most or 0) > home.max):
            message = say(
                "“%(name)s” is worth only %(points)s points. For a share, add a percent sign.",
                name=brief(home.name),
                points=show(home.max),
            )
            raise Refusal(message)
        if at_least is not None and at_most is not None and at_least > at_most:
            raise Refusal(say("at_least is more than at_most."))
        when = tuple(read_condition(text, self.known) for text in item.when)
        return Rule(
            id=item.id, when=when, at_most=at_most, at_least=at_least, why=item.why, remedy=item.remedy
        )

    def _points(self, amount: str | None, home: Dimension | Criterion) -> Fraction | None:
        if amount is None:
            return None
        number = Fraction(amount.rstrip("%"))
        if amount.endswith("%"):
            number /= 100
        elif number >= 1 or isinstance(home, Criterion):
            return number
        return home.max if number == 1 else home.max * number // self.step * self.step


def _find(names: Names, key: str, rule: RuleItem) -> int | None:
    """A library's rule may have no place in one Standard. A Standard's own rule always should."""
    if rule.line:
        names.require(key)
    return names.find(key)
