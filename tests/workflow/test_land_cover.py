import os

import numpy as np
import pandas as pd
from landscapes import write_map
from study import Study

from spipollnet.network.storage import load_network

MATRICES = "results/network/matrices.npz"


def test_the_network_follows_the_map_and_its_legend(tmp_path):
    study = Study.create(tmp_path / "study")
    path, legend = study.folder / "data/map.tif", study.folder / "data/legend.txt"
    codes = np.random.default_rng(0).choice([1, 1, 2], (400, 400))
    codes[:, 260:] = 0
    france = {"centre": (46.5, 2.5), "pixel": 3000, "nodata": 0}
    write_map(path, codes, **france)
    legend.write_text("code,class\n1,field\n2,town\n")
    files = {"files": ["data/*.tif"], "legend": "data/legend.txt"}
    study.configure(land_cover=files | {"radii_m": [4000, 8000], "max_share_left_out": 0.9})

    assert "sessions have no land cover" in study.run(MATRICES)
    network = load_network(study.folder / MATRICES, study.results / "network/sessions.parquet")
    fitted = [c.name for c in network.extended_features.covariates if c.role == "land_cover"]
    assert fitted == ["town_4000m"]
    left_out = pd.read_csv(study.results / "network/without_land_cover.csv")
    assert set(left_out["status"]) == {"mostly_no_data"}
    assert len(left_out) + len(network.sessions) == 500

    status = path.stat()
    write_map(path, codes[::-1], **france)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert path.stat().st_size == status.st_size
    assert study.planned(MATRICES) == {"join_land_cover", "build_network"}
