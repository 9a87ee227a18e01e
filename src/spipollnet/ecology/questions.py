"""Every question. The rules build what each declares, and the report shows them in this order."""

from collections.abc import Iterator
from pkgutil import resolve_name

from spipollnet.config import Config
from spipollnet.ecology.question import Answer, Question

_DECLARED = [
    "spipollnet.ecology.networks.question:ADVISED",
    "spipollnet.ecology.links.question:LINKS",
    "spipollnet.ecology.structure.question:INDICES",
    "spipollnet.ecology.keystones.question:KEYSTONES",
    "spipollnet.ecology.links.question:MISSING_LINKS",
    "spipollnet.ecology.trends.question:TRENDS",
    "spipollnet.ecology.indicator.question:INDICATOR",
    "spipollnet.ecology.comparisons.question:COMPARISONS",
    "spipollnet.ecology.comparisons.question:PERIODS",
    "spipollnet.ecology.drivers.question:IMPORTANCE",
    "spipollnet.ecology.drivers.question:EFFECTS",
    "spipollnet.ecology.radius.question:RADII",
    "spipollnet.ecology.traits.question:TRAITS",
    "spipollnet.ecology.seasons.question:SEASON",
    "spipollnet.ecology.seasons.question:FLIGHT",
    "spipollnet.ecology.shifts.question:SHIFTS",
    "spipollnet.ecology.maps.question:MAPS",
    "spipollnet.ecology.planting.question:PLANTING",
    "spipollnet.ecology.places.question:LOCAL_LINKS",
    "spipollnet.ecology.places.question:LOCAL_TRENDS",
    "spipollnet.ecology.places.question:LOCAL_PLANTING",
    "spipollnet.ecology.experience.question:NOVICES",
    "spipollnet.ecology.experience.question:CORRECTION",
    "spipollnet.ecology.agreement.question:AGREEMENT",
    "spipollnet.ecology.sampling.question:SAMPLING",
    "spipollnet.ecology.next_sessions.question:NEXT_SESSIONS",
    "spipollnet.ecology.networks.question:NETWORKS",  # it holds rejected models
    "spipollnet.ecology.checks.question:MODEL_CHECKS",
]
QUESTIONS: list[Question] = [resolve_name(name) for name in _DECLARED]


def questions_of(config: Config) -> list[Question]:
    return [question for question in QUESTIONS if question.applies(config)]


def answers_of(config: Config) -> Iterator[tuple[Answer, list[Question]]]:
    """Each with the questions that it answers. The first can be asked even if it does not apply."""
    answers = {question.answer.name: question.answer for question in QUESTIONS if question.answer}
    for answer in answers.values():
        first, *others = (question for question in QUESTIONS if question.answer is answer)
        yield answer, [first, *(question for question in others if question.applies(config))]


def in_ecology(function: str) -> str:
    """The full name of a function that a question names, as `module:function`."""
    return "spipollnet.ecology.{}:{}".format(*function.rsplit(".", 1))
