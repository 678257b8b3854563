apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
immutable: true
data: {app.yaml: text, MODE: fast}
binaryData: {logo.png: YQ==}
---
apiVersion: v1
kind: Secret
metadata: {name: opaque}
data: {a: YQ==}
stringData: {b: text}
---
apiVersion: v1
kind: Secret
metadata: {name: dockercfg}
type: kubernetes.io/dockercfg
data: {.dockercfg: e30=}
---
apiVersion: v1
kind: Secret
metadata: {name: dockerconfigjson}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: Secret
metadata: {name: basic-auth}
type: kubernetes.io/basic-auth
stringData: {username: app}
---
apiVersion: v1
kind: Secret
metadata: {name: ssh-auth}
type: kubernetes.io/ssh-auth
data: {ssh-privatekey: YQ==}
---
apiVersion: v1
kind: Secret
metadata: {name: tls}
type: kubernetes.io/tls
data: {tls.crt: YQ==}
stringData: {tls.key: text}
---
apiVersion: v1
kind: Secret
metadata: {name: token, annotations: {kubernetes.io/service-account.name: app}}
type: kubernetes.io/service-account-token
