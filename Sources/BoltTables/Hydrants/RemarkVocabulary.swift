import BoltMarks

/// The words from which `Remark` builds a meaning, in English, German, French, Spanish, Italian, Portuguese and Dutch.
enum RemarkVocabulary {
  /// A hydrant that one of these is said of does not work, whatever else stands beside it.
  static let outages = PhraseList(
    StatusVocabulary.notWorking.filter {
      !faults.contains($0) && !["os", "noflow", "notavailable", "notfound", "busy"].contains($0)
    }
      + """
      tagged out, locked out, left off, valve off, valve closed, valve shut, off at the, winterized, unfit, utl, cnl, nio, vom netz, indispo, \
      existe plus, debit nul, senz acqua, in avaria, mal estado, inoperacion*, inservib*, fuera serv*, fuori serv*, afsluiter dicht, \
      do not use, dont use, not to be used, taken out, shut down, water off, is off, ooc, unusable, unuseable, inoperab*, inoperati*, \
      decommission*, deactivat*, mothballed, unbrauchbar, unbenutzbar, funktionslos, funktionsunfahig, ausser funktion, \
      ausser dienst, stillgel*, stilllegung, inutilisab*, indisponib*, desaffect*, desactiv*, inutilizab*, inutilizad*, inservible, \
      inoperan*, inhabilitad*, clausurad*, anulad*, inutilizzab*, inagibile, disattivat*, dismess*, fuori esercizio, inutilizavel, \
      fora de uso, fora de operacao, desativad*, inativ*, inactiv*, onbruikbaar, buiten werking, afgekeurd
      """.parts(","))

  /// These mean the same, unless they are said of something else: a cap, a tree, a street.
  static let faults: PhraseList = """
    fail, damage, cracked, split, spins, spinning, pulled, toppled, leaning badly, trickle*, ice, iced, asphalted, salvaged, scrapped, \
    zuasphalt*, uberasphalt*, zuruckgebaut, abgeschiebert, abgetrennt, abgeklemmt, ausgebrochen, gerissen, demontiert, vereist, \
    enrobe, goudronne*, arrache*, percute*, deconnecte*, debranche*, demonte*, reforme, reformee, en attente, couche, fissure*, \
    arrancad*, chocad*, derribad*, desconectad*, desmontad*, pendiente de conexion, golpead*, bajo asfalto, sepultad*, \
    asfaltat*, scollegat*, abbattut*, urtat*, smontat*, interrato sotto, coperto, staccat*, \
    derrubad*, cobert*, desligad*, batid*, arrancad*, \
    onder asfalt, omver*, aangereden, overstraat, afgekoppeld, losgekoppeld, gesloopt, dicht gezet, ondergestraat, \
    broken, broke, busted, sheared, snapped, stripped, seized, stuck, jammed, frozen, dead, dry, empty, missing, gone, removed, \
    buried, paved over, covered over, blocked, obstruct*, inaccessible, unreachable, hit, struck, knocked, run over, damaged, \
    destroyed, demolished, defect*, faulty, failed, fails, failure, malfunction*, bad, closed, shut, bagged, capped, plugged, \
    clogged, disconnected, isolated, disabled, deleted, abandon*, abn, abnd, aban, aband, retired, planned, proposed, future, \
    needs repair*, need repair*, repair needed, repairs needed, repair required, requires repair*, awaiting repair*, under repair, \
    to be repaired, needs replac*, needs to be, to be replaced, to be removed, unreliable, unsafe, danger*, avoid, suspect, \
    questionable, doubtful, insufficient, inadequate, prohibited, forbidden, banned, red tag*, washout, wash out, blowoff, blow off, \
    flushing only, flush only, irrigation only, sampling only, flushing hydrant, yard hydrant, decorative, ornamental, dummy, \
    defekt*, kaputt*, gebrochen, abgebrochen, abgerissen, angefahren, umgefahren, beschadigt*, zerstort*, fehlt, fehlend*, \
    trocken, leer, eingefroren, zugefroren, festgerostet, klemmt, verstopft, blockiert, zugewachsen, uberteert, uberbaut, \
    verschuttet, unzuganglich, unauffindbar, gesperrt, abgesperrt, abgestellt, entfernt, ausgebaut, ruckgebaut, geplant, \
    verboten, untersagt, reparaturbedurftig, unzuverlassig, spulhydrant, gartenhydrant, nur zum spulen, \
    casse, cassee, brise, brisee, endommag*, detruit*, defaillant*, en panne, hs, grippe, grippee, bloque, bloquee, gele, gelee, \
    a sec, vide, manquant*, absent*, introuvable, disparu*, enseveli*, renverse*, accidente, ferme, fermee, condamn*, depose, \
    deposee, supprim*, interdit*, a reparer, a remplacer, insuffisant*, douteu*, purge, bouche de lavage, bouche d arrosage, \
    roto, rota, averiad*, danad*, estropead*, atascad*, agarrotad*, bloquead*, obstruid*, congelad*, seco, seca, vacio, \
    desaparecid*, tapad*, asfaltad*, inaccesible, cerrad*, retirad*, eliminad*, de baja, prohibid*, insuficiente, falla, \
    boca de riego, purga, desague, \
    rotto, rotta, guast*, danneggiat*, difettos*, bloccat*, ostruit*, gelato, secco, vuoto, mancante, introvabile, scompars*, \
    inaccessibile, chiuso, chiusa, rimoss*, abbandonat*, divelt*, vietat*, da riparare, da sostituire, insufficiente, sfiato, \
    quebrad*, partid*, avariad*, danificad*, defeit*, emperrad*, entupid*, vazio, soterrad*, inacessivel, fechad*, removid*, \
    proibid*, interditad*, boca de rega, \
    kapot*, stuk, afgebroken, beschadigd*, vastgeroest, zit vast, verstopt, geblokkeerd, bevroren, droog, leeg, ontbreekt, \
    verdwenen, onvindbaar, onbereikbaar, afgesloten, verwijderd, vervallen, gepland, verboden, onbetrouwbaar, onvoldoende, \
    spoelpunt, spuikraan
    """

