# What the Pod Security Standards allow. A map gives the version of the standard that first allows each value.
# Source: kubernetes/pod-security-admission 8f84a87, policy/check_*.go.
capabilities: [AUDIT_WRITE, CHOWN, DAC_OVERRIDE, FOWNER, FSETID, KILL, MKNOD, NET_BIND_SERVICE, SETFCAP, SETGID, SETPCAP,
               SETUID, SYS_CHROOT]
restrictedCapabilities: [NET_BIND_SERVICE]
restrictedVolumes: [configMap, csi, downwardAPI, emptyDir, ephemeral, image, persistentVolumeClaim, projected, secret]
seLinuxTypes: {container_t: "1.0", container_init_t: "1.0", container_kvm_t: "1.0", container_engine_t: "1.31"}
sysctls:
  kernel.shm_rmid_forced: "1.0"
  net.ipv4.ip_local_port_range: "1.0"
  net.ipv4.ip_unprivileged_port_start: "1.0"
  net.ipv4.ping_group_range: "1.0"
  net.ipv4.tcp_syncookies: "1.0"
  net.ipv4.ip_local_reserved_ports: "1.27"
  net.ipv4.tcp_fin_timeout: "1.29"
  net.ipv4.tcp_keepalive_intvl: "1.29"
  net.ipv4.tcp_keepalive_probes: "1.29"
  net.ipv4.tcp_keepalive_time: "1.29"
  net.ipv4.tcp_rmem: "1.32"
  net.ipv4.tcp_wmem: "1.32"
  net.ipv4.tcp_notsent_lowat: "1.37"
  net.ipv4.tcp_slow_start_after_idle: "1.37"
