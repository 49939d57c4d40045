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
      patches:
        # The constraint that most people write.
        - target: pod
          patch:
            spec:
              topologySpreadConstraints:
                - topologyKey: topology.kubernetes.io/zone
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  nodeTaintsPolicy: Honor
                  labelSelector:
                    matchLabels: {app.kubernetes.io/name: web}
