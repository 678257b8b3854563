description: Any device plugin, described by the spec alone.
settings:
  properties:
    plugins:
      description: The plugins by name. One with neither `chart` nor `image` is taken to be installed already.
      type: object
      additionalProperties:
        type: object
        additionalProperties: false
        required: [resources]
        properties:
          resources:
            description: What it advertises on each node, by resource name.
            type: object
            minProperties: 1
            additionalProperties: {type: integer, minimum: 1, maximum: 2147483647}
          labels:
            description: Labels that must be put on its nodes.
            type: object
            additionalProperties: {type: string}
          discoveredLabels:
            description: Labels that it writes on its nodes.
            type: object
            additionalProperties: {type: string}
          install: {$ref: "#/definitions/install"}
          namespace: {$ref: "#/definitions/namespace"}
          patches: {$ref: "#/definitions/patches"}
          needs:
            description: Addons to install first.
            type: array
            items: {enum: [nfd, cert-manager]}
          chart:
            description: The Helm chart that installs it.
            type: object
            additionalProperties: false
            required: [name, version]
            if: {not: {required: [path]}}
            then: {required: [repository]}
            properties:
              path: {$ref: "#/definitions/chartPath"}
              secretName: {$ref: "#/definitions/chartSecretName"}
              certSecretName: {$ref: "#/definitions/chartCertSecretName"}
              repository:
                description: The chart repository's URL, or an OCI path without the chart's name.
                type: string
                pattern: ^(https?|oci)://[A-Za-z0-9][A-Za-z0-9._~:/-]*$
                patternErrorMessage: an https:// or oci:// URL without credentials
              name:
                description: The chart's name.
                allOf: [{$ref: "#/definitions/dnsLabel"}]
              version:
                description: The chart's version.
                allOf: [{$ref: "#/definitions/version"}]
              selectorKeys:
                description: The values that get the pools' node selector. The default is [nodeSelector].
                type: array
                items: &key
                  type: string
                  pattern: ^[A-Za-z0-9_-]+(\.[A-Za-z0-9_-]+)*$
                  patternErrorMessage: the dotted key of a value, such as image.repository
              tolerationKeys:
                description: The values that get the pools' tolerations. The default is [tolerations].
                type: array
                items: *key
              clusterKinds:
                description: The cluster-scoped kinds that it makes, as group/Kind, for Argo CD's project.
                type: array
                items:
                  type: string
                  pattern: ^[a-z0-9.-]*/[A-Z][A-Za-z0-9]*$
                  patternErrorMessage: group/Kind, such as rbac.authorization.k8s.io/ClusterRole
              images:
                description: The images that it pulls, for `registryMirror`.
                type: array
                items:
                  type: object
                  additionalProperties: false
                  required: [key, image]
                  properties:
                    image:
                      description: The chart's default image, with its tag.
                      allOf: [{$ref: "#/definitions/image"}]
                    key:
                      description: The value that holds the image without its tag. With `nameKey`, only its registry.
                      allOf: [*key]
                    nameKey:
                      description: The value that holds the path after the registry, where the chart splits the two.
                      allOf: [*key]
                    tagKey:
                      description: The value that holds its tag.
                      allOf: [*key]
          values: {$ref: "#/definitions/values"}
          valuesFrom: {$ref: "#/definitions/valuesFrom"}
          image:
            description: The plugin's image, to be run as a DaemonSet.
            allOf: [{$ref: "#/definitions/image"}]
          command: {description: Replaces the image's entrypoint., type: array, items: {type: string}}
          args: {description: The plugin's arguments., type: array, items: {type: string}}
          env: {description: The plugin's environment., type: object, additionalProperties: {type: string}}
          privileged: {description: Whether its container is privileged. The default is false., type: boolean}
          hostNetwork: {description: Whether it runs in the node's network. The default is false., type: boolean}
          mounts:
            description: The host paths that it sees, beside the kubelet's plugin folder.
            type: array
            items:
              type: object
              additionalProperties: false
              required: [hostPath]
              properties:
                hostPath: {description: The path on the node., allOf: [{$ref: "#/definitions/hostPath"}]}
                mountPath:
                  description: The path in the container. The default is `hostPath`.
                  allOf: [{$ref: "#/definitions/hostPath"}]
                readOnly: {description: Whether the plugin may only read it. The default is false., type: boolean}
          files:
            description: The text of its config files, by absolute path in the container.
            type: object
            additionalProperties: {type: string}
          test:
            description: A Job for each pool and resource. Its command must fail without the device.
            type: object
            additionalProperties: false
            properties:
              install: {$ref: "#/definitions/install"}
              image: {$ref: "#/definitions/image"}
              command: {description: The test's command., type: array, minItems: 1, items: {type: string}}
              namespace: {$ref: "#/definitions/namespace"}
              patches: {$ref: "#/definitions/patches"}
pool:
  required: [plugins]
  properties:
    plugins:
      description: The plugins that serve this pool, from accelerators.custom.plugins.
      type: array
      minItems: 1
      items: {type: string}
