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
    description: A registry, with an optional path, that replaces the registry of every image.
    type: string
    pattern: ^(localhost(:[0-9]+)?|[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+(:[0-9]+)?|[A-Za-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*/?$
    patternErrorMessage: a registry host with an optional port and path and no scheme, such as registry.example.com/mirror
  delivery:
    description: How the generated folder reaches the cluster.
    type: object
    additionalProperties: false
    required: [tool]
    if: {properties: {tool: {enum: [flux, argocd]}}, required: [tool]}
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
      interval:
        description: How often Flux reconciles.
        type: string
        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
        patternErrorMessage: a duration in ms, s, m or h, such as 10m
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
        labels:
          description: Labels to put on the nodes.
          type: object
          additionalProperties: {type: string}
        selector:
          description: Labels that the nodes have already and that pick them out, such as a cloud's node pool label.
          type: object
          additionalProperties: {type: string}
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
        apiVersion: {type: string, description: The target's API version.}
        kind: {type: string, description: The target's kind.}
        metadata:
          type: object
          description: The target's name, and changes to its metadata.
          properties:
            name: {type: string, description: "The target's name. Without it, every object of the kind is patched."}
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
    pattern: ^/[^\s:]*$
    patternErrorMessage: an absolute path without spaces or colons
  test:
    description: The test workloads.
    type: object
    additionalProperties: false
    properties:
      install: {$ref: "#/definitions/install"}
      image: {$ref: "#/definitions/image"}
      namespace: {$ref: "#/definitions/namespace"}
      patches: {$ref: "#/definitions/patches"}
