rule describe_survey:
    input:
        **NETWORK,
    output:
        taxa=f"{WORK}/taxa.parquet",
        observed=f"{WORK}/observed.parquet",
        sampling=f"{WORK}/sampling.parquet",
        completeness=f"{RESULTS}/tables/completeness.csv",
    log:
        f"{LOGS}/describe_survey.log",
    conda:
        ENVIRONMENT
    params:
        groups=GROUPS,
        code=code_digest("describe_survey"),
    script:
        "../scripts/describe_survey.py"


rule gather_networks:
    input:
        **NETWORK,
        predicted=predicted(*MODELS),
    output:
        networks=f"{RESULTS}/networks/networks.nc",
        cells=f"{WORK}/cells.parquet",
        order_cells=f"{WORK}/order_cells.parquet",
        changes=f"{WORK}/differences.parquet",
    log:
        f"{LOGS}/gather_networks.log",
    conda:
        ENVIRONMENT
    params:
        simulated=SIMULATED,
        groups=GROUPS,
        code=code_digest("gather_networks"),
    script:
        "../scripts/gather_networks.py"


rule compute_indices:
    input:
        **NETWORK,
        predicted=predicted(*catalogue.giving_probabilities(MODELS)),
    output:
        indices=f"{RESULTS}/tables/indices.csv",
        taxa=f"{RESULTS}/tables/taxon_indices.csv",
    log:
        f"{LOGS}/compute_indices.log",
    priority: 1
    conda:
        ENVIRONMENT
    params:
        ecology=only(SETTINGS.ecology, "sessions_per_plant", "draws"),
        seed=TRAINING.seed,
        code=code_digest("compute_indices"),
    script:
        "../scripts/compute_indices.py"


rule list_links:
    input:
        **NETWORK,
        predicted=predicted(*WITH_INTERVALS),
    output:
        links=f"{RESULTS}/tables/links.csv",
    log:
        f"{LOGS}/list_links.log",
    conda:
        ENVIRONMENT
    params:
        code=code_digest("list_links"),
    script:
        "../scripts/list_links.py"


rule rank_missing_links:
    input:
        **NETWORK,
        predicted=predicted(LEADING or catalogue.FALLBACK_MODEL),
    output:
        links=f"{RESULTS}/tables/missing_links.csv",
    log:
        f"{LOGS}/rank_missing_links.log",
    conda:
        ENVIRONMENT
    params:
        code=code_digest("rank_missing_links"),
    script:
        "../scripts/rank_missing_links.py"


rule predict_phenology:
    input:
        **NETWORK,
        fits=final_fits(LEADING or catalogue.FALLBACK_MODEL),
    output:
        responses=f"{RESULTS}/tables/phenology.csv",
        by_group=f"{WORK}/phenology.parquet",
    log:
        f"{LOGS}/predict_phenology.log",
    conda:
        ENVIRONMENT
    params:
        seed=TRAINING.seed,
        groups=GROUPS,
        code=code_digest("predict_phenology"),
    script:
        "../scripts/predict_phenology.py"


rule fit_period:
    input:
        **UNLABELLED,
        kernels=ancient(rules.compile_kernels.output.done),
    output:
        fit=f"{RESULTS}/fits/periods/{{period}}/fit_{{number}}.npz",
    log:
        f"{LOGS}/fit_period/{{period}}_{{number}}.log",
    wildcard_constraints:
        period=one_of(SETTINGS.ecology.periods),
        number=one_of(numbers(TRAINING.fits_on_all_links)),
    conda:
        ENVIRONMENT
    resources:
        **DEVICE,
    params:
        recipe=only(SETTINGS.recipe(REFITTED)),
        periods=only(SETTINGS.ecology)["periods"],
        seed=TRAINING.seed,
        code=code_digest("fit_period"),
    script:
        "../scripts/fit_period.py"


rule compare_periods:
    input:
        **NETWORK,
        fits=expand(
            rules.fit_period.output.fit,
            period=SETTINGS.ecology.periods,
            number=numbers(TRAINING.fits_on_all_links),
        ),
    output:
        changes=f"{RESULTS}/tables/period_changes.csv",
        indices=f"{RESULTS}/tables/period_indices.csv",
    log:
        f"{LOGS}/compare_periods.log",
    conda:
        ENVIRONMENT
    params:
        ecology=only(SETTINGS.ecology, "draws", "periods"),
        seed=TRAINING.seed,
        code=code_digest("compare_periods"),
    script:
        "../scripts/compare_periods.py"
