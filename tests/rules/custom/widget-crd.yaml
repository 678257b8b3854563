# One CRD that uses every keyword that the API server reads.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, singular: widget, shortNames: [wg]}
  versions:
    - name: v1alpha1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object}}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: v1beta1 goes away in 2.0
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          x-kubernetes-validations:
            - {rule: "self.metadata.name != 'reserved'", message: the name is reserved}
          properties:
            metadata: {type: object, properties: {name: {type: string, maxLength: 20}}}
            status: {type: object, required: [phase], properties: {phase: {type: string}, replicas: {type: integer}}}
            spec:
              type: object
              required: [size, mode]
              x-kubernetes-validations:
                - rule: self.size <= self.most
                  messageExpression: "'size is above %d'.format([self.most])"
                  fieldPath: .size
                - {rule: "!has(self.x__dash__ray) || self.__namespace__ == 'lab'", message: x-ray needs the lab}
                - {rule: self.mode == oldSelf.mode}
              properties:
                size: {type: integer, minimum: 1, maximum: 100}
                most: {type: integer, default: 10}
                mode: {type: string, enum: [Fast, Safe], default: Safe}
                replicas: {type: integer}
                small: {type: integer, format: int32}
                level: {type: integer, enum: [1, 2]}
                ratio: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 2, exclusiveMaximum: true}
                step: {type: number, multipleOf: 0.5}
                even: {type: integer, multipleOf: 2}
                paused: {type: boolean}
                x-ray: {type: boolean}
                namespace: {type: string}
                note: {type: string, nullable: true, minLength: 2, maxLength: 6}
                word: {type: string, pattern: '^\pL[[:alnum:]]*$'}
                timeout: {type: string, format: duration, x-kubernetes-validations: [{rule: self <= duration('2h')}]}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^[a-z]+$'}
                memory:
                  type: string
                  maxLength: 20
                  x-kubernetes-validations: [{rule: "isQuantity(self) && quantity(self).isLessThan(quantity('2Gi'))"}]
                endpoint:
                  type: string
                  maxLength: 60
                  x-kubernetes-validations: [{rule: "isURL(self) && url(self).getScheme() == 'https'"}]
                subnet:
                  type: string
                  maxLength: 60
                  x-kubernetes-validations: [{rule: "isCIDR(self) && cidr('10.0.0.0/8').containsCIDR(self)"}]
                weights:
                  type: array
                  maxItems: 5
                  items: {type: integer}
                  x-kubernetes-validations: [{rule: self.isSorted() && self.sum() <= 10}]
                tags: {type: array, minItems: 1, maxItems: 3, x-kubernetes-list-type: set, items: {type: string}}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    required: [port]
                    properties: {port: {type: integer}, protocol: {type: string, default: TCP}}
                limits: {type: object, minProperties: 1, maxProperties: 2, additionalProperties: {type: integer}}
                loose: {type: object, additionalProperties: true}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                values:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {known: {type: object, properties: {count: {type: integer}}}}
                template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                source:
                  type: object
                  properties: {git: {type: string}, oci: {type: string}, tag: {type: string}, digest: {type: string}}
                  oneOf: [{required: [git]}, {required: [oci]}]
                  not: {required: [tag, digest]}
                code: {type: string, allOf: [{minLength: 2}], anyOf: [{pattern: ^a}, {pattern: z$}]}
                formats:
                  type: object
                  properties:
                    bsonobjectid: {type: string, format: bsonobjectid}
                    uri: {type: string, format: uri}
                    email: {type: string, format: email}
                    hostname: {type: string, format: hostname}
                    ipv4: {type: string, format: ipv4}
                    ipv6: {type: string, format: ipv6}
                    cidr: {type: string, format: cidr}
                    mac: {type: string, format: mac}
                    uuid: {type: string, format: uuid}
                    uuid3: {type: string, format: uuid3}
                    uuid4: {type: string, format: uuid4}
                    uuid5: {type: string, format: uuid5}
                    isbn: {type: string, format: isbn}
                    isbn10: {type: string, format: isbn10}
                    isbn13: {type: string, format: isbn13}
                    creditcard: {type: string, format: creditcard}
                    ssn: {type: string, format: ssn}
                    hexcolor: {type: string, format: hexcolor}
                    rgbcolor: {type: string, format: rgbcolor}
                    byte: {type: string, format: byte}
                    password: {type: string, format: password}
                    date: {type: string, format: date}
                    date-time: {type: string, format: date-time}
                    duration: {type: string, format: duration}
                    k8s-short-name: {type: string, format: k8s-short-name}
                    k8s-long-name: {type: string, format: k8s-long-name}
                    unheard-of: {type: string, format: unheard-of}
