"""The table and wording of the agreement between two halves of the observers."""

from typing import TYPE_CHECKING

from spipollnet.ecology.question import Answer, Question, Table, Tables, leading
from spipollnet.evaluation.bearing import IN_PROSE
from spipollnet.prose import listed, percent

if TYPE_CHECKING:
    from spipollnet.network.matrices import Network


def _agreement_findings(tables: Tables) -> list[str]:
    compared = tables["agreement"].query("compared > 0")
    if compared.empty:
        return ["The survey is too small to compare two halves of its observers."]
    shares = [
        f"{percent(row.disagree)} of the {IN_PROSE[row.finding]}" for row in compared.itertuples()
    ]
    text = (
        f"Two halves of the observers, analysed apart, disagree on {listed(shares)}. Chance "
        f"alone would give up to about {percent(compared['expected'].iloc[0])}."
    )
    if len(failed := compared.query("disagree > allowed")):
        text += f" For the {listed(failed['finding'].map(IN_PROSE))}, that is far too often."
    return [text]


def _agreement_methods(_: "Network", tables: Tables) -> list[str]:
    if "agreement" not in tables or (compared := tables["agreement"].query("compared > 0")).empty:
        return []
    return [
        "The fits of the two halves were compared on the "
        f"{listed(compared['finding'].map(IN_PROSE))}, for the insects, plants and years with five "
        "records or sessions in each.",
        "They disagreed where the difference in log odds exceeded 1.96 standard errors. A kind of "
        "finding failed if the share that disagreed exceeded both 15% and the 99th percentile of "
        "that share over the posterior draws.",
    ]


AGREEMENT = Question(
    "Do the findings repeat?",
    tables=(
        Table(
            "agreement",
            "How often two halves of the observers disagree",
            {
                "compared": "Estimates compared",
                "disagree": "Share that disagree",
                "expected": "Share that 95% intervals allow",
                "allowed": "Withheld above",
            },
            columns=leading("finding", "disagree", "expected", "allowed"),
            words={"finding": {name: words.capitalize() for name, words in IN_PROSE.items()}},
        ),
    ),
    answer=Answer(
        "agreement.compute.compare_halves",
        ("halves", "network"),
        lambda config: {"seed": config.training.seed},
        priority=2,
    ),
    note=(
        "The observers were dealt at random into two halves, and each half was analysed alone. "
        "They disagree when their estimates differ by more than their uncertainty allows. Sound "
        "intervals let that happen about once in twenty, or less where records are few. Both "
        "halves would share a bias of the whole survey, so agreement does not rule one out."
    ),
    findings=_agreement_findings,
    methods=lambda _: [_agreement_methods],
    judges_models=True,
)
