# Name your image and model here, make the secrets that docs/deploy.md lists, then: kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: secondmark

images:
  - {name: secondmark, newName: registry.example.com/secondmark, newTag: 0.1.0}

configMapGenerator:
  - name: settings
    literals:
      - SECONDMARK_MODEL=your-model
      - SECONDMARK_CONCURRENCY=16
  - name: redis
    files: [redis.conf]

resources:
  - kubernetes/redis.yaml
  - kubernetes/api.yaml
  - kubernetes/workers.yaml
  - kubernetes/network.yaml

patches:
  - path: kubernetes/common.yaml
    target: {kind: Deployment}
