helm-value-unknown:
  summary: The chart does not read this key.
  why: Helm ignores a misspelt or misplaced key when the chart has no values schema, so the default stays in force.
  source: The templates of each chart, named in its charts/<chart name>.yaml, or those of a chart in the repository.
  wrong: |
    # chart: gpu-operator v26.7.0
    driver:
      enable: false
  fix: {"enable:": "enabled:"}

helm-value-no-effect:
  summary: The chart's values.yaml has this key, but no template reads it.
  why: The key looks like a setting, and changing it changes nothing.
  source: The templates of each chart, named in its charts/<chart name>.yaml.
  wrong: |
    # chart: ipu-operator 1.2.0
    global:
      vipuControllers: vctl1:8090:vipu-ctrl=vctl1
    controller:
      podAnnotations: {team: research}
  fix: {"controller:\n": "vipuProxy:\n"}

helm-value-type:
  summary: A Helm value has the wrong type.
  why: The chart fails to render, the API server refuses what it renders, or the value means something else.
  source: The templates of each chart, and the schemas of the objects that they write.
  wrong: |
    # chart: gpu-operator v26.7.0
    toolkit:
      env:
        - {name: CONTAINERD_SET_AS_DEFAULT, value: true}
  fix: {"value: true": "value: 'true'"}

helm-values-schema:
  summary: The values break the values.schema.json of a chart in the repository.
  why: Helm checks the merged values against the chart's schema, and installs nothing if they break it.
  source: The chart's own values.schema.json.
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: web, namespace: argocd}
    spec:
      project: default
      destination: {server: "https://kubernetes.default.svc", namespace: web}
      source:
        repoURL: https://git.example.com/fleet.git
        path: charts/web
        helm: {valuesObject: {replicas: two}}
  fix: {"replicas: two": "replicas: 2"}
  files:
    charts/web/Chart.yaml: "{apiVersion: v2, name: web, version: 1.0.0}"
    charts/web/values.schema.json: '{"properties": {"replicas": {"type": "integer"}}}'

helm-render-failed:
  summary: A chart in the repository does not render with a release's values.
  why: >-
    `helm template` stopped in a template, so the controller very likely will too. It is a warning because a template can
    also depend on what the cluster has. This rule needs helm on PATH.
  source: The output of helm template.
  command: validate .
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: serve
      version: 1.0.0
    chart/values.yaml: |
      model: ""
    chart/templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
      data:
        model: {{ required "set model" .Values.model }}
  file: application.yaml
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: apps, namespace: argocd}
    spec:
      project: default
      source: {repoURL: "https://git.example.com/fleet.git", targetRevision: main, path: chart}
      destination: {server: "https://kubernetes.default.svc", namespace: ml}
  fix: {"path: chart}": "path: chart, helm: {values: 'model: bert'}}"}
