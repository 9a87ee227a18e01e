# Order, family and genus of common European flower visitors. Model-written. `other` holds further
# families, higher groups, and the French names of morpho-taxa that have no scientific label.
Araneae:
  Araneidae: Aculepeira Araneus Araniella Argiope Mangora Neoscona
  Oxyopidae: Oxyopes
  Philodromidae: Paratibellus Philodromus Thanatus Tibellus
  Pisauridae: Dolomedes Pisaura
  Thomisidae: Coriarachne Diaea Ebrechtella Heriaeus Misumena Ozyptila Runcinia Synema Thomisus
    Xysticus
  other: Lycosidae Salticidae Araignée Araignées Épeire Épeires Thomise Thomises
Blattodea:
  Ectobiidae: Ectobius
  other: Blattellidae Blattes
Coleoptera:
  Buprestidae: Acmaeodera Acmaeoderella Agrilus Anthaxia Coraebus Ptosima Trachys
  Byturidae: Byturus
  Cantharidae: Cantharis Malthinus Malthodes Rhagonycha
  Cerambycidae: Acanthocinus Acmaeops Agapanthia Alosterna Anaglyptus Anastrangalia Anoplodera
    Aromia Callimus Cerambyx Certallum Chlorophorus Clytus Corymbia Deilus Dinoptera Gaurotes
    Glaphyra Grammoptera Judolia Leptura Lepturobosca Molorchus Nustera Oberea Obrium Opsilia
    Pachyta Pachytodes Paracorymbia Phytoecia Poecilium Pseudovadonia Purpuricenus Rhagium Ropalopus
    Rutpela Saperda Stenopterus Stenurella Stictoleptura Strangalia Vadonia
  Chrysomelidae: Altica Bruchidius Bruchus Cassida Chrysolina Clytra Coptocephala Cryptocephalus
    Donacia Exosoma Galeruca Gastrophysa Labidostomis Lachnaia Lilioceris Longitarsus Luperus Oreina
    Oulema Phyllotreta Plateumaris Smaragdina Spermophagus Timarcha
  Cleridae: Korynetes Tilloidea Trichodes
  Coccinellidae: Adalia Coccinella Harmonia Hippodamia Propylea Psyllobora Scymnus Tytthaspis
  Curculionidae: Anthonomus Ceutorhynchus Curculio Larinus Lixus Miarus Phyllobius Polydrusus
    Rhinocyllus Sitona
  Dascillidae: Dascillus
  Dermestidae: Anthrenus Attagenus
  Elateridae: Agriotes Agrypnus Ampedus Athous Calambus Cardiophorus Ctenicera
  Glaphyridae: Amphicoma Eulasia Pygopleurus
  Kateretidae: Brachypterolus Brachypterus
  Meloidae: Cerocoma Hycleus Lytta Meloe Mylabris Zonitis
  Melyridae: Anthocomus Attalus Axinotarsus Clanoptilus Cordylepherus Danacea Dasytes Dolichosoma
    Ebaeus Malachius Psilothrix
  Mordellidae: Mordella Mordellistena Variimorda
  Mycteridae: Mycterus
  Nitidulidae: Brassicogethes Epuraea Meligethes
  Oedemeridae: Anogcodes Chrysanthia Ischnomera Oedemera
  Phalacridae: Olibrus
  Ptinidae: Ptinomorphus
  Pyrochroidae: Pyrochroa
  Scarabaeidae: Anisoplia Blitopertha Cetonia Chasmatopterus Gnorimus Hoplia Osmoderma Oxythyrea
    Phyllopertha Protaetia Trichius Tropinota Valgus
  Scraptiidae: Anaspis
  Staphylinidae: Eusphalerum
  Tenebrionidae: Cteniopus Heliotaurus Isomira Lagria Omophlus Podonta
  other: Anthicidae Apionidae Brentidae Bruchidae Carabidae Cetoniidae Cryptophagidae Cucujidae
    Dasytidae Lycidae Malachiidae Melolonthidae Rutelidae Charançons Chrysomèles Coccinelles
    Longicornes Taupins
