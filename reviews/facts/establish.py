"""The entry point: every fact that can be read from an entry's files."""

from collections.abc import Sequence

from reviews.corpus import Corpus
from reviews.facts.agent_files import find_agent_files
from reviews.facts.ai_log import ai_log_facts, find_log
from reviews.facts.change_table import change_table_facts
from reviews.facts.claims import claim_facts
from reviews.facts.declared import declared_fact
from reviews.facts.documents import efficiency_report_fact, licence_fact, readme_facts
from reviews.facts.grade import grade_facts
from reviews.facts.ide import ide_facts
from reviews.facts.overview import overview_facts
from reviews.facts.shelf import Shelf
from reviews.facts.size import size_facts
from reviews.facts.workflow import find_workflow, workflow_facts
from standards.facts import DeclaredFact, Fact


def establish_facts(corpus: Corpus, declared: Sequence[DeclaredFact] = ()) -> dict[str, Fact]:
    shelf = Shelf(corpus)
    log = find_log(shelf)
    workflow = find_workflow(shelf, log)
    agent_files, possible_agent_files = find_agent_files(shelf)
    return {
        **readme_facts(shelf),
        "licence.exists": licence_fact(shelf),
        **size_facts(shelf),
        **grade_facts(shelf, agent_files, possible_agent_files),
        **workflow_facts(shelf, workflow, log),
        **overview_facts(shelf, workflow, log, agent_files),
        **ai_log_facts(shelf, log),
        **ide_facts(shelf, agent_files),
        "efficiency_report.exists": efficiency_report_fact(shelf),
        **change_table_facts(shelf),
        **claim_facts(shelf, log.records),
        **{fact.name: declared_fact(shelf, fact) for fact in declared},
    }
