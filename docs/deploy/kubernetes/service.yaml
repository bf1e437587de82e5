apiVersion: v1
kind: Service
metadata:
  name: signalbox
spec:
  ports:
    - {name: http, port: 8080, targetPort: http}
