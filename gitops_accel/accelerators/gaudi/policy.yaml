# HabanaAI/habana-container-runtime, README.md
deviceVariables: [{name: HABANA_VISIBLE_DEVICES}]
# HabanaAI/habanalabs-k8s-device-plugin 6b77f8c, server.go
devicePaths: [/dev/accel]
