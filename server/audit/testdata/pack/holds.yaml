{point: routing.holds, rules: [{id: stale, when: now - snapshot.observedAt > 120 || !snapshot.evidenceVisible, then: STALE}]}
