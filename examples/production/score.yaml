apiVersion: score.dev/v1b1
metadata:
  name: checkout
containers:
  app:
    image: example.com/shop/checkout:1.4.2
    resources:
      requests: {cpu: 250m, memory: 256Mi}
      limits: {memory: 256Mi}
    readinessProbe:
      httpGet: {path: /ready, port: 8080}
service:
  ports:
    http: {port: 80, targetPort: 8080}
resources:
  account:
    type: service-account
    params:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/checkout
  autoscaler:
    type: horizontal-pod-autoscaler
    params: {minReplicas: 3, maxReplicas: 12, targetCPUUtilizationPercentage: 70}
  budget:
    type: pod-disruption-budget
  hardening:
    type: security-context
    params: {readOnlyRootFilesystem: true}
  spread:
    type: topology-spread
  tuning:
    type: workload
    params:
      patches:
        - {op: add, path: /spec/strategy/rollingUpdate, value: {maxUnavailable: 0, maxSurge: 1}}
        - target: pod
          patch: {spec: {terminationGracePeriodSeconds: 60}}
