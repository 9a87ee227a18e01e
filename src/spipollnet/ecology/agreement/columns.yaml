agreement:
  finding: The kind of finding.
  compared: The number of estimates that both halves of the observers give.
  disagree: The share of them that differ by over 1.96 standard errors.
  expected: The share that sound intervals allow.
  allowed: The share above which findings of this kind are withheld.
