import pandas as pd
from invented import HOSTILE

from spipollnet.config import parse_config
from spipollnet.report.latex import as_latex
from spipollnet.report.methods import write_methods
from spipollnet.report.tables import table_2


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


def test_the_methods_follow_the_run(network, fits):
    config = parse_config({"survey": {"files": "a.csv"}, "models": ["bvgae"]})
    survey = {"files": [{"layout": "A", "rows": 9000, "excluded": 12}]}
    statuses = {"ok": 2500, "outside_grid": 1}
    climate = {"columns": ["tg"], "files": [{"version": "31.0e"}], "statuses": statuses}
    text = " ".join(write_methods(config, network, [fits["bvgae"]], survey, climate))
    for expected in (
        "2500 Spipoll",
        "12 of 9000",
        "600 steps",
        "left out 1 session without weather",
        "E-OBS version 31.0e",
        "ECA&D",
        "10.1029/2017JD028200",
        "volunteers",
    ):
        assert expected in text
    assert "Fair-BVGAE" not in text
    assert "E-OBS" not in " ".join(
        write_methods(
            config, network, [fits["bvgae"]], survey, climate | {"columns": [], "files": []}
        )
    )


def test_each_model_writes_its_sentences_and_shared_ones_stand_once(network, fits):
    survey, climate = {"files": []}, {"columns": [], "files": [], "statuses": {"none": 2500}}
    text = " ".join(write_methods(parse_config({}), network, list(fits.values()), survey, climate))
    once = ["We fitted a bipartite", "An HSIC penalty, weighted 0.1", "an affinity", "arXiv:2403"]
    assert [text.count(part) for part in once] == [1] * len(once)
    assert "plant, season, place, mean temperature" in text