  /// Long enough that one slip of a finger leaves no doubt.
  static let longOutages = [
    "outofservice", "notinservice", "inoperable", "inoperative", "ausserbetrieb", "horsservice", "fueradeservicio",
  ]

  static let restrictions: PhraseList = """
    only for, use only, purposes only, prop only, reserved for, instead, nur fur, nur zum, nur zur, reserve a, reserve au, \
    reserve pour, uniquement, solo para, solo per, solo irrigazione, solo riego, so para, somente para, apenas para, alleen voor
    """
  static let fireService: PhraseList =
    "fire*, fd, emergenc*, feuerwehr*, losch*, pompier*, incendi*, bombe*, antincendio, vigili, brand*, blus*"

  /// They hold a word for a fault, and are none.
  static let idioms: PhraseList = """
    shut off valve, barrel dry, drains dry, split rail, ice cream, defekt behoben, guasto riparato, \
    dead end, dry barrel, dry top, dry hydrant, closed loop, normally closed, m entfernt, meter entfernt, columna seca, colonna a secco, \
    no parking, non potable, not potable, no potable, non potabile, nao potavel, kein trinkwasser, non standard
    """

  /// A hydrant works without these.
  static let minorParts = PhraseList(
    Array(StatusVocabulary.minorParts)
      + """
      lid, cover, plate, numerotation, signage, post, bollards, pole, marking*, label*, number, decal, lock, bouchons, chainette, capot, coffre, \
      plaque, panneau, peinture, signalisation, numero, hinweisschild*, schilder, beschilderung, kette, farbe, anstrich, \
      blindkappe, strassenkappe, klauendeckel, tapas, tapon*, cadena, senal*, placa, pintura, cartel, tappo, tappi, coperchio, \
      catena, catenella, cartello, targa, targhetta, segnal*, vernice, tampa*, tampao, corrente, sinaliza*, dop, deksel, ketting, \
      bord, bordje, aanwijsplaat*, verf, markering
      """.parts(","))

  /// What stands around a hydrant.
  static let surroundings: PhraseList = """
    station, gas, hall, plant, weed*, grass, snow, tankstelle, fabrik, usine, fabrica, fabbrica, arroyo, rio, zuparken, \
    house, houses, home, building, barn, shed, garage, store, shop, school, church, factory, mill, mine, lot, field, tree*, \
    bush*, brush, shrub*, fence, wall, gate, road, street, driveway, sidewalk, curb, bridge, railroad, railway, track*, cable*, \
    light, park*, creek, lake, haus, gebaude, baum, zaun, strasse, weg, gehweg, halten, maison, batiment, arbre, rue, route, \
    stationn*, casa, edificio, arbol, calle, solar, aparca*, estaciona*, albero, strada, sosta, parcheggi*, arvore, rua, huis, \
    pand, boom, straat
    """

