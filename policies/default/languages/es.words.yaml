# What Spanish adds to the word lists. It is read only when a message is in Spanish.
language: es
lists:
  housekeeping:
    match:
      - ^ genera|escribe|dame|crea * título * conversación|chat|sesión
  compaction:
    match:
      - ^ resume|resumir * conversación|sesión
  negation:
    match:
      - no|nunca|sin|ni|ningún|ninguna|tampoco|en-vez-de|en-lugar-de
      - no hace-falta|necesito|es-necesario|quiero
    except:
      - no sé|entiendo|veo|encuentro|solo|estoy-seguro
  contrast:
    match:
      - pero|sino|aunque|porque|cuando|pues|=y|así-que|todavía|aún|sigue|después|entonces
  filler:
    match:
      - el|la|los|las|un|una|unos|unas|de|del|al|en|con|por|para|que|se|lo|le|les|me|te|nos|mi|tu|su|sus|o|u
      - es|son|está|están|hay|ser|esto|este|esta|eso|ese|esa|aquí|ahí|ya|ahora|también|más|muy|como|todo|todos|otra|otro
      - haz|hacer|puedes|podrías|quiero|necesito|favor|gracias|vale|sí|bien|vamos|cambia|agrega|añade|archivo|código
      - q|pa|xq|pq|porfa|oye|pues
  diagnosis:
    match:
      - investig~|diagnostic~|depura~|averigu~|debugg~|causa|causando
      - por qué * no|falla~|pasa|ocurre|tarda|se
      - qué pasa|pasó|ocurre|está-pasando|está-mal|sucede
      - descubr~|encuentr~|busca|entender * por-qué|problema|origen
      - no sé|entiendo por-qué
  elusive:
    match:
      - a-veces|intermitent~|aleatori~|de-vez-en-cuando|ocasional~|esporádic~|bajo-carga|de-repente|en-producción
  symptom:
    match:
      - cuelga|colgado|congela~|bloquea|atasca~|fuga|corrupt~|corromp~|inconsisten~|desaparec~|bucle-infinito
      - dos-veces|se-pierde~|regresión
  fault:
    match:
      - error|errores|falla~|fallo|fallos|falló|excepci~|roto|rota|rompe|rompió|crashea~|incorrect~|erróne~|problema
      - problemas
      - no funcion~|carga~|aparece~|muestra~|sale|abre|arranca|inicia|compila|responde|guarda|actualiza|coincide~|existe|encuentra|deja|puedo|veo|hace-nada|pasa-nada
      - no se ve|ven|muestra~|actualiz~|guarda~|aplica~|puede|abre|carga~
      - dejó de
      - en-blanco|no-se-parece|distinto-a|distinto-al|ni-siquiera|no-cuadra
      - peta|petando|petado|truena|tronó|revienta|explota|solapa~|superpon~|descuadr~|desalinead~|cortado|parpadea~
      - no|ni jala|tira|corre|pasa|llega~|conecta|detecta|reconoce|renderiza|envía|devuelve|trae|cambia|salen|abren|sirve
      - no|ni me|se|le|lo deja|sale~|aparece~|funciona~|carga~|abre|muestra~|llega~|permite|envía|conecta|ejecuta|crea
      - no está|están funcionando|cargando|mostrando|guardando|apareciendo|tomando|llegando
      - se queda|quedó cargando|pillad~|pegad~|colgad~|pensando|trabad~|en
      - se ve|ven mal|fatal|horrible|feo|raro|borros~
      - me sale|da|tira|marca|salta|arroja|lanza esto|este|un|el|error|<n>
      - no se|me * bien|correctamente
    except:
      - mensaje~|manejo de error~
      - si|cuando * falla~
  design:
    match:
      - diseña|diseñar|diseñemos|diséñ~|rediseñ~|reestructur~|replante~|desacopl~|desde-cero|modulariz~
      - separa~|extrae|saca * servicio|microservicio~
  refactor:
    match:
      - refactor~|reescrib~|arquitectur~|unific~|consolid~|abstracci~|reorganiz~
  migration:
    match:
      - migra~|migre~|portar|portea~|heredado
  build:
    match:
      - implement~|desarroll~|integra|integrar|integración|construy~|construir|funcionalidad~|nueva-función
      - soporte-para|sistema-de
      - montar|monta|armar|arma|crear|hacer un|una app|aplicación|plataforma|web|módulo|panel|flujo
  openWork:
    match:
      - plan|planific~|planea~|estrategi~|enfoque~|alternativ~|propuesta~|propón|propon~|analiz~|análisis|evalú~
      - evalu~|explor~|revisión|mejora~|recomiend~|recomend~|sugerenc~|sugier~|ideas|piensa~|pensar|opinas|a-fondo
      - cuidadosa~|exhaustiv~|profund~|simplific~|ventajas|mejor-forma|mejor-manera|qué-te-parece|cómo-podemos
      - cómo-podríamos|buenas-prácticas
      - revisa~ * código|pr|cambios|proyecto|implementación
      - cómo lo|la planteamos|plantearías|harías|hacemos|ves|enfocamos
      - qué me recomiendas|aconsejas
  scope:
    match:
      - todo|toda el|la proyecto|código|repo~|sistema|aplicación|app
      - todos|todas los|las módulos|servicios|componentes|páginas|endpoints
      - de-extremo-a-extremo|integral
  guarantee:
    match:
      - garantiz~|garantic~|retrocompatib~|compatibilidad
      - sin romper|perder|afectar|interrup~|caída
  performance:
    match:
      - optimiz~|optimic~|rendimiento|latencia|lento|lenta|lentitud|más-rápid~|aceler~|cuello-de-botella|escalab~
      - millón|millones|escalar|escalamos
  audit:
    match:
      - audita~|auditoría|vulnerab~
  concurrency:
    match:
      - concurren~|condición-de-carrera|interbloqueo|simultáne~|al-mismo-tiempo|a-la-vez|hilos|paraleliz~
  distributed:
    match:
      - distribuid~|réplica~|consistencia|tiempo-real|idempoten~|microservicio~|sincroniz~
  security:
    match:
      - seguridad|autenticaci~|autorizaci~|cifra~|encript~|inyección|ataque~|atacante
  highStakes:
    match:
      - ve|ven|ver|accede~|recib~ * de otro|otros|otra
      - cambi~ * clave-primaria|tipo-de-la-clave|tipo-del-id
      - cobra~ * dos-veces|de-más|doble
      - de * a uuid|bigint
      - ve|ven|ver|viendo|aparece~|sale~ * de los demás|otros
      - aparece~|sale~|viendo * de otro|otra|otros usuario~|cliente~|cuenta~|persona~
      - borr~|elimin~ * en|de producción|prod
      - cambi~|pasa|pasar * id|ids * a string|texto|entero|cadena
  smallEdit:
    match:
      - renombr~|errata~|ortograf~|comentario~|sangría|indentaci~|formatea~|centra|centrar|alinea~|oculta|ocultar
      - cambi~|pon|poner|actualiz~|ajust~ * color|texto|título|nombre|tamaño|versión|fuente|puerto|valor|etiqueta|icono|readme
      - agreg~|añad~ * botón|campo|línea|enlace|log|logs|columna|nota|icono
      - ^|y elimin~|quit~|borr~
      - más grande|pequeñ~|ancho
      - un poco
  chore:
    match:
      - haz|hacer|hace|crea|abre * commit|push|pull|merge|rebase|rama|pr|carpeta|tag
      - commite~|pushe~|mergea~
      - ^|y|ahora ejecuta~|corre|muestra~|muéstrame|lista|instala|reinicia|sube|abre|lee|copia|levanta|arranca
      - dónde está|están|se
      - sube|subir|pasa * versión
  question:
    match:
      - ^^ qué|cuál|cuáles|cómo|dónde|cuánt~|cuándo|quién
      - qué es|son|significa|hace
      - explica~|explíca~|diferencia-entre|para-qué-sirve
      - ^^ hola $
  textWork:
    match:
      - traduc~|traduz~|resume|resumir|resumen|convierte|redacta~
  snippet:
    match:
      - escribe|crea|genera|agrega|añade * función|script|test|prueba|consulta|ejemplo
  smallThing:
    match:
      - botón|botones|título|etiqueta|enlace|fuente|margen|borde|icono|ícono|imagen|fondo|menú|pestaña|columna|campo
      - carpeta|texto|párrafo|frase|línea|fecha|nombre|documentación
  plainVerb:
    match:
      - ^|y|solo usa|pon|cambia|actualiza|mueve|reemplaza|quita|elimina|borra|deja|guarda|ajusta|incluye|verifica|comprueba|limpia
  rejection:
    match:
      - no funcion~|sirv~|anda|va|compila|arregl~|solucion~|resolv~|resuelv~|cambió
      - no es eso|así|lo-que|correcto
      - está|sigue|quedó|salió|hiciste * mal|peor|incorrect~
      - ^ mal|incorrecto $
      - te dije|pedí|he-dicho|he-pedido|equivocaste|olvidaste|faltó|has-equivocado
      - no has|hiciste|me-entendiste|entendiste|pedí|te-pedí|era-eso
      - rompiste|has-roto|borraste|eliminaste|olvidaste|revierte|deshaz|me-refería|quise-decir|nada-cambió
      - por qué has|hiciste|cambiaste|quitaste|pusiste
      - ahora * no|falla|error
      - ^^ no no
      - no cambió|ha-cambiado nada
      - tampoco funcion~|sirv~|va|anda|jala|carga|aparece|sale
      - te-has-cargado|te-cargaste|la-has-liado|la-cagaste|me-refiero|no-me-gusta|no-me-convence|no-quedó
      - no veo|hay|noto * cambio|cambios|diferencia
      - veo|ve|está|queda|quedó igual $
      - no es lo q
      - al-revés|peor-que-antes|aún-peor|empeoró
    except:
      - si no funcion~
  persisting:
    match:
      - sigue|siguen|continúa|continúan sin|igual|mal|fallando|dando|saliendo|apareciendo|pasando|habiendo|mostrando|roto|siendo|estando|el|teniendo
      - sigo sin|viendo|teniendo|recibiendo|obteniendo
      - todavía|aún no|hay|falla|aparece|sale|veo|tengo|está|se|me
      - mismo|misma error|problema|fallo|falla|resultado
      - persiste|lo-mismo-de-antes|igual-que-antes
      - vuelve|volvió a fallar|pasar|salir|aparecer
      - error|falla|falló * otra-vez|de-nuevo
      - sigue|siguen petando|quedando|cargando|tirando|marcando|viendo|viéndose|haciendo|devolviendo|usando|ahí|pasándome
      - se|me sigue|siguen
      - pasa|ocurre|sale lo mismo
    except:
      - también * mismo|misma error|problema
  objection:
    match:
      - debería|deberían|debía|se-supone|parece-que|en-vez-de|en-lugar-de|raro|extraño|demasiado|falta|faltan|pero
      - no-veo|no-entiendo|seguro-que|en-realidad|espera
  denial:
    match:
      - ^^ nop|para-nada|todavía-no|aún-no $
  retry:
    match:
      - intenta~|inténtalo|prueba|revisa~|mira otra-vez|de-nuevo|nuevamente
      - vuelve a intentar~|revisar~|hacer~
      - arréglalo|corrígelo|soluciónalo|reintenta|rehaz~
  confirmation:
    match:
      - ^ perfecto|genial|excelente|estupendo|buenísimo|muy-bien|bien-hecho|buen-trabajo|exacto
      - gracias|me-gusta|me-encanta|se-ve-bien|quedó-bien|mucho-mejor
  resolved:
    match:
      - ya|ahora|sí|todo funciona~|anda|va-bien|está-bien|quedó
      - ^ funciona|funcionó|solucionado|resuelto|arreglado
      - ya no falla|da-error|hay-error~|aparece-el-error|sale-el-error
  settled:
    match:
      - mi error|culpa
      - culpa mía
      - ya lo arreglé|solucioné|resolví|corregí
      - me equivoqué|olvidé
      - ^ perdón|perdona|disculpa|lo-siento
      - lo he arreglado|solucionado|resuelto|corregido
      - arreglé|solucioné|resolví|corregí yo
  newTopic:
    match:
      - otra cosa|tarea|pregunta|duda
      - otro tema
      - por-cierto|cambiando-de-tema|olvídalo|olvida-eso|déjalo|dejémoslo|deja-eso|no-importa|más-tarde|pasemos-a
      - lo vemos|veremos|miramos|dejamos mañana|luego|después|para
      - por-ahora|de-momento|da-igual|mientras-tanto
  request:
    match:
      - puedes|podrías|podés|quiero|quisiera|necesito|necesitamos|me-gustaría|por-favor|porfa|vamos-a|hay-que|ayúdame
      - podemos|hagamos
      - ^|y|ahora|también|luego agrega|añade|crea|haz|cambia|actualiza|elimina|quita|borra|escribe|implementa|usa|pon|mueve|ejecuta|muestra|revisa|genera|explica|dame|corrige|arregla
  goAhead:
    match:
      - ^ sí|sip|vale|dale|claro|venga|bueno|listo|de-acuerdo|correcto|exacto|perfecto|adelante $|por|hazlo|dale|sigue|adelante|continúa
      - continúa|continuar|continuemos|continúe|procede|procedamos|proceder|prosigue|sigamos|seguí|hazlo|hacelo
      - hagámoslo|aplícalo|impleméntalo|adelante
      - ^ sigue $|con|así|adelante
      - me parece bien
      - opción|fase|paso <n>|a|b
      - siguiente paso|fase|tarea
      - la primera|segunda $|opción
      - ^ ambos|ambas|aprobado|hecho $
  followsOn:
    match:
      - ^^ =y el|la|los|las|si|para|con|en|qué|<name>
      - qué hay de
      - ^^ =y eso|esto|sin|los|cuando
      - ^^ también|incluso|igual en|con|para|el|la
      - ^ lo mismo para|con|en
  admission:
    match:
      - no pude|puedo|logré|he-podido|conseguí|encontré
      - lo-siento|lamentablemente|disculpa
  success:
    match:
      - pruebas|tests * pasan|pasaron
      - correctamente|con-éxito|verificado|sin-errores
  done:
    match:
      - ^ listo|hecho
      - he agregado|añadido|actualizado|cambiado|creado|corregido|eliminado|implementado
      - agregué|añadí|actualicé|cambié|creé|corregí|eliminé|implementé
  evidentFix:
    match:
      - falta * punto-y-coma|coma|paréntesis|import|llave
      - no está definid~|instalad~
