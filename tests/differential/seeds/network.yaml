apiVersion: v1
kind: Service
metadata:
  name: inside
  annotations: {service.kubernetes.io/topology-mode: Auto, service.kubernetes.io/topology-aware-hints: Auto}
spec:
  type: ClusterIP
  selector: {app: web}
  ports:
    - {name: http, port: 80, targetPort: web, protocol: TCP, appProtocol: kubernetes.io/h2c}
    - {name: dns, port: 53, targetPort: 5353, protocol: UDP}
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  externalIPs: [192.0.2.10]
  externalTrafficPolicy: Local
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  ipFamilyPolicy: PreferDualStack
  ipFamilies: [IPv4]
---
apiVersion: v1
kind: Service
metadata: {name: balanced}
spec:
  type: LoadBalancer
  clusterIP: 10.96.0.50
  clusterIPs: [10.96.0.50]
  ports:
    - {name: http, port: 80, nodePort: 30080}
    - {name: https, port: 443, nodePort: 30443}
  externalTrafficPolicy: Local
  healthCheckNodePort: 30999
  allocateLoadBalancerNodePorts: false
  loadBalancerClass: example.com/metal
  loadBalancerIP: 192.0.2.20
  loadBalancerSourceRanges: [192.0.2.0/24]
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, selector: {app: web}}
---
apiVersion: v1
kind: Service
metadata: {name: alias}
spec: {type: ExternalName, externalName: db.example.com.}
---
apiVersion: v1
kind: Endpoints
metadata: {name: manual}
subsets:
  - addresses: [{ip: 192.0.2.1, hostname: one, nodeName: node-1}]
    ports: [{name: http, port: 80, protocol: TCP, appProtocol: http}, {name: https, port: 443}]
  - notReadyAddresses: [{ip: "2001:db8::1"}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: slice}
addressType: IPv4
endpoints:
  - addresses: [192.0.2.1]
    hostname: one
    nodeName: node-1
    zone: a
    hints: {forZones: [{name: a}], forNodes: [{name: node-1}]}
ports: [{name: http, port: 80, protocol: TCP, appProtocol: http}, {port: 443}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: site
  annotations: {kubernetes.io/ingress.class: nginx}
spec:
  ingressClassName: nginx
  tls: [{hosts: ["*.example.com"], secretName: site-tls}]
  rules:
    - host: app.example.com
      http:
        paths:
          - {path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}
          - {path: /old, pathType: ImplementationSpecific, backend: {service: {name: web, port: {name: http}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: fallback}
spec:
  defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: assets}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: class}
spec:
  controller: example.com/ingress
  parameters: {apiGroup: example.com, kind: Settings, name: main, scope: Namespace, namespace: default}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: policy}
spec:
  podSelector: {matchLabels: {app: web}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [ml]}]}
          podSelector: {matchLabels: {app: client}}
      ports: [{port: http, protocol: TCP}]
  egress:
    - to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]
      ports: [{port: 8000, endPort: 9000}]
