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
