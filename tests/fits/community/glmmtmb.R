# Writes glmmtmb_expected.csv; run by `python tests/benchmarks/community.py glmmtmb_values`.
# Standard errors come from the joint precision of the fixed effects, random effects and spreads.
library(glmmTMB)
paths <- commandArgs(trailingOnly = TRUE)
cells <- read.csv(paths[1])
insects <- max(cells$insect) + 1
plants <- max(cells$plant) + 1
cells <- transform(cells,
  by_warmth = insect, by_experience = insect, by_square = insect, pair = insect * plants + plant,
  leaning = observer * insects + insect, local = site * insects + insect
)
fit <- glmmTMB(
  recorded ~ warmth + experience + square + (1 | insect) + (0 + warmth | by_warmth) +
    (0 + experience | by_experience) + (0 + square | by_square) + (1 | plant) + (1 | pair) +
    (1 | observer) + (1 | leaning) + (1 | site) + (1 | local) + (1 | session),
  data = cells, family = binomial
)
precision <- TMB::sdreport(fit$obj, getJointPrecision = TRUE)$jointPrecision
values <- fit$obj$env$last.par.best
sizes <- sapply(ranef(fit, condVar = FALSE)$cond, nrow)
first <- setNames(which(names(values) == "b")[1] + cumsum(sizes) - sizes, names(sizes))
beta <- which(names(values) == "beta")

total <- function(...) replace(numeric(length(values)), c(...), 1)
insect <- seq_len(insects) - 1
contrasts <- list(
  warmth = sapply(insect, \(j) total(beta[2], first["by_warmth"] + j)),
  experience = sapply(insect, \(j) total(beta[3], first["by_experience"] + j)),
  pair = sapply(seq_len(insects * plants) - 1, \(k) {
    total(beta[1], first["insect"] + k %/% plants, first["plant"] + k %% plants, first["pair"] + k)
  })
)
contrasts$mean <- sapply(contrasts, rowMeans)
all <- do.call(cbind, contrasts)
write.csv(
  data.frame(
    quantity = rep(names(contrasts), sapply(contrasts, ncol)),
    estimate = round(drop(values %*% all), 4),
    se = round(sqrt(colSums(all * as.matrix(Matrix::solve(precision, all)))), 4)
  ),
  paths[2], row.names = FALSE, quote = FALSE
)
message("glmmTMB ", packageVersion("glmmTMB"), "; positive definite Hessian: ", fit$sdr$pdHess)
