title: Team queues
# Kueue admits nothing that its queue does not cover, so what is not shared out gets a quota that no job reaches.
unmetered: [cpu, memory, ephemeral-storage]
unlimited: {cpu: "1000000", bytes: 1Ei, other: "1000000000000"}
# Volcano makes these itself (volcano-sh/volcano v1.15.1, pkg/scheduler/cache/cache.go).
volcanoQueues: [default, root]
