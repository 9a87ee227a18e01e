"""Tables as LaTeX, in which any name stays text."""

from string import Template
from typing import Any

import pandas as pd

from spipollnet.evaluation.withholding import WITHHELD
from spipollnet.report.headings import NAMING_NETWORKS
from spipollnet.report.listing import Listing
from spipollnet.report.tables import UNDEFINED

_LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "±": r"$\pm$",
    "×": r"$\times$",
    "′": "$'$",
}
_LONGTABLE = Template(r"""% needs \usepackage{booktabs,longtable}
\begin{longtable}{$alignment}
\toprule
$header\midrule
\endfirsthead
\toprule
$header\midrule
\endhead
\midrule
\multicolumn{$columns}{r}{Continued on next page} \\
\midrule
\endfoot
\bottomrule
\endlastfoot
$rows\end{longtable}
""")


def listing_as_latex(listing: Listing, withheld: str) -> str:
    """Networks go by their titles, so a rejected one says so. `withheld` is its section's."""
    rows = listing.rows.replace({name: dict(listing.titles) for name in NAMING_NETWORKS})
    if WITHHELD not in rows:
        return as_latex(rows)
    marks = rows[WITHHELD].fillna("").astype(bool).map({True: "yes", False: ""})
    rows = rows.drop(columns="reason", errors="ignore").assign(**{WITHHELD: marks})
    return f"% Withheld. {withheld}\n{as_latex(rows)}"


def as_latex(table: pd.DataFrame) -> str:
    """A longtable with booktabs rules. pandas's own is slow, and leaves <, | and [ to LaTeX."""

    def escaped(value: Any) -> str:
        if pd.isna(value):
            return UNDEFINED
        if isinstance(value, float):
            return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.3g}"
        return "".join(_LATEX.get(sign, sign) for sign in str(value))

    alignment = "".join("r" if pd.api.types.is_numeric_dtype(t) else "l" for t in table.dtypes)
    header, *rows = (
        " & ".join(map(escaped, cells)) + " \\\\\n"
        for cells in [table.columns, *table.itertuples(index=False)]
    )
    return _LONGTABLE.substitute(
        alignment=alignment, header=header, columns=len(alignment), rows="".join(rows)
    )