Collembola:
  other: Collemboles
Dermaptera:
  Forficulidae: Forficula
  other: Forficules
Diptera:
  Acroceridae: Cyrtus
  Anthomyiidae: Anthomyia Botanophila Delia Hylemya Pegoplata
  Asilidae: Dioctria Laphria Machimus
  Bibionidae: Bibio Dilophus
  Bombyliidae: Anastoechus Anthrax Bombylella Bombylius Conophorus Eclimus Exoprosopa Geron
    Hemipenthes Lomatia Parageron Phthiria Systoechus Thyridanthrax Toxophora Usia Villa
  Calliphoridae: Bellardia Calliphora Chrysomya Cynomya Lucilia Protophormia
  Chloropidae: Chlorops Meromyza Oscinella Thaumatomyia
  Conopidae: Conops Myopa Physocephala Sicus Thecophora Zodion
  Empididae: Empis Hilara Rhamphomyia
  Fanniidae: Fannia
  Muscidae: Coenosia Eudasyphora Graphomya Helina Hydrotaea Mesembrina Morellia Musca Neomyia
    Phaonia Polietes Stomoxys Thricops
  Platystomatidae: Platystoma
  Polleniidae: Pollenia
  Rhiniidae: Rhyncomya Stomorhina
  Sarcophagidae: Miltogramma Sarcophaga
  Scathophagidae: Scathophaga
  Sepsidae: Sepsis
  Stratiomyidae: Chloromyia Clitellaria Nemotelus Odontomyia Oplodontha Oxycera Sargus Stratiomys
  Syrphidae: Anasimyia Arctophila Baccha Blera Brachyopa Brachypalpoides Brachypalpus Caliprobola
    Callicera Ceriana Chalcosyrphus Cheilosia Chrysogaster Chrysotoxum Criorhina Dasysyrphus Didea
    Epistrophe Episyrphus Eriozona Eristalinus Eristalis Eumerus Eupeodes Ferdinandea Helophilus
    Heringia Lapposyrphus Lejogaster Leucozona Mallota Megasyrphus Melangyna Melanogaster
    Melanostoma Meligramma Meliscaeva Merodon Microdon Milesia Myathropa Myolepta Neoascia
    Orthonevra Paragus Parasyrphus Parhelophilus Pelecocera Pipiza Pipizella Platycheirus Portevinia
    Pyrophaena Rhingia Riponnensia Scaeva Sericomyia Sphaerophoria Sphegina Spilomyia Syritta
    Syrphus Temnostoma Tropidia Volucella Xanthandrus Xanthogramma Xylota
  Tabanidae: Atylotus Chrysops Haematopota Hybomitra Pangonius Silvius Tabanus
  Tachinidae: Cylindromyia Ectophasia Eriothrix Gonia Gymnosoma Linnaemya Nowickia Peleteria Phasia
    Prosena Siphona Tachina Trichopoda Zophomyia
  Tephritidae: Tephritis Terellia Urophora
  Tipulidae: Nephrotoma Tipula
  Ulidiidae: Dorycera Otites Physiphora Physophora
  other: Agromyzidae Cecidomyiidae Ceratopogonidae Chironomidae Culicidae Dolichopodidae
    Drosophilidae Ephydridae Hybotidae Lauxaniidae Lonchaeidae Nemestrinidae Opomyzidae Phoridae
    Rhagionidae Rhinophoridae Scatopsidae Sciaridae Sciomyzidae Simuliidae Therevidae Brachycera
    Nematocera Eristalinae Syrphinae Mouche Mouches Moustiques Syrphe Syrphes Tachinaire Tachinaires
    Tipules
Ephemeroptera:
  other: Éphémères
