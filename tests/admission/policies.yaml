# Policies that are compared with the real server: a name, the resources (pods unless told), and the rest of the spec.
# A bare string is the one validation.
gpu-limit:
  variables:
    - {name: all, expression: "object.spec.containers + object.spec.?initContainers.orValue([])"}
    - {name: gpus, expression: "variables.all.map(c, quantity(c.resources.?limits[?'nvidia.com/gpu'].orValue('0')).asInteger())"}
    - {name: never, expression: "object.spec.absent"}
  validations:
    - {expression: "variables.gpus.sum() <= 2", messageExpression: "'asks for %d GPUs'.format([variables.gpus.sum()])"}
amount-is-text: "object.spec.containers.all(c, !has(c.resources.limits) || c.resources.limits.all(k, c.resources.limits[k] <= 4))"
printed-amounts: "object.spec.containers.all(c, c.resources.?limits.?cpu.orValue('') != '500m' && c.resources.?limits.?memory.orValue('') != '1Gi')"
requests-from-limits: "object.spec.containers.all(c, has(c.resources.requests) && 'cpu' in c.resources.requests)"
pull-policy: "object.spec.containers.all(c, c.imagePullPolicy == 'IfNotPresent')"
dropped-false: "!has(object.spec.hostPID)"
kept-false: "object.spec.containers.all(c, !has(c.securityContext) || !has(c.securityContext.privileged))"
missing-key: "object.metadata.labels.team != 'b'"
missing-key-ignored: {failurePolicy: Ignore, validations: [{expression: "object.metadata.labels.team != 'b'"}]}
optional-chain: "object.metadata.?labels.team.orValue('none') in ['a', 'none']"
optional-variable:
  variables: [{name: team, expression: "object.metadata.?labels.?team"}]
  validations: [{expression: "variables.team.hasValue()", message: needs a team, messageExpression: "string(object.absent)"}]
two-variables: "object.metadata.?labels.orValue({}).all(key, value, key.size() > 3 && value != 'a')"
indexes: "object.spec.containers.transformList(i, c, i).max() < 1"
second-container: "object.spec.containers[1].name != ''"
registry: "object.spec.containers.all(c, c.image.find('^[^/]+/') == 'registry.example.com/' && c.image.split(':').size() == 2)"
sets: "object.spec.containers.all(c, !sets.intersects(dyn(c.?securityContext.?capabilities.?add.orValue([])), ['SYS_ADMIN', 'CHOWN']))"
versions: "object.spec.containers.all(c, !isSemver(c.image.split(':').last().value()) || semver(c.image.split(':')[1]).isGreaterThan(semver('1.2.3-rc.1')))"
addresses: >-
  url('https://[::1]:80/a b').getHostname() == '::1' && url('https://x/a b').getEscapedPath() == '/a%20b' &&
  cidr('10.0.0.1/8').ip().isGlobalUnicast() && ip('ff02::1').isLinkLocalMulticast() && ip('169.254.1.1').isLinkLocalUnicast() &&
  !ip.isCanonical('2001:DB8::1') && size(object.spec.containers) == 1
default-tolerations: "size(object.spec.tolerations) == 2"
ports: "object.spec.containers.all(c, c.?ports.orValue([]).all(p, p.protocol == 'TCP' && !has(p.hostPort)))"
request: "request.operation == 'CREATE' && request.kind.kind == 'Pod' && request.namespace == object.metadata.namespace && request.name.endsWith('1')"
user-or-object: "request.userInfo.username == 'nobody' && size(object.spec.containers) == 2 || !has(object.spec.initContainers)"
authorizer: "has(object.spec.initContainers) && authorizer.group('').resource('pods').check('create').allowed()"
old-object: "oldObject == null && !has(oldObject.spec) && !oldObject.?spec.hasValue() && !has(object.spec.hostIPC)"
old-object-read: "has(object.spec.hostIPC) || oldObject.spec.hostIPC"
namespace: "namespaceObject.metadata.labels.tier == object.metadata.?labels.team.orValue('')"
conditions:
  matchConditions:
    - {name: team, expression: "object.metadata.labels.team == 'a'"}
    - {name: plain, expression: "!has(object.spec.initContainers)"}
  validations: [{expression: "false", message: matched}]
condition-sees-no-namespace:
  matchConditions: [{name: none, expression: "namespaceObject == null"}]
  validations: [{expression: "size(object.spec.containers) == 2"}]
object-selector:
  match: {objectSelector: {matchExpressions: [{key: team, operator: NotIn, values: [a]}]}}
  validations: [{expression: "false"}]
names:
  match:
    excludeResourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"], resourceNames: [p1, p2]}]
  validations: [{expression: "false"}]
params:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  paramRef: {name: limits, parameterNotFoundAction: Deny}
  validations: [{expression: "size(object.spec.containers) <= int(params.data.most)", messageExpression: "'over ' + params.data.most"}]
params-by-selector:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  paramRef: {selector: {matchLabels: {limits: "true"}}, parameterNotFoundAction: Allow}
  validations: [{expression: "size(object.spec.containers) == int(params.data.most)"}]
params-null:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations: [{expression: "has(params.data) || size(object.spec.containers) == 2 || params.data.most == '1'"}]
replicas:
  resources: [deployments]
  validations:
    - {expression: "object.spec.replicas >= 2 && object.spec.strategy.rollingUpdate.maxSurge == '25%'"}
    - {expression: "object.spec.template.spec.containers.all(c, !has(c.resources.requests))", message: a template gets no requests}
