# Source: kube-scheduler's own answers to each flag, in the releases that facts.yaml lists under `sources`.
always: [
  authentication-kubeconfig, authentication-skip-lookup, authentication-token-webhook-cache-ttl,
  authentication-tolerate-lookup-failure, authorization-always-allow-paths, authorization-kubeconfig,
  authorization-webhook-cache-authorized-ttl, authorization-webhook-cache-unauthorized-ttl, bind-address, cert-dir,
  client-ca-file, config, contention-profiling, feature-gates, help, http2-max-streams-per-connection, kube-api-burst,
  kube-api-content-type, kube-api-qps, kubeconfig, leader-elect, leader-elect-lease-duration, leader-elect-renew-deadline,
  leader-elect-resource-lock, leader-elect-resource-name, leader-elect-resource-namespace, leader-elect-retry-period,
  log-flush-frequency, master, profiling, requestheader-allowed-names, requestheader-client-ca-file,
  requestheader-extra-headers-prefix, requestheader-group-headers, requestheader-username-headers, secure-port,
  show-hidden-metrics-for-version, tls-cert-file, tls-cipher-suites, tls-min-version, tls-private-key-file,
  tls-sni-cert-key, v, version, vmodule, write-config-to]
# The first and last release that may take each flag. A release that was not run gets the benefit of the doubt,
# except that the klog flags end with 1.25 (kubernetes/enhancements, KEP 2845).
limited:
  algorithm-provider: [null, "1.21"]
  hard-pod-affinity-symmetric-weight: [null, "1.21"]
  scheduler-name: [null, "1.21"]
  policy-config-file: [null, "1.22"]
  policy-configmap: [null, "1.22"]
  policy-configmap-namespace: [null, "1.22"]
  use-legacy-policy-config: [null, "1.22"]
  address: [null, "1.23"]
  port: [null, "1.23"]
  experimental-logging-sanitization: ["1.19", "1.23"]
  add-dir-header: [null, "1.25"]
  alsologtostderr: [null, "1.25"]
  log-backtrace-at: [null, "1.25"]
  log-dir: [null, "1.25"]
  log-file: [null, "1.25"]
  log-file-max-size: [null, "1.25"]
  logtostderr: [null, "1.25"]
  skip-headers: [null, "1.25"]
  skip-log-headers: [null, "1.25"]
  stderrthreshold: [null, "1.25"]
  one-output: ["1.19", "1.25"]
  lock-object-name: [null, "1.28"]
  lock-object-namespace: [null, "1.28"]
  logging-format: ["1.19", null]
  permit-port-sharing: ["1.19", null]
  allow-metric-labels: ["1.21", null]
  disabled-metrics: ["1.21", null]
  permit-address-sharing: ["1.21", null]
  log-json-info-buffer-size: ["1.23", null]
  log-json-split-stream: ["1.23", null]
  pod-max-in-unschedulable-pods-duration: ["1.24", null]
  allow-metric-labels-manifest: ["1.26", null]
  log-text-info-buffer-size: ["1.30", null]
  log-text-split-stream: ["1.30", null]
  disable-http2-serving: ["1.31", null]
  emulated-version: ["1.31", null]
  requestheader-uid-headers: ["1.32", null]
# These take no separate word as their value.
switches: [leader-elect, profiling, contention-profiling, authentication-skip-lookup, use-legacy-policy-config,
  authentication-tolerate-lookup-failure, logtostderr, alsologtostderr, permit-port-sharing, permit-address-sharing]
instead:
  address: use --bind-address
  port: remove it, and point probes at the secure port, 10259, with scheme HTTPS
  scheduler-name: set profiles[].schedulerName in the file passed with --config
  lock-object-name: use --leader-elect-resource-name
  lock-object-namespace: use --leader-elect-resource-namespace
