rule score_model:
    input:
        **NETWORK,
        fits=trial_fits,
    output:
        metrics=f"{WORK}/scores/{{model}}/metrics.parquet",
        reliability=f"{WORK}/scores/{{model}}/reliability.parquet",
        fits=f"{WORK}/scores/{{model}}/fits.parquet",
    log:
        f"{LOGS}/score_model/{{model}}.log",
    params:
        seed=TRAINING.seed,
        trials=lambda wildcards: SETTINGS.trials_of(wildcards.model),
        code=code_of_model("score_model"),
    script:
        "../scripts/score_model.py"


rule tabulate_metrics:
    input:
        metrics=expand(rules.score_model.output.metrics, model=SCORED),
        reliability=expand(rules.score_model.output.reliability, model=SCORED),
        fits=expand(rules.score_model.output.fits, model=MODELS),
    output:
        metrics=f"{RESULTS}/tables/metrics.csv",
        summary=f"{RESULTS}/tables/metrics_summary.csv",
        reliability=f"{RESULTS}/tables/reliability.csv",
        fits=f"{RESULTS}/tables/fits.csv",
    log:
        f"{LOGS}/tabulate_metrics.log",
    params:
        code=code_digest("tabulate_metrics"),
    script:
        "../scripts/tabulate_metrics.py"


rule score_holdout:
    input:
        unpack(network_for),
        kernels=kernels_for,
    output:
        scores=f"{WORK}/holdout/{{scheme}}/{{model}}_{{trial}}.parquet",
    log:
        f"{LOGS}/score_holdout/{{scheme}}_{{model}}_{{trial}}.log",
    resources:
        **DEVICE,
    params:
        recipe=recipe_of,
        seed=TRAINING.seed,
        code=code_of_model("score_holdout"),
    script:
        "../scripts/score_holdout.py"


rule fit_half:
    input:
        unpack(network_for),
        kernels=kernels_for,
    output:
        fit=f"{WORK}/halves/{{model}}_{{half}}.npz",
        scores=f"{WORK}/halves/{{model}}_{{half}}.parquet",
    log:
        f"{LOGS}/fit_half/{{model}}_{{half}}.log",
    wildcard_constraints:
        half=one_of(numbers(2)),
    priority: 2
    resources:
        **DEVICE,
    params:
        recipe=recipe_of,
        seed=TRAINING.seed,
        code=code_of_model("fit_half"),
    script:
        "../scripts/fit_half.py"


rule tabulate_unseen_observers:
    input:
        expand(
            rules.fit_half.output.scores,
            model=catalogue.giving_probabilities(SCORED),
            half=numbers(2),
        ),
    output:
        trials=f"{RESULTS}/tables/unseen_observers.csv",
        summary=f"{WORK}/unseen_observers.csv",
    log:
        f"{LOGS}/tabulate_unseen_observers.log",
    params:
        by=["model"],
        scores=["log_loss", "auc", "brier"],
        code=code_digest("summarise_trials"),
    script:
        "../scripts/summarise_trials.py"


rule check_models:
    input:
        **NETWORK,
        fits=final_fits(*MODELS),
    output:
        audit=f"{RESULTS}/tables/audit.csv",
        checks=f"{WORK}/own_checks.parquet",
        notes=f"{WORK}/notes_on_models.json",
        fits=f"{RESULTS}/tables/final_fits.csv",
        positions=f"{WORK}/latent.parquet",
        losses=f"{WORK}/training.parquet",
    log:
        f"{LOGS}/check_models.log",
    params:
        seed=TRAINING.seed,
        code=code_digest("check_models"),
    script:
        "../scripts/check_models.py"


rule gather_checks:
    input:
        checks=rules.check_models.output.checks,
        agreement=[f"{RESULTS}/tables/agreement.csv"] * len(WITH_INTERVALS),
    output:
        checks=f"{RESULTS}/tables/model_checks.csv",
    log:
        f"{LOGS}/gather_checks.log",
    params:
        models=WITH_INTERVALS,
        code=code_digest("gather_checks"),
    script:
        "../scripts/gather_checks.py"


rule write_verdict:
    input:
        **NETWORK,
        metrics=rules.tabulate_metrics.output.metrics,
        checks=rules.gather_checks.output.checks,
        unseen=rules.tabulate_unseen_observers.output.trials,
        audit=rules.check_models.output.audit,
        confounding=f"{RESULTS}/tables/confounding.csv",
    output:
        verdict=f"{RESULTS}/verdict.txt",
        advice=f"{WORK}/advice.parquet",
    log:
        f"{LOGS}/write_verdict.log",
    params:
        models=MODELS,
        code=code_digest("write_verdict"),
    script:
        "../scripts/write_verdict.py"


RADIUS_FOLDS = 3
RADII = [0, *SETTINGS.land_cover.radii_m]  # 0 is without land cover


rule score_radius:
    input:
        **WITH_ORDERS,
    output:
        losses=f"{WORK}/radii/{{radius}}m_{{number}}.parquet",
    log:
        f"{LOGS}/score_radius/{{radius}}m_{{number}}.log",
    wildcard_constraints:
        radius=one_of(RADII),
    params:
        recipes=[only(SETTINGS.recipe(model)) for model in WITH_INTERVALS],
        folds=RADIUS_FOLDS,
        seed=TRAINING.seed,
        code=code_digest("score_radius"),
    script:
        "../scripts/score_radius.py"
