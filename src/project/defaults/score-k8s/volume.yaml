- uri: template://default-provisioners/volume
  type: volume
  description: An empty folder that lasts as long as its pod.
  expected_outputs: [source]
  outputs: |
    source: {emptyDir: {}}
