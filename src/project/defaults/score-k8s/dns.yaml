- uri: template://default-provisioners/dns
  type: dns
  description: A random host name under .localhost.
  expected_outputs: [host]
  state: |
    instanceHostname: {{ or .State.instanceHostname (printf "dns%s.localhost" (randAlphaNum 6 | lower)) | quote }}
  outputs: |
    host: {{ quote .State.instanceHostname }}
