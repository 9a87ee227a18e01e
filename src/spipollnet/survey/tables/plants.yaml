# Order, family (APG IV) and genus, for the Spipoll keys and the common wild and garden flora of France.
# Model-written.
Acorales:
  Acoraceae: Acorus
Alismatales:
  Alismataceae: Alisma Baldellia Sagittaria
  Araceae: Anthurium Arisarum Arum Dracunculus Zantedeschia
  Butomaceae: Butomus
  Hydrocharitaceae: Hydrocharis
  Juncaginaceae: Triglochin
  Potamogetonaceae: Potamogeton
  Tofieldiaceae: Tofieldia
Apiales:
  Apiaceae: Aegopodium Aethusa Ammi Anethum Angelica Anthriscus Apium Astrantia Athamanta Berula
    Bunium Bupleurum Carum Caucalis Chaerophyllum Cicuta Conium Conopodium Coriandrum Crithmum
    Daucus Eryngium Falcaria Ferula Foeniculum Helosciadium Heracleum Imperatoria Laserpitium
    Levisticum Ligusticum Meum Molopospermum Myrrhis Oenanthe Opopanax Orlaya Pastinaca Petroselinum
    Peucedanum Pimpinella Sanicula Scandix Selinum Seseli Silaum Sison Sium Smyrnium Thapsia
    Tordylium Torilis Trinia Visnaga
  Araliaceae: Aralia Fatsia Hedera Hydrocotyle
  Pittosporaceae: Pittosporum
Aquifoliales:
  Aquifoliaceae: Ilex
Arecales:
  Arecaceae: Chamaerops Phoenix Trachycarpus
Asparagales:
  Amaryllidaceae: Agapanthus Allium Amaryllis Galanthus Ipheion Leucojum Narcissus Pancratium
    Sternbergia Tulbaghia
  Asparagaceae: Agave Anthericum Aphyllanthes Asparagus Camassia Chionodoxa Convallaria Cordyline
    Hosta Hyacinthoides Hyacinthus Leopoldia Loncomelos Maianthemum Muscari Ornithogalum Paradisea
    Polygonatum Prospero Ruscus Scilla Yucca
  Asphodelaceae: Aloe Asphodeline Asphodelus Eremurus Hemerocallis Kniphofia Phormium
  Iridaceae: Crocosmia Crocus Freesia Gladiolus Iris Romulea Sisyrinchium
  Orchidaceae: Anacamptis Cephalanthera Cypripedium Dactylorhiza Epipactis Gymnadenia Himantoglossum
    Limodorum Listera Neotinea Neottia Ophrys Orchis Platanthera Serapias Spiranthes
Asterales:
  Asteraceae: Achillea Adenostyles Ageratum Ambrosia Anacyclus Anaphalis Andryala Antennaria
    Anthemis Arctium Arctotheca Argyranthemum Arnica Artemisia Aster Asteriscus Baccharis Bellis
    Bidens Brachyglottis Buphthalmum Calendula Callistephus Carduus Carlina Carthamus Catananche
    Centaurea Chamaemelum Chondrilla Chrysanthemum Cicerbita Cichorium Cirsium Coleostephus Conyza
    Coreopsis Cosmos Cota Cotula Crepis Crupina Cyanus Cynara Dahlia Dimorphotheca Dittrichia
    Doronicum Echinacea Echinops Erigeron Eupatorium Euryops Eutrochium Felicia Filago Gaillardia
    Galactites Galatella Galinsoga Gazania Glebionis Gnaphalium Helenium Helianthus Helichrysum
    Heliopsis Helminthotheca Hieracium Homogyne Hyoseris Hypochaeris Inula Jacobaea Lactuca Lapsana
    Leontodon Leontopodium Leucanthemopsis Leucanthemum Liatris Ligularia Limbarda Matricaria
    Mycelis Onopordum Osteospermum Pallenis Petasites Phagnalon Picris Pilosella Prenanthes
    Pulicaria Reichardia Rhaponticum Rudbeckia Santolina Scolymus Scorzonera Scorzoneroides Senecio
    Serratula Silphium Silybum Solidago Sonchus Staehelina Symphyotrichum Tagetes Tanacetum
    Taraxacum Telekia Tithonia Tolpis Tragopogon Tripleurospermum Tripolium Tussilago Urospermum
    Xanthium Xeranthemum Zinnia
  Campanulaceae: Campanula Jasione Legousia Lobelia Phyteuma Platycodon Trachelium
  Menyanthaceae: Menyanthes Nymphoides
Boraginales:
  Boraginaceae: Anchusa Borago Brunnera Buglossoides Cerinthe Cynoglossum Echium Glandora
    Heliotropium Lithodora Lithospermum Lycopsis Myosotis Nemophila Omphalodes Onosma Pentaglottis
    Phacelia Pulmonaria Symphytum
