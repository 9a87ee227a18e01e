# The names by which columns are found in any table but a Spipoll export, the best first. They are
# in lower case, without accents, spaces or punctuation. Model-written.

# A column of one of these names plays the role.
named:
  latitude: decimallatitude lat latdd latitud
  longitude: decimallongitude lon long lng londd longdd longitud
  start_time: eventtime timeobservedat timestart startingtime begintime heuredebut heurededebut
    horainicio startzeit anfangszeit starttijd begintijd orainizio horadeinicio
  end_time: timeend timefinish finishtime endingtime stoptime heurefin heuredefin horafin endzeit
    eindtijd orafine horadefin horafinal
  minutes: durationmin durationminutes effortminutes dureemin durationmins dureeminutes dauermin
    duracionmin duratamin duurmin effortmin
  status: occurrencestatus presence presenceabsence present detected presencia
  insect_order: taxonordername
  insect_family: taxonfamilyname

# Every column of these names is read, and what any of them says holds.
together:
  project: project datasetname datasetkey collectioncode institutioncode
  relation: relation interactiontypename interactiontype interactiontypeid relationshipofresource
    relationship relationtype associationtype association interaction typeinteraction
    typedinteraction behavior behaviour activity comportement activite comportamiento verhalten
    gedrag comportamento interaccion interaktion
  stage: stage lifestage insectlifestage insectstage lifestagename sourcelifestagename
    developmentalstage stade stadedevie estadio stadium stadio entwicklungsstadium levensstadium
    stadededeveloppement estadodedesarrollo
  insect_class: insectclass class classe clase taxonclassname iconictaxonname classname
    pollinatorclass visitorclass klasse phylum
  kingdom: kingdom regne reino taxonkingdomname kingdomname insectkingdom reich regno
  uncertainty: uncertainty coordinateuncertaintyinmeters coordinateuncertainty positionalaccuracy
    publicpositionalaccuracy uncertaintym accuracym gpsaccuracy locationaccuracy
    coordinateuncertaintym coordinateaccuracy gpsaccuracym accuracy precisionm incertitudem
    unscharfe
  obscured: obscured coordinatesobscured geoprivacy taxongeoprivacy informationwithheld
    datageneralizations

# These may hold something else, so they play their role only if some cell shows that they do.
loose: relation relationship association interaction behavior behaviour activity comportement
  activite comportamiento stage stade estadio class classe clase classname
  klasse phylum stadium stadio verhalten gedrag comportamento interaccion interaktion

# So do these, if they hold times of day.
times:
  start_time: time start heure hora begin debut beginn inicio inizio surveystart starthour timeofday
    time24h obstime observationtime surveytime ora uhrzeit zeit tijd hour from
  end_time: end finish stop fin ende fine surveyend endhour to
dates: [year month day, annee mois jour, ano mes dia]
# Only where there are no coordinates, which would tell the sites better.
sites: sitename siteid sitecode locationid locality location station plot lieu localite sitio
  localidad standort fundort locatie localita parcelle parcela transect
# Beside a column `scientificName`: what GBIF or iNaturalist made of it, the best first.
accepted_names: species taxonspeciesname acceptedscientificname acceptednameusage
higher_names: genus taxongenusname family taxonfamilyname
genus: genus genre genero gattung genere geslacht

# As covariates, their values are replaced by pseudonyms.
private: address adresse direccion street rue email useremail userpseudo userlogin username
  placeguess locality owner

counts:
  # In Darwin Core a record is a presence, so an empty count only means that nobody counted.
  optional: individualcount organismquantity
  # The first are what a matrix's cells are called once R or pandas has made it long.
  sure: count value freq n abundance abondance effectif counts frequency totalcount abund
    abundancia frequence anzahl aantal antal haufigkeit conteo recuento denombrement abbondanza
  # A name is also a count if it is one of `many`, or joins that or `one` to a word of `amount`.
  many: visits visitors individuals insects pollinators interactions specimens organisms visites
    visiteurs individus insectes visitas individuos flowervisits individuen besuche individui
  one: visit visitation visitor individual insect pollinator interaction specimen organism ind
    indiv
  amount: count counts total freq frequency abundance quantity
  number: n nb no nr num number nombre numero nbre anzahl aantal
  links: ["", of, de, d]
  # These leave doubt: alone, or joined to a word of `amount` or `number`.
  doubtful: total number nb no nr num nombre numero amount quantity qty quantite cantidad seen
    observed obs observations sightings records contacts caught tally sum weight bees flies
    hoverflies butterflies females males workers nbre liczba occurrence int flowersvisited
  # So does any name that holds one of these, and no word of `other`.
  doubtful_within: count abund abond freq visit individu effectif quantit
  other: flower floral fleur flor plant inflor bloom cloud wind rain temp weather county country
    account valid ident comment fave photo image media session time date duration round type
    order family genus name rank sex

# In a table of traits.
traits:
  family: family insectfamily plantfamily famille familia familie famiglia
  # A column of one of these names is no trait. The first are what R and pandas call row numbers.
  others: x unnamed index row no nr number date taxon taxa species espece especie subspecies
    subgenus tribe tribu subfamily sousfamille superfamily superfamille suborder order ordre orden
    class classe phylum kingdom cdnom cdref scientificname
  # Nor is one whose name holds one of these words, or one for an observer in answers.yaml.
  within: by par por name names nom nombre author authors authority auteur autor determiner
    identifier identificateur contributor person contact email id key uuid doi url source sources
    fuente quelle ref refs reference references citation note notes comment comments commentaire
    commentaires remark remarks remarque remarques
  # Nor is one of these joined to one of `numbers`.
  numbered: gbif ncbi bold itis inat taxref tax taxon species sp insect plant record specimen row
  numbers: id key code no nr number
