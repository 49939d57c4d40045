namespace: models
labels:
  cost-centre: risk
seldon:
  istio:
    enabled: true
