# Where pod templates sit, by group and kind. `[]` is each list item and `*` each map value.
Pod: {templates: [""]}
PodTemplate: {templates: [template]}
ReplicationController: {templates: [spec.template]}
apps/Deployment: {templates: [spec.template]}
apps/ReplicaSet: {templates: [spec.template]}
apps/StatefulSet: {templates: [spec.template]}
apps/DaemonSet: {templates: [spec.template]}
batch/Job: {templates: [spec.template]}
batch/CronJob: {templates: [spec.jobTemplate.spec.template]}
graphcore.ai/IPUJob: {templates: [spec.workers.template]}
batch.volcano.sh/Job: {templates: ["spec.tasks[].template"], schedulerName: spec.schedulerName, defaultScheduler: volcano}
