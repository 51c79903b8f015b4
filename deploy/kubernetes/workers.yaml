# A deployment for each queue. common.yaml holds the rest of each pod. Only `model` is given the endpoint and its key.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: model
spec:
  replicas: 2
  selector:
    matchLabels: {app: model}
  template:
    metadata:
      labels: {app: model}
    spec:
      containers:
        - name: secondmark
          args: [worker, --queues, model]
          env:
            - name: OPENAI_BASE_URL
              valueFrom:
                secretKeyRef: {name: model, key: OPENAI_BASE_URL, optional: true}
            - name: OPENAI_API_KEY
              valueFrom:
                secretKeyRef: {name: model, key: OPENAI_API_KEY, optional: true}
          resources:
            requests: {cpu: 250m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reduce
spec:
  replicas: 1
  selector:
    matchLabels: {app: reduce}
  template:
    metadata:
      labels: {app: reduce}
    spec:
      containers:
        - name: secondmark
          args: [worker, --queues, reduce, --cores, "1"]
          resources:
            requests: {cpu: "1", memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: jail
spec:
  replicas: 1
  selector:
    matchLabels: {app: jail}
  template:
    metadata:
      labels: {app: jail}
    spec:
      containers:
        - name: secondmark
          args: [worker, --queues, jail, --cores, "1"]
          # nsjail makes a user namespace and mounts inside it, which both default profiles forbid.
          securityContext:
            # deploy/jail-seccomp.json, copied to this path under /var/lib/kubelet/seccomp on each node.
            seccompProfile: {type: Localhost, localhostProfile: secondmark/jail-seccomp.json}
            appArmorProfile: {type: Unconfined}
          resources:
            requests: {cpu: "1", memory: 2Gi}