Hemiptera:
  Alydidae: Alydus Camptopus
  Anthocoridae: Anthocoris Orius
  Coreidae: Coreus
  Lygaeidae: Lygaeus Nysius Spilostethus Tropidothorax
  Miridae: Adelphocoris Calocoris Closterotomus Deraeocoris Lygus
  Nabidae: Himacerus Nabis
  Pentatomidae: Aelia Ancyrosoma Carpocoris Dolycoris Eurydema Graphosoma Nezara Palomena
  Plataspidae: Coptosoma
  Pyrrhocoridae: Pyrrhocoris
  Reduviidae: Phymata Rhynocoris
  Rhopalidae: Chorosoma Corizus Myrmus Rhopalus
  Stenocephalidae: Dicranocephalus
  other: Aphididae Aphrophoridae Cercopidae Cicadellidae Cydnidae Scutelleridae Heteroptera
    Homoptera Cercopes Cicadelles Hétéroptères Homoptères Pucerons Punaise Punaises
Hymenoptera:
  Andrenidae: Andrena Camptopoeum Melitturga Panurginus Panurgus
  Apidae: Amegilla Ammobates Ammobatoides Ancyla Anthophora Apis Biastes Bombus Ceratina Epeoloides
    Epeolus Eucera Eupavlovskia Habropoda Melecta Nomada Pasites Psithyrus Synhalonia Tetralonia
    Tetraloniella Thyreus Triepeolus Xylocopa
  Argidae: Arge
  Cephidae: Calameuta Cephus Trachelus
  Chrysididae: Chrysis Chrysura Hedychridium Hedychrum Holopyga Parnopes Stilbum
  Cimbicidae: Abia Corynis
  Colletidae: Colletes Hylaeus
  Crabronidae: Astata Bembix Cerceris Crabro Crossocerus Ectemnius Gorytes Lestica Lindenius
    Mellinus Oxybelus Philanthus Tachysphex Trypoxylon
  Formicidae: Camponotus Cataglyphis Crematogaster Formica Lasius Myrmica Plagiolepis Tapinoma
  Gasteruptiidae: Gasteruption
  Halictidae: Ceylalictus Dufourea Evylaeus Halictus Lasioglossum Nomia Nomiapis Nomioides Pseudapis
    Rhophitoides Rophites Seladonia Sphecodes Systropha Thrincohalictus Vestitohalictus
  Leucospidae: Leucospis
  Megachilidae: Afranthidium Aglaoapis Anthidiellum Anthidium Chalicodoma Chelostoma Coelioxys
    Dioxys Eoanthidium Haetosmia Heriades Hofferia Hoplitis Hoplosmia Icteranthidium Lithurgus
    Megachile Osmia Protosmia Pseudoanthidium Rhodanthidium Stelis Stenoheriades Trachusa
  Megalodontesidae: Megalodontes
  Melittidae: Dasypoda Macropis Melitta
  Mutillidae: Mutilla
  Pompilidae: Anoplius Arachnospila Episyron Priocnemis
  Sapygidae: Sapyga
  Scoliidae: Colpa Dasyscolia Megascolia Scolia
  Sphecidae: Ammophila Hoplammophila Isodontia Podalonia Prionyx Sceliphron Sphex
  Tenthredinidae: Allantus Athalia Dolerus Macrophya Rhogogaster Selandria Tenthredo Tenthredopsis
  Tiphiidae: Meria Myzinum Tiphia
  Vespidae: Ancistrocerus Celonites Delta Discoelius Dolichovespula Eumenes Euodynerus Odynerus
    Polistes Symmorphus Vespa Vespula
  other: Anthophoridae Braconidae Chalcididae Cynipidae Eulophidae Ichneumonidae Pteromalidae
    Aculeata Apocrita Apoidea Chalcidoidea Eumeninae Formicinae Myrmicinae Symphyta
    Abeille Abeilles Bourdon Bourdons Fourmis Guêpe Guêpes Halictes Osmies Sapygides Tenthrèdes
    Térébrants