  /// The office's own records of a hydrant.
  static let paperwork: PhraseList = """
    wo, scan, plat, data, info, information, record*, drawing*, built, asbuilt*, map, maps, mapped, gis, gps*, survey*, geocod*, photo*, order, \
    ticket, permit, owner*, date, year, id, comment*, daten, foto, donnees, datos, dati, dados, gegevens
    """

  /// To say that one of these was not done casts no doubt on the water.
  static let upkeep: PhraseList = """
    metered, perde, lekt, fuit, tropft, \
    test*, inspect*, flush*, paint*, verified, checked, measured, drain*, leak*, issue*, problem*, repair*, required, needed, \
    applicable, owned, ours, city, public, private, maintained, visible, numbered, marked, labeled, gepruft, getestet, \
    gestrichen, beschildert, mangel*, undicht, offentlich, peint*, controle, signale, fuite*, anomalie*, defaut*, pintad*, \
    revisad*, fuga*, verniciat*, perdit*, vazamento*, geverfd, getest, lek, lekkage, bijzonderheden
    """

  /// Without these there is no water.
  static let vitalParts: PhraseList = """
    stem, spindle, nut, valve, barrel, bonnet, flange, seat, rod, shoe, hydrant and, spindel, schieber, ventil, vierkant, \
    tige, vanne, carre, clapet, valvula, eje, vastago, llave, valvola, asta, haste, registro, afsluiter, spil, klep
    """

  /// What a hydrant does, and what a crew does with it.
  static let operation: PhraseList = """
    use, used, using, usab*, useab*, work, works, working, function*, operat*, service, serviceable, open, opens, turn, turns, \
    connect*, hook*, rely, reliable, trust*, suitable, safe, exist*, active, status, firefight*, fire, \
    benutz*, verwend*, nutz*, brauchbar, gebrauch*, funktion*, betrieb*, einsatz*, offnen, bedien*, feuerwehr, losch*, geeignet, \
    utilis*, employer, usage, fonction*, marche, ouvr*, manoeuvr*, manuvr*, pompier*, incendie, fiable, \
    usar, use, usad*, uso, utiliz*, funcion*, sirve, servicio, abre, abrir, bombero*, incendio*, apto, \
    usare, usat*, funzion*, servizio, apre, aprire, vigili, antincendio, esiste, idoneo, serve, servico, bombeiro*, \
    gebruik*, bruikbaar, werk*, bedrijf, openen, brandweer, blus*, geschikt, bestaat
    """

  /// Whether it is there, and can be reached.
  static let presence: PhraseList = """
    hydrant, find, found, locate*, there, present, installed, access*, reach*, auffindbar, gefunden, vorhanden, zuganglich, \
    zugang, trouv*, acces, hidrante, encuentra, encontr*, localiza*, acceso, idrante, trova*, accesso, acesso, brandkraan, \
    gevonden, vinden, aanwezig, bereikbaar, toegang
    """

  static let supply: PhraseList = """
    water, pressure, flow, flows, supply, wasser*, druck, durchfluss, eau, pression, debit, aliment*, agua, presion, caudal, \
    suministro, acqua, pressione, portata, pressao, vazao, druk
    """

  /// They deny what is done, and `absences` what there is. Spanish "no" does both.
  static let denials: Set = [
    "not", "cannot", "cant", "wont", "dont", "doesnt", "didnt", "isnt", "couldnt", "wouldnt", "never", "unable",
    "nicht", "nie",
    "pas", "ne", "jamais", "impossible", "imposible", "impossibile", "impossivel", "nunca", "non", "nao", "niet",
    "nooit",
  ]
  static let absences: Set = [
    "no", "without", "zero", "lacks", "kein", "keine", "keinen", "ohne", "sans", "aucun", "aucune", "manque", "sin",
    "falta",
    "senza", "manca", "nessun", "nessuna", "niente", "sem", "geen", "zonder",
  ]

