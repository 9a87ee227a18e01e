import pandas as pd
from invented import HOSTILE

from spipollnet.config.catalogue import MODELS
from spipollnet.ecology.checks.question import MODEL_CHECKS
from spipollnet.ecology.question import Table
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.summaries import SCORES
from spipollnet.report.latex import as_latex, listing_as_latex
from spipollnet.report.listing import Listing
from spipollnet.report.tables import table_2

ADVICE = Advice("observed", {"observed": "", "community": "its fit did not converge"})


def test_names_stay_text_in_latex():
    rows = as_latex(pd.DataFrame({"taxon_name": [*HOSTILE, r"\input{x}"], "n": 1})).splitlines()
    assert r"taxon\_name & n \\" in rows
    assert rows[-5:-1] == [
        r"=1+1 & 1 \\",
        r"\textless{}script\textgreater{} & 1 \\",
        r"\$x\_1\$ \& 5\% & 1 \\",
        r"\textbackslash{}input\{x\} & 1 \\",
    ]


def test_table_2_reads_like_the_papers():
    summary = pd.DataFrame(
        {
            "model": "bvgae",
            "score": ["auc1", "rejected"],
            "mean": [0.8652, 0.7],
            "sd": [0.003, 0.5],
            "trials": 10,
        }
    )
    assert table_2(summary)["BVGAE"].tolist() == ["0.865 ± 0.003", "7/10"]


def test_the_advised_network_leads_and_a_rejected_one_is_marked_in_latex():
    rows = pd.DataFrame({"network": ["community", "logistic", "observed"], "value": [1, 2, 3]})
    lines = listing_as_latex(Listing.of(Table("t", "T"), rows, ADVICE), "").splitlines()
    assert lines[-4:-1] == [
        r"Observed (advised) & 3 \\",
        r"Logistic regression & 2 \\",
        r"Community model (rejected) & 1 \\",
    ]


def test_the_scores_of_every_model_are_in_view():
    summary = pd.DataFrame({"model": list(MODELS), "score": "auc1", "mean": 7e-5, "sd": 2e-5})
    listing = Listing.of(MODEL_CHECKS.tables[0], summary, ADVICE)
    assert sum(column.is_brief for column in listing.columns) == len(MODELS) + 1 > 6
    assert listing.rows.iloc[0, 1] == "0.00007 ± 0.00002"


def test_every_score_has_a_name_in_words():
    scores = [*SCORES, "rejected"]
    summary = pd.DataFrame({"model": "community", "score": scores, "mean": 1, "sd": 0, "trials": 2})
    listing = Listing.of(MODEL_CHECKS.tables[0], summary, ADVICE)
    assert set(listing.rows["score"]) <= set(listing.in_words("score"))
    assert list(listing.headings.values()) == ["Score", "Community model (rejected)"]