Brassicales:
  Brassicaceae: Aethionema Alliaria Alyssum Arabidopsis Arabis Armoracia Aubrieta Aurinia Barbarea
    Berteroa Biscutella Brassica Bunias Cakile Calepina Camelina Capsella Cardamine Cochlearia
    Coincya Crambe Diplotaxis Draba Eruca Erucastrum Erysimum Hesperis Hirschfeldia Iberis Isatis
    Lepidium Lobularia Lunaria Malcolmia Matthiola Nasturtium Noccaea Raphanus Rapistrum Rorippa
    Sinapis Sisymbrium Thlaspi
  Capparaceae: Capparis
  Cleomaceae: Cleome
  Limnanthaceae: Limnanthes
  Resedaceae: Reseda
  Tropaeolaceae: Tropaeolum
Buxales:
  Buxaceae: Buxus Pachysandra Sarcococca
Caryophyllales:
  Aizoaceae: Aptenia Carpobrotus Delosperma Lampranthus
  Amaranthaceae: Amaranthus Atriplex Beta Chenopodium
  Cactaceae: Opuntia
  Caryophyllaceae: Agrostemma Arenaria Cerastium Dianthus Gypsophila Honckenya Lychnis Minuartia
    Moehringia Myosoton Petrorhagia Sagina Saponaria Silene Spergula Spergularia Stellaria
  Montiaceae: Claytonia
  Nyctaginaceae: Bougainvillea Mirabilis
  Phytolaccaceae: Phytolacca
  Plumbaginaceae: Armeria Ceratostigma Limonium Plumbago
  Polygonaceae: Bistorta Fagopyrum Fallopia Persicaria Polygonum Reynoutria Rheum Rumex
  Portulacaceae: Portulaca
  Tamaricaceae: Tamarix
Celastrales:
  Celastraceae: Euonymus Parnassia
Commelinales:
  Commelinaceae: Commelina Tradescantia
  Pontederiaceae: Pontederia
Cornales:
  Cornaceae: Cornus
  Hydrangeaceae: Deutzia Hydrangea Philadelphus
Crossosomatales:
  Staphyleaceae: Staphylea
Cucurbitales:
  Begoniaceae: Begonia
  Coriariaceae: Coriaria
  Cucurbitaceae: Bryonia Citrullus Cucumis Cucurbita Ecballium
Dioscoreales:
  Dioscoreaceae: Dioscorea
  Nartheciaceae: Narthecium
Dipsacales:
  Adoxaceae: Adoxa Sambucus Viburnum
  Caprifoliaceae: Abelia Centranthus Cephalaria Dipsacus Knautia Kolkwitzia Leycesteria Lomelosia
    Lonicera Scabiosa Sixalix Succisa Symphoricarpos Valeriana Valerianella Weigela
Ericales:
  Actinidiaceae: Actinidia
  Balsaminaceae: Impatiens
  Clethraceae: Clethra
  Ebenaceae: Diospyros
  Ericaceae: Arbutus Arctostaphylos Calluna Daboecia Erica Gaultheria Kalmia Pieris Pyrola
    Rhododendron Vaccinium
  Polemoniaceae: Phlox Polemonium
  Primulaceae: Anagallis Androsace Coris Cyclamen Hottonia Lysimachia Primula Soldanella
  Styracaceae: Styrax
  Theaceae: Camellia
Escalloniales:
  Escalloniaceae: Escallonia
Fabales:
  Fabaceae: Acacia Albizia Amorpha Anthyllis Argyrolobium Astragalus Bituminaria Calicotome Cercis
    Cicer Colutea Coronilla Cytisophyllum Cytisus Dorycnium Echinospartum Galega Genista Gleditsia
    Glycine Hedysarum Hippocrepis Laburnum Lathyrus Lens Lotus Lupinus Medicago Melilotus Onobrychis
    Ononis Ornithopus Oxytropis Phaseolus Pisum Robinia Scorpiurus Securigera Sophora Spartium
    Styphnolobium Tetragonolobus Trifolium Trigonella Ulex Vicia Wisteria
  Polygalaceae: Polygala
Fagales:
  Betulaceae: Alnus Betula Carpinus Corylus
  Fagaceae: Castanea Fagus Quercus
  Juglandaceae: Juglans
  Myricaceae: Myrica
Garryales:
  Garryaceae: Aucuba Garrya
Gentianales:
  Apocynaceae: Asclepias Nerium Trachelospermum Vinca Vincetoxicum
  Gentianaceae: Blackstonia Centaurium Gentiana Gentianella
  Rubiaceae: Asperula Crucianella Cruciata Galium Rubia Sherardia
Geraniales:
  Geraniaceae: Erodium Geranium Pelargonium
Lamiales:
  Acanthaceae: Acanthus
  Bignoniaceae: Campsis Catalpa
  Lamiaceae: Acinos Agastache Ajuga Ballota Betonica Callicarpa Caryopteris Clerodendrum Clinopodium
    Galeopsis Glechoma Hyssopus Lamium Lavandula Leonurus Lycopus Marrubium Melissa Melittis Mentha
    Monarda Nepeta Ocimum Origanum Perovskia Phlomis Physostegia Prunella Rosmarinus Salvia Satureja
    Scutellaria Sideritis Stachys Teucrium Thymus Vitex
  Lentibulariaceae: Pinguicula
  Oleaceae: Forsythia Fraxinus Jasminum Ligustrum Olea Osmanthus Phillyrea Syringa
  Orobanchaceae: Bartsia Euphrasia Lathraea Melampyrum Odontites Orobanche Parentucellia Pedicularis
    Rhinanthus
  Paulowniaceae: Paulownia
  Phrymaceae: Mimulus
  Plantaginaceae: Antirrhinum Chaenorhinum Cymbalaria Digitalis Erinus Globularia Gratiola Hebe
    Kickxia Linaria Misopates Penstemon Plantago Veronica Veronicastrum
  Scrophulariaceae: Buddleja Scrophularia Verbascum
  Verbenaceae: Aloysia Lantana Phyla Verbena
