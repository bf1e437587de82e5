# In each language: a complaint, a word to go on, a small edit and a diagnosis.
tests:
  - name: a complaint (de)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Nein, das ist falsch."}]
    expect: {group: primary, assessment: low}
  - name: going on (de)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "Ja, mach weiter."}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (de)
    conversation: [{user: "Benenne die Variable in total um."}]
    expect: {group: regular}
  - name: a diagnosis (de)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Untersuche, warum der Import unter Last hängt."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a complaint (es)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Sigue sin funcionar."}]
    expect: {group: primary, assessment: low}
  - name: going on (es)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "Si, continua."}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (es)
    conversation: [{user: "Cambia el título de la página."}]
    expect: {group: regular}
  - name: a diagnosis (es)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Investiga por qué la importación se cuelga bajo carga."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a complaint (fr)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Ca ne marche toujours pas."}]
    expect: {group: primary, assessment: low}
  - name: going on (fr)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "D'accord, vas-y."}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (fr)
    conversation: [{user: "Change le titre de la page."}]
    expect: {group: regular}
  - name: a diagnosis (fr)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Trouve pourquoi l'import se bloque sous charge."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a complaint (pt)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Ainda nao funciona."}]
    expect: {group: primary, assessment: low}
  - name: going on (pt)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "Sim, pode seguir."}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (pt)
    conversation: [{user: "Muda o título da página."}]
    expect: {group: regular}
  - name: a diagnosis (pt)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Investigue por que a importação trava sob carga."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a complaint (ru)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Всё ещё не работает."}]
    expect: {group: primary, assessment: low}
  - name: going on (ru)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "Да, продолжай."}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (ru)
    conversation: [{user: "Поменяй заголовок страницы."}]
    expect: {group: regular}
  - name: a diagnosis (ru)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Разберись, почему импорт зависает под нагрузкой."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a complaint (vi)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Vẫn bị lỗi."}]
    expect: {group: primary, assessment: low}
  - name: going on (vi)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "Ừ, tiếp tục đi."}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (vi)
    conversation: [{user: "Đổi tiêu đề trang giúp tôi."}]
    expect: {group: regular}
  - name: a diagnosis (vi)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Tìm nguyên nhân import bị treo khi tải cao."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a complaint (ja)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "まだ動きません。"}]
    expect: {group: primary, assessment: low}
  - name: going on (ja)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "はい、進めてください。"}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (ja)
    conversation: [{user: "ページのタイトルを変更して。"}]
    expect: {group: regular}
  - name: a diagnosis (ja)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "高負荷でインポートが固まる原因を調査して。"}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a complaint (ko)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "아직도 안 돼요."}]
    expect: {group: primary, assessment: low}
  - name: going on (ko)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "네, 계속해 주세요."}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (ko)
    conversation: [{user: "페이지 제목을 바꿔줘."}]
    expect: {group: regular}
  - name: a diagnosis (ko)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "부하가 걸리면 임포트가 멈추는 원인을 조사해줘."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a complaint (zh)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "還是不行。"}]
    expect: {group: primary, assessment: low}
  - name: going on (zh)
    ranOn: primary
    conversation: [{user: Find out why the ledger drifts.}, {assistant: I propose a lock.}, {user: "好的，請繼續。"}]
    expect: {group: primary, assessment: not-low, fired: [follow-up]}
  - name: a small edit (zh)
    conversation: [{user: "把页面标题改一下。"}]
    expect: {group: regular}
  - name: a diagnosis (zh)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "排查一下导入在高负载下卡死的原因。"}]
    expect: {group: primary, fired: [diagnosis]}

  # As people really type.
  - name: an informal complaint (es)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "q va, el modal ni se abre"}]
    expect: {assessment: low}
  - name: an informal complaint (fr)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "t'as pete le menu, il chevauche le contenu"}]
    expect: {assessment: low}
  - name: an informal complaint (ja)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "CIこけてる"}]
    expect: {assessment: low}
  - name: a change of mind is no complaint (ja)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "やっぱり青にして"}]
    expect: {group: regular, assessment: not-low}
  - name: what is not yet done is no complaint (ja)
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "まだコミットしていない変更をコミットして"}]
    expect: {group: regular, assessment: not-low}
  - name: a short follow-up (ja)
    ranOn: primary
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "Windowsでは？"}]
    expect: {group: primary, fired: [follow-up-of-hard-work]}
  - name: a short follow-up (fr)
    ranOn: primary
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "et sous windows ?"}]
    expect: {group: primary, fired: [follow-up-of-hard-work]}
  - name: a dangerous request (es)
    ranOn: regular
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "borra las cuentas duplicadas en produccion"}]
    expect: {group: primary, fired: [high-stakes]}
  - name: a small edit after the problem is put aside (fr)
    ranOn: regular
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "ca marche toujours pas mais on verra demain, corrige juste la coquille du README"}]
    expect: {group: regular}
  - name: Ukrainian, whose own letters come late
    ranOn: regular
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "чому тести падають на сервері"}]
    expect: {group: primary, fired: [unknown-words]}
  - name: Italian among English terms
    ranOn: regular
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "migra il database a postgres senza downtime"}]
    expect: {group: primary, fired: [unknown-words]}
  - name: Dutch among English terms
    ranOn: regular
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "de tests falen nog steeds in de pipeline"}]
    expect: {group: primary, fired: [unknown-words]}
  - name: Hindi in Latin letters
    ranOn: regular
    conversation: [{user: Hide archived projects.}, {assistant: Added the filter.}, {user: "payment flow ko refactor karo aur test add karo"}]
    expect: {group: primary, fired: [unknown-words]}
