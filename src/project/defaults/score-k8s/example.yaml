# A tour of a template provisioner. Its steps are Go templates that yield YAML, and run in this order.
- uri: template://example-provisioners/example-provisioner
  type: example-provisioner-resource
  description: Shows each step of a template provisioner.
  expected_outputs: [plaintext, nested, secret-reference, secret-reference-alt]
  # Scratch values for the later steps, as .Init.
  init: |
    key: value
    secret: secret-{{ .Guid }}
  # What this resource remembers between runs, as .State.
  state: |
    stateKey: {{ .Init.key }}
    stateKey2: {{ add1 (.State.stateKey2 | default 0) }}
  # Merged into what all resources remember, .Shared.
  shared: |
    section: {key: "{{ .Shared.foo }}"}
  # What a Score file reads as ${resources.NAME.OUTPUT}.
  outputs: |
    {{ $password := encodeSecretRef .Init.secret "password" }}
    plaintext: my-value
    nested: {example: thing}
    secret-reference: {{ $password }}
    secret-reference-alt: {{ $password }}
  manifests: |
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        name: cfg-{{ .Guid }}
        annotations: &origin
          k8s.score.dev/source-workload: {{ quote .SourceWorkload }}
          k8s.score.dev/resource-uid: {{ quote .Uid }}
          k8s.score.dev/resource-guid: {{ quote .Guid }}
      data: {key: {{ .Init.key }}}
    - apiVersion: v1
      kind: Secret
      metadata:
        name: {{ .Init.secret }}
        annotations: *origin
        labels:
          app.kubernetes.io/managed-by: score-k8s
          app.kubernetes.io/name: {{ .Init.secret }}
          app.kubernetes.io/instance: {{ .Init.secret }}
      data: {password: {{ b64enc "my-secret-password" }}}

# A program gets the resource as JSON on stdin, and answers on stdout. The first match wins, so to try this one,
# copy it to a file that sorts earlier.
- uri: cmd://bash#example-provisioner
  type: example-provisioner-resource
  class: default
  id: specific
  description: Shows a provisioner that is a program.
  expected_outputs: [key, secret]
  args:
    - -c
    - |
      echo '{"resource_outputs": {"key": "value", "secret": "🔐💬mysecret_mykey💬🔐"}}'
