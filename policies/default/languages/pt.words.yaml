# What Portuguese adds to the word lists. It is read only when a message is in Portuguese.
language: pt
lists:
  housekeeping:
    match:
      - ^ gere|escreva|crie|dê * título * conversa|chat|sessão
  compaction:
    match:
      - ^ resuma|resumir * conversa|sessão
  negation:
    match:
      - não|nunca|sem|nem|nenhum|nenhuma|em-vez-de|ao-invés-de
      - não precisa|quero
    except:
      - no
      - não sei|entendi|entendo|vejo|acho|só|tenho-certeza
  contrast:
    match:
      - mas|porém|porque|pois|quando|=e|então|ainda|embora|depois
  filler:
    match:
      - o|os|as|um|uma|uns|de|do|da|dos|das|em|no|na|nos|nas|ao|com|por|para|pra|pro|pelo|pela|que|se|me|eu|você|vc
      - meu|minha|seu|sua|ou
      - é|são|está|tá|estão|tem|ser|isso|isto|esse|essa|este|esta|aqui|aí|já|agora|também|mais|muito|como|tudo|todos
      - ele|ela
      - faz|faça|fazer|pode|poderia|quero|preciso|favor|obrigado|sim|bem|vamos|adicione|adiciona|arquivo|código
  diagnosis:
    match:
      - investig~|diagnostic~|depur~|debug~|causa|causando
      - por que * não|falha~|acontec~|demora~|está|tá
      - que aconteceu|está-acontecendo|tá-acontecendo|houve|está-errado
      - descubr~|descobr~|encontr~|entend~ * por-que|porquê|problema|motivo|origem
  elusive:
    match:
      - às-vezes|intermitent~|aleatóri~|aleatoriamente|de-vez-em-quando|ocasional~|sob-carga|do-nada|em-produção
  symptom:
    match:
      - trava|travando|travou|travado|congel~|vazamento|vazando|corromp~|inconsist~|desaparec~|sumindo|somem
      - loop-infinito|duas-vezes|regressão
  fault:
    match:
      - erro|erros|falha~|falhou|exceção|quebrad~|quebra|quebrando|errad~|incorret~|problema|problemas|bugad~
      - não funcion~|carreg~|aparec~|mostr~|abre|inicia|compila|responde|salva|atualiza|bate|existe|encontr~|consigo|vejo|roda|acontece-nada|faz-nada
      - não está|tá|estão funcionando|aparecendo|carregando|sendo|salvando|mostrando|rodando|pegando
      - parou de
      - nada acontece
      - em-branco|tela-branca|diferente-do|diferente-da|nem-abre|nem-sobe|nem-roda|nem-compila
      - n|nao funciona~|abre|carrega|aparece|roda|foi|vai
      - zoado|zoou|bugou|travou|travando|sobrepo~|cortado|desalinhad~|deu-pau|deu-ruim
      - dando|deu|retorna~ erro|<n>
      - fica|ficou carregando|girando|por-cima
    except:
      - mensage~|tratamento de erro~
      - se|quando * falha~
  design:
    match:
      - projete|projetar|desenhe|redesenh~|reestrutur~|repens~|desacopl~|do-zero|modulariz~
      - separ~|extrai~ * serviço|microsserviço~
  refactor:
    match:
      - refator~|reescrev~|arquitetur~|unific~|unifiq~|consolid~|abstraç~|reorganiz~
  migration:
    match:
      - migra~|migre|portar|legado
  build:
    match:
      - implement~|desenvolv~|integre|integrar|integração|constru~|funcionalidade~|novo-recurso|suporte-a
      - suporte-para|sistema-de
  openWork:
    match:
      - plano|planej~|estratégi~|abordage~|alternativ~|proposta~|proponh~|analis~|análise|avali~|explor~|revisão
      - melhorar|melhore|melhoria~|recomend~|sugest~|sugir~|sugere|ideias|pense|pensa|pensar|pesquis~|a-fundo
      - cuidadosa~|minucios~|profund~|simplifi~|vantagens|melhor-forma|melhor-maneira|você-acha|que-acha|como-podemos
      - boas-práticas
      - revis~ * código|pr|mudanças|projeto|implementação
  scope:
    match:
      - todo|toda o|a projeto|código|repo~|sistema|aplicação|app
      - projeto|código|sistema inteiro|todo
      - todos|todas os|as módulos|serviços|componentes|páginas|endpoints
      - ponta-a-ponta|abrangente
  guarantee:
    match:
      - garant~|retrocompat~|compatibilidade
      - sem quebrar|perder|afetar|interrup~|parar
  performance:
    match:
      - otimiz~|desempenho|performance|latência|lento|lenta|lentidão|mais-rápid~|aceler~|gargalo|escalab~
      - milhão|milhões|escalar
  audit:
    match:
      - audit~|vulnerab~|vulneráv~
  concurrency:
    match:
      - concorrên~|concorrente~|condição-de-corrida|simultân~|simultaneamente|ao-mesmo-tempo|paraleliz~
  distributed:
    match:
      - distribuíd~|réplica~|consistência|tempo-real|idempot~|microsserviço~|sincroniz~
  security:
    match:
      - segurança|autenticaç~|autorizaç~|criptograf~|injeção|ataque~|atacante
  highStakes:
    match:
      - vê|veem|ver|vendo|acess~|receb~ * de outro|outros|outra
      - mud~|alter~|troc~|troque * chave-primária|tipo-da-chave|tipo-do-id
      - cobra~ * duas-vezes|em-dobro
      - de * para|pra uuid|bigint
      - vê|veem|ver|vendo * dos outros
      - apag~|delet~|exclu~ * em|de|na produção|prod
  smallEdit:
    match:
      - renome~|digitação|ortograf~|comentário~|indentaç~|formate|centraliz~|alinh~|ocult~|escond~
      - mud~|alter~|troc~|troque|atualiz~|ajust~ * cor|texto|título|nome|tamanho|versão|fonte|porta|valor|ícone|readme
      - adicion~|coloc~|coloque * botão|campo|linha|link|log|logs|coluna|nota|ícone
      - ^|e remov~|tir~|apag~|exclu~
      - um pouco
  chore:
    match:
      - faz|faça|fazer|dá|crie|cria|abre|abra * commit|push|pull|merge|rebase|branch|pr|pasta|tag
      - commit~|comit~|mergei~
      - ^|e|agora execut~|rode|roda|mostr~|liste|lista|instal~|reinici~|suba|sobe|abra|abre|leia|copie|inicie
      - onde está|estão|fica
      - sobe|suba|aumente * versão
  question:
    match:
      - ^^ o-que|qual|quais|como|onde|quant~|quando|quem
      - o-que é|são|significa|faz
      - explic~|explique|diferença-entre|que-serve
      - ^^ olá|oi $
  textWork:
    match:
      - traduz~|traduç~|resuma|resumir|resumo|converta|converte
  snippet:
    match:
      - escrev~|crie|cria|gere|adicion~ * função|script|teste|consulta|exemplo
  smallThing:
    match:
      - botão|botões|título|rótulo|fonte|margem|borda|ícone|imagem|fundo|aba|coluna|campo|pasta|texto|parágrafo|frase
      - linha|nome|cor|documentação
  plainVerb:
    match:
      - ^|e|só|apenas usa|coloque|coloca|mude|muda|altere|altera|atualiz~|mova|substitu~|troque|troca|remova|tira|deixa|deixe|salve|ajuste|ajusta|inclua|verifi~|limpe
  rejection:
    match:
      - não funcion~|resolv~|adiant~|deu-certo|mudou|corrig~|rolou|compil~|foi|ficou
      - não é|era isso|assim|o-que
      - está|tá|ficou|fez|deu * errad~|pior|ruim|incorret~
      - ^ errado|incorreto $
      - eu disse|pedi|falei|quis-dizer
      - você|vc não|quebrou|esqueceu|errou|apagou|removeu|ignorou
      - piorou|quebrou|reverta|reverte|desfaça|desfaz|nada-mudou|não-pedi
      - por que você|vc
      - agora * não|erro|falha
      - n funcionou|deu|foi|resolveu|mudou
      - você|vc zoou|bagunçou|estragou|tirou
      - não vi|vejo * diferença|mudança
    except:
      - se não funcion~
  persisting:
    match:
      - ainda não|está|tá|estou|dá|tem|aparece|falha|com|vejo|recebo|continua|assim
      - continua|continuam|continuo|segue sem|igual|errad~|dando|falhando|quebrad~|aparecendo|acontecendo|mostrando|não|recebendo|o-mesmo|a-mesma|com-erro|com-o-mesmo
      - mesmo|mesma erro|problema|coisa|falha|resultado
      - persiste|voltou-a
      - erro|falhou|quebrou * de-novo|novamente
      - continua|continuam quebrando|travando|vindo|retornando|zerad~|bugad~
  objection:
    match:
      - deveria|deveriam|devia|era-pra|era-para|parece-que|em-vez-de|ao-invés-de|estranho|esquisito|demais|falta
      - faltou|faltando|mas|não-vejo|não-entendi|certeza|na-verdade|peraí|espera
  denial:
    match:
      - ^^ não|ainda-não|nada $
  retry:
    match:
      - tenta|tente|verifi~|olha|veja|revis~ de-novo|novamente|outra-vez
      - corrija|corrige|conserta|arruma|resolve isso
      - refaça|refaz
  confirmation:
    match:
      - ^ perfeito|ótimo|excelente|show|boa|legal|massa|top|muito-bom|maravilha|exatamente
      - obrigad~|valeu|gostei|ficou-bom|ficou-ótimo|bem-melhor
  resolved:
    match:
      - agora|já|tudo funcion~|foi|deu-certo|está-certo|certo
      - ^ funcionou|funciona|resolvido|resolveu|deu-certo|corrigido
      - erro sumiu
  settled:
    match:
      - erro|culpa meu|minha
      - minha culpa
      - já corrigi|resolvi|arrumei|consertei
      - me enganei|confundi
      - ^ desculp~|foi-mal|esqueci
  newTopic:
    match:
      - outra coisa|tarefa|pergunta|dúvida
      - outro assunto
      - aliás|a-propósito|mudando-de-assunto|esquece|esqueça|deixa-pra-lá|deixa-isso|deixe-isso|mais-tarde
      - por-enquanto|depois-a-gente|enquanto-isso|tanto-faz
  request:
    match:
      - pode|poderia|consegue|quero|queria|preciso|precisamos|gostaria|por-favor|vamos|me-ajud~|podemos
      - ^|e|agora|também|depois adicion~|crie|cria|faça|faz|mude|muda|altere|altera|atualiz~|remov~|escrev~|implemente|implementa|use|usa|coloque|coloca|mova|rode|roda|execute|mostr~|revise|gere|gera|explique|corrija|ajuste|ajusta
  goAhead:
    match:
      - ^ sim|claro|beleza|blz|certo|isso|pode|bora|vai|fechado|combinado|perfeito|tá-bom|exato $|por|pode|faça|faz|vamos|continu~|segue
      - continuar|continuemos|prossiga|prosseguir|prossegue|siga|manda-ver|manda-bala|vá-em-frente|vai-em-frente
      - ^ continua|segue $|com|daí|de|o|a
      - pode seguir|fazer|aplicar|implementar|ir|mandar $|com|isso|sim
      - faz|faça isso
      - opção|fase|passo|etapa <n>|a|b
      - próxim~ passo|fase|etapa|tarefa
      - ^ ambos|os-dois|aprovado|feito|pronto $
  followsOn:
    match:
      - ^^ =e o|a|os|as|se|quanto|para|no|na|<name>
      - ^ o mesmo para|pro|pra|com|no|na
  admission:
    match:
      - não consegui|consigo|foi-possível|encontrei
      - desculpe|infelizmente
  success:
    match:
      - testes * passam|passaram|passando
      - corretamente|com-sucesso|verificado|sem-erros
  done:
    match:
      - ^ pronto|feito
      - adicionei|atualizei|alterei|criei|corrigi|removi|implementei
  evidentFix:
    match:
      - falta~ * ponto-e-vírgula|vírgula|parêntese~|import
