# Every setting, at its default. Delete any that you do not change; an unknown key is an error.
# Paths are relative to this folder.

study: null  # a name, to keep these results apart in results/studies/NAME/

survey:
  files: []  # paths or globs, as in ["data/*.csv"]; none = the simulated demo
  columns: {}  # role -> column, as in {plant: Flower, date: [year, month, day]}; see docs/inputs.md
  years: null  # [first, last], inclusive; experience is still counted over all years
  min_sessions_per_plant: 10
  min_sessions_per_insect: 10
  keep_long_protocol: false  # sessions of more than 20 minutes
  keep_off_flower: false  # insects that Spipoll marks as not seen on the flower
  keep_odd_dates: false  # placeholders such as 1 January, and days decades before an observer's others
  visit_relations: []  # further relations to count as visits, as in [interacts with]
  max_uncertainty_m: 1000  # a record whose position is less sure, or obscured, is left out
  min_validations: 0  # 3 keeps only confirmed identifications
  date_order: null  # day_first or month_first, where a file cannot tell
  area: null  # [south, north, west, east]; Spipoll exports default to France and Belgium
  complete_history: false  # true: the files reach back to every observer's first session
  empty_sessions_recorded: null  # were sessions with no insect written down? null = from the layout or the data
  plant_rank: genus  # or species, family
  insect_rank: taxon  # as recorded; or genus, family
  rename_plants: {}  # as in {Taraxacun: Taraxacum, white clover: Trifolium repens}
  rename_insects: {}  # as in {Inachis io: Aglais io}
  site_radius_m: 250  # sessions this close to a site's centre join it; a column `site` overrides it
  plant_orders: null  # a table (name, order, family) that extends or overrides the built-in one
  insect_orders: null
  numeric_columns: []  # further session columns, for the community, adjusted and logistic models
  categorical_columns: []  # as in [habitat]

climate:
  files: []  # E-OBS paths or globs; none = no climate (the demo simulates its own)
  variables: [tg]
  max_distance_km: 30  # how far a coastal session may be from the cell that it is given
  anomaly_reference: null  # [first, last] year; adds tg_anomaly
  windows: []  # days before the session, as in [{variable: rr, days: 7, statistic: sum}]
  download: null  # for `snakemake download_climate`, as in {version: "31.0", resolution: "0.25"}

land_cover:
  files: []  # rasters, as paths or globs; none = no land cover (the demo simulates its own)
  legend: null  # corine, worldcover, or a table (code, class); null = from the file, if it is certain
  radii_m: [1000]  # on the ground; the models get the first; any others are compared with it
  classes: {}  # regroups, as in {forest: [311, 312, 313], wet: [wetland, water]}; see docs/land_cover.md
  min_coverage: 0.5  # a session with less of its circle mapped is left out
  max_share_left_out: 0.05  # above this share of the sessions, the run stops

network:
  protected: [log10_participations]  # any session columns; expertise is novice or expert, unless it is your own
  expert_from: null  # the participations at which expertise turns expert; null = the median
  insect_protected: []  # insect_order, insect_family, or columns of insect_traits
  insect_traits: null  # a table with a column `insect`; its other columns are traits: see docs/traits.md
  plant_traits: null  # likewise, with `plant`
  max_share_without_climate: 0.05  # above this, the run stops

models: [bvgae, fair_bvgae, community]  # also: adjusted_bvgae, adversarial; see docs/models.md

training:
  trials: 3  # splits of the links; the paper has 10
  community_trials: 1  # of those, the ones in which the community model is scored too
  restarts: 2  # fits per trial, of which the best on validation is scored; the paper has 10
  epochs: 1000
  seed: 0
  final_fits: null  # fits on all links, averaged into each network; null = as many as restarts
  device: cpu  # or cuda

bvgae:  # shared by bvgae, fair_bvgae and adversarial
  decoder: distance  # or signed
  dimension: null  # null = 3 for distance, 4 for signed
  hidden: [48, 32]  # sessions, insects
  learning_rate: 0.005

fair_bvgae:
  penalty: hsic  # or mmd, for a protected variable with two levels
  delta: null  # the penalty's weight; null = the number of sessions (or of insects, on their side)
  fourier_features: 100
  penalise_sigma: false  # true: the penalty sees the latent spread as well as the mean

adversarial:
  weight: 1.0
  warm_up_share: 0.2  # of the epochs, in which both networks train without competing

adjusted_bvgae:
  reference_quantile: 0.9  # the network is drawn at this quantile of experience
  dimension: 13
  interactions: 19  # hidden units through which covariates interact
  hidden: [48, 32]
  learning_rate: 0.02

community:
  reference_participations: null  # null = the 0.9 quantile, capped at what ten observers reached

ecology:
  sessions_per_plant: null  # the equal effort at which networks are drawn; null = the median
  draws: 200  # networks behind each interval; at least 200 are used
  periods: {}  # as in {early: [2017, 2020], late: [2021, 2024]}
  compare: []  # session columns whose groups are compared, as in [habitat]

places: {}  # as in {Lyon: {latitude: 45.76, longitude: 4.84, radius_km: 30}}; see docs/places.md

planting:
  plants: 10  # how many to choose
  sessions_per_plant: null  # the equal effort; null = ecology.sessions_per_plant, or else 10
  min_sessions: 20  # a plant with fewer comes only after all others
  candidates: []  # choose only among these plants, such as natives; none = all that were watched
  orders: []  # count only these orders or families of insects; none = all
  months: []  # as in [3, 4, 5]; none = the whole year

figures:
  width: double  # single (89 mm), double (183 mm), or a number of mm
  font_size: 7  # points, at that width
  palette: viridis  # cividis, magma, or the paper's blue_red
  ordering: frequency  # or alphabetical
  plant_groups: auto  # order or family; auto = family where one order holds nearly all taxa
  insect_groups: auto
  plants: []  # taxa, genera, families or orders to draw, as in [Hedera, Asteraceae]; none = all
  insects: []
  top_plants: null  # draw only so many of the commonest; null = all, or as many as can be named
  top_insects: null
  web_links: null  # ribbons in `web`, the strongest first; null = 2.5 for each taxon
  heatmap_panels: []  # as in [observed, community]; none = every model
  observed: presence  # or counts

sweeps:  # for `snakemake sweep_delta` and `snakemake sweep_dimension`
  deltas: [0, 10, 100, 1000, 10000]
  dimensions: [2, 3, 4, 6, 8]

known_truth:  # for `snakemake known_truth`, whose surveys have the demo's size
  seeds: 5

replication:  # for `snakemake replicate`; the paper has 100 trials and 10 restarts
  trials: 20
  restarts: 5
  delta_trials: null  # Table 3; null = trials, up to 10
  delta_restarts: null  # null = restarts, up to 3
  graph_trials: null  # Fry's experiment; null = trials, up to 10
  graphs: {}  # none = a small simulated graph; see docs/replication.md

demo:  # kept small here; without these lines it has the paper's 12754, 83 and 306
  sessions: 5000
  plants: 40
  insects: 100
  seed: 0
