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
