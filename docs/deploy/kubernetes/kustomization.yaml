apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml, service.yaml]
labels:
  - pairs: {app.kubernetes.io/name: signalbox}
    includeSelectors: true
configMapGenerator:
  - name: signalbox-pack
    files: [pack/pack.yaml]   # list every file of your pack; a ConfigMap has no subfolders
secretGenerator:
  - name: signalbox-secret
    # Empty on purpose: no replica starts until your overlay replaces it.
    literals: [secret=]
generatorOptions:
  # The names stay the same, so a change reaches running replicas without a rollout.
  disableNameSuffixHash: true