Laurales:
  Calycanthaceae: Calycanthus Chimonanthus
  Lauraceae: Laurus
Liliales:
  Alstroemeriaceae: Alstroemeria
  Colchicaceae: Colchicum
  Liliaceae: Erythronium Fritillaria Gagea Lilium Tulipa
  Melanthiaceae: Paris Veratrum
  Smilacaceae: Smilax
Magnoliales:
  Magnoliaceae: Liriodendron Magnolia
Malpighiales:
  Euphorbiaceae: Euphorbia Mercurialis Ricinus
  Hypericaceae: Hypericum
  Linaceae: Linum
  Passifloraceae: Passiflora
  Salicaceae: Populus Salix
  Violaceae: Viola
Malvales:
  Cistaceae: Cistus Fumana Halimium Helianthemum Tuberaria
  Malvaceae: Abutilon Alcea Althaea Hibiscus Lavatera Malva Tilia
  Thymelaeaceae: Daphne Edgeworthia
Myrtales:
  Lythraceae: Cuphea Lagerstroemia Lythrum Punica
  Myrtaceae: Acca Callistemon Eucalyptus Leptospermum Myrtus
  Onagraceae: Chamaenerion Chamerion Circaea Clarkia Epilobium Fuchsia Gaura Ludwigia Oenothera
Nymphaeales:
  Nymphaeaceae: Nuphar Nymphaea
Oxalidales:
  Oxalidaceae: Oxalis
Piperales:
  Aristolochiaceae: Aristolochia Asarum
  Saururaceae: Houttuynia
Poales:
  Cyperaceae: Carex
  Juncaceae: Juncus Luzula
  Poaceae: Dactylis Festuca Phragmites Poa Zea
  Typhaceae: Sparganium Typha
Proteales:
  Nelumbonaceae: Nelumbo
  Platanaceae: Platanus
  Proteaceae: Grevillea
Ranunculales:
  Berberidaceae: Berberis Epimedium Mahonia Nandina
  Papaveraceae: Chelidonium Corydalis Dicentra Eschscholzia Fumaria Glaucium Meconopsis Papaver
    Pseudofumaria
  Ranunculaceae: Aconitum Actaea Adonis Anemone Aquilegia Caltha Clematis Consolida Delphinium
    Eranthis Ficaria Helleborus Hepatica Isopyrum Nigella Pulsatilla Ranunculus Thalictrum Trollius
Rosales:
  Cannabaceae: Cannabis Humulus
  Elaeagnaceae: Elaeagnus Hippophae
  Moraceae: Ficus Morus
  Rhamnaceae: Ceanothus Frangula Paliurus Rhamnus Ziziphus
  Rosaceae: Agrimonia Alchemilla Amelanchier Argentina Aronia Aruncus Chaenomeles Comarum
    Cotoneaster Crataegus Cydonia Dasiphora Dryas Eriobotrya Filipendula Fragaria Geum Kerria Malus
    Mespilus Photinia Physocarpus Potentilla Poterium Prunus Pyracantha Pyrus Rosa Rubus Sanguisorba
    Sorbaria Sorbus Spiraea
  Ulmaceae: Ulmus
  Urticaceae: Parietaria Urtica
Santalales:
  Santalaceae: Osyris Thesium Viscum
Sapindales:
  Anacardiaceae: Cotinus Pistacia Rhus
  Meliaceae: Melia
  Rutaceae: Choisya Citrus Dictamnus Ruta Skimmia Tetradium
  Sapindaceae: Acer Aesculus Koelreuteria
  Simaroubaceae: Ailanthus
Saxifragales:
  Crassulaceae: Aeonium Crassula Hylotelephium Jovibarba Petrosedum Phedimus Rhodiola Sedum
    Sempervivum Umbilicus
  Grossulariaceae: Ribes
  Hamamelidaceae: Hamamelis
  Paeoniaceae: Paeonia
  Saxifragaceae: Astilbe Bergenia Chrysosplenium Heuchera Saxifraga
Solanales:
  Convolvulaceae: Calystegia Convolvulus Cuscuta Ipomoea
  Solanaceae: Atropa Brugmansia Capsicum Cestrum Datura Hyoscyamus Lycium Nicandra Nicotiana Petunia
    Physalis Solanum
Vitales:
  Vitaceae: Ampelopsis Parthenocissus Vitis
Zingiberales:
  Cannaceae: Canna
  Musaceae: Musa
  Zingiberaceae: Hedychium
Zygophyllales:
  Zygophyllaceae: Tribulus
