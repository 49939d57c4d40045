apiVersion: score.dev/v1b1
metadata:
  name: web
containers:
  app:
    image: example.com/shop/web:2.0.1
resources:
  size:
    type: workload
    params:
      replicas: 9
  spread:
    type: topology-spread
