# A workload, in the words of Score: https://docs.score.dev/docs/
apiVersion: score.dev/v1b1
metadata:
  name: hello-world
containers:
  hello-world:
    image: nginx:1.27
    variables:
      DB_HOST: ${resources.db.host}
      DB_PORT: ${resources.db.port}
      DB_DATABASE: ${resources.db.database}
      DB_USER: ${resources.db.username}
      DB_PASSWORD: ${resources.db.password}
    readinessProbe:
      httpGet:
        path: /
        port: 80
service:
  ports:
    www:
      port: 8080
      targetPort: 80
resources:
  db:
    type: postgres
  dns:
    type: dns
  route:
    type: route
    params:
      host: ${resources.dns.host}
      path: /
      port: 8080
