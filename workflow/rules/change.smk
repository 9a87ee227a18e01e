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
