import BoltBase

/// The words of a status in English, German, French, Spanish, Italian, Portuguese, Dutch and the Nordic languages.
/// Phrases are kept squashed, so that "OutOfService" and "out_of_service" are one.
package enum StatusVocabulary {
  /// Of any phrase here.
  static let mostWords = 4

  package static let workingInEnglish = phrases(
    """
    in service|in serv|in svc|in srv|in svce|is|back in service|returned to service|active|act|actv|operational|operable|\
    operating|operative|in operation|in commission|oper|working|works|in working order|functional|functioning|fully operational|\
    serviceable|usable|useable|in use|available|ready|online|live|installed|commissioned|constructed|as built|existing|good|ok|okay|normal|y|yes|true
    """)

  package static let working = workingInEnglish.union(
    phrases(
      """
      in betrieb|aktiv|betriebsbereit|einsatzbereit|funktionsfahig|funktionstuchtig|funktioniert|in ordnung|i o|bestand|vorhanden|gut|sehr gut|ja|existente|alta|efficiente|bestaand|gerealiseerd|\
      en service|actif|operationnel|operationnelle|fonctionnel|fonctionnelle|fonctionne|disponible|en fonction|bon|bon etat|\
      conforme|oui|en servicio|activo|activa|operativo|operativa|funciona|funcionando|en uso|en funcionamiento|en operacion|operacion|correcto|bueno|si|\
      in servizio|attivo|attiva|funziona|funzionante|in esercizio|in uso|buono|em servico|ativo|operacional|operante|\
      em funcionamento|em operacao|bom|sim|in bedrijf|actief|in gebruik|operationeel|werkt|werkend|goed|i drift|i bruk|i brug|kaytossa
      """))

  /// Of those, the ones that are as well said of paint, a permit or a pressure.
  package static let vague = phrases(
    "is|act|ready|live|existing|good|ok|okay|normal|in ordnung|gut|bon|bon etat|conforme|correcto|bueno|buono|bom|goed|"
      + "installed|commissioned|constructed|as built|i o|bestand|vorhanden|sehr gut|existente|alta|bestaand|gerealiseerd"
  )

  /// Wherever one of these stands in a status, the thing does not work.
  package static let notWorking = Set(outOfUse.map { $0.squashed }).subtracting(["os"]).union(
    phrases(
      """
      out of svc|out of serv|out of srv|out of use|out of commission|out of operation|out service|off line|inop|inact|\
      abn|abnd|aban|aband|abandon|decommissioned|decom|disused|capped|plugged|buried|demolished|destroyed|deleted|\
      disconnected|discontinued|condemned|seized|knocked over|planned|future|under construction|not installed|\
      not built|not found|no flow|valved off|turned off|red tagged|leaking badly|unserviceable|\
      ausser betrieb|defekt|stillgelegt|gesperrt|inaktiv|geplant|im bau|ruckgebaut|ausgebaut|entfernt|\
      hors service|hors d usage|indisponible|inactif|defectueux|abandonne|en panne|supprime|projete|\
      fuera de servicio|fuera de uso|inactivo|inoperativo|inoperante|averiado|danado|abandonado|retirado|de baja|\
      fuori servizio|fuori uso|inattivo|guasto|dismesso|fora de servico|inativo|avariado|desativado|\
      buiten bedrijf|buiten gebruik|buiten dienst|inactief|defect|vervallen|ur drift|ude af drift|ute av drift|\
      pois kaytosta
      """))

  /// These mean so only as the whole status.
  static let notWorkingAlone = phrases("n|no|false|0|os|out|off|down|dry|bad|fail|nis|hs|nein|non|nao|nee|nej")

  /// Before a phrase for working.
  static let denials = ["not", "non", "no", "un", "nicht", "pas", "nao", "niet", "ikke", "ej"]

  static let resolved = phrases(
    """
    resolved|cleared|all clear|removed|expired|canceled|cancelled|ended|lifted|abated|erledigt|behoben|aufgehoben|\
    resolu|resuelto|risolto|resolvido|opgelost
    """)

  // What may follow a phrase for working, and leave it true.

  package static let minorParts = phrases(
    "cap|caps|chain|chains|marker|reflector|flag|tag|sign|paint|gasket|gaskets|label|bollard|kappe|deckel|schild|bouchon|tapa"
  )
  /// Harmless only beside a minor part.
  static let faultsOfParts = phrases("missing|broken|damaged|no|loose|leaks|leaking|bent|cracked|fehlt|manquant|falta")
  static let harmless = phrases(
    """
    and|but|with|a|one|hydrant|needs|need|painting|painted|faded|peeling|rusty|stiff|minor|tested|inspected|flushed|\
    verified|repaired|private|privately|public|city|county|municipal|owned|privat|prive|privado
    """)
  static let harmlessPairs = phrases(
    "dead end|low flow|low pressure|high pressure|high flow|dry barrel|wet barrel|slow drain|drains slowly|minor leak")

  /// These also end a note.
  static let outOfUse = [
    "out of service", "out of order", "oos", "not in service", "inactive", "inoperable", "inoperative", "dead",
    "broken", "defective", "frozen", "abandoned", "retired", "removed", "proposed", "closed", "unavailable",
    "not available", "busy", "do not use", "unusable", "damaged", "failed", "no water", "empty", "bagged", "blocked",
    "shut off", "disabled", "missing", "offline", "needs repair", "under repair", "not working", "nonfunctional",
    "non functional", "not operational", "non operational", "o s",
  ]

  private static func phrases(_ list: String) -> Set<String> { Set(list.parts("|").map { $0.squashed }) }
}
