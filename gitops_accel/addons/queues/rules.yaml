queues-exceed-pool:
  summary: The teams' shares of a pool add up to more than the pool.
  why: A share is a promise, and these cannot all be kept. To let teams use idle devices, set `queues.borrowing`.
  source: docs/queues.md
  wrong: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      train: {accelerator: nvidia, nodes: 2, devices: 8}
    queues:
      backend: kueue
      teams:
        vision: {namespaces: [vision], shares: {train: 12}}
        speech: {namespaces: [speech], shares: {train: 50%}}
  fix: {50%: 25%}
queues-share-not-bound:
  summary: The backend cannot keep a team to the pool that its share is of.
  why: A ResourceQuota and a Volcano queue count by resource name, whichever pool the pod runs on.
  source: docs/queues.md
  wrong: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      train: {accelerator: nvidia, nodes: 2, devices: 8}
      infer: {accelerator: nvidia, nodes: 2, devices: 4}
    queues:
      backend: resourceQuota
      teams:
        vision: {namespaces: [vision], shares: {infer: 4}}
  fix: {resourceQuota: kueue}
queues-bypassed:
  summary: A workload in a team's namespace takes devices without naming the team's queue.
  why: Kueue and Volcano count only what is sent to a queue, so it uses devices that other teams were promised.
  source: docs/queues.md
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: ml}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
  fix: {"namespace: ml": "namespace: ml, labels: {kueue.x-k8s.io/queue-name: vision}"}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      train: {accelerator: nvidia, nodes: 2, devices: 8}
    queues:
      backend: kueue
      teams:
        vision: {namespaces: [ml], shares: {train: 8}}
