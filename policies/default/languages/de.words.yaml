# What German adds to the word lists. It is read only when a message is in German.
language: de
lists:
  housekeeping:
    match:
      - ^ generier~|schreib~|gib|erstell~ * titel * unterhaltung|gespräch|chat|sitzung
  compaction:
    match:
      - ^ fass~ * unterhaltung|gespräch~|sitzung|verlauf * zusammen
  negation:
    match:
      - nicht|kein|keine|keinen|keiner|nie|ohne|statt|anstatt
    except:
      - nicht sicher|nur|warum|wieso|schlecht
      - keine ahnung
  contrast:
    match:
      - aber|sondern|weil|denn|wenn|und|obwohl|trotzdem|nachdem|dann|nur
  filler:
    match:
      - der|die|das|den|dem|des|ein|eine|einen|einem|einer|im|am|auf|aus|bei|mit|von|vom|zu|zum|zur|für|nach|über|um
      - als|dass|oder|ich|du|wir|es|sie|mir|mich|uns|sich|man
      - ist|sind|war|wird|werden|hat|hast|habe|haben|dies|diese|dieser|dieses|hier|da|schon|jetzt|nun|auch|noch|mehr
      - sehr|wie|alle|alles|mal|doch
      - mach|mache|machen|kannst|kann|soll|will|möchte|bitte|danke|ja|gut|lass|füge|hinzu|ändere|datei
  diagnosis:
    match:
      - untersuch~|diagnos~|debugg~|ursache~|woran|herausfinden|rausfinden|fehlersuche
      - warum|wieso|weshalb * nicht|fehl|kein~|langsam|passiert
      - find~ * heraus|raus
      - was ist|läuft * los|schief|passiert
  elusive:
    match:
      - manchmal|sporadisch~|zufällig~|gelegentlich|ab-und-zu|hin-und-wieder|unter-last|plötzlich|in-produktion
  symptom:
    match:
      - hängt|friert|eingefroren|speicherleck|beschädigt~|korrupt~|inkonsisten~|verschwind~|verschwunden
      - endlosschleife|doppelt|verloren
  fault:
    match:
      - fehler|fehlermeldung~|fehlerhaft~|fehlgeschlagen|scheiter~|absturz|stürzt|kaputt|falsch~|defekt|problem|probleme
      - schlägt|schlagen * fehl
      - funktionier~|geht|lädt|startet|erscheint|öffnet|reagiert|stimmt|existiert|klappt|sehe * nicht|nichts
      - nicht angezeigt|geladen|gefunden|gespeichert|aktualisiert|erkannt|übernommen|sichtbar|mehr
      - passiert nichts
      - nichts passiert
      - bleibt weiß|leer|schwarz
      - weicht|weichen * ab
      - überlapp~|ueberlapp~|abgeschnitten|verschoben|verrutscht|flackert|hängt|haengt|crasht
      - tut|passiert * nix|nichts
    except:
      - bei * fehler
  design:
    match:
      - entwirf|entwerf~|entwurf|konzipier~|konzept|umstrukturier~|überdenk~|entkoppel~|grund-auf|modularisier~
      - neu-gestalt~
  refactor:
    match:
      - refactor~|refaktor~|umschreib~|neu-schreib~|architektur~|vereinheitlich~|konsolidier~|überarbeit~|umbau~
  migration:
    match:
      - migrier~|migration~|portier~|umstell~|umzug
  build:
    match:
      - implementier~|entwickl~|entwickel~|integrier~|integration|bau|baue|bauen|einbau~|umsetz~|funktionalität~
      - unterstützung
  openWork:
    match:
      - plane|planen|planung|strategie~|ansatz|ansätze|alternativ~|vorschl~|analysier~|analyse|bewert~|evaluier~
      - erkund~|verbesser~|empfehl~|empfiehl~|ideen|überleg~|denk~|nachdenk~|recherch~|meinst-du|hältst-du|gründlich~
      - sorgfältig~|ausführlich~|vereinfach~|nachteile|am-besten|beste-weg|wie-können-wir|wie-könnten|reviewe~
  scope:
    match:
      - ganze~|gesamte~|komplette~ projekt~|code~|repo~|system~|anwendung|app
      - alle|allen module~|services|komponenten|seiten|dienste~
      - umfassend~|überall
  guarantee:
    match:
      - garantier~|gewährleist~|abwärtskompat~|rückwärtskompat~|kompatibilität
      - ohne * ausfall~|datenverlust|unterbrechung|downtime
  performance:
    match:
      - optimier~|performance|leistung|latenz|langsam~|schneller|beschleunig~|engpass|flaschenhals|skalier~
      - million~
  audit:
    match:
      - auditier~|schwachstelle~|sicherheitslücke~
  concurrency:
    match:
      - nebenläufig~|gleichzeitig~|parallelisier~|verklemmung|threadsicher~
  distributed:
    match:
      - verteilte~|replik~|konsistenz|echtzeit~|synchronis~
  security:
    match:
      - sicherheit~|authentifizier~|autorisier~|verschlüssel~|angriff~|angreifer|berechtigung~
  highStakes:
    match:
      - sieht|sehen|bekomm~ * anderer|anderen|fremde~ nutzer~|benutzer~|kunden|daten|mandant~
      - primärschlüssel~
      - doppelt abgebucht|berechnet|belastet
      - auf uuid|bigint
      - sieht|sehen|bekomm~ * von anderen|fremden
      - lösch~ * in|auf|aus produktion|prod
  smallEdit:
    match:
      - umbenenn~|benenn~|tippfehler|rechtschreib~|kommentar~|einrückung|formatier~|zentrier~|ausblend~
      - änder~|setz~|aktualisier~|ersetz~|pass * farbe|text|titel|name~|größe|version|schrift~|port|wert|icon|readme
      - füg~ * button|feld|zeile|link|log|logs|spalte|hinweis|icon
      - ^|und|bitte entfern~|lösch~
      - größer|kleiner|breiter|etwas-mehr|bisschen
  chore:
    match:
      - mach~|erstell~|öffne * commit|push|pull|merge|rebase|branch|pr|ordner|tag
      - committ~|commite~|pushe~|mergen|rebasen
      - ^|und|bitte|dann führ~|starte~|zeig~|liste|installier~|öffne|lies|kopier~
      - wo ist|sind|liegt|finde
      - version * erhöh~|hochsetz~
  question:
    match:
      - ^^ =was|welche~|wie|wo|wann|wer|wofür|wozu
      - =was ist|sind|bedeutet|macht
      - erklär~|unterschied-zwischen
      - ^^ hallo|moin $
  textWork:
    match:
      - übersetz~|zusammenfass~|konvertier~|umformulier~
      - fass~ * zusammen
  snippet:
    match:
      - schreib~|erstell~|generier~ * funktion|skript|script|test|abfrage|beispiel
  smallThing:
    match:
      - knopf|schaltfläche|titel|überschrift|schrift~|abstand|rand|rahmen|bild|hintergrund|menü|spalte|feld|ordner
      - absatz|satz|zeile|datum|farbe|doku
  plainVerb:
    match:
      - ^|und|bitte|einfach nutz~|verwend~|nimm|setz~|änder~|aktualisier~|verschieb~|ersetz~|entfern~|lösch~|speicher~|prüf~|ergänz~
  rejection:
    match:
      - funktioniert|funktionieren|geht|klappt|stimmt|hilft|läuft|passt|kompiliert * nicht
      - nicht funktioniert|geklappt|geholfen|behoben|gelöst|richtig|korrekt|gemeint|das-was|was-ich
      - ist|war|sind * falsch|schlimmer|schlechter|quatsch
      - ^ falsch|so-nicht
      - ich * gesagt|meinte|sagte|gebeten
      - hast * kaputt|vergessen|gelöscht|übersehen|ignoriert|falsch|nicht
      - rückgängig|nichts-geändert|keine-änderung|kein-unterschied
      - warum|wieso hast du
      - jetzt * nicht-mehr|fehler|kaputt
      - nichts gebracht|geholfen
      - nicht verlangt|gewollt|gefragt
      - geht|klappt|funzt|tut net|nich|ned|nix
      - ^^ nö|noe|nee|ne * nicht|nix|nichts
    except:
      - wenn|falls * nicht funktioniert
  persisting:
    match:
      - immer-noch|immernoch|noch-immer|weiterhin|nach-wie-vor|schon-wieder|unverändert
      - gleiche~|selbe~|derselbe|dasselbe|denselben|dieselbe fehler~|problem|ergebnis|verhalten
      - wieder * fehler|kaputt|fehlgeschlagen
      - besteht weiter|noch
    except:
      - soll~|muss * weiterhin|unverändert
  objection:
    match:
      - sollte|sollten|müsste|eigentlich|scheint|anscheinend|statt|anstatt|komisch|seltsam|merkwürdig|fehlt|fehlen
      - aber|doch|zu-viel|zu-groß|zu-klein|verstehe-nicht|du-sicher|warte|moment
  denial:
    match:
      - ^^ nein|nee|nö|noch-nicht $
  retry:
    match:
      - versuch~|probier~|prüf~|schau * nochmal|noch-mal|noch-einmal|erneut
      - beheb~|reparier~|korrigier~ das|es $
  confirmation:
    match:
      - ^ perfekt|super|prima|klasse|toll|sehr-gut|top|wunderbar|spitze
      - danke|dank|gefällt-mir|sieht-gut-aus|viel-besser|gut-gemacht
  resolved:
    match:
      - funktioniert|geht|klappt|läuft jetzt|wieder|nun $
      - jetzt funktioniert|geht|klappt|läuft|passt $|es|alles|das
      - hat geklappt|funktioniert
      - ist behoben|gelöst
      - fehler ist weg
      - kein~ fehler mehr
    except:
      - jetzt funktioniert|geht|klappt|läuft * nicht|nichts
  settled:
    match:
      - mein fehler
      - meine schuld
      - lag an|bei mir
      - selbst behoben|gelöst|gefixt|repariert
      - ^ entschuldigung|tut-mir-leid
  newTopic:
    match:
      - andere~|neue~ thema|frage|aufgabe|sache
      - was anderes
      - übrigens|vergiss|egal|später|lassen-wir|lass-das|unabhängig-davon
  request:
    match:
      - bitte|kannst-du|könntest|ich-möchte|ich-will|ich-brauche|hätte-gern~|lass-uns|wir-müssen|wir-sollten|hilf-mir
      - können-wir
      - ^|und|jetzt|dann füg~|erstell~|mach|mache|änder~|aktualisier~|entfern~|lösch~|schreib~|implementier~|nutz~|verwend~|setz~|verschieb~|führ~|zeig~|prüf~|generier~|erklär~|gib|bau|baue
  goAhead:
    match:
      - ^ ja|jo|jep|jap|klar|gerne|gern|genau|passt|einverstanden|alles-klar|in-ordnung|los $|bitte|mach|gerne|weiter|so|das
      - weitermachen|fortfahren|fortsetzen|leg-los|los-geht's|nur-zu
      - mach|mache|fahr|fahre * weiter|fort
      - ^|bitte weiter $|mit|so|bitte|geht's
      - mach|tu das|es|so $|bitte|so
      - setz~ * um $
      - klingt gut
      - variante|schritt <n>|a|b
      - nächste~ schritt|phase|aufgabe
      - ^ beides|erledigt|freigegeben $
  followsOn:
    match:
      - ^^ und der|die|das|den|wenn|bei|für|im|<name>
      - =was ist mit
      - ^^ und unter|mit|ohne|auf|in|was
      - ^ dasselbe|das-gleiche|genauso für|fuer|bei|mit
  admission:
    match:
      - konnte * nicht
      - leider|tut-mir-leid|entschuldigung
  success:
    match:
      - tests * bestanden|grün|laufen-durch
      - erfolgreich|verifiziert|fehlerfrei
  done:
    match:
      - ^ erledigt|fertig
      - hinzugefügt|aktualisiert|geändert|erstellt|behoben|entfernt|implementiert
