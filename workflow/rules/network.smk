rule build_network:
    input:
        sessions=rules.read_survey.output.sessions,
        visits=rules.read_survey.output.visits,
        covariates=rules.join_climate.output.covariates,
        climate=rules.join_climate.output.summary,
        shares=LAND_COVER.get("covariates", []),
        land_cover=LAND_COVER_SUMMARY,
        insect_traits=lambda _: trait_files("insect"),
        plant_traits=lambda _: trait_files("plant"),
    output:
        matrices=NETWORK["matrices"],
        sessions=NETWORK["sessions"],
        bare_matrices=UNLABELLED["matrices"],
        with_orders=WITH_ORDERS["matrices"],
        bare_sessions=UNLABELLED["sessions"],
        without_climate=f"{RESULTS}/network/without_climate.csv",
        without_land_cover=f"{RESULTS}/network/without_land_cover.csv",
        observed=f"{RESULTS}/networks/observed.csv",
        counts=f"{RESULTS}/networks/observed_counts.csv",
    log:
        f"{LOGS}/build_network.log",
    params:
        network=only(SETTINGS.network),
        climate=only(SETTINGS.climate, "variables", "windows"),
        most_without_land_cover=SETTINGS.land_cover.max_share_left_out,
        numeric=SURVEY.numeric_columns,
        categorical=SURVEY.categorical_columns,
        code=code_digest("build_network"),
    script:
        "../scripts/build_network.py"
