"""The terms of the community model. Each is one class, and one line here."""

TERMS = [
    "spipollnet.fits.community.terms.term:Intercept",
    "spipollnet.fits.community.terms.experience:Experience",
    "spipollnet.fits.community.terms.experience:ExperienceSquared",
    "spipollnet.fits.community.terms.experience:ExperienceBends",
    "spipollnet.fits.community.terms.careers:Career",
    "spipollnet.fits.community.terms.years:Trend",
    "spipollnet.fits.community.terms.years:RegionalTrend",
    "spipollnet.fits.community.terms.covariates:Covariates",
    "spipollnet.fits.community.terms.covariates:SeasonByLatitude",
    "spipollnet.fits.community.terms.shifts:SeasonByYear",
    "spipollnet.fits.community.terms.effort:Length",
    "spipollnet.fits.community.terms.effort:Measure",
    "spipollnet.fits.community.terms.effort:Classes",
    "spipollnet.fits.community.terms.plants:PlantTrait",
    "spipollnet.fits.community.terms.plants:Matching",
    "spipollnet.fits.community.terms.years:Year",
    "spipollnet.fits.community.terms.plants:Plant",
    "spipollnet.fits.community.terms.sampling:Project",
    "spipollnet.fits.community.terms.sampling:Observer",
    "spipollnet.fits.community.terms.sampling:Locality",
    "spipollnet.fits.community.terms.sampling:Site",
    "spipollnet.fits.community.terms.sampling:Session",
]

OF_FORMAT_1 = [
    "spipollnet.fits.community.terms.stored:BusiestObservers",
    "spipollnet.fits.community.terms.stored:PlantColumns",
]
"""Only in stored fits."""
