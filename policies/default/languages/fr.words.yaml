# What French adds to the word lists. It is read only when a message is in French.
language: fr
lists:
  housekeeping:
    match:
      - ^ génère|écris|donne~|propose * titre * conversation|discussion|session
  compaction:
    match:
      - ^ résume~ * conversation|discussion|session
  negation:
    match:
      - pas|jamais|sans|ni|aucun|aucune|au-lieu-de|plutôt-que
      - pas besoin|la-peine de|d
      - inutile de
    except:
      - sais|comprends|vois|trouve pas
      - pas sûr|seulement|mal
  contrast:
    match:
      - mais|sauf|parce|car|quand|lorsque|et|donc|toujours|encore|après|alors|pourtant
  filler:
    match:
      - le|la|les|l|un|une|des|de|d|du|au|aux|en|dans|sur|avec|par|pour|que|qui|se|me|moi|je|j|tu|il|elle|on|nous
      - vous|mon|ma|mes|ton|son|ses|ou|ne|y
      - est|sont|ai|as|être|ça|ce|cet|cette|ces|cela|ici|là|déjà|maintenant|aussi|plus|très|comme|tout|tous
      - fais|faire|fait|peux|veux|faut|stp|svp|plaît|merci|oui|bien|bon|ajoute|modifie|fichier|va|vas
      - c|ca|bah|ben|du-coup|truc|trucs
  diagnosis:
    match:
      - enquêt~|investig~|diagnosti~|débog~|débug~|cause|creuse
      - pourquoi * pas|plus|échou~|plante|lent
      - se passe
      - d'où vient|ça-vient
      - trouve~|cherche~|comprend~ * pourquoi|problème|origine
  elusive:
    match:
      - parfois|intermitten~|aléatoire~|de-temps-en-temps|par-moments|sous-charge|soudain~|en-prod|en-production
  symptom:
    match:
      - bloque|bloqué|fige|figé|gèle|fuite|corromp~|incohéren~|disparaî~|disparaiss~|disparu~|boucle-infinie
      - deux-fois|régression
  fault:
    match:
      - erreur|erreurs|échou~|échec|plante~|cassé~|casse|faux|fausse|incorrect~|problème|problèmes|souci|soucis|bugg~
      - bugu~|mauvais~
      - marche|fonctionn~|charge~|affiche~|apparaî~|apparaiss~|ouvre|démarre|compile|répond|correspond~|existe|trouve|arrive|vois|passe~|lance pas|plus|rien
      - rien ne
      - impossible de|d
      - page-blanche|écran-blanc|reste-blanche|reste-vide|même-plus|même-pas
      - pété|pète|foire|foiré|déconne|merde|crashe|chevauche~|déborde~|décalé~|tronqué~|clignote|mouline|rame
      - tourne|charge en-boucle|dans-le-vide|indéfiniment
      - rien s'affiche|se-passe|n'apparaît|ne-s'affiche|change|bouge
      - marche|fonctionn~|charge~|affiche~|ouvre|passe~|compile toujours|tjrs|tjs|même|vraiment pas
      - enregistre|sauvegarde|connecte|déclenche|envoie|reçois|détecte|build|réagit|bouge pas|plus|rien
      - j'ai|j'obtiens|renvoie|retourne une|cette|un erreur|<n>
      - se * pas $|en|sur|dans|quand|du|correctement|bien
      - fait|font|donne rien
    except:
      - message~|gestion d|des|de erreur~
      - message~|gestion d'erreur|d'erreurs
      - en cas d'erreur
      - pas de souci|soucis|problème
  design:
    match:
      - conçois|concevoir|conception|repens~|restructur~|refonte|découpl~|de-zéro|modularis~
      - sépar~|extrai~|sors * service|microservice~
  refactor:
    match:
      - refacto~|réécri~|unifi~|consolid~|factoris~|réorganis~
  migration:
    match:
      - migre~|migration|portage
  build:
    match:
      - implément~|développe~|intègre|intégrer|intégration|construi~|fonctionnalité~|mettre-en-place|mets-en-place
      - prise-en-charge|système-de
      - monter|créer|faire un|une app|appli|application|plateforme|site|module|dashboard
  openWork:
    match:
      - planifi~|stratégi~|approche~|propos~|analys~|évalu~|explor~|revue|amélior~|recommand~|suggè~|suggest~|idées
      - réfléchi~|penses|ton-avis|étudi~|recherches|en-profondeur|attentivement|approfondi~|simplifi~|avantages
      - meilleure-façon|meilleur-moyen|meilleure-manière|bonnes-pratiques
      - comment on|pourrait~
      - relis|examine~ * code|pr|changements|projet
      - vois|ferais ça|tu comment
      - comment tu ferais|vois|verrais
  scope:
    match:
      - tout|toute le|la projet|code|repo|dépôt|système|base
      - toute l'app~
      - l'ensemble du|des|de
      - tous|toutes les modules|services|composants|pages
      - bout-en-bout|exhausti~
  guarantee:
    match:
      - garanti~|rétrocompat~|compatibilité
      - sans casser|perdre|perte|impacter|interruption|coupure
  performance:
    match:
      - optimis~|performance~|perfs|latence|lent|lente|lenteur~|plus-rapide|accélér~|goulot
      - million~|tenir-la-charge|à-l'échelle
  audit:
    match:
      - audite~|vulnérab~|faille~
  concurrency:
    match:
      - concurren~|interblocage|simultané~|en-même-temps|parallélis~
  distributed:
    match:
      - distribué~|réplica~|cohérence|temps-réel|synchronis~
  security:
    match:
      - sécurité|sécuris~|authentifi~|autorisation~|chiffrement|attaqu~
  highStakes:
    match:
      - voit|voient|voir|accède~|reçoi~ * d'un|d'une|des autre|autres
      - chang~|modifi~|passe~ * clé-primaire|type-de-la-clé
      - factur~|débit~|prélev~ * deux-fois|en-double
      - en|à|vers uuid|bigint
      - compte|données|commandes|session * quelqu'un d'autre
      - supprim~|efface~|vide * en|de prod|production
      - chang~|passe~ * id|ids * en string|chaîne|entier|texte
  smallEdit:
    match:
      - renomm~|coquille~|faute-de-frappe|orthograph~|commentaire~|formate|centre|centrer|aligne~|masque~
      - change~|modifi~|mets|mettre|remplace~|ajuste~ * couleur|texte|titre|nom|taille|version|police|port|valeur|libellé|icône|readme
      - ajout~|rajout~ * bouton|champ|ligne|lien|log|logs|colonne|note|icône
      - ^|et supprim~|enlèv~|retire~|vire
      - plus grand~|petit~|large
      - un peu
  chore:
    match:
      - fais|faire|crée|ouvre * commit|push|pull|merge|rebase|branche|pr|dossier|tag
      - commit~|pousse
      - ^|et|puis lance~|relance|exécute~|affiche|montre|liste|installe|redémarre|ouvre|lis|copie|démarre
      - où est|sont|se-trouve
      - monte|passe|incrémente * version
  question:
    match:
      - ^^ quel|quelle|quels|quelles|comment|=où|combien|quand|qu'est-ce
      - c'est quoi
      - explique~|différence-entre|quoi-sert|que-signifie|que-fait
      - ^^ bonjour|salut $
  textWork:
    match:
      - tradui~|traduction|résume~|converti~|reformul~
  snippet:
    match:
      - écris|crée|génère|ajoute * fonction|script|test|requête|exemple
  smallThing:
    match:
      - bouton~|titre|libellé|lien|police|marge|bordure|icône|fond|onglet|colonne|champ|dossier|texte|paragraphe
      - phrase|ligne|nom|couleur
  plainVerb:
    match:
      - ^|et|juste utilise|mets|modifie|déplace|remplace|enlève|supprime|retire|laisse|garde|ajuste|inclus|vérifie|nettoie
  rejection:
    match:
      - marche|marchent|marché|fonctionn~|compile|va|change|corrige|résout pas|plus|rien
      - pas ça|ce-que|bon|correct|comme-ça|corrigé|résolu|fonctionné|marché|demandé
      - c'est|est faux|pire|incorrect|moche|n'importe-quoi
      - ^ faux $
      - j'ai|t'ai|avais dit|demandé
      - tu|t'as * cassé|oublié|supprimé|trompé|ignoré|raté
      - tu n'as pas|rien
      - t'as pas|rien
      - annule|reviens-en-arrière|je-voulais-dire|je-parlais|rien-n'a-changé|aucun-changement
      - pourquoi tu|t'as|as-tu
      - maintenant * plus|erreur|plante
      - pas du-tout|vraiment ça|ce-que|bon
      - aucune différence|amélioration
      - rien changé|corrigé|réglé|résolu
      - tu|t'as * pété|viré|enlevé|zappé|inventé
      - ^^ non|nan * pas|plus|rien
      - ^ pas du tout
      - encore-pire|pire-qu'avant|à-l'envers
    except:
      - si * marche|fonctionne pas
  persisting:
    match:
      - toujours pas|rien|pareil|le-même|la-même|là|cassé|une-erreur|l'erreur|en-erreur|présent~|aucun~|vide|faux|des-erreurs
      - même erreur|problème|souci|résultat|bug|chose
      - encore une-erreur|des-erreurs|cassé|raté|là|le-même|la-même|faux|un-problème
      - échoue|plante|vois|j'ai|bloque toujours|encore
      - persiste~
      - ^ pareil $
      - tjrs|tjs|tjr pas|rien|pareil|le-même|la-même|là
      - toujours ko|bloqué~|en-échec|rouge|le-problème|le-bug|ce-problème|cette-erreur|visible|affiché~|à-zéro|trop
      - est|sont toujours à|en|dans
    except:
      - a|ont le|la même problème|erreur
  objection:
    match:
      - devrait|devraient|censé~|on-dirait|semble|au-lieu-de|bizarre|étrange|trop|manque|manquent|mais|vois-pas
      - comprends-pas|es-sûr|en-fait|attends|pourtant
  denial:
    match:
      - ^^ non|nan|pas-encore|pas-du-tout $
  retry:
    match:
      - réessa~|recommence|refais|revérifie|retente
      - essa~|regarde|vérifie encore|à-nouveau|de-nouveau
      - corrige|répare ça|le $
  confirmation:
    match:
      - ^ parfait|super|génial|excellent|nickel|top|bravo|très-bien|impeccable|exactement
      - merci|j'aime-bien|j'adore|beaucoup-mieux|bien-joué
  resolved:
    match:
      - ça|tout marche|fonctionne $|maintenant|bien|parfaitement|merci
      - c'est bon|réglé|résolu|corrigé
      - plus d'erreur|d'erreurs|de-problème
  settled:
    match:
      - ma faute
      - mon erreur
      - j'ai corrigé|réglé|résolu|oublié
      - je me suis trompé~
      - ^ pardon|désolé~|autant-pour-moi|au-temps-pour-moi
      - l'ai corrigé~|réglé~|résolu~|réparé~
  newTopic:
    match:
      - autre chose|sujet|question|tâche
      - au-fait|laisse-tomber|oublie|tant-pis|plus-tard|passons-à|rien-à-voir|peu-importe
      - on verra|regardera|reviendra
      - pour-l'instant|en-attendant|pas-grave|de-côté
  request:
    match:
      - peux-tu|tu-peux|pourrais|pouvez|je-veux|voudrais|j'aimerais|il-faut|faudrait|stp|svp|te-plaît|vous-plaît
      - on-va|aide-moi|on-peut|j'ai-besoin
      - ^|et|maintenant|puis|ensuite ajoute~|rajoute|crée~|fais|change|modifie~|mets|supprime~|enlève|retire|écris|implémente~|utilise~|déplace|lance|affiche|montre|génère|explique|donne|corrige
  goAhead:
    match:
      - ^ oui|ouais|d'accord|ça-marche|ça-me-va|parfait|bien-sûr|exact|go|allez|volontiers $|vas|fais|stp|s|continue|on|merci
      - vas-y|allez-y|allons-y|on-y-va|c'est-parti|continuer|continuons|continuez|poursui~|procède|fais-le|fais-ça|fonce
      - option|phase|étape <n>|a|b
      - étape|phase|tâche suivante
      - passe|passons à la suite
      - ^ la-suite|les-deux|validé|je-valide|c'est-fait $
      - ^|et enchaîne|go $
  followsOn:
    match:
      - ^^ et le|la|les|pour|si|dans|avec|<name>
      - qu'en est-il
      - ^^ et sous|sur|sans|quand|côté|ça
      - ^^ pareil|idem|même|aussi pour|avec|sur|dans|sous
  admission:
    match:
      - pas pu|réussi|trouvé
      - n'arrive pas
      - désolé|malheureusement
  success:
    match:
      - tests * passent
      - correctement|avec-succès|vérifié|sans-erreur
  done:
    match:
      - ^ fait|voilà|terminé
      - c'est fait
      - j'ai ajouté|modifié|créé|corrigé|supprimé|implémenté|mis
  evidentFix:
    match:
      - manque * point-virgule|virgule|parenthèse|import|accolade
      - pas défini~|installé~
