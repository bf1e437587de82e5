apiVersion: apps/v1
kind: Deployment
metadata:
  name: signalbox
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: signalbox
          image: signalbox   # set yours under `images` in an overlay
          args:
            - serve
            - --addr=:8080
            - --rules=/etc/signalbox/pack
            - --auth-secret-file=/etc/signalbox/auth/secret
            - --log=-
            - --drain-delay=5s
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            initialDelaySeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:   # whole folders: a subPath mount is never updated
            - {name: pack, mountPath: /etc/signalbox/pack, readOnly: true}
            - {name: secret, mountPath: /etc/signalbox/auth, readOnly: true}
      volumes:
        - name: pack
          configMap: {name: signalbox-pack}
        - name: secret
          secret: {secretName: signalbox-secret, defaultMode: 0440}
