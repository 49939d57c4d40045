- id: podwright-check
  name: podwright check
  description: Give the Kubernetes API server's verdict on manifests, offline.
  entry: podwright check
  language: node
  files: \.(ya?ml|json)$
  # Rules such as service-selects-nothing need to see the files together.
  require_serial: true
