versions: [1.15.0]
publishers: [volcano-sh]
source: volcano-sh, chart volcano 1.15.0
keys:
  basic: {admission_config_file: scalar, admission_image_name: scalar, admission_image_tag_version: scalar, admission_port: scalar,
    admission_secret_name: scalar, agent_image_name: scalar, agent_image_tag_version: scalar, agent_scheduler_config_file: scalar,
    agent_scheduler_image_name: scalar, agent_scheduler_image_tag_version: scalar, controller_image_name: scalar,
    controller_image_tag_version: scalar, image_pull_policy: scalar, image_pull_secret: scalar, image_registry: scalar,
    image_tag_version: scalar, scheduler_config_file: scalar, scheduler_image_name: scalar, scheduler_image_tag_version: scalar}
  custom: {admission_affinity: 'builtin:core.v1.Affinity', admission_config_override: scalar, admission_enable: switch,
    admission_feature_gates: scalar, admission_init_csc: any, admission_labels: any, admission_log_level: scalar,
    admission_main_csc: any, admission_ns: 'map:string', admission_podLabels: any, admission_replicas: scalar, admission_resources: 'builtin:core.v1.ResourceRequirements',
    admission_sc: any, admission_tolerations: 'list:builtin:core.v1.Toleration', agent_affinity: 'builtin:core.v1.Affinity',
    agent_cni_config_path: scalar, agent_extend_resource_cpu_name: scalar, agent_extend_resource_memory_name: scalar,
    agent_init_csc: any, agent_kube_cgroup_root: scalar, agent_main_csc: any, agent_ns: 'map:string', agent_resources: 'builtin:core.v1.ResourceRequirements',
    agent_sc: any, agent_scheduler_affinity: 'builtin:core.v1.Affinity', agent_scheduler_enable: switch, agent_scheduler_main_csc: any,
    agent_scheduler_name: scalar, agent_scheduler_ns: 'map:string', agent_scheduler_sc: any, agent_scheduler_sharding_mode: scalar,
    agent_scheduler_sharding_name: scalar, agent_scheduler_tolerations: 'list:builtin:core.v1.Toleration', agent_scheduler_worker_count: scalar,
    agent_supported_features: scalar, agent_tolerations: 'list:builtin:core.v1.Toleration', aggregationRule_labels: any,
    colocation_enable: switch, common_labels: any, controller_affinity: 'builtin:core.v1.Affinity', controller_config_override: any,
    controller_enable: switch, controller_enabled_controllers: scalar, controller_kube_api_burst: scalar, controller_kube_api_qps: scalar,
    controller_labels: any, controller_log_level: scalar, controller_main_csc: any, controller_metrics_enable: switch,
    controller_ns: 'map:string', controller_podLabels: any, controller_replicas: scalar, controller_resources: 'builtin:core.v1.ResourceRequirements',
    controller_sc: any, controller_tolerations: 'list:builtin:core.v1.Toleration', controller_worker_threads: scalar,
    controller_worker_threads_for_gc: scalar, controller_worker_threads_for_podgroup: scalar, default_affinity: 'builtin:core.v1.Affinity',
    default_csc: any, default_ns: 'map:string', default_sc: any, default_tolerations: 'list:builtin:core.v1.Toleration',
    enabled_admissions: scalar, go_memlimit_enable: switch, ignored_provisioners: scalar, kube_state_metrics_ns: 'map:string',
    leader_elect_enable: scalar, map_enable: switch, metrics_enable: switch, scheduler_affinity: 'builtin:core.v1.Affinity',
    scheduler_config_override: scalar, scheduler_enable: switch, scheduler_feature_gates: scalar, scheduler_kube_api_burst: scalar,
    scheduler_kube_api_qps: scalar, scheduler_labels: any, scheduler_log_level: scalar, scheduler_main_csc: any,
    scheduler_metrics_enable: switch, scheduler_name: scalar, scheduler_node_worker_threads: scalar, scheduler_ns: 'map:string',
    scheduler_percentage_nodes_to_find: scalar, scheduler_plugins_dir: scalar, scheduler_podLabels: any, scheduler_pprof_enable: switch,
    scheduler_replicas: scalar, scheduler_resources: 'builtin:core.v1.ResourceRequirements', scheduler_sc: any,
    scheduler_schedule_period: scalar, scheduler_sharding_mode: scalar, scheduler_tolerations: 'list:builtin:core.v1.Toleration',
    sharding_configmap_data: scalar, sharding_configmap_enable: switch, vap_enable: switch, webhooks_namespace_selector_expressions: any}
  jobflow: chart:jobflow
  service: {ipFamilies: any, ipFamilyPolicy: scalar}
noEffect:
  custom.agent_scheduler_replicas: {default: 1}
  custom.scheduler_sharding_name: {default: null}
moved:
  tolerations: &tolerations use custom.default_tolerations, or one component's, such as custom.scheduler_tolerations
  custom.tolerations: *tolerations
  nodeSelector: &selector use custom.default_ns, or one component's, such as custom.scheduler_ns
  custom.nodeSelector: *selector
