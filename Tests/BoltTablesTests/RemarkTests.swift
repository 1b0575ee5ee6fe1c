import Testing

@testable import BoltTables

struct RemarkTests {
  @Test(arguments: [
    "DO NOT USE - stem sheared", "O.O.S. cap missing", "hit by car", "OUT OF SERIVCE", "not yet repaired",
    "solo para riego", "use the one across the street instead", "won't open", "can't locate", "no water",
    "broken on Main St",
    "broken cap and stem", "hydrant broken cap missing", "blocked by fence", "buried under road", "not sure",
    "working?", "status unknown",
    "may not exist", "flushing only", "not for fire use", "painted 2024; leaking, needs repair", "near school, frozen",
    "cap will not open",
    "nicht für die Feuerwehr", "funktioniert nicht", "kein Wasser", "Spindel abgebrochen", "nicht auffindbar",
    "Funktion unklar",
    "ne pas utiliser", "ne fonctionne pas", "pas d'eau", "sans pression", "H.S.", "introuvable", "Rue Hugo cassé",
    "NO SE PUEDE ABRIR", "no tiene agua", "no usar", "averiado", "sin presión", "non funziona", "senza acqua", "guasto",
    "non utilizzare",
    "não funciona", "sem água", "quebrado", "não utilizar", "niet gebruiken", "werkt niet", "geen druk", "kapot",
  ])
  func aRemarkThatForbidsOrDoubts(text: String) { #expect(Remark(text, in: .freeText).forbids) }

  @Test(arguments: [
    "painted 2024", "12 Broken Arrow Rd", "12 Broken Arrow Rd (dead end)", "Dry Creek Rd", "cap missing",
    "missing 2 caps", "hydrant missing cap",
    "chain broken", "no leaks", "no parking at hydrant", "not painted", "does not drain", "no flow test",
    "marker not found", "Hydrant No. 12",
    "in front of abandoned house", "dead tree nearby", "NE corner by fire station", "dry barrel",
    "flushed May 2024, fire dept", "low pressure",
    "flow unknown", "no damage", "not on as-built", "im Gehweg", "Schild fehlt", "kein Schild", "Kappe defekt",
    "5 m entfernt", "nicht gestrichen",
    "bouchon manquant", "sans plaque", "Rue du Pont Cassé", "eau non potable", "tapa rota", "sin tapa",
    "junto a la iglesia", "senza cartello",
    "no passeio", "tampa quebrada", "deksel kapot", "geen bord", "repaired 2023", "shut-off valve 3 ft north",
    "face à l'usine désaffectée", "only for fire use",
  ])
  func anyOtherRemark(text: String) { #expect(!Remark(text, in: .freeText).forbids) }

  @Test(arguments: [
    ("dry hydrant", true), ("Saugstelle", true), ("point d'aspiration", true), ("next to cistern", false),
    ("4 Cistern Rd", false),
  ])
  func aSuctionPoint(text: String, isOne: Bool) { #expect(Remark(text, in: .freeText).namesSuctionPoint == isOne) }
}
