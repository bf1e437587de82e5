# The languages that the pack tells apart. English is first, so the other word files are in English and count in every message.
# Each further language has its phrases in languages/, and its own terms in each signal.
#
# A script decides a message's language by itself. In Latin letters it goes by the known words, of which only the first
# five letters count. They are the words that at least three owners used, and those of the language's phrases.
languages:
  en:
    known: >-
      a ability able about above absolute absorb abstract accept access accidentally according account accumulate accurate achieve
      across actions active acts actually ad adapt add additional address adjust adopt advanced advisory affect after again agent
      aggregation agree ahead ai alias aliases aligned all allocation allow almost alone alongside alphabetical already also
      alternative always am ambiguity amend amount an analyze and animation anonymous another answer antes anthropic any anymore
      anything anyway anywhere api app appear append application apply approach architecture are area aren't args arguments arm
      around array arrow article artifacts as ask assertions assets assignees assistant associated assume async at attached
      attempt attribution audio audit augment auth authentication author auto automatically autonomously available average avoid
      awaiting aware away awesome b back backend background backup backward bad badge balance banner bar based baseline bash
      basically basket batch be beads because becomes been before beginwork behavior behind being believe belong below benchmark
      benefit beside best better between beyond bg big biggest billing binary bit blank bloated block blue body book bookmarks
      boolean border both bottom boundary box brainstorm branch break brief bring broken browser budget buffer bug build built
      bullet bump bun bunch bundle business but button by bypass byte c cache calculation call callback callers can can't
      cancellation candidates cannot canonical cap capability capital capture card care cargo carries cart case cat catch category
      cause cc cd ce centered centroid certain chain challenge changes characters chars chart chat cheaper check child choice
      choosing chrome chunk ci circle city claim clamp clarity class classification claude clean clear cli click client clippy
      clone close cloud co code codebase coderabbit codex collaborate collection collision color colour column combined come
      command comment commit common compare compile complete component comprehensive compute concept concise concrete concurrent
      conditions cone config conflicts confusing connection conservative consider console constant consult contain context
      continue control conversation cool coordinator copilot copy core corner correctly cost could count couple cover crash crate
      create credentials criteria critical cross cta ctrl current cursor custom cut cwd cycle d danger dark dashboard data
      database date day db dd dead deal debug decide decimal decisions declarations dedicated deduplicate deep deeper default
      defer defined delegation delete delivery demand demo dependencies deploy deprecated depth derived description design desired
      desktop destructive details detection deterministic dev development device diagnose dialogue did didn't diff different
      dimensions dir directory dirty disabled disappear discard discovered discussion disk dismiss dispatch display distinct
      distribution div diverged django do docker docs document does doesn't doing domain don't done dot double down download
      downstream draft drift driven drop dropdowns dry dual dude due dupes duplicate duration during dynamic e each earlier early
      easier easily easy ecosystem ed edge edit editor effectively efficient effort either elements eliminates else elsewhere
      email embedded emit emphasize empty enabled encoding end endpoint enforce engine english enhance enough enrich ensure enter
      entire entity entry enum env environment equal equivalent error escape eslint especially essentially established estimation
      etc evaluation even event every everything evidence exact examine example exceeded exception exclusively execute exercise
      exhaustion existing exiting expanded expected experience expired explain explicitly explore export expose expression
      extension external extract f fa face factory failed failure fallback falls false far fast favourite feature feedback feel
      fetch few ff field figure file filename filesystem filter final find findings fine finished fires first fits five fix flag
      flaky flask flat flatten flexibility float floor flow flushsynccallbacks focus focused folder following font footer for
      force form format formula forth forward found four fragment frame framework free freely freeze frequency fresh friction
      friendly from frontend full fully function fundamental further future g game gaps gates gather gemini generated genuinely
      get getuseroauthaccesstoken gh git github gitignored give given global go goal goes going good google got gracefully
      gradient gradle graphql great green grep grid ground group grow guarantees guard guess guidance guide guidelines h had
      hallucinate hand handle handoff hangs happens hard hardcoded harder has hashes have haven't he head header headless height
      helm help helper helpful here hero heuristic hidden hide hierarchy high higher highlight hint history hit hmm holding home
      homepage hook horizontal host hour house how however html https huh human hurry i i'm i've icon id idea ideal identical idle
      ids if ignore im image immediately impact impl implement implicit import improve in include inconsistent incorrectly
      increase indeed indented independent index indicate individual infinite info information infrastructure ingest inherits init
      initial injection inline inner input insert inside insights inspect inspired install instead instructions int integration
      intelligent intent interface into introduced invalid investigate invisible invocation invoice invoke involved is isn't
      isolation issue it it's items iterates its itself jest job join journal jq js json jsonl judge jump just justified k kafka
      kb keep kept key keywords kill kind know knowledge known kubectl l label landing language laravel large larger last later
      latest launch layer layout lead leak learn least leave ledger left legacy length less let's level leveraging lib library
      license lifecycle lightfast like likely limit line lineage link lint linux list literal little live llm loading local
      location lock logic login logo logs long longer look lookup loop lose lost lot low lower lowest mac machine macos made main
      maintain major make management manifest manual many map margin mark markdown market master matches matrix matter maven max
      maximum may maybe mcp md me mean meant mechanism medium meets memory mention menu merge mergeconfigobjects message met
      metadata method metricstore mid middleware might migration milestone millions min mind minimal minor minutes mirror
      misleading mismatch missing mistake mit mitigation mixed mobile mock mode model moderate modify module moment money monitor
      monolithic month more morning most mount move ms much multi multiple music must muted my mypy n nah name namespace narrow
      native naturally navigate near necessary need neither nested net network never new next nginx nice night nil no node non
      nope normal not nothing notice notification now npm npx null number numerical o object observer obviously occurred of off
      offer offset often ok okay old older omits on once one only onto onward oops open openai opencode operations opportunities
      opt optimization option opus or orchestrator order org organized oriented original orphan os other our out outcome outer
      outline output outside over overall overcounted overhead overlap override overview overwrite own ownership p package packed
      page pair panel panic parallel parameter parent parse parser part partial pass password paste patch path pattern pause pay
      payment pending people per perfect performance permanently permissions persist personal phase photo phrases pick pinned
      pipeline place placement plan platform play player please plugin plus pnpm poem point policy polish populate popup portable
      position possible post potentially powered pr practices pre precedence precision prefer prefix prepare prerequisites present
      press pressure pretty prevent previous price primary principle print priority private probably problem proceed process
      production progress project prominent promote prompt propagation properly propose props pros prose protected protocol prove
      provider prs prune publish pull purpose push put px pypi pytest python q quality query questions queue quick quite quoted r
      race rails ran random range rate rather rationale raw re reach react read readability reader readme real realistic really
      reason rebase reboot rebuild recall received recent recipes recognize recommendations reconcilechildfibers record recovery
      recursive red redesign redirect reduce redundant refactor reference reflect refresh refs refund regardless region registry
      regressions regular rejection related release relevant reliable reload rely remaining remember reminder remote remove rename
      render reorder reorganize repeat repetitive replace reply repo report repository represent request required rerun research
      reserved reset resolve resources respect response rest restart restore restructure results resume retries returns reuse
      revert review revisit reword rewrite rich rid right risks rm robust role rollback root roughly round route router row ruff
      rules run runner runtime rust safe safety said same sample sandbox save says scale scan scenarios scheduled schema scope
      score screen script scroll sdk search second secret section security see seems selected self semantics send sense sensitive
      sent separate sequential serialize series serve server service session set settings setup several sha shadow shape shared
      shell shift ship short should show shown side sign signature silently similar simple simultaneously since single site
      situation size skill skip slightly slow small smaller smarter smoothly snapshot snippets so socket soft software solid
      solution solve some somehow someone something somewhere sorry sort sounds source space spans spawn speaking spec specific
      speed spelling spin split sql sqlite squash src ssh stable stack staging stale standard star start stash state statements
      static status stay stdout step stick still stop storage store straight strategy stream stress strict string strings strips
      stronger structure stuck stuff style sub subagent submit subscription subsequent substituted subtle success such sufficient
      suggest suite sum summary super support sure surface svg swap swarm sweep switch sync synchronize syntax synthesize system t
      tab table tag tailwind take taken talk tap target tasks teams technical tell temp template temporary terminal terms test
      testable text than thanks that the their them themselves then there these they're thin things think third this thorough
      those thoughts thread three threshold through throwoninvalidobjecttype thx ticket tidy tier tighten tiles time timeout timer
      timestamp tiny title to today todos together toggle token told tomorrow tone too took tool top total touched towards trace
      tracking trade trailing transcript traverse treats tree tried trigger trivial true truncation trust truth try ts turn twice
      two type typeof typescript typical typo ubuntu ui ultrathink unavailable unchanged unchecked uncommitted under undo
      unexpected unified uninstall union unique unit unknown unless unlike unnecessary unread unrelated unstaged until untracked
      unused up update upgrade upload url us usability usage use used useful user using utc utility utils ux v valid value var
      variable various vector velocity verbose vercel verification version vertices very via video view viewer violations visible
      vision visit visual vite vitest vs vscode vulnerabilities w wait walk want warning warnings was wasn't waste watch water way
      we we'll web webhooks webpack website week weight weird well went were what whatever when where whereas whether which while
      white who whole whoops whose why wide width will window wins wip wire wise wish with within without won't wonder word work
      workaround worker workflow workloopsync workspace worktree world worse worth would wrap wrapper write writer written wrong x
      y yaml yarn yeah year yep yes yesterday yet you you'd you'll you've your yourself yup z zero zoom
  zh: {scripts: [Han], wordPercent: 125}
  ja: {scripts: [Han, Hiragana, Katakana], letters: 続実関対応発変図読込拡検処, wordPercent: 90}
  ko: {scripts: [Hangul], wordPercent: 110}
  ru: {scripts: [Cyrillic], wordPercent: 120}
  es:
    letters: ñ¿¡
    known: >-
      a abajo abre abrir abstracci acá acabo accede acceso aceler acepte action activas actualiza acuerdo adelante ademas afectar
      agent agrega ahí ahora ahorita ajustar al alcance aleatori algo algunos alineados alternativ alto ambas ambos añade añadir
      analiza ancho anda anterior antes aparece aparte api aplica app aprobado apunte aquí archivo arquitectura arranca arregla
      arriba asegurate asi atacante ataque atasca atributos auditoría aún aunque autenticaci auto automaticamente autonomous autor
      averigu ayudas b bajo barra base básico bastante bien bigint blanco bloqueo borde borrador botella boton branch bucle buen
      buenas buenísimo bueno bug build buscar búsqueda c cada caída calcular cambi cambios campo cancelación capítulo capturas
      carga carpeta carrera casi causa centro cero cerradura changelog chat checkpoint chrome ci cierre cierto cifra claro claude
      clave cli clic cobra code codex código coincide colgado collapsible color columna comando comentario commit como comparativo
      compila completos componentes comprimido comun con concurrentes condición confirmar conflictos congela conocimiento
      consecuencias considera consolid constante consulta contenido contiene control conversación convierte coordenada copiar core
      corre correr corriendo corromp corrupt cosa crashea crea creado crear creemos crees creo cuadra cual cualquier cuando cuanto
      cuelga cuello cuenta cuidadosa culpa cursor d da dale dame dando darle data datos de debajo debe deben deberia debía debugg
      decida decir defecto define deja déjalo dejémoslo dejó del demas demasiado demo dentro dependencias depura derecha
      desactivan desaparec desarrollo descarga descripción descubri desde deshabilitados desktop desplegar después destacando
      detalles detección dev diagnostic dice dicho diferencias dije directamente disculpa diseño disparadas disponibles distintos
      distribuid doble docs documentación donde dos duda duplicada durante e échale efectivamente ejecuta ejemplo el elegir
      eliminaste empieza en encanta encima encontrar encript encuentra endpoints enfoque enlace entender entero entiendo entire
      entonces entorno entrada entre equivoque era errata erróne errores es esa escalab escribir ese eso especifico espera
      esporádic esta estaba estado estamos están estar este esten esto estrategi estructurados estupendo etc etiqueta evaluar
      eventos evitar exactamente excelente excepci exhaustiv existe éxito experiment explicar explora exponer extension
      extranjeros extremo falla fallback fallo falta faltó fase favor feature fecha fija fix foco fondo forma frase front fuente
      fuga funciona futuro garantiz gate generar genial gh git github gracias grande guardar guiar gustaría ha haber habiendo
      habria hace hacelo hacemos hacen hacer haciendo hagamos hagas hallazgo has hasta hay haya haz hazlo hazme he hecho heredado
      herramientas hice hicimos hiciste hilos hizo hola hook https ia icono id ideas idempoten igual image imagen implementar
      importante imprimi in incluir inconsisten incorrecta indentaci indice inferencia infinito info informe inicia input
      instancia integración intentar interfaz investiga inyección ir issue ítems juntos key la lado lamentablemente lanza largo
      las latencia layout le lee lenta lentitud lento les levantar libreria límite limpio linea lint lista listo llama llega
      llevan llm lo local lógica logré logs los luego lugar main mal manejar manera mano mantenibilidad marcando margen markdown
      más mcp me medio mejor memoria menciona menos mensaje menú merge mergear metamos meter método mi mía microservicio mientras
      migra migre millón mira mirar misma mismo mmm modelo modifica modo modulariz montar monton mostrar mover muchas muchos
      muestra mueve muévelo múltiples muy nada nativo navegación necesito ni ninguna nivel no nombre nop normal nos not nota
      nuestro nueva nuevo nunca o observer obtener ocasional oculta ocurre ojo ok olvidó opciones open openapi operaciones opinas
      optimal orden org origen original ortograf otra otro oye página pantalla paquete para paralelo parámetro parece párrafo
      parsea parte partir pasa pasando pasar pase pasemos paso patrón pedí pedido pedir pensando peor pequeñ perder perdón
      perfecto permisos pero persiste personalizado pestaña piensa pierde plan planea planificación plantillas plugin poco podamos
      podemos poder podés podido podría pone ponerlo pongas por porfa porque portar portea posición pr prácticas preguntas
      preocupes preview primaria primero principal probar probé problema proceso producción profund programa prompts propia propón
      propuesta prosigue provider proyecto pruebas publish pude pueda pueden puedes puedo puerto pues pull punto push pushea
      pusiste q que queda quede quedó queremos quién quiero quise quisiera quitar quiza rama rápid raro razonamiento readme real
      realidad realmente rebase recibiendo recientes recomienda redacta rediseñ reducir reemplazar reescrib reestructur refactor
      referenciando refiero reflection registrando reglas regresión rehaz reiniciar reintenta relacion release remoto renderizan
      rendimiento renombr reorganiz repente repiten replante réplica repo repositorio request resolver respecto responder resto
      resuelve resultado resumen retrocompatib review revisar rompe romper rompiste rota roto rules saber saca sacar sale salen
      salida saliendo salió salir sangría schema script se sea sección seguí seguir según seguro seleccionar sentido separado ser
      sería service sesión session seteada settings setup si sidebar siempre siendo siente siga sigamos significa sigo sigue
      siguen siguiente simplemente simultáne sin sincroniz sino sintaxis sip siquiera sirve sirven sistema sitio skill sobre solo
      soluciones son soporte source spec status su subagent sube subir sucede sugerenc sugieres supongo sus tabs tag tamaño
      tambien tampoco tantas tanto tarda tarde tarea target te técnica tema tenemos tener tenga tengo teniendo terminal tests
      texto tiempo tiene tienen tipo título to todas todavia todo token tomando tomar tool trabajo traducciones trazas tres tu tus
      u ui último un una unico unific unos url usa usamos usan usando usar usaria use user uso usuario uuid v va vale validar
      valor vamos van varias ve veces ven venga ventana veo ver verdad verificar version vez vi viendo viene vistazo visual volver
      volvió vos vuelta vuelve vulnerab warning web worker workflow worktree x y ya yo
  pt:
    letters: ãõ
    known: >-
      a aba abaixo aberto abordagem abra abrangente abre abrir abstraç acabou aceitar aceler acess acesso acha achar achei acho
      acima acontece acordo actions adiant adiciona afetar agent agora aí ainda ajudar ajusta aleatóri além algo algum alguns
      aliás alinh alterar altura ambiente ambos analis analisa anterior antes antigo ao aos apagar apagou aparece apenas apertar
      api aplica aponta app aproveita aqui arquivo arrumei as assim assunto atacante ataque até atendendo ativar ativo atrás
      atribuído atualiza auditoria aumenta autenticaç auto automaticamente autorizaç avali avaliar b background baixa baixo bala
      banco barra base baseado basicamente bastante bate beleza bem bigint bloquear blz boa bom bora borda botão botões branch
      browser bug bugad build buscar c cache cada cai call campo capítulo carga carrega caso causa central certa certeza certo
      chama changelog chat chave checar checkpoint chega chrome ci cima claro claude cli clicar cobra code código coisa colocar
      coloque coluna com comando combinado começa comentários comigo comit commita como compartilhar compil completa componentes
      concluído concorrên condição confere config conflitos conforme confuso congel conhecimento consegue consigo console constrói
      consulta conta conteúdo continua controle conversa coordenadas copia copie core correção corrige corromp cria criados criar
      crie criei criptograf cuidado culpa cursor customize da dados daí dando dar daria das data de debug decidir defina deixa
      deixe deles demais demora dentro dependendo deploy depois depur desabilitar desacopl desaparec descoberta descrição desculp
      desempenho desenvolvimento desfaça design desnecessário dessa desse destacar detalhes deu deve devem deveria devia
      diagnostic diferença digitação direito direto discute disparando disse disso distribuíd dividir diz dizendo dizer do dobro
      docs documentação dois dos duas duplicação dúvida e efeito ela ele em embora encontrados endpoints enganei enquanto então
      entender entire entrada entre era errado erro errou escalab escolher escond escrever escrito específico espera esquece
      esquisito essa esse está estado estamos estão estar este estilo estou estrangeiros estrutura etapa etc eu evitar ex
      exatamente exato exceção excelente exclu executa exemplo exibição existem expandir experimento explica explor externo
      extrair f faça fácil fala falei falhando falhou falta faltou fase favor faz fazem fazendo fazer feature fechar feedback
      feito ferramentas fez fica ficam ficar ficou fim final fix flag foi fontes for fora foram forma frase frente frontend função
      funciona fundo futuro garante gargalo generate gente gera gerado geral gerar gere gerenciamento gh git github gostaria
      gostei grande habilitar hash histórico hmm hoje hook hora houve https ia ícone id ideia idempot ignorado igual image imagem
      imagina implementar importante in incluir inconsist incorret indentaç indicador infelizmente infinito informação iniciar
      injeção instalações instruções integração inteira interface invés investiga ir isso issue isto itens iterativamente já
      janela jeito job junto key lá lado lançar latência layout lê legado legal leia lenta lentidão lento ler levando limite limpa
      limpe linha link lista liste llm local lógica logo logs loop lugar main mais mal manda maneira mantém maravilha marca margem
      mas massa master matéria mcp me meio melhor memória mensagem merge mergear mesma mesmo metadados método meu mexe
      microsserviço migra migre milhão milhões mim minha minucios mode modelo modo modulariz momento montar monte mostra motivo
      mova move mover muda mudanças mudar mude mudou muita muito mundo na nada não nas navegador né necessário nem nenhum nessa
      nesse no nome normal nos nosso nota nova novamente novo npm num numa número nunca o objetivo obrigado ocasional ocult oi ok
      olá olha olhada onde opção opções openai ordem org origem original ortograf os otimiz ótimo ou output outra outro p pacote
      padrão página para parágrafo paralelo parar parece parou parte partir passar passo pasta path pedi pedir pegando pegar pela
      pelo pensando pense peraí percebi perder perfeito performance pergunta permissões persiste pesquisa pessoal pior piorou
      pipeline planejamento plano plugin pode podem poder pois ponta pontos por porém porque portar posição possível pouca pouco
      pq pr pra práticas precisa preview primária primeiro principal privado pro problema processo procura produção profund
      progresso projeto prompt pronto propósito prossiga provavelmente providers próximo prs publish pull push quais qual qualquer
      quando quanto que quebrou quem quer querer queria quero quis raiz rápido readme reais real rebase recebo recentes recomenda
      recuperação recurso rede redesenh reescreve reestrutur refaça refator refaz referenciando refletir refresh registrando
      regras regressão reinici relação release remoto remove renderiza renome reorganiz repens réplica repo repositório request
      resolver responde resto resultado resumo retorna retrocompat reverta review revis revisa roda rodando rodar rode rolou
      rótulo ruim run sair salva salve são schema script scroll se search seção seções segue seguinte segunda segurança sei seja
      selecionar sem sempre sendo sentido separado ser será seria serve servidor sessão session sessões seta seu show siga
      significa sim simples simultân sincronizar sinto sistema skill só sobe sobre somem spec start status steps sua suba
      subagents subir subpastas substitu sucesso sugere sugestões sugir sumindo sumiu suporte syncing tá tag talvez tamanho também
      tão tarde tarefas target tava tb tbm tela tem temos templates tempo tenha tenho tenta tente ter terceira terminal termos
      testar testes texto tinha tipo tira tirar título tiver to todas todos token tools top total trabalho traduz transcript trás
      tratadas trava travou três trocar troque tudo ui última um uma única único unific uns url usa usando usar use user uso
      usuário uuid v vá vai valeu validação valor vamos vantagens vão várias vários vazamento vazando vc vê veem veja vejo vem
      vendo ver verdade verifica versão vez vi vindo visualização você volta voltou vontade vou vulnerab warning web workflow
      worktree x zero
  fr:
    letters: èùœëîû
    known: >-
      à accède accélér accepter actions active actuel adapte agent aide ait ajouter ajuste aléatoire aligne aller allez allons
      alors améliorer amener analys analyse anglais annuler apparaît appelle applique approfondie après architecture arrête
      arrière arrive article assez assure atomique attaqu attention attributify au aucun audit aussi autant authentifi auto
      automatiquement autorisation autres aux avais avait avance avant avec avis avoir b base beaucoup besoin bien bigint bizarre
      blanche bloqué bon bonjour bonne bordel bordure bosser boucle bout bouton branche bravo bug build c c'est ça cache cadre
      calcul car cas cassé casser cause ce cela celle celui censé centre ces cet cette ceux chacune champs changer chapitre chaque
      charge checkpoints chemin cherche chiffrement chinois choisir choix chose ci clair claude clés cli clic clique cocher code
      codebase codex cohérents colle colonne combien commande comme comment commit comparer compile complet composants comprendre
      compte concentre conçois concrets concurren config conflits connaissances connexion console construire contenu continue
      contre conversation cool coordonnées copie coquille correctement corrige corromp côté couleur coup coupure court couverture
      création crée créer creuse cursor custom d d'abord d'accord d'écrire d'entrée d'investiguer d'origine dans de débit débog
      débug déclencher découpage dedans défaut défini déjà demande démarre dépendances déplace dépôt depuis dernière déroule des
      désactivés description design désolé dessus détails détecter deux dev development devient devrait diagnosti différent dirait
      dire direct dis discussion disparu distants distingue distribué dit doc documente dois doit doivent domaine donc données
      donner dont dossier double doute droite du e échecs échouent écris écrit effet éléments elles en encore endroits enlève
      enquêt enregistré ensuite entier entre erreur error et était étape etc été étrange être étudi eu évalu évidemment exactement
      examine excellent exécute exemple exhausti existe expérience explique explor extrai facilement façon factoris factur faille
      faire fais fait fallback faudrait fausse faut faux feature fenêtre ferais fichier fige file filtrer fini fix flow fois fonce
      fonction fond font forcément format found framework frappe front fuite future garanti garde garder gauche gèle génère génial
      genre gens gère gestion gh git github global go goulot grandes gros guidelines handoff hmm hooks https ici idée identifié
      ignoré il impacter impeccable implémente important impossible in inclus incohéren incorrect incrémente infinie infos
      initiale input interagir introduit inutile itérative j j'adore j'ai j'aime j'aimerais j'essaie j'imagine jamais je joué jour
      journal json jusqu'à juste l l'air l'api l'app l'avenir l'échelle l'écran l'ensemble l'environnement l'état l'export
      l'histoire l'ia l'icône l'image l'impression l'instant l'intégration l'issue l'onglet l'option l'ordre l'ui l'usage la
      laisse lance lancer laquelle large latence le lente lenteur les leur libellé lié lien lieu ligne limite lis liste llm
      loading local logique logs loin lorsque lui m'aider ma main maintenant mais majeur mal malheureusement manière manque marche
      marge marquées masque master mauvais mcp md me meilleure même mémoire mentionne merci merge merger mes message métadonnées
      méthode mets mettre microservice mieux migration migre million mis moche mock mode modèle modifie modularis moi moins moment
      mon monte montre moyen multi multilingue nan navigateur ne nettoie ni nickel niveau nom non normalement nos notes notre nous
      nouvelle npm observe obsolètes ok on ont optimis orthograph ou ouais oublié oui outils output ouvertes ouvre ouvrir page par
      paragraphe parallèle paramètre parce pardon pareil parfait parfois parlais parle part partager partie pas passage passe
      passer passons path pattern peine pendant pense perdre performance perfs permet persiste perso perte pertinent petit peu
      peut peuvent peux phase phrase pire pis place plaît plan planifi plante plein plus plusieurs plutôt point policy port
      portage position possible pour pourquoi pourrait poursui pourtant pousse pouvez pouvoir pr pratiques précédents précise
      prélev premier prend présenter presque prêt preview prévu primaire principale prise problème process proche prod production
      profondeur projet prompt proposer propre providers pu publique puis puisse pull push python qu'ils quand que quel quelle
      quelques question qui quoi racine raisonnement rajoute rapide rapport raté readme rebase récents recherche reçoi
      recommandations récupère redémarre réécrire réel réessa refacto refais référence réfléchis refonte reformul refresh regarde
      réglages règle régler régression réinitialise relance release relèvent relis remarquer remettre remote remplace rendre rends
      rendu renommer renvoie réorganis répare repens réplica repo répond reprendre request réseaux résolu résoudre ressemble
      ressortir reste restructur résultat résumé retente retire retours rétrocompat réussi revenir revérifie review revue rien
      robuste rules runs s s'affiche s'appuie sais saisie sait salut sans sauf savoir schéma scope script scroll se section
      sécurité sélectionner selon semble sens séparé sera serait sert serveur service ses session seul seulement si signifie
      similaire simple simultané skill soit solution son sont sors sorte sortie souci soudain sous spawn spec spécifique stats
      statut stp stratégi structure style subagent succès suggè suggest suis suite suivante suivre sujet super supporter supprime
      sur surtout svp synchronise système t'as t'es t'inspirant tâches tag taille tant tard target te techniques template temps
      tenir termine tes tester tests texte titre toi tomber ton top touche toujours tour tourne tous tout trace tradui traite
      transcript travail très trois troisième trompé trop trouve truc tu types un une unifi uniquement url user utilise uuid va
      valeur valide variante vas vérifier vers version veut veux via vides viens vient vire voient voilà voir vois voit volontiers
      voudrais voulais vous vrai vraiment vu vue vulnérab web worker workflow worktree x y zéro
  de:
    letters: äöüß
    known: >-
      a ab aber abfrage abgebucht abgeschnittenen absatz abschnitt abstand absturz abwärtskompat action agent ahnung aktiv
      aktualisieren aktuell alle allem allen als also alte alternativ am an analysiere änderungen anfangen angehen angelegt
      angepasst angezeigt angreifer angriff anhand animation anlegen annehmen anpassen ans ansatz anscheinend anstatt antwort
      anwendung anzeigen api app arbeit architektur art auch audit auf aufgabe aufgefallen aufnehmen aufzusetzen aus ausblend
      ausfall ausführen ausgabe ausgelöst außerdem auswählen auszuschalten authentifizier auto automatisch autorisier b bau bauen
      baut bearbeiten bedeutet befehl behalten behebe behoben bei beiden beides beim beispiel bekommt belastet belegte benenn
      benutzen berechnet beschreibung besser bestätigen beste besten bevor bewerten bigint bild bin bis bisherigen bisschen bist
      bitte bleibt block branch brauchen breiter bringen bugs build button c cards changelog chat checks chinesisch ci claude cli
      client code codex command committen config context contributor create cursor da dabei dadurch dafür damit danach danke dann
      daran darin darum das dashboard dasselbe datei dateien daten datum davon dazu debuggen defekt definition deine deiner dem
      den denk denselben der derselbe des deshalb design details dev diagnos dich die dienste diese diesen dir direkt doch docs
      doku dokument doppelt downtime dran drauf drei drin drüber drücken du durch e echt echten echtzeit egal eher eigenen ein
      einbauen einem einen einer einfach eingabe eingeben einmal einrückung einträge einverstanden einzelnen einzige element
      empfehl empfiehl ende endlosschleife engpass entfernen entire entkoppel entschuldigung entwerf entwicklung entwurf er
      erfolgreich ergänze ergebnis ergibt erhöh erkannt erklären erkund erledigt erneut error erscheint ersetzen erst erstellen
      erwähnt erzeugen es etwas evaluier examples existiert experiment extra fahr falls falsch farbe feature fehl fehler
      fehlgeschlagen fehlschlagenden fehlt feld fenster fertig file finde finden fix fixen flaschenhals folgendes format fort
      fortfahren fortschritt frag fragen framework freigegeben fremde friert frontend füg führ funktioniert für gab ganze ganzen
      gar garantier gate geändert geben gebeten gebracht gefällt gefixt gefragt gefühl gefunden gegen geh gehen geholfen gehört
      geht geklappt geladen gelegentlich gelöst gemacht gemeinsame gemergt genau generate genug geprüft gepusht gerade gern gesagt
      gesamte geschrieben gesehen gesetzt gespeichert gespräch gestartet getestet gewährleist gewollt gh gib gibt git github
      glaube gleich graph groß größe grün gründlich gut hab haben hallo halt hältst handy hängt hast hat hätte hätten haupt heißt
      herausfinden hier hilf hilft hin hintergrund hinweis hinzufügen hmm hochsetz hook https ich icon id ideen ignoriert ihn im
      image immer implementieren imported in inferenz info inhalt inkonsisten input ins installiert integration internen irgendwas
      issue ist ja jap je jeden jeder jedes jep jetzt jo job k kann kannst kaputt kein keinen key ki klappt klar klarer
      klassischen kleines klick klingt knopf komisch kommentare kommt kompatibilität kompiliert komplett komponenten konfiguriert
      konflikte konkreten können könnte konsistenz konsolidier kontext konvertier konzept konzipier kopier korrekt korrigier
      korrupt kriegen kunden künftig kurz kürzer lädt lag lang langsam lass lassen lässt last latenz laufen läuft learning leer
      leg leid leider leistung lesen letzten lief liegen liegt lies limit link liste log logik lokal los löschen lösen lösungen
      mach machen macht main mal man manchmal mandant markiert master mcp md mehr mehrere meine meinem meinst meinte memory menge
      menü merge mergen merkwürdig methode mich migration migrier million mir mit möchte mode modell modularisier modus
      möglichkeit moin moment multi muss müssen musst muster nach nachdem nachrichten nächsten nachteile namen nämlich natives ne
      neben nee nehmen nein nen neu neuen neuer neuesten neulich nicht nie nimm nix nö noch nochmal node notes nötig npm nun nur
      nutz nutzen nutzt ob oben obwohl oder offenen öffne öffnet ohne ok okay optimierungen option ordner ordnung org orientieren
      origin out output paar pack package packen parallele parameter pass passen passiert passt patch per perfekt performance
      phase phasen plan planen planung plötzlich port portier pr prima prinzip pro probier problem produktion projekt prompt prs
      prüf prüfen prüfung publish pull punkte pushe pushen quatsch quick rahmen rand raus rausfinden rausnehmen react readme
      reagiert rebase recherchier rechner rechts recovery refactor refaktor referenzpost refresh regeln reicht reihenfolge rein
      release remote render reparier replik repo request rest review richtig robuste root rückgängig rückwärtskompat ruf rules run
      runterwischen rust sache sachen sag sagen sagt satz sauber schaltfläche schau scheint schema schicken schief schlägt
      schlechter schließt schneller schon schreiben schritte schuld schwachstelle schwerwiegenden screenshots script scrollen sdk
      search sehe sehen sehr sein seite seiten selbe selbst seltsam server service session setup setz setzen share sich sicher
      sichtbar sie siehe siehst sieht sind sinn sinnvoll sitzung skalierbare skill skizze skript so sodass soll sollen sollten
      sondern sonst sorgfältig sortier sowohl spalte später spawn spec speichert spezial spitze sporadisch ständig start statt
      stattdessen status steht stell stelle step stil stimmt storage story strategie struktur stürzt subagent super sync
      synchronis systematisch tab tabelle tag target task teil templates terminal testen tests text thema threadsicher tippfehler
      titel token toll tools top tracken trotzdem tu tun turn tut typen über überarbeit überdenk überhaupt überleg übernehmen
      übersetzt übrig ui um umbau umbenenn umfassende umformulier umschreiben umsetzen umstell umstrukturier umzug unabhängig und
      uns unsere unten unter unverändert update url ursache ursprünglichen use user usw uuid v validieren variante verbessern
      vereinfachen vergessen vergiss vergleich vergrößern verhältnis verifiziert verklemmung verlauf verloren verschieb version
      verstehen versuch verteilte verweis viel vielleicht vollem vom von vor vorhandenen vorher vorschau wählt während wann wäre
      warte warum was wechseln weder weg weicht weil weiß weit weiter welche wenn wer werden wert weshalb wichtig wie wieder wieso
      will wir wird wirklich wirkt wissen wo wofür wohl wollen woran worker workflow worktree wozu wunderbar wurde würden x
      zahleneingabe zeig zeigen zeigt zeile zeilen zeit zentrier ziemlich zu zuerst zufällig zum zur zurück zusammen zustand zwar
      zwei zweite zwischen
  vi:
    letters: đơưạảấầẩậắặẹẻẽếềểễệỉịọỏốồổỗộớờởợụủứừửữự
    wordPercent: 95
    known: >-
      à action active agent ai án ảnh áp api app ấy b ba bài bấm bạn bằng bảo base bắt bên bét bị bịa biến biết biểu bigint bình
      bỏ branch browser bug build bước cả các cách cái call cảm cần cạnh cao cập case cấu chắc chạm chắn chẳng chào chập chat chạy
      chế check chèn chỉ chia chiến chiếu chính chịu cho chọn chốt chứ chưa chuẩn chức chúng chương chụp chút chuyển ci claude cli
      click có code codebase codex comment commit component còn config công console context control cột coverage cứ của cục cũng
      cuộc cuối cuộn cursor cứu đã dài đảm dẫn đang đánh dạo đặt data database đầu đây db đc để debug đẹp deploy đều dev đi dịch
      điểm diện điều định disable đó đoạn đọc đổi đơn động đột đủ dựa dùng được dưới duy duyệt e em endpoint error event fail
      fallback false fetch file fix flow folder font format full gần gây generate ghi gì giác giải giảm giản giao giờ giống git
      github giữ giữa giùm giúp gỡ gốc gọi gom gọn gộp gửi hai hàm hẳn hàng hành hảo hay hệ header hết hiện hiểu hình hmm hỗ hóa
      hoặc hoạch hoàn hoạt học hỏi hơn hỏng hook hợp https hướng icon id image implement in input instance issue ít k kế kèm kéo
      kết khác khai khám khảo khi khóa khoảng khỏi không khớp kia kích kiểm kiến kiểu kinh ko kỹ là lại làm lần lập lâu lấy lẽ
      learn lên lệnh liên liệt liệu link list llm lo load loại local log logic lỗi lớn lòng luận lúc lược luôn lượng lượt lưu lý
      mà mặc mãi main màn mạng mạnh map master mất màu mấy mcp md merge message method migration mình mở mock mode model module
      mới mong một mục mũi multi muốn n nằm năng nào native này nên nếu next ngắn ngang ngẫu ngay nghẽn nghĩ nghĩa nghiệm ngoài
      ngon ngữ người nguồn nguyên nhắc nhầm nhận nhanh nhất nhau nhảy nhé nhỉ nhiên nhiều nhìn nhớ như nhưng nhược nó node nội not
      npm nữa nút ở of ơi ok oke okie ổn open openai option org origin output package page pass patch path pattern phải phần pháp
      phase phát phép phía phiên phím phình phông phụ phục phương pipeline plan plugin policy pr preview project prompt publish
      pull push quá quan quên quy quyền quyết ra ràng rất rê readme reference release remote render repo request reset review rỉ
      riêng rõ rồi rộng root rốt row rule run rút sách sai sẵn sang sánh sao sắp sát sau schema screen script sdk sẽ search server
      service session set setup simplifier sinh size skill số soát song sót source spawn spec stage start story sự sửa suất
      subagent sung suốt suy sync tả tab tác tách tag tại tạm tán tăng tạo tập target task tất tay tế template tên terminal test
      tham thận thẳng thành thao thật thấy thế thêm theo thì thích thiện thiết thiếu thỉnh thoại thoảng thôi thống thử thua thuật
      thực thuộc thường thụt tích tiếc tiên tiếng tiếp tiết tiêu tìm tin tính to toàn tốc tôi token tóm tồn tổng tool tốt tra trặc
      trackpad trang tránh transcript trễ trên treo trị triển triết triệu trigger trình trợ trong trúc true trùng trước trường
      truyền tự tuân tục từng tương tùy tuyệt type ừ ừa ui ừm ứng update url user ưu uuid và vài validate vẫn vâng vào vậy về
      verify version vì việc viền viết vô với vụ vừa vui vững warning web worker workflow x xã xác xây xem xếp xét xin xóa xong xử
      xuất xuống ý

  # The pack has no phrases in these. It tells them apart only so as not to take them for a language above.
  otherCyrillic: {scripts: [Cyrillic], letters: іїєґўјљњћђџәғқңөұүһ}
  it:
    letters: òì
    known: >-
      il lo gli della delle degli del dei nel nella nello sul sulla alla alle allo dal dalla che chi non più perché quando dove
      cosa come anche ancora sempre adesso questo quello è sono sei ho hai abbiamo essere fare fai fatto puoi posso voglio vorrei
      devi bisogna per con una uno un la le di da in si se ma ed mi ti ci ne tutto tutti ogni molto poi già qui solo grazie prego
      vai procedi avanti va bene funziona errore sbagliato aggiungi rimuovi cambia modifica crea trova controlla correggi sistema
      usa capire spiega codice invece senza tra dopo prima volte due stesso niente nuovo viene vengono al ai agli dai dalle nei
      negli nelle sui sulle col i l'ho c'è dell'utente all'avvio cui ciò quale quanto quindi però allora così oppure pure mio mia
      tuo suo sua nostro loro io noi tu lui ha hanno era stato stata sia siano sarebbe dovrebbe possiamo facciamo dobbiamo serve
      servono sembra succede qualche nessun altro altra altri ora oggi mai meglio troppo insieme dentro sopra sotto mentre finché
      scrivi leggi togli metti sposta esegui lancia apri chiudi guarda dimmi mostrami aggiorna rinomina progetta riscrivi risolvi
      indaga analizza verifica implementa continua prova blocca fallisce rotto problema richiesta risposta utente clienti pagina
      pulsante cartella riga dati chiamata a o resta rimane bianco vuoto piano proponi migra completa ecco fa sta stanno vedo vedi
      esce appare compare carica salva crasha riprova rifai migliora ottimizza gestione sviluppa schermata tabella elenco campo
      accesso sicurezza prestazioni lento ricerca pagamento ordini prodotto immagini testo nome numero notifiche code messaggio
      soluzione usando avere vuoi devo potresti subito comunque almeno quasi tipo modo parte caso punto tempo giorno qua li gliela
      dello dagli coi sullo tre uguale giusto davvero forse
  otherLatin:
    letters: ąęłńśźżćığşěřůčšžőűășțåøæ
    known: >-
      het een van niet dat voor met naar zijn deze dit maar ook nog wat waarom hoe moet werkt maak graag kun wordt bij uit geen de
      en te op om ik je jij wij er aan als dan kan kunnen zou heb hebben worden zodat omdat alleen meer nu nieuwe alle wel voeg
      verwijder zoek schrijf fout werken nie się jest czy jak dlaczego żeby tylko jeszcze działa proszę dodaj popraw zrób oraz
      przy dla tego ale już teraz w z na od po że aby można trzeba powinien wszystkie który kiedy gdzie jako mnie czasem sprawdź
      napisz usuń zmień błąd plik bir ve bu için ile neden değil hala olarak ama daha çok gibi lütfen ekle yap çalışmıyor hata
      devam evet nasıl yang ini itu tidak untuk dengan dari ke bisa tolong saya masih sudah belum kenapa ada akan juga saat lalu
      buat jadi kalau apa di pada agar supaya tapi atau karena harus perlu semua lebih sama seperti coba lagi sekarang bagaimana
      tambahkan perbaiki ubah hapus cari gak nggak aja och att inte det är som för på med jag varför ikke og til jeg hvorfor
      fortfarande și este pentru sunt acest încă merge trebuie dacă není jsem proč pořád prosím nebo když amb això aquest els però
      encara perquè nem hogy egy az miért még kérlek ei että miksi vielä tämä is in steeds blijft falen faalt klopt gaat krijg zie
      zien staat komt geeft doet goed wil willen moeten mag even ontwerp bouw onderzoek controleer zorg gebruiker pagina bestand
      knop toevoegen aanpassen oplossen zonder tussen nadat wanneer waar welke hier daar mijn onze heeft hij me zo al door i to do
      co ten ta nadal dalej ciągle znowu sam tak może możesz chcę mam ma są być było będzie jeśli więc przez bez tym tej też
      zaprojektuj przeanalizuj znajdź napraw stwórz zaimplementuj użytkownik strona danych testy błędy przycisk var yok mi mı şu
      şimdi sonra önce yine aynı hatası veriyor oluyor olmuyor gelmiyor dönüyor gerekiyor istiyorum olsun düzelt incele kontrol
      tasarla oluştur kullanıcı sayfa dosya tüm her ne niye et kok ga udah belom dong sih nya pas terus gagal muncul jalan bikin
      buatkan fitur halaman tombol pengguna setelah ketika gimana mau ingin cek tetap sesuai hai hain nahi nahin karo kar raha
      rahi kya kyun aur bhi abhi mein ko ka ki yeh les per surt mateix vull pots fes cal també més quan sense sau fără vreau tot
      aceeași eroare pe cu din mai funkar hela ska eller när fel också virker stadig nefunguje chyba mindig működik hiba toimi
