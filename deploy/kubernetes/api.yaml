# The HTTP API. Replicas share nothing but Redis. common.yaml holds the rest of the pod.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 2
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: secondmark
          args: [serve, --host, 0.0.0.0, --tokens-file, /etc/secondmark/tokens]
          ports:
            - {name: http, containerPort: 8000}
          # Every route needs a token, and keyed grades work without Redis, so the probes ask only for the port.
          startupProbe:
            tcpSocket: {port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            tcpSocket: {port: http}
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          volumeMounts:
            - {name: tokens, mountPath: /etc/secondmark, readOnly: true}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
      volumes:
        - name: tokens
          secret: {secretName: tokens, defaultMode: 288} # 0440
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector: {app: api}
  ports:
    - {name: http, port: 80, targetPort: http}
