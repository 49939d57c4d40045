apiVersion: machinelearning.seldon.io/v1
kind: SeldonDeployment
metadata:
  name: fraud
  labels:
    team: payments
spec:
  protocol: v2
  predictors:
    - name: stable
      traffic: 90
      replicas: 3
      annotations:
        podwright/resources: |
          budget: {type: pod-disruption-budget}
          hardening: {type: security-context}
          spread: {type: topology-spread}
      graph:
        name: scorer
        implementation: XGBOOST_SERVER
        modelUri: s3://models/fraud/41
        envSecretRefName: model-store
    - name: canary
      traffic: 10
      labels:
        stage: trial
      graph:
        name: scorer
        implementation: XGBOOST_SERVER
        modelUri: s3://models/fraud/42
        envSecretRefName: model-store