  static let doubts: PhraseList = """
    unknown, unsure, uncertain, unclear, unconfirmed, unverified, maybe, may, might, possibly, probably, sometimes, intermittent*, \
    verify, check if, confirm, unbekannt, unklar, unsicher, fraglich, vielleicht, evtl, prufen, inconnu*, incertain*, peut etre, \
    verifier, desconocid*, dudos*, quizas, verificar, comprobar, sconosciut*, incert*, dubbi*, forse, verificare, desconhecid*, \
    duvid*, talvez, onbekend, onzeker, twijfel*, misschien, controleren
    """

  /// What follows one of these is where the hydrant stands.
  static let location: PhraseList = """
    near, behind, beside, opposite, across, front of, next to, east of, west of, north of, south of, corner of, past, at, on, off, \
    vor, neben, hinter, gegenuber, bei, beim, devant, derriere, pres, face, cote, frente, junto, detras, cerca, davanti, dietro, \
    vicino, presso, fronte, perto, atras, bij, naast, achter, tegenover
    """

  /// Words that only join others.
  static let links: Set = [
    "a", "an", "the", "from", "alla", "al", "em", "is", "are", "was", "has", "be", "been", "yet", "any", "one", "two",
    "both", "all", "of", "for",
    "to", "longer",
    "hose", "steamer", "pumper", "port", "nozzle", "side", "visible", "known", "der", "die", "das", "ist", "fur", "zu",
    "mehr", "de",
    "d", "du", "le", "la", "l", "les", "est", "plus", "el", "del", "esta", "se", "tiene", "hay", "puede", "sale", "da",
    "di", "il",
    "e", "c", "si", "ha", "o", "tem", "do", "het", "te", "meer", "van",
  ]

  static let hydrants: PhraseList = """
    hydrant*, fire hydrant*, hyd, fh, unterflur*, uberflur*, oberflur*, poteau, bouche, borne, pi, bi, hidrante*, idrant*, marco, \
    brandkra*, boca de incendio*
    """
  /// Ways that a hydrant is built, and whose it is.
  static let builds: PhraseList = """
    pillar, underground, above ground, wall, pipe, barrel, standard, normal, regular, pressur*, municipal, city, public, \
    private, wet, way, steamer, flush, post, high, low, uh, oh, uf, of, ufh, ofh, columna, arqueta, enterrado, colonna, \
    soprasuolo, sottosuolo, coluna, subterraneo, ondergronds*, bovengronds*
    """

  /// Wherever one of these stands, water must be drawn with a pump.
  static let suctionPoints: PhraseList = """
    suction, dry hydrant, drafting, must draft, to draft, draft only, draft site, draft point, draft hydrant, draught*, underground tank, gal tank, gallon tank, pescaggio, bluswater*, cistern, static source, static water, non pressuri*, unpressuri*, not pressuri*, \
    fire pond, fire water pond, saug*, loschteich, loschwasserteich, loschbrunnen, loschwasserbrunnen, loschwasserbehalter, zisterne, \
    aspiration, citerne, reserve incendie, reserve artificielle, reserve naturelle, pena, borne seche, succion, aspiracion, aljibe, \
    toma seca, cisterna, aspirazione, succao, aspiracao, zuig*, geboorde put, bluswaterput, brandput, blusvijver
    """
  /// These say so only as a hydrant's type or source, since places and pressure zones are named after them too.
  static let openWater: PhraseList = """
    dh, charca, pond, lake, river, stream, creek, canal, sea, tank, reservoir, pool, well, groundwater, waterbody, static, dry, teich, see, \
    bach, fluss, brunnen, behalter, reserve, bache, etang, mare, lac, riviere, plan eau, plan d eau, cours eau, cours d eau, puits, \
    puisard, piscine, pa, ci, balsa, deposito, estanque, rio, pozo, vasca, lago, fiume, pozzo, tanque, reservatorio, lagoa, \
    poco, vijver, open water, sloot, put
    """
  /// As a type, these are no fire hydrants.
  static let otherFittings: PhraseList = """
    valve*, demo, prop, design, fontan*, fountain, meter, manhole, air release, air relief, sampl*, flushing, irrigation, fdc, siamese, standpipe connection, riser, wo, bo, \
    schieber, entluft*, einspeis*, vanne, ventouse, vidange, lavage, arrosage, valvula, ventosa, riego, valvola, saracinesca, \
    scarico, descarga, rega, afsluiter, ontluchter
    """
}
