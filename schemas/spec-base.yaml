# The part of the spec's schema that belongs to no accelerator. spec.schema.json is assembled from this and their parts.
$schema: http://json-schema.org/draft-07/schema#
title: gitops-accel cluster spec
description: One cluster's node pools and accelerators, and how their configuration is delivered.
type: object
additionalProperties: false
required: [gitopsAccel, name, delivery, pools]
properties:
  gitopsAccel:
    description: Marks the file as a spec, and names its format.
    enum: [v1]
  name:
    description: The cluster's name. It prefixes the names of the Flux or Argo CD objects.
    allOf: [{$ref: "#/definitions/dnsLabel"}]
  kubernetes:
    description: The cluster's Kubernetes version, from 1.18 to 1.37. The default is the newest.
    type: [string, number]
  platform:
    description: A preset from overlays/, merged under this spec.
    type: string
  distribution:
    description: The Kubernetes distribution or managed service, for the rules that depend on it. Presets set it.
    type: string
  managedControlPlane:
    description: Whether a provider runs the control plane, so that its scheduler cannot be given files.
    type: boolean
  criticalPodQuota:
    description: >-
      Where pods of the system priority classes need a ResourceQuota, how many each component's namespace may hold.
    type: integer
    minimum: 1
    maximum: 1000000000
  variants:
    description: Parts of this file that count only beside certain settings.
    type: array
    items:
      type: object
      additionalProperties: false
      required: [when, then]
      properties:
        when:
          description: Dotted keys of the merged spec, each with the values that it may have. A null stands for unset.
          type: object
          additionalProperties: {type: array}
        then:
          description: An overlay, merged right after this file.
          type: object
          propertyNames: {not: {enum: [platform, variants]}, description: A variant cannot set platform or variants.}
  poolDefaults:
    description: Keys of a pool, by accelerator. They are merged under each pool of that accelerator.
    type: object
    additionalProperties: false
  registryMirror:
    description: A registry, with an optional path, that replaces the registry of every image. Or one for each registry.
    type: [string, object]
    pattern: &mirror ^(localhost(:[0-9]+)?|[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+(:[0-9]+)?|[A-Za-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*/?$
    patternErrorMessage: &mirrorText a registry host with an optional port and path and no scheme, such as registry.example.com/mirror
    propertyNames:
      pattern: ^(localhost(:[0-9]+)?|[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+(:[0-9]+)?|[A-Za-z0-9-]+:[0-9]+)$
      patternErrorMessage: a registry host without a path, such as nvcr.io or docker.io
    additionalProperties: {type: string, pattern: *mirror, patternErrorMessage: *mirrorText}
  chartMirror:
    description: A Helm repository or an OCI registry that has every chart, under its own name. Its URL, or a map.
    type: [string, object]
    pattern: &repository ^(https?|oci)://[A-Za-z0-9.:\[\]-]+(/[A-Za-z0-9._~%+/-]*)?$
    patternErrorMessage: &repositoryText an https:// or oci:// URL without credentials or the chart's name
    additionalProperties: false
    required: [repository]
    properties:
      repository: {description: The mirror's URL., allOf: [{$ref: "#/definitions/chartRepository"}]}
      secretName: {$ref: "#/definitions/chartSecretName"}
      certSecretName: {$ref: "#/definitions/chartCertSecretName"}
  imagePullSecrets:
    description: Secrets to pull images with. They must exist in each component's namespace.
    type: array
    uniqueItems: true
    items: {$ref: "#/definitions/siteObjectName"}
  proxy:
    description: The proxy through which pods reach what is outside the cluster.
    type: object
    additionalProperties: false
    if: {not: {required: [http]}}
    then: {required: [https]}
    properties:
      http: {description: The proxy for HTTP., allOf: [{$ref: "#/definitions/proxyURL"}]}
      https: {description: The proxy for HTTPS., allOf: [{$ref: "#/definitions/proxyURL"}]}
      noProxy:
        description: Hosts, domains and networks to reach directly. The API server and Service names always are.
        type: array
        items:
          type: string
          pattern: ^[A-Za-z0-9.*:/_\[\]-]+$
          patternErrorMessage: one host, domain or network, such as .example.com or 10.0.0.0/8
  caBundle:
    description: The certificates that pods trust, in a ConfigMap that must exist in each component's namespace.
    type: object
    additionalProperties: false
    required: [configMap]
    properties:
      configMap: {description: The ConfigMap's name., allOf: [{$ref: "#/definitions/siteObjectName"}]}
      key: {description: The key with the PEM bundle. The default is ca.crt., allOf: [{$ref: "#/definitions/dataKey"}]}
  delivery:
    description: How the generated folder reaches the cluster.
    type: object
    additionalProperties: false
    required: [tool]
    if: {properties: {tool: {enum: [flux, argocd]}}, required: [tool], not: {required: [source]}}
    then: {required: [repoURL, path]}
    properties:
      tool:
        description: The GitOps controller, or helm for values files, manifests and a script.
        enum: [flux, argocd, helm]
      version:
        description: The Flux or Argo CD release. The default is the newest for the cluster's Kubernetes.
        type: [string, number]
      repoURL:
        description: The Git repository that holds the generated folder.
        type: string
        pattern: ^[^\s]+$
        patternErrorMessage: a Git URL without spaces
      revision:
        description: The branch, tag or commit to follow. The default is main.
        type: [string, number]
        pattern: ^[A-Za-z0-9_][A-Za-z0-9_./+@-]*$
        patternErrorMessage: the name of a branch, a tag or a commit
      path:
        description: The generated folder's path from the root of the repository.
        type: string
      namespace:
        description: The controller's namespace. The default is flux-system or argocd.
        allOf: [{$ref: "#/definitions/dnsLabel"}]
      secretName:
        description: The Secret with Flux's credentials for the repository.
        type: string
        pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
        patternErrorMessage: the name of a Secret
      destination:
        description: The cluster as a remote Argo CD knows it, by server or by name. The default is Argo CD's own.
        type: object
        additionalProperties: false
        minProperties: 1
        properties:
          server:
            description: The address of the cluster's API server.
            type: string
            pattern: ^https?://[A-Za-z0-9\[][A-Za-z0-9.:/_~%\[\]-]*$
            patternErrorMessage: an address such as https://gpu.example.com:6443
          name:
            description: The cluster's name in Argo CD.
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._:/@-]*$
            patternErrorMessage: a cluster's name, without spaces or wildcards
      project:
        description: An AppProject that exists. None is generated then.
        allOf: [{$ref: "#/definitions/objectName"}]
      source:
        description: A Flux source that exists and holds the generated folder. None is generated then.
        type: object
        additionalProperties: false
        required: [name]
        properties:
          kind: {description: The default is GitRepository., enum: [GitRepository, OCIRepository, Bucket]}
          name: {description: The source's name., allOf: [{$ref: "#/definitions/objectName"}]}
          namespace: {description: The default is the controller's., allOf: [{$ref: "#/definitions/dnsLabel"}]}
      dependsOn: {$ref: "#/definitions/dependsOn"}
      interval:
        description: How often Flux reconciles.
        type: string
        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
        patternErrorMessage: a duration in ms, s, m or h, such as 10m
  tests: {$ref: "#/definitions/tests"}
  extendedResourceToleration:
    description: Whether the API server makes pods tolerate the taints named after the devices that they request.
    type: boolean
  schedulers:
    description: Schedulers that the cluster has beside the default one and those that this spec installs.
    type: array
    items: {type: string}
  runtimeClasses:
    description: RuntimeClasses that the cluster has beside those that this spec's accelerators create.
    type: array
    items: {type: string}
  accelerators:
    description: Settings per accelerator. They take effect when a pool has that accelerator.
    type: object
    additionalProperties: false
  addons:
    description: Settings for the software that accelerators share. Each is installed once, if anything needs it.
    type: object
    additionalProperties: false
  pools:
    description: Groups of like nodes, by name. A name is a DNS label.
    type: object
    minProperties: 1
    additionalProperties:
      type: object
      required: [nodes]
      properties:
        accelerator:
          description: The system that serves this pool's devices. Leave it out for ordinary nodes.
        nodes:
          description: How many nodes there are, their names, or min and max for a pool that autoscales.
          type: [integer, array, object]
          required: [max]
          additionalProperties: false
          properties:
            min: {description: The fewest nodes. The default is 0., type: integer, minimum: 0, maximum: 100000}
            max: {description: The most nodes. Fit is judged with this many., type: integer, minimum: 1, maximum: 100000}
          minimum: 0
          maximum: 100000
          items: {type: string}
        cpu:
          description: Allocatable CPU per node. Unknown if left out.
          type: [string, number]
        memory:
          description: Allocatable memory per node, such as 512Gi. Unknown if left out.
          type: [string, number]
        disk:
          description: Disk per node, such as 200Gi. Unknown if left out.
          type: [string, number]
        pods:
          description: The most pods per node. Unknown if left out.
          type: integer
          minimum: 1
          maximum: 2147483647
        labels:
          description: Labels to put on the nodes.
          type: object
          additionalProperties: {type: string}
        selector:
          description: Labels that the nodes have already and that pick them out, such as a cloud's node pool label.
          type: object
          additionalProperties: {type: string}
        resources:
          description: >-
            Counts per node of devices beside the accelerator that something else advertises, such as RDMA. For a
            resource of one of the pool's plugins it replaces the plugin's count. 0 leaves a resource out.
          type: object
          additionalProperties: {type: integer, minimum: 0, maximum: 1000000000000000000}
        plugins:
          description: Device plugins to run on this pool, from accelerators.custom.plugins.
          type: array
          items: {type: string}
        tests: {$ref: "#/definitions/tests"}
        taints:
          description: Taints to put on the nodes, each as key=value:Effect or key:Effect.
          type: array
          items: {type: string}
definitions:
  dnsLabel:
    type: string
    maxLength: 63
    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
    patternErrorMessage: lower-case letters, digits and '-', starting and ending with a letter or digit
  objectName:
    type: string
    maxLength: 253
    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
    patternErrorMessage: lower-case letters, digits, '-' and '.', starting and ending with a letter or digit
  dependsOn:
    description: Your own Flux Kustomizations, Argo CD Applications or Helm releases that must be ready first.
    type: array
    items:
      type: string
      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?/)?[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
      patternErrorMessage: a name, or namespace/name
  tests:
    description: Whether tests run with each sync (the default), are written for you to run, or are left out.
    enum: [sync, on-demand, none]
  install:
    description: Set to false where the cluster has this already.
    type: boolean
  version:
    description: The chart's version, or the image's tag. The default is pinned.
    type: [string, number]
    pattern: ^[A-Za-z0-9_][A-Za-z0-9_.+-]*$
    patternErrorMessage: one exact version, not a range
  namespace:
    description: The namespace to install into.
    allOf: [{$ref: "#/definitions/dnsLabel"}]
  siteObjectName:
    type: string
    maxLength: 253
    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
    patternErrorMessage: the name of a Secret or a ConfigMap
  dataKey:
    type: string
    maxLength: 253
    pattern: ^[A-Za-z0-9_][A-Za-z0-9_.-]*$
    patternErrorMessage: a key of letters, digits, '_', '.' and '-'
  proxyURL:
    type: string
    pattern: ^(https?|socks5h?)://[A-Za-z0-9.:\[\]-]+/?$
    patternErrorMessage: a URL without a user or a password, such as http://proxy.example.com:3128
  chartRepository: {type: string, pattern: *repository, patternErrorMessage: *repositoryText}
  chartSecretName:
    description: Under Flux, the Secret with the repository's login. It must exist in each HelmRelease's namespace.
    allOf: [{$ref: "#/definitions/siteObjectName"}]
  chartCertSecretName:
    description: Under Flux 2.1 or later, the Secret with the repository's ca.crt, or with tls.crt and tls.key.
    allOf: [{$ref: "#/definitions/siteObjectName"}]
  chartPath:
    description: The chart's tarball or folder, from the root of the Git repository.
    type: string
    pattern: ^(\./)?[A-Za-z0-9_][A-Za-z0-9_.+@-]*(/[A-Za-z0-9_][A-Za-z0-9_.+@-]*)*/?$
    patternErrorMessage: a plain path from the repository's root, such as charts/ipu-operator-1.2.0.tgz
  chart:
    description: Where the chart comes from, in place of its makers' repository and of chartMirror.
    type: object
    additionalProperties: false
    properties:
      repository:
        description: A Helm repository or an OCI registry.
        allOf: [{$ref: "#/definitions/chartRepository"}]
      path: {$ref: "#/definitions/chartPath"}
      secretName: {$ref: "#/definitions/chartSecretName"}
      certSecretName: {$ref: "#/definitions/chartCertSecretName"}
  valuesFrom:
    description: Helm values that stay out of the spec. Later entries win; generated values and `values` win over all.
    type: array
    items:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        kind: {description: The default is Secret., enum: [Secret, ConfigMap]}
        name: {description: The object's name., allOf: [{$ref: "#/definitions/siteObjectName"}]}
        valuesKey:
          description: The key that holds the values. The default is values.yaml.
          allOf: [{$ref: "#/definitions/dataKey"}]
  values:
    description: Helm values, merged over the generated ones. A null is passed on to Helm.
    type: object
  releaseName:
    description: The Helm release's name. Keep that of a release that runs already, or it is uninstalled.
    type: string
    maxLength: 53
    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
    patternErrorMessage: a Helm release name, of lower-case letters, digits, '-' and '.'
  helmRelease:
    description: Under Flux, the HelmRelease object that exists already.
    type: object
    additionalProperties: false
    properties:
      name:
        description: The object's name. The default is the release's.
        type: string
        maxLength: 253
        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        patternErrorMessage: the name of a HelmRelease
      namespace:
        description: The object's namespace. The default is the component's.
        allOf: [{$ref: "#/definitions/dnsLabel"}]
      storageNamespace:
        description: Where Helm keeps the release's history. The default is the object's namespace.
        allOf: [{$ref: "#/definitions/dnsLabel"}]
  omitValues:
    description: Dotted keys of generated Helm values to leave out, so that the chart's defaults hold.
    type: array
    items: {type: string}
  patches:
    description: Strategic merge patches. Each names its target by kind and, optionally, metadata.name.
    type: array
    items:
      type: object
      required: [kind]
      properties:
        apiVersion:
          description: The target's API version.
          type: string
          pattern: ^([a-z0-9][a-z0-9.-]*/)?v[0-9][a-z0-9]*$
          patternErrorMessage: an API version, such as apps/v1
        kind:
          description: The target's kind.
          type: string
          pattern: ^[A-Za-z][A-Za-z0-9]*$
          patternErrorMessage: a kind, such as DaemonSet
        metadata:
          type: object
          description: The target's name, and changes to its metadata.
          properties:
            name:
              description: The target's name. Without it, every object of the kind is patched.
              type: string
              pattern: ^[!-_a-~]+$
              patternErrorMessage: an object's name, without spaces
            namespace:
              description: The target's namespace.
              type: [string, "null"]
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              patternErrorMessage: the name of a namespace
  image:
    description: A container image.
    type: string
    pattern: ^([A-Za-z0-9.-]+(:[0-9]+)?/)?[a-z0-9]+([._/-]+[a-z0-9]+)*(:[A-Za-z0-9_][A-Za-z0-9_.-]*)?(@sha256:[0-9a-f]{64})?$
    patternErrorMessage: an image reference, such as registry.example.com/team/image:1.0
  devices:
    description: Physical devices per node.
    type: integer
    minimum: 1
    maximum: 1024
  hostPath:
    description: An absolute path on the node.
    type: string
    pattern: ^(?!.*/\.\.(/|$))/[^\s:$`{\x00-\x1f\x7f-\x9f]*$
    patternErrorMessage: an absolute path without spaces, colons, variables or '..'
  test:
    description: The test workloads.
    type: object
    additionalProperties: false
    properties:
      install: {$ref: "#/definitions/install"}
      image: {$ref: "#/definitions/image"}
      namespace: {$ref: "#/definitions/namespace"}
      patches: {$ref: "#/definitions/patches"}