Lepidoptera:
  Adelidae: Adela Cauchas Nemophora
  Choreutidae: Choreutis
  Cimeliidae: Axia
  Crambidae: Agriphila Anania Crambus Eurrhypara Nomophila Pleuroptya Pyrausta Udea
  Erebidae: Amata Atolmis Callimorpha Cybosia Diacrisia Drasteria Dysgonia Eilema Euclidia Euplagia
    Grammodes Hypena Laspeyria Lithosia Miltochrista Nudaria Paidia Pelosia Setina Thumatha Tyria
    Utetheisa Zanclognatha
  Geometridae: Abraxas Angerona Aplocera Aspitates Baptria Boudinotiana Camptogramma Chiasmia
    Cidaria Ematurga Ennomos Eupithecia Gagitodes Idaea Odezia Opisthograptis Ourapteryx
    Pseudopanthera Psodos Scopula Scotopteryx Selenia Siona Timandra Xanthorhoe
  Hesperiidae: Carcharodus Carterocephalus Erynnis Gegenes Hesperia Heteropterus Muschampia Ochlodes
    Pyrgus Spialia Thymelicus
  Lycaenidae: Agriades Aricia Cacyreus Callophrys Celastrina Cupido Cyaniris Eumedonia Everes
    Favonius Glaucopsyche Iolana Laeosopis Lampides Leptotes Lycaena Lysandra Maculinea Neozephyrus
    Phengaris Plebeius Plebejus Polyommatus Pseudophilotes Quercusia Satyrium Scolitantides Thecla
    Tomares Zizeeria
  Micropterigidae: Micropterix
  Noctuidae: Acontia Agrotis Anarta Autographa Charanyca Cucullia Deltote Diachrysia Dicycla Emmelia
    Enterpia Gortyna Griposia Hadena Helicoverpa Heliothis Macdunnoughia Moma Mythimna Noctua
    Panemeria Phlogophora Tyta Xestia
  Nolidae: Bena Pseudoips
  Nymphalidae: Aglais Apatura Aphantopus Araschnia Arethusana Argynnis Boloria Brenthis Brintesia
    Charaxes Chazara Clossiana Coenonympha Danaus Erebia Euphydryas Fabriciana Hipparchia
    Hyponephele Inachis Issoria Lasiommata Libythea Limenitis Lopinga Maniola Melanargia Melitaea
    Minois Neptis Nymphalis Oeneis Pararge Polygonia Pyronia Satyrus Speyeria Vanessa
  Papilionidae: Iphiclides Papilio Parnassius Zerynthia
  Pieridae: Anthocharis Aporia Colias Euchloe Gonepteryx Leptidea Pieris Pontia Zegris
  Riodinidae: Hamearis
  Sesiidae: Bembecia Chamaesphecia Pyropteron Synanthedon
  Sphingidae: Agrius Daphnis Deilephila Hemaris Hippotion Hyles Laothoe Macroglossum Marumba Mimas
    Proserpinus Smerinthus Sphinx
  Thyrididae: Thyris
  Zygaenidae: Adscita Jordanita Zygaena
  other: Alucitidae Arctiidae Gelechiidae Glyphipterigidae Plutellidae Pterophoridae Pyralidae
    Satyridae Scythrididae Tortricidae Papilionoidea Rhopalocera Azuré Azurés Noctuelles Papillon
    Papillons
Mantodea:
  Empusidae: Empusa
  Mantidae: Mantis
Mecoptera:
  Panorpidae: Panorpa
Neuroptera:
  Ascalaphidae: Libelloides
  Chrysopidae: Chrysopa Chrysoperla
  other: Hemerobiidae Ascalaphes Chrysopes Névroptères
Odonata:
  other: Anisoptera Zygoptera Libellules Odonates
Opiliones:
  other: Phalangiidae Opilions
Orthoptera:
  Gryllidae: Oecanthus
  Tettigoniidae: Leptophyes Phaneroptera Tettigonia
  other: Acrididae Tettigonioidea Criquets Sauterelles
Plecoptera:
  other: Nemouridae
Raphidioptera:
  other: Raphidiidae Rhaphidioptères
Thysanoptera:
  Thripidae: Thrips
Trichoptera:
  other: Phryganes
